import type { ComponentChildren } from "preact";
import "./art.css";

export type Mood = "idle" | "happy" | "sad" | "thinking";

const FACES: Record<Mood, { eyes: string; mouth: string }> = {
  idle: { eyes: "M25 30v3M39 30v3", mouth: "M28.5 38.5q3.5 3 7 0" },
  happy: { eyes: "M22 33q3-5 6 0M36 33q3-5 6 0", mouth: "M27.5 37.5h9q-.5 5-4.5 5t-4.5-5z" },
  sad: { eyes: "M25 32v2.5M39 32v2.5", mouth: "M28.5 41.5q3.5-3.5 7 0" },
  thinking: { eyes: "M27 28v3M41 28v3", mouth: "M31 39.5l6-1" },
};

/** The little bell, drawn in a 64 × 64 box with its feet on the bottom edge. */
export function Bell({ mood }: { mood: Mood }) {
  return (
    <g class={`bell bell-${mood}`}>
      <path class="bell-line" d="M26 54v7h-4M38 54v7h4" />
      <circle class="bell-dark" cx="32" cy="8" r="5" />
      <path
        class="bell-body"
        d="M32 11c-12 0-17 9-17.5 20C14 40 12 44 8 48h48c-4-4-6-8-6.5-17C49 20 44 11 32 11z"
      />
      <rect class="bell-dark" x="6" y="47" width="52" height="7" rx="3.5" />
      <path class="bell-shine" d="M20.5 24q1.5-6 7-8" />
      <path class="bell-cheeks" d="M19.5 38h1.5M43 38h1.5" />
      <path class="bell-eyes" d={FACES[mood].eyes} />
      <path class="bell-mouth" d={FACES[mood].mouth} />
      {mood === "happy" && <path class="bell-ring" d="M8 27q-1-8 4-14M56 27q1-8-4-14" />}
      {mood === "sad" && <path class="bell-tear" d="M53 17q-7 9 0 9t0-9z" />}
      {mood === "thinking" && <path class="bell-thought" d="M52 17h.01M57 11h.01M61 4h.01" />}
    </g>
  );
}

export function Mascot({ mood, size }: { mood: Mood; size: number }) {
  return (
    <svg class="art mascot" viewBox="0 0 64 64" width={size} height={size} aria-hidden="true">
      <Bell mood={mood} />
    </svg>
  );
}

interface WalkerProps {
  x: number;
  y: number;
  size: number;
  mood: Mood;
  /** Travels with the bell. */
  children?: ComponentChildren;
}

/** The bell inside a scene, with its feet at (x, y). It glides when they change. */
export function Walker({ x, y, size, mood, children }: WalkerProps) {
  return (
    <g class="glide walker" style={{ transform: `translate(${x}px, ${y}px)` }}>
      <g transform={`scale(${size / 64}) translate(-32 -63)`}>
        <Bell mood={mood} />
      </g>
      {children}
    </g>
  );
}
