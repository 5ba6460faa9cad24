/** What a scene is given to draw, whether it comes from a hand, a run in progress or a film. */

import type { Moment } from "../protocol/film";
import type { FiniteScene } from "../protocol/setup";

export type Move = Omit<Moment, "estimates" | "truth" | "tuned">;

export interface Shot {
  /** Null before the first move by hand. Its `truth` is null while that is kept from the player. */
  moment: Moment | null;
  /** The latest moves, oldest first, ending with the moment's own. */
  recent: Move[];
  /** Every action so far, where they are known. */
  actions?: number[];
  /** Moves come too fast to follow one by one, so their details would only flicker. */
  hurried?: boolean;
}

export interface SceneProps<S = FiniteScene> extends Shot {
  scene: S;
  /** In CSS pixels: scenes lay themselves out rather than scale, so that text keeps its size. */
  width: number;
  height: number;
  /** Present in play by hand. */
  act?: (action: number) => void;
}

/** A grid's actions: up, right, down, left. */
export const HEADINGS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** How many moves `recent` reaches back. */
export const RECENT_MOVES = 200;

export function thisEpisode(recent: Move[]): Move[] {
  return recent.filter((move) => move.episode === recent.at(-1)?.episode);
}

/** The state in which the next move will be made. */
export function nextState(scene: FiniteScene, moment: Moment | null): number {
  return !moment || moment.ending ? scene.start : (moment.arrived as number);
}

/** The actions that share a row's highest value, and that value. */
export function favourites(row: (number | null)[] | undefined): {
  actions: number[];
  value: number | null;
} {
  let value: number | null = null;
  let actions: number[] = [];
  for (const [action, cell] of (row ?? []).entries()) {
    if (cell === null) continue;
    if (value === null || cell > value) {
      value = cell;
      actions = [action];
    } else if (cell === value) actions.push(action);
  }
  return { actions, value };
}

/** The one action that beats all others, if there is one. */
export function favourite(row: (number | null)[] | undefined): number | null {
  const { actions } = favourites(row);
  return actions.length === 1 ? actions[0] : null;
}
