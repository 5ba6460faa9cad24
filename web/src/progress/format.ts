/** What progress is, how it is written down, and how two records of it become one. */

const FORMAT = 1;

export interface LevelProgress {
  won: boolean;
  /** The ids of the repairs found. */
  repairs: string[];
  /** How many hints have been read. */
  hints: number;
}

/** Holds any id, known to this release or not. */
export interface Progress {
  levels: Map<string, LevelProgress>;
  cards: string[];
}

export const NO_PROGRESS: Progress = { levels: new Map(), cards: [] };
export const UNPLAYED: LevelProgress = { won: false, repairs: [], hints: 0 };

export class NewerFormat extends Error {}

/** Progress only ever grows, so merging in any order loses nothing. */
export function merge(a: Progress, b: Progress): Progress {
  const levels = new Map(a.levels);
  for (const [id, level] of b.levels) {
    const known = levels.get(id) ?? UNPLAYED;
    levels.set(id, {
      won: known.won || level.won,
      repairs: union(known.repairs, level.repairs),
      hints: Math.max(known.hints, level.hints),
    });
  }
  return { levels, cards: union(a.cards, b.cards) };
}

/** Equal progress gives equal text. */
export function write({ levels, cards }: Progress): string {
  const byId = Object.fromEntries([...levels].sort(([a], [b]) => (a < b ? -1 : 1)));
  return `${JSON.stringify({ game: "bellman", format: FORMAT, levels: byId, cards }, null, 2)}\n`;
}

export function read(text: string): Progress {
  const save = parseJson(text);
  if (!isRecord(save) || save.game !== "bellman") throw new Error("It is not a Bellman save file.");
  if (typeof save.format === "number" && save.format > FORMAT) {
    throw new NewerFormat(`It comes from a newer version of the game (format ${save.format}).`);
  }
  if (save.format !== FORMAT) throw damaged("format");
  if (!isRecord(save.levels)) throw damaged("levels");
  if (!isNames(save.cards)) throw damaged("cards");
  const levels = new Map<string, LevelProgress>();
  for (const [id, level] of Object.entries(save.levels)) {
    if (!isLevelProgress(level)) throw damaged(id.slice(0, 60));
    levels.set(id, level);
  }
  return merge(NO_PROGRESS, { levels, cards: save.cards });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("It is not a Bellman save file, or it was cut short.");
  }
}

function damaged(entry: string): Error {
  return new Error(`Its entry “${entry}” is damaged.`);
}

function union(a: string[], b: string[]): string[] {
  return [...new Set([...a, ...b])].sort();
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isNames(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((name) => typeof name === "string");
}

function isLevelProgress(value: unknown): value is LevelProgress {
  return (
    isRecord(value) &&
    typeof value.won === "boolean" &&
    isNames(value.repairs) &&
    Number.isInteger(value.hints) &&
    Number(value.hints) >= 0
  );
}
