/** The sentences tried in this tab, by level or workbench world, newest first. */

import { signal } from "@preact/signals";
import type { Verdict } from "../protocol/results";
import type { Description, Settings } from "../protocol/setup";

export interface Attempt {
  link: string;
  settings: Settings;
  verdict: Verdict;
  /** The goal's metric with its name. */
  score: string;
}

const MOST_KEPT = 50;
const attempts = signal(new Map<string, Attempt[]>());

function placeOf({ level, world }: Description): string {
  return `${level}/${world}`;
}

export function attemptsAt(start: Description): Attempt[] {
  return attempts.value.get(placeOf(start)) ?? [];
}

export function addAttempt(start: Description, attempt: Attempt): void {
  const others = attemptsAt(start).filter((each) => each.link !== attempt.link);
  const kept = [attempt, ...others].slice(0, MOST_KEPT);
  attempts.value = new Map(attempts.value).set(placeOf(start), kept);
}
