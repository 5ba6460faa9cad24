/** Finds any moment in a film. */

import type { Changes, Film, Grid, Moment } from "../protocol/film";
import { type Move, RECENT_MOVES, type Shot } from "./shot";

/** A table at any step. Going forward costs only the changes in between; going back starts over. */
class Tape {
  private table: Grid = [];
  private applied = Number.POSITIVE_INFINITY;

  constructor(private readonly changes: Changes) {}

  at(step: number): Grid {
    const { first, step: steps, cell, value } = this.changes;
    if (this.applied > steps.length || steps[this.applied - 1] > step) {
      this.table = first.map((row) => [...row]);
      this.applied = 0;
    }
    const width = first[0].length;
    let index = this.applied;
    for (; index < steps.length && steps[index] <= step; index++) {
      this.table[Math.floor(cell[index] / width)][cell[index] % width] = value[index];
    }
    this.applied = index;
    return this.table.map((row) => [...row]);
  }
}

export class Reel {
  readonly length: number;
  private readonly tapes: Record<"estimates" | "truth" | "mix" | "discount", Tape | null>;

  constructor(readonly film: Film) {
    const tape = (changes: Changes | null | undefined) => (changes ? new Tape(changes) : null);
    this.length = film.action.length;
    this.tapes = {
      estimates: tape(film.estimates),
      truth: tape(film.truth),
      mix: tape(film.tuned?.mix),
      discount: tape(film.tuned?.discount),
    };
  }

  /** The world once `step` moves are made. */
  shot(step: number): Shot & { moment: Moment } {
    const count = Math.min(step, RECENT_MOVES);
    const recent = Array.from({ length: count }, (_, index) => this.move(step - count + index + 1));
    const { estimates, truth, mix, discount } = this.tapes;
    const perState = (tape: Tape | null) => tape?.at(step)[0].map((value) => value ?? 0);
    const moment = {
      ...(recent.at(-1) ?? this.opening()),
      estimates: estimates?.at(step) ?? null,
      truth: truth?.at(step) ?? null,
      tuned: this.film.tuned && { mix: perState(mix), discount: perState(discount) },
    };
    return { moment, recent, actions: this.film.action.slice(0, step) };
  }

  /** The step at which the episode that is under way at `step` made its first move. */
  episodeStart(step: number): number {
    return this.film.episode.indexOf(this.film.episode[Math.max(0, step - 1)]) + 1;
  }

  private move(step: number): Move {
    const { film } = this;
    const index = step - 1;
    return {
      step,
      episode: film.episode[index],
      state: film.state[index],
      action: film.action[index],
      reward: film.reward[index],
      arrived: film.arrived[index],
      ending: film.ending[index],
      fell: film.fell[index],
      earned: film.earned[index],
      values: film.values?.[index] ?? null,
      followed: film.followed?.[index] ?? null,
    };
  }

  private opening(): Move {
    const first = this.move(1);
    const nothingYet = {
      action: null,
      reward: 0,
      ending: null,
      fell: null,
      earned: 0,
      followed: null,
    };
    return { ...first, ...nothingYet, step: 0, arrived: first.state };
  }
}
