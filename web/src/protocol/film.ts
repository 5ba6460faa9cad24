/** What one seed did, for the stage and the microscope. */

/** A finite world's state number, or CartPole's [position, velocity, angle, angular velocity]. */
export type State = number | number[];

/** `[state][action]`, null where a state has no such action. */
export type Grid = (number | null)[][];

/** `end`: the world ended the episode. `limit`: time ran out. */
export type Ending = "end" | "limit" | null;

export interface Moment {
  /** Moves made so far. At 0 nothing has happened: `action` is null and `arrived` is `state`. */
  step: number;
  episode: number;
  state: State;
  action: number | null;
  reward: number;
  arrived: State;
  ending: Ending;
  /** Grids: the pit that this move fell into. */
  fell: number | null;
  /** Rewards summed over this episode so far. */
  earned: number;
  /** Finite worlds: the learner's beliefs (null in play by hand) and the true values. */
  estimates: Grid | null;
  truth: Grid | null;
  /** CartPole: the learner's estimates for pushing left and right in `state`. */
  values: number[] | null;
  /** CartPole: the discounted return that really followed this move, if its episode ended. */
  followed: number | null;
  /** Per state, where `mix` or `discount` is `tuned`. */
  tuned: { mix?: number[]; discount?: number[] } | null;
}

/** A table over time: `first`, then flat cell `cell[i]` becomes `value[i]` once `step[i]` moves are made. */
export interface Changes {
  first: Grid;
  step: number[];
  cell: number[];
  value: number[];
}

/** A whole run of one seed. Entry i of each list is a field of the `Moment` whose `step` is i + 1. */
export interface Film {
  seed: number;
  episode: number[];
  state: State[];
  action: number[];
  reward: number[];
  arrived: State[];
  ending: Ending[];
  fell: (number | null)[];
  earned: number[];
  values: number[][] | null;
  followed: (number | null)[] | null;
  estimates: Changes | null;
  truth: Changes | null;
  /** Tables with one row: a value per state. */
  tuned: { mix?: Changes; discount?: Changes } | null;
}

/** One target of one real update. */
export interface UpdateView {
  /** The step after which the update was made, and the step at which the move was. */
  step: number;
  made_at: number;
  /** This target's place among those of its update, from 1, and how many there were. */
  place: number;
  of: number;
  /** Which twin was trained (1 or 2), if there are twins. */
  twin: number | null;
  state: string;
  action: string;
  /** The estimate that moves, in words that follow "the estimate for". */
  subject: string;
  /** The rewards in the window, each with the weight that it has in the target. */
  rewards: { reward: number; weight: number }[];
  /** Null where the episode ended first. */
  guess: {
    state: string;
    actions: string[];
    rows: { live: number[]; frozen: number[] | null; second: number[] | null };
    /** Null for `next=taken`. */
    chosen_by: "live" | "frozen" | "second" | null;
    /** For `smaller`, the row that was smaller in the chosen cell. */
    scored_by: "live" | "frozen" | "second";
    /** Each action's share of the guess: a single 1, or a policy for `next=average`. */
    chosen: number[];
    value: number;
    weight: number;
  } | null;
  /** What the guesses inside a mixed or corrected window add. Otherwise 0. */
  inner_guesses: number;
  target: number;
  before: number;
  after: number;
  /** The share of the gap that a table moved; null for a network. */
  share: number | null;
  /** The update in a sentence. */
  text: string;
}

export interface MicroscopeResult {
  seed: number;
  /** The first updates at or after the step asked for. Empty if there are none. */
  updates: UpdateView[];
  /** The step to ask for to get the updates just before these; null if there are none. */
  earlier_step: number | null;
  /** The step to ask for to go on; null at the end of the run. */
  next_step: number | null;
}
