/** The worker: it calls `bellman.bridge`, and runs jobs in slices so that it can always listen. */

import { expose } from "comlink";
import type { PyodideAPI } from "pyodide";
import { bootPython } from "./boot";

export type News =
  | { kind: "loading"; done: number; doing: string }
  | { kind: "progress"; ticket: number; reply: string }
  | { kind: "alive" }
  | { kind: "crashed"; message: string };

/** See protocol/bridge.ts. */
interface Bridge {
  ask(name: string, args: string): string;
  start(name: string, args: string): string;
  advance(job: number, milliseconds: number): string;
  drop(job: number): void;
}

interface OpenJob {
  job: number;
  resolve(reply: string): void;
  reject(error: unknown): void;
}

const SLICE_MS = 8;
/** A ticket that the page never gives out. */
const WARM_UP = Number.MAX_SAFE_INTEGER;

let pyodide: PyodideAPI;
let bridge: Bridge;
let tell: (news: News) => void;

/** By the page's ticket, in the order of their next turns. */
const openJobs = new Map<number, OpenJob>();

// A message to oneself lets waiting messages in without the 4 ms that nested timers must wait.
const turns = new MessageChannel();
let turnIsDue = false;
turns.port1.onmessage = () => {
  turnIsDue = false;
  const [first] = openJobs;
  if (first) takeTurn(...first);
  scheduleTurn();
};

function scheduleTurn(): void {
  if (turnIsDue || openJobs.size === 0) return;
  turnIsDue = true;
  turns.port2.postMessage(null);
}

function takeTurn(ticket: number, open: OpenJob): void {
  openJobs.delete(ticket);
  try {
    const reply = inPython(() => bridge.advance(open.job, SLICE_MS));
    // Replies can be large, and the page parses them anyway.
    const isProgress = reply.startsWith('{"progress"');
    if (isProgress) tell({ kind: "progress", ticket, reply });
    if (isProgress || reply === "{}") openJobs.set(ticket, open);
    else open.resolve(reply);
  } catch (error) {
    open.reject(error);
    inPython(() => bridge.drop(open.job));
  }
}

/** A Python exception fails one call. Anything else means that the interpreter is gone. */
function inPython<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    if (!(error instanceof pyodide.ffi.PythonError)) tell({ kind: "crashed", message });
    throw new Error(message);
  }
}

/** Any other job drops this one. */
async function warmUp(): Promise<void> {
  if (openJobs.size === 0) await Promise.allSettled([engine.work(WARM_UP, "warm_up", "{}")]);
}

const engine = {
  async boot(site: string, levels: object[], listener: (news: News) => void): Promise<void> {
    tell = listener;
    pyodide = await bootPython(site, (done, doing) => tell({ kind: "loading", done, doing }));
    const { ask, start, advance, drop } = pyodide.pyimport("bellman.bridge");
    bridge = { ask, start, advance, drop };
    // A level that Python refuses is left out, and links to it are then refused by name.
    for (const level of levels) engine.ask("add_level", JSON.stringify(level));
    setInterval(() => tell({ kind: "alive" }), 1000);
    // Soon enough to beat the player to Run, late enough for the page's first questions.
    setTimeout(warmUp, 100);
  },

  ask(name: string, args: string): string {
    return inPython(() => bridge.ask(name, args));
  },

  work(ticket: number, name: string, args: string): Promise<string> | string {
    engine.drop(WARM_UP);
    const reply = inPython(() => bridge.start(name, args));
    const job: number | undefined = JSON.parse(reply).value;
    if (job === undefined) return reply;
    return new Promise((resolve, reject) => {
      openJobs.set(ticket, { job, resolve, reject });
      scheduleTurn();
    });
  },

  drop(ticket: number): void {
    const open = openJobs.get(ticket);
    if (!open) return;
    openJobs.delete(ticket);
    open.reject(new Error("The job was dropped."));
    inPython(() => bridge.drop(open.job));
  },
};

export type Engine = typeof engine;
expose(engine);
