/** The page's side of the engine: Python in a worker, behind `ask` and `work`. */

import { type ReadonlySignal, signal } from "@preact/signals";
import type { Jobs, Questions } from "../protocol/bridge";
import type { Catalog } from "../protocol/catalog";
import type { Problem } from "../protocol/setup";
import { Connection } from "./connection";

export type EngineStatus =
  | { state: "loading"; done: number; doing: string }
  | { state: "ready" }
  | { state: "failed"; message: string };

type LevelFile = Questions["add_level"]["takes"];

/** Input that Python refuses. `key` is the setting at fault, if there is one. */
export class Refusal extends Error {
  key: string | null;

  constructor(problem: Problem) {
    super(problem.message);
    this.name = "Refusal";
    this.key = problem.key;
  }
}

const STARTING: EngineStatus = { state: "loading", done: 0, doing: "Fetching Python" };
const status = signal<EngineStatus>(STARTING);
export const engineStatus: ReadonlySignal<EngineStatus> = status;

const addedLevels: LevelFile[] = [];
let connection = connect();

function connect(): Connection {
  return new Connection({
    onLoading: (done, doing) => {
      status.value = { state: "loading", done, doing };
    },
    onReady: () => {
      status.value = { state: "ready" };
    },
    onFailed: (message) => {
      status.value = { state: "failed", message };
    },
  });
}

export function startEngine(extraLevels: LevelFile[]): void {
  addedLevels.push(...extraLevels);
  connection.open(addedLevels);
}

/** Starts a new worker, which learns every level added so far. */
export function retryEngine(): void {
  connection.close("Python was restarted.");
  connection = connect();
  status.value = STARTING;
  connection.open(addedLevels);
}

/** Waits for Python. Rejects with a `Refusal` for bad input, and if the engine fails. */
export async function ask<N extends keyof Questions>(
  name: N,
  args: Questions[N]["takes"],
): Promise<Questions[N]["gives"]> {
  const value = valueIn<Questions[N]["gives"]>(await connection.ask(name, JSON.stringify(args)));
  if (name === "add_level") addedLevels.push(args as LevelFile);
  return value;
}

/** Like `ask`, for long work. An abort rejects at once, and nothing is delivered after it. */
export async function work<N extends keyof Jobs>(
  name: N,
  args: Jobs[N]["takes"],
  options: { signal: AbortSignal; onProgress?: (progress: Jobs[N]["streams"]) => void },
): Promise<Jobs[N]["gives"]> {
  const reply = await connection.work(name, JSON.stringify(args), options.signal, (text) =>
    options.onProgress?.(JSON.parse(text).progress),
  );
  options.signal.throwIfAborted();
  return valueIn(reply);
}

export async function loadCatalog(): Promise<Catalog> {
  const response = await fetch("catalog.json");
  if (!response.ok) throw new Error(`The levels could not be fetched (${response.status}).`);
  return response.json();
}

function valueIn<T>(text: string): T {
  const reply: { value: T } | { problem: Problem } = JSON.parse(text);
  if ("problem" in reply) throw new Refusal(reply.problem);
  return reply.value;
}
