/** What the stage needs to know of the browser and of the engine. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** An element's size in whole CSS pixels, kept up to date. */
export function useSize() {
  const ref = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return { ref, ...size };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

interface Fetched<T> {
  value: T | null;
  /** From 0 to 1. */
  done: number;
  problem: string | null;
}

/** Starts a job whenever `key` changes, and drops it then. An answer never outlives its key. */
export function useJob<T>(
  key: string,
  start: (options: {
    signal: AbortSignal;
    onProgress: (progress: { done: number }) => void;
  }) => Promise<T>,
): Fetched<T> {
  const waiting = { value: null, done: 0, problem: null };
  const [state, setState] = useState<Fetched<T> & { key: string }>({ ...waiting, key });
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const report = (news: Partial<Fetched<T>>) => {
      if (!signal.aborted) setState({ ...waiting, ...news, key });
    };
    start({ signal, onProgress: ({ done }) => report({ done }) }).then(
      (value) => report({ value, done: 1 }),
      (error) => report({ problem: messageOf(error) }),
    );
    return () => controller.abort();
  }, [key]);
  return state.key === key ? state : waiting;
}
