/** The player's progress: kept in storage, shared between tabs, never overwritten unread. */

import { signal } from "@preact/signals";
import {
  type LevelProgress,
  merge,
  NewerFormat,
  NO_PROGRESS,
  type Progress,
  read,
  UNPLAYED,
  write,
} from "./format";
import { forget, keep, keysWith, storageFault, stored } from "./storage";

const KEY = "bellman.progress";
const SET_ASIDE = "bellman.damaged.";

export const progress = signal(NO_PROGRESS);

/** Stored progress that could not be read, for the player to download. */
export const damagedCopies = signal<string[]>([]);

/** Stored progress that a newer release wrote. While it is there, this release saves nothing. */
export const newerProgress = signal<string | null>(null);

export function watchProgress(): void {
  damagedCopies.value = keysWith(SET_ASIDE).map((key) => stored(key) ?? "");
  synchronise();
  addEventListener("storage", (event) => {
    if (event.key !== KEY && event.key !== null) return;
    if (event.newValue === null) progress.value = NO_PROGRESS;
    else synchronise();
  });
}

export function isFirstVisit(): boolean {
  return progress.value.levels.size === 0;
}

export function hasWonAny(): boolean {
  return [...progress.value.levels.values()].some(({ won }) => won);
}

export function progressIn(level: string): LevelProgress {
  return progress.value.levels.get(level) ?? UNPLAYED;
}

export function record(gain: Progress): void {
  progress.value = merge(progress.value, gain);
  synchronise();
}

export function recordLevel(id: string, gain: Partial<LevelProgress>, cards: string[] = []): void {
  record({ levels: new Map([[id, { ...UNPLAYED, ...gain }]]), cards });
}

export function startOver(): void {
  progress.value = NO_PROGRESS;
  if (newerProgress.value === null) forget(KEY);
}

export function discardDamagedCopies(): void {
  keysWith(SET_ASIDE).forEach(forget);
  damagedCopies.value = [];
}

/** Merges what is stored with what this tab knows, and stores the result if that adds anything. */
function synchronise(): void {
  const text = stored(KEY);
  newerProgress.value = null;
  try {
    if (text !== null) progress.value = merge(progress.value, read(text));
  } catch (error) {
    if (error instanceof NewerFormat) newerProgress.value = text;
    if (error instanceof NewerFormat || !setAside(text as string)) return;
  }
  const merged = write(progress.value);
  const nothingToSave = text === null && merged === write(NO_PROGRESS);
  if (merged !== text && !nothingToSave && keep(KEY, merged)) storageFault.value = null;
}

/** Says whether the copy is safe in storage, so that the original may be replaced. */
function setAside(text: string): boolean {
  if (!damagedCopies.value.includes(text)) damagedCopies.value = [...damagedCopies.value, text];
  const safe = keysWith(SET_ASIDE).some((key) => stored(key) === text);
  return safe || keep(SET_ASIDE + Date.now(), text);
}
