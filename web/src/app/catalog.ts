/** The catalog, fetched once before the first screen, and the levels that can be played. */

import { signal } from "@preact/signals";
import { loadCatalog } from "../engine/client";
import type { Catalog, LevelInfo, Word } from "../protocol/catalog";

export let catalog: Catalog;

/** The catalog's levels, then those opened from files. */
export const levels = signal<LevelInfo[]>([]);

export async function openCatalog(): Promise<void> {
  catalog = await loadCatalog();
  levels.value = catalog.levels;
}

export function levelById(id: string): LevelInfo | undefined {
  return levels.value.find((level) => level.id === id);
}

export function levelAfter(level: LevelInfo): LevelInfo | undefined {
  return levels.value[levels.value.findIndex((each) => each.id === level.id) + 1];
}

export function wordByKey(key: string, knobs: Word[] = []): Word | undefined {
  return [...catalog.words, ...knobs, ...catalog.budget].find((word) => word.key === key);
}

export function nameOf(key: string, knobs: Word[] = []): string {
  return wordByKey(key, knobs)?.name ?? key;
}
