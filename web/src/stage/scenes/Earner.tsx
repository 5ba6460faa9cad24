import type { Moment } from "../../protocol/film";
import { type Mood, Walker } from "../Mascot";
import { signed } from "../numbers";

interface Props {
  x: number;
  y: number;
  size: number;
  /** The scene's width. */
  width: number;
  /** The move to react to, if there is one. */
  moment: Moment | null;
}

function moodAfter(moment: Moment | null): Mood {
  if (!moment || moment.action === null) return "thinking";
  if (moment.reward === 0) return "idle";
  return moment.reward > 0 ? "happy" : "sad";
}

/** The bell, with what its last move paid beside it. */
export function Earner({ width, moment, ...place }: Props) {
  const flipped = width - place.x < 80;
  return (
    <Walker {...place} mood={moodAfter(moment)}>
      {moment && (moment.reward !== 0 || moment.ending) && (
        <text class={flipped ? "paid end" : "paid"} x={flipped ? -22 : 22} y="-9">
          {signed(moment.reward)}
        </text>
      )}
    </Walker>
  );
}
