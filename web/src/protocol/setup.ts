/** A sentence on a world with a budget, as `bellman.game.describe` reports it. */

/** Values as links spell them, by key: words, `world.KNOB`, `steps`, `seeds`, `seed`. */
export type Settings = Record<string, string>;

/** The game's three colours: the weight of new data, the real rewards, the guess. */
export type Role = "weight" | "rewards" | "guess";

/** Input that Python refuses. `key` is the setting at fault, if there is one. */
export interface Problem {
  message: string;
  key: string | null;
}

export interface Description {
  /** A level's id, or `workbench`, whose links name their world: `#/workbench?v=1&world=cliff`. */
  level: string;
  world: string;
  /** Every setting, idle ones too. */
  settings: Settings;
  /** The link to share and to hand to jobs. Two descriptions with one link are the same run. */
  link: string;
  /** Why each idle word cannot matter. */
  idle: Record<string, string>;
  /** Words that cannot combine. Such a sentence can be shown and edited, but not run. */
  conflict: Problem | null;
  /** Why the run is outside the level's rules; empty if it counts. */
  free: string[];
  method: string;
  card: string | null;
  equation: EquationLine[];
  /** The words, with their values, of the comparison that the link holds (`vary=`). */
  vary: Record<string, string[]>;
  scene: Scene;
  code: { python: string; command: string };
}

export type EquationLine = { text: string; role: Role | null; shift: "sub" | "sup" | null }[];

/** What a stage needs to draw a world. */
export type Scene =
  FiniteScene | { kind: "cartpole"; half_length: number; track: number; max_angle: number };

export interface FiniteScene {
  /**
   * bandit: one state, an action a machine. mirage: state 0 has Left (0) and Right (1), state 1 the
   * machines. grid: state = row × columns + column; up, right, down, left. chain: states in a line,
   * one action. graph: a teacher's list of states and moves.
   */
  kind: "bandit" | "mirage" | "grid" | "chain" | "graph";
  start: number;
  /** `tag` on a grid: floor, wall, pit or goal. On a chain: plain, signal, noise, loan, repay or end. */
  states: { name: string; tag: string; actions: string[]; reward: number | null }[];
  columns: number;
  /** Grids: how many cells the wind of each column pushes upward. */
  wind: number[];
  /** Graphs: every move that can happen. `to` is null where the episode ends. */
  moves: { from: number; action: number; to: number | null; chance: number; reward: number }[];
}
