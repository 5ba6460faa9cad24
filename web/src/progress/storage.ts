/** The browser's storage, which may be blocked or full. The game plays on either way. */

import { signal } from "@preact/signals";

export const storageFault = signal<"blocked" | "full" | null>(null);

function attempt<T>(use: (storage: Storage) => T, otherwise: T): T {
  try {
    return use(localStorage);
  } catch (error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    storageFault.value = full ? "full" : "blocked";
    return otherwise;
  }
}

export function stored(key: string): string | null {
  return attempt((storage) => storage.getItem(key), null);
}

export function keysWith(prefix: string): string[] {
  const keys = attempt((storage) => Object.keys(storage), []);
  return keys.filter((key) => key.startsWith(prefix)).sort();
}

/** Says whether the text was stored. */
export function keep(key: string, text: string): boolean {
  return attempt((storage) => {
    storage.setItem(key, text);
    return true;
  }, false);
}

export function forget(key: string): void {
  attempt((storage) => storage.removeItem(key), undefined);
}
