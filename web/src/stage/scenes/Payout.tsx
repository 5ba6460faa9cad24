import { signed } from "../numbers";

/** What a move paid, beside a `Walker`. `room` is the distance from it to the scene's right edge. */
export function Payout({ reward, room }: { reward: number; room: number }) {
  const flipped = room < 80;
  return (
    <text class={flipped ? "paid end" : "paid"} x={flipped ? -22 : 22} y="-9">
      {signed(reward)}
    </text>
  );
}
