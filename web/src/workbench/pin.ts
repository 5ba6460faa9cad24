/** The run pinned as A on each world. It stays while the player comes and goes. */

import { signal } from "@preact/signals";
import type { RunResult } from "../protocol/results";

const pins = signal<Record<string, RunResult | null>>({});

export function pinnedOn(world: string): RunResult | null {
  return pins.value[world] ?? null;
}

export function pin(world: string, result: RunResult | null): void {
  pins.value = { ...pins.value, [world]: result };
}
