/** Level files that the player drops on the page or picks. Each is stored under its own key. */

import { effect, signal, untracked } from "@preact/signals";
import { ask, engineStatus, Refusal } from "../engine/client";
import { importProgress } from "../progress/SaveFile";
import { forget, keep, keysWith, stored } from "../progress/storage";
import type { LevelInfo } from "../protocol/catalog";
import { readText } from "../ui/files";
import { catalog, levels } from "./catalog";
import { messageOf, notice, tell, warn } from "./notices";
import { go } from "./route";

const PREFIX = "bellman.level.";

/** True once Python has been told of every stored level file. */
export const levelFilesRestored = signal(false);

/** The levels of a teacher's site, which Python does not ship with. */
export function courseFiles(): { name: string; source: string }[] {
  return catalog.levels.flatMap(({ id, source }) => (source ? { name: `${id}.toml`, source } : []));
}

export function watchLevelFiles(): void {
  effect(() => {
    if (engineStatus.value.state === "ready" && !levelFilesRestored.value) untracked(restore);
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    if (/\.json$/i.test(file.name)) importProgress(file);
    else openLevelFile(file);
  });
}

export async function openLevelFile(file: File): Promise<void> {
  tell(`Opening ${file.name}…`);
  try {
    const source = await readText(file, catalog.limits.file_bytes);
    const level = await add(file.name, source);
    keep(PREFIX + level.id, source);
    notice.value = null;
    go(`#/${level.id}`);
  } catch (error) {
    warn(`That level could not be opened. ${messageOf(error)}`);
  }
}

export function isFromFile(level: LevelInfo): boolean {
  return !catalog.levels.includes(level);
}

export function removeLevelFile(level: LevelInfo): void {
  forget(PREFIX + level.id);
  levels.value = levels.value.filter((each) => each !== level);
}

async function restore(): Promise<void> {
  for (const key of keysWith(PREFIX)) {
    try {
      await add(`${key.slice(PREFIX.length)}.toml`, stored(key) ?? "");
    } catch (error) {
      // Anything but a refusal means that Python died: try again once it is back.
      if (!(error instanceof Refusal)) return;
      warn(`A level file kept in this browser no longer opens. ${error.message}`);
    }
  }
  levelFilesRestored.value = true;
}

async function add(name: string, source: string): Promise<LevelInfo> {
  const level = await ask("add_level", { name, source });
  levels.value = [...levels.value.filter((each) => each.id !== level.id), level];
  return level;
}
