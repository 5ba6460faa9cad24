/** One kind of long work in Python, as the page sees it. */

import { batch, computed, signal } from "@preact/signals";
import { messageOf } from "../app/notices";
import { engineStatus, retryEngine, work } from "../engine/client";
import type { Jobs } from "../protocol/bridge";

export type JobState = "idle" | "working" | "stopped" | "failed" | "done";

export class Job<N extends keyof Jobs> {
  readonly state = signal<JobState>("idle");
  readonly progress = signal<Jobs[N]["streams"] | null>(null);
  readonly result = signal<Jobs[N]["gives"] | null>(null);
  readonly failure = signal("");
  readonly working = computed(() => this.state.value === "working");
  private controller = new AbortController();

  constructor(private readonly name: N) {}

  /**
   * Does nothing while the job is already at work. `prepare` may wait for Python, and may call
   * the job off by giving null. Resolves with the result, or with null if there is none.
   */
  async start(prepare: () => Promise<Jobs[N]["takes"] | null>): Promise<Jobs[N]["gives"] | null> {
    if (this.working.value) return null;
    if (engineStatus.value.state === "failed") retryEngine();
    this.reset("working");
    const { signal } = this.controller;
    try {
      const args = await prepare();
      signal.throwIfAborted();
      if (args === null) {
        this.clear();
        return null;
      }
      const onProgress = (progress: Jobs[N]["streams"]) => {
        this.progress.value = progress;
      };
      const result = await work(this.name, args, { signal, onProgress });
      signal.throwIfAborted();
      batch(() => {
        this.result.value = result;
        this.state.value = "done";
      });
      return result;
    } catch (error) {
      if (!signal.aborted) {
        this.failure.value = messageOf(error);
        this.state.value = "failed";
      }
      return null;
    }
  }

  /** Keeps what has streamed in so far. */
  stop(): void {
    if (!this.working.value) return;
    this.controller.abort();
    this.state.value = "stopped";
  }

  clear(): void {
    this.reset("idle");
  }

  private reset(state: JobState): void {
    this.controller.abort();
    this.controller = new AbortController();
    batch(() => {
      this.state.value = state;
      this.progress.value = null;
      this.result.value = null;
    });
  }
}
