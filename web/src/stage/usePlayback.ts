import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Scene } from "../protocol/setup";
import { prefersStillness } from "./hooks";
import { clamp } from "./numbers";
import type { Reel } from "./reel";

/** Steps a second. */
export const PACES = [1, 3, 8, 20, 50, 200, 1000, 5000];

/** Where to start and how fast to go, so that what the run has to teach shows within seconds. */
function opening(scene: Scene, reel: Reel): { step: number; pace: number } {
  const lasting = (seconds: number) => PACES.find((pace) => pace * seconds >= reel.length) ?? 5000;
  switch (scene.kind) {
    case "bandit":
    case "mirage": {
      // First impressions are the story, unless the world changes under the learner.
      const change = reel.film.truth?.step[0] ?? 0;
      return { step: Math.max(0, change - 20), pace: change > 20 ? 20 : 8 };
    }
    case "chain":
      return { step: 0, pace: lasting(30) };
    default: {
      // Early moves are a random stumble. The habit that it formed shows late.
      const step = reel.episodeStart(Math.ceil(reel.length * 0.85));
      return { step, pace: { grid: 8, graph: 3, cartpole: 50 }[scene.kind] };
    }
  }
}

/** A place in a film, and its motion. The place is kept when one seed's film follows another's. */
export function usePlayback(scene: Scene, reel: Reel | null) {
  const first = useRef<{ step: number; pace: number } | null>(null);
  const [moved, setStep] = useState<number | null>(null);
  const [chosenPace, setPace] = useState<number | null>(null);
  const [wanted, setWanted] = useState(!prefersStillness());
  if (reel && !first.current) {
    first.current = opening(scene, reel);
    // A film that won't start by itself says most at its end.
    if (prefersStillness()) first.current.step = reel.length;
  }
  const step = moved ?? first.current?.step ?? 0;
  const pace = chosenPace ?? first.current?.pace ?? PACES[2];
  const playing = reel !== null && wanted && step < reel.length;

  useLayoutEffect(() => {
    if (!playing) return;
    let owed = 0;
    let before: number | null = null;
    let frame = requestAnimationFrame(function tick(now) {
      // A hidden tab gets no frames; it must not come back to the end of the film.
      owed += (Math.min(now - (before ?? now), 100) * pace) / 1000;
      before = now;
      const due = Math.floor(owed);
      owed -= due;
      if (due) setStep((shown) => Math.min((shown ?? step) + due, reel.length));
      frame = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(frame);
  }, [playing, pace, reel]);

  return {
    step,
    pace,
    playing,
    setPace,
    pause: () => setWanted(false),
    goTo(to: number) {
      if (!reel) return;
      setWanted(false);
      setStep(clamp(to, 0, reel.length));
    },
    toggle() {
      if (step === reel?.length) setStep(0);
      setWanted(!playing);
    },
  };
}
