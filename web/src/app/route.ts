/** The address: which screen shows, and how screens keep it up to date. */

import { signal } from "@preact/signals";
import { catalog } from "./catalog";

/** One arrival at an address. Editing a sentence rewrites the address within the same visit. */
export interface Visit {
  number: number;
  link: string;
  /** False if the game itself wrote this address, also before a reload. */
  fromOutside: boolean;
}

const OURS = "written by the game";

export const visit = signal<Visit>({ number: 0, link: "", fromOutside: false });

export function arrive(): void {
  visit.value = {
    number: visit.value.number + 1,
    link: location.hash,
    fromOutside: history.state !== OURS,
  };
}

export function watchAddress(firstVisit: boolean): void {
  if (firstVisit && location.hash === "") rewriteAddress(`#/${catalog.levels[0].id}`);
  arrive();
  addEventListener("popstate", arrive);
}

export function go(link: string): void {
  history.pushState(OURS, "", link);
  arrive();
}

export function rewriteAddress(link: string): void {
  history.replaceState(OURS, "", link);
}

/** Spells the address as Python does, without claiming it as the player's own. */
export function tidyAddress(link: string): void {
  if (link !== location.hash) history.replaceState(history.state, "", link);
}
