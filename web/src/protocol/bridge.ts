/**
 * Everything that the page can ask of `bellman.bridge`, whose four functions speak JSON text:
 *
 *     ask(name, arguments)      -> {"value": …} or {"problem": Problem}
 *     start(name, arguments)    -> {"value": job number} or {"problem": Problem}
 *     advance(job, milliseconds) -> {}, {"progress": …}, {"value": …} or {"problem": Problem}
 *     drop(job)
 *
 * A job is gone once it has answered with a value or a problem. Several can be open at once.
 */

import type { LevelInfo } from "./catalog";
import type { Film, MicroscopeResult, Moment } from "./film";
import type {
  Chart,
  CompareResult,
  RaceResult,
  RunProgress,
  RunResult,
  WhyResult,
} from "./results";
import type { Description, Settings } from "./setup";

export interface Questions {
  /** Reads a link as people paste it, then applies `changes` as people type them. */
  describe: {
    takes: { link: string; changes?: Settings; vary?: Record<string, string[]> };
    gives: Description;
  };
  /** Makes a level file's id usable in links. `name` is the file's name. */
  add_level: { takes: { name: string; source: string }; gives: LevelInfo };
  /** The world after these moves by hand, from its start. */
  play: { takes: { link: string; actions: number[] }; gives: Moment };
  charts_csv: { takes: { runs: { name: string; charts: Chart[] }[] }; gives: string };
}

export interface Jobs {
  run: { takes: { link: string }; streams: RunProgress; gives: RunResult };
  warm_up: { takes: Record<string, never>; streams: null; gives: null };
  film: { takes: { link: string; seed: number }; streams: { done: number }; gives: Film };
  microscope: {
    takes: { link: string; seed: number; step: number };
    streams: { done: number };
    gives: MicroscopeResult;
  };
  why: { takes: { link: string }; streams: WhyResult; gives: WhyResult };
  /**
   * An empty list in `vary` stands for the word's usual choices. `keep` is an earlier table,
   * finished or not, whose seeds are not run again.
   */
  compare: {
    takes: { link: string; vary: Record<string, string[]>; keep?: CompareResult };
    streams: CompareResult;
    gives: CompareResult;
  };
  race: { takes: { link: string }; streams: RaceResult; gives: RaceResult };
}
