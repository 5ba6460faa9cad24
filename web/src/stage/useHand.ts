import { useRef, useState } from "preact/hooks";
import { ask } from "../engine/client";
import type { Moment } from "../protocol/film";
import { messageOf } from "./hooks";
import { RECENT_MOVES } from "./shot";

export interface Hand {
  /** The latest moments, oldest first. */
  moments: Moment[];
  actions: number[];
  /** Whether a move is still waiting for Python's answer. */
  busy: () => boolean;
  problem: string | null;
  move: (action: number) => void;
}

/** Moves by hand, which Python answers one at a time and in order. */
export function useHand(link: string): Hand {
  const [moments, setMoments] = useState<Moment[]>([]);
  const [problem, setProblem] = useState<string | null>(null);
  const [, setWaiting] = useState(0);
  const line = useRef({ actions: [] as number[], waiting: 0, last: Promise.resolve() }).current;

  const move = (action: number) => {
    setWaiting(++line.waiting);
    line.last = line.last.then(async () => {
      try {
        const moment = await ask("play", { link, actions: [...line.actions, action] });
        line.actions.push(action);
        setMoments((earlier) => [...earlier.slice(1 - RECENT_MOVES), moment]);
        setProblem(null);
      } catch (error) {
        setProblem(messageOf(error));
      }
      setWaiting(--line.waiting);
    });
  };
  return { moments, actions: line.actions, busy: () => line.waiting > 0, problem, move };
}
