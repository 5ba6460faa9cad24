/** The life of one worker: its boot, the calls in flight, and its death. */

import { proxy, type Remote, wrap } from "comlink";
import type { Engine, News } from "./worker";

/** A stalled download and a killed worker raise no event. Both show as silence. */
const PATIENCE_SECONDS = 30;

interface Listeners {
  onLoading(done: number, doing: string): void;
  onReady(): void;
  onFailed(message: string): void;
}

export class Connection {
  private worker: Worker | undefined;
  private watchdog: number | undefined;
  private silentSeconds = 0;
  private failure: Error | null = null;
  private jobsStarted = 0;
  private readonly streams = new Map<number, (reply: string) => void>();
  private readonly inFlight = new Set<(reason: Error) => void>();
  private booted!: (ready: { engine: Remote<Engine> }) => void;
  private readonly ready = new Promise<{ engine: Remote<Engine> }>((resolve) => {
    this.booted = resolve;
  });

  constructor(private readonly listeners: Listeners) {}

  async open(levels: object[]): Promise<void> {
    this.worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.fail(
        event.message ? `Python stopped: ${event.message}` : "Python could not be fetched.",
      );
    };
    // Ticks are counted instead of time, so that a laptop's sleep is not taken for silence.
    this.watchdog = window.setInterval(() => {
      if (++this.silentSeconds > PATIENCE_SECONDS) this.fail("Python has stopped answering.");
    }, 1000);

    const engine = wrap<Engine>(this.worker);
    const hear = proxy((news: News) => this.hear(news));
    try {
      await engine.boot(document.baseURI, levels, hear);
    } catch (error) {
      this.fail((error as Error).message);
    }
    if (this.failure) return;
    this.booted({ engine });
    this.listeners.onReady();
  }

  /** Ends the worker and rejects every call, now and from now on. */
  close(reason: string): void {
    this.failure ??= new Error(reason);
    this.worker?.terminate();
    clearInterval(this.watchdog);
    for (const reject of this.inFlight) reject(this.failure);
  }

  ask(name: string, args: string): Promise<string> {
    return this.call((engine) => engine.ask(name, args));
  }

  async work(
    name: string,
    args: string,
    signal: AbortSignal,
    onProgress: (reply: string) => void,
  ): Promise<string> {
    signal.throwIfAborted();
    const ticket = this.jobsStarted++;
    let stop!: () => void;
    const stopped = new Promise<never>((_, reject) => {
      stop = () => {
        this.streams.delete(ticket);
        this.ready.then(({ engine }) => engine.drop(ticket));
        reject(signal.reason);
      };
    });
    signal.addEventListener("abort", stop);
    this.streams.set(ticket, onProgress);
    try {
      return await Promise.race([stopped, this.call((engine) => engine.work(ticket, name, args))]);
    } finally {
      signal.removeEventListener("abort", stop);
      this.streams.delete(ticket);
    }
  }

  private call(request: (engine: Remote<Engine>) => Promise<string>): Promise<string> {
    if (this.failure) return Promise.reject(this.failure);
    return new Promise((resolve, reject) => {
      this.inFlight.add(reject);
      this.ready
        .then(({ engine }) => request(engine))
        .then(resolve, reject)
        .finally(() => this.inFlight.delete(reject));
    });
  }

  private hear(news: News): void {
    if (this.failure) return;
    this.silentSeconds = 0;
    if (news.kind === "loading") this.listeners.onLoading(news.done, news.doing);
    if (news.kind === "progress") this.streams.get(news.ticket)?.(news.reply);
    if (news.kind === "crashed") this.fail(`Python stopped: ${news.message}`);
  }

  private fail(message: string): void {
    if (this.failure) return;
    this.close(message);
    this.listeners.onFailed(message);
  }
}
