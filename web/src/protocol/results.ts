/** What runs, comparisons and races report. Python computes every number and words every claim. */

import type { Moment } from "./film";
import type { Role, Settings } from "./setup";

export type Verdict = "pass" | "fail" | "unsure" | "free";

/** A mean over seeds. `se` and the 95% interval are null for a single seed. */
export interface Estimate {
  mean: number;
  se: number | null;
  low: number | null;
  high: number | null;
  /** The mean as the game writes it: "37.6%". */
  text: string;
}

export interface Chart {
  id: string;
  title: string;
  about: string;
  /** What the chart shows so far, in a sentence, for screen readers. */
  summary: string;
  x_label: string;
  /** Where the x axis will end, so that it stands still while points stream in. */
  x_max: number;
  x: number[];
  unit: "share" | "number";
  series: Series[];
  /** Level lines across the chart. */
  marks: { kind: "goal" | "limit"; label: string; y: number }[];
}

export interface Series {
  id: string;
  label: string;
  /** `truth` is the true value that the others are compared with. */
  role: Role | "truth" | null;
  mean: (number | null)[];
  /** The 95% interval of the mean across seeds. */
  low: (number | null)[] | null;
  high: (number | null)[] | null;
}

export interface RunProgress {
  /** From 0 to 1. */
  done: number;
  /** The level's own traces. */
  charts: Chart[];
  /** What the first seed is doing now. */
  live: Moment;
}

export interface RunResult {
  level: string;
  link: string;
  method: string;
  card: string | null;
  verdict: Verdict;
  /** The verdict as one plain sentence, with its number and interval. */
  summary: string;
  /** The key of the goal's metric (in the workbench, the world's main one). */
  metric: string;
  metrics: Record<string, Estimate & { label: string; per_seed: number[] }>;
  /** For `unsure`: the number of seeds on which to settle it. Offered once. */
  settle_seeds: number | null;
  charts: Chart[];
  /** Every other chart of the run: other traces, `errors` (the split), or `predicted` and `drift`. */
  more_charts: Chart[];
  /** Finite worlds: the mean of each part of the split, `total` and `luck_spread`. */
  errors: Record<string, number> | null;
  findings: Finding[];
  /** The prediction's option that this run bears out. Only for the level's starting sentence. */
  prediction: { option: number; text: string } | null;
  /** The id of the listed repair that a passing sentence amounts to, if any. */
  repair: string | null;
  /** For a pass: what the method costs. For a miss: a hint that answers this very sentence. */
  reply: string | null;
  seeds_of_note: { typical: number; best: number; worst: number };
}

export interface Finding {
  /** That of its codex card too. */
  id: string;
  text: string;
  value: number;
  /** The id of a chart in `charts` or `more_charts`. */
  chart: string;
  word: string;
}

export interface WhyResult {
  done: number;
  metric_label: string;
  unit: "share" | "number";
  base: Estimate | null;
  /** Best first. `effect` is the paired change in the metric; `text` says it in words. */
  changes: {
    key: string;
    value: string;
    link: string;
    effect: Estimate;
    direction: "better" | "worse" | "unclear";
    text: string;
  }[];
  idle: Record<string, string>;
  summary: string;
}

export interface Cell {
  settings: Settings;
  link: string;
  method: string;
  /** Null until its run ends, and for a cell that cannot run. */
  estimate: Estimate | null;
  per_seed: number[];
  /** Set once every cell is in. `tied`: cannot be told from the best. */
  standing: "best" | "tied" | "behind" | null;
  /** The earlier cell whose run it shares, because they differ only in idle words. */
  same_as: number | null;
  conflict: string | null;
}

export interface CompareResult {
  done: number;
  link: string;
  metric_label: string;
  unit: "share" | "number";
  seeds: number;
  /** The last word makes the columns; the others, in order, the rows. */
  vary: Record<string, string[]>;
  /** Row by row. */
  cells: Cell[];
  /** The one cell that beats all others, if there is one. */
  winner: number | null;
  summary: string;
  /** The number of seeds to offer next, if any cells are tied and the limits allow more. */
  more_seeds: number | null;
  csv: string;
}

export interface RaceResult {
  done: number;
  table: CompareResult;
  /** The player's sentence minus each rival, paired by seed. Empty until the race ends. */
  gaps: { rival: string; effect: Estimate }[];
  /** The verdict that each reading earns. Empty until the race ends. */
  readings: { id: string; verdict: Verdict; summary: string }[];
}
