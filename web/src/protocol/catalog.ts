/** What `bellman.game.catalog` writes to `catalog.json`, for the page to read before Python is up. */

import type { Description, EquationLine, Role, Settings } from "./setup";

export interface Catalog {
  version: string;
  /** The `v=` that links carry. */
  link_version: number;
  /** In the order of the sentence. */
  words: Word[];
  /** `steps`, `seeds` and `seed`. */
  budget: Word[];
  worlds: WorldInfo[];
  levels: LevelInfo[];
  cards: Card[];
  terms: Term[];
  limits: { link_characters: number; file_bytes: number; varied_words: number; cells: number };
}

/** A word, a world's knob (`world.noise`) or a part of the budget. */
export interface Word {
  key: string;
  name: string;
  help: string;
  default: string;
  role: Role | null;
  /**
   * Words with the same `line` make one English sentence: `before`, chip, `after` for each, then a
   * full stop. Any clause may be left out but the first, which must show if another does.
   */
  line: number;
  before: string;
  after: string;
  choices: Choice[];
  /** Present where a value can be typed too. `phrase` words such a value, with `{}` in its place. */
  typed: { phrase: string; accepts: string } | null;
}

export interface Choice {
  value: string;
  phrase: string;
  benefit: string;
  cost: string;
}

export interface WorldInfo {
  id: string;
  name: string;
  about: string;
  knobs: Word[];
  /** The workbench's opening sentence on this world. */
  start: Description;
}

export interface LevelInfo {
  id: string;
  number: number;
  chapter: string;
  title: string;
  story: string;
  goal: string;
  world: string;
  knobs: Word[];
  /** Chips that the player may change. */
  open: string[];
  /** Locked words that read as plain text. The rest are left out unless a link changed them. */
  shown: string[];
  start: Description;
  /** `RunResult.prediction` says which option came true. */
  prediction: { question: string; options: string[] } | null;
  /** From a nudge to the answer. */
  hints: string[];
  /** What the level teaches, shown after a win. */
  lesson: string;
  repairs: { id: string; name: string; teaser: string; cost: string; settings: Settings }[];
  /** Codex cards that a win reveals, beside the winning method's own. */
  cards: string[];
  /** A level that is won by reading a race (the `race` job), not by a run. */
  race: { question: string; readings: { id: string; text: string }[] } | null;
  /** The level file of a level that Python does not ship with: pass it to `add_level`. */
  source: string | null;
}

export interface Card {
  id: string;
  kind: "method" | "failure";
  name: string;
  /** What a method gains, or what a failure looks like. */
  benefit: string;
  /** What a method costs, or what repairs a failure. */
  cost: string;
  source: string;
  /** The card that this one hangs from on the map, and the words that separate the two. */
  parent: string | null;
  differs_by: string[];
  /** The words that make the card what it is, and a workbench link with all of its settings. */
  words: string[];
  settings: Settings;
  link: string;
  equation: EquationLine[];
}

export interface Term {
  term: string;
  /** Lower-case spellings, as they appear in the game's text. */
  forms: string[];
  meaning: string;
}
