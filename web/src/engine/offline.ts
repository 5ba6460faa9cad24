/** Keeps the game for offline play, and tells the page when a new release has been fetched. */

import { registerSW } from "virtual:pwa-register";
import { effect, type ReadonlySignal, signal } from "@preact/signals";
import { engineStatus } from "./client";

const switchRelease = signal<(() => void) | null>(null);

/** Set once a new release is stored whole. Calling it reloads the page into that release. */
export const updateReady: ReadonlySignal<(() => void) | null> = switchRelease;

export function keepOffline(): void {
  let registered = false;
  effect(() => {
    // A first visit waits for Python, so that its files are stored from the browser's cache
    // instead of being downloaded twice.
    const due = engineStatus.value.state === "ready" || navigator.serviceWorker?.controller;
    if (registered || !due) return;
    registered = true;
    const update = registerSW({
      immediate: true,
      onNeedRefresh: () => {
        switchRelease.value = () => update();
      },
    });
  });
}
