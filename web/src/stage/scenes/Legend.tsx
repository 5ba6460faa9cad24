import { Star } from "../props";

const KEYS = {
  belief: <rect class="belief" x="1" y="-10" width="10" height="12" rx="2" />,
  truth: <path class="truth" d="M0-4h12" />,
  payout: <circle class="coin" cx="6" cy="-4" r="4.5" />,
  favourite: <Star x={6} y={-4} size={13} />,
  believedMove: <path class="move move-believed" d="M0-4h12m-4-4l4 4l-4 4" />,
  trueMove: <path class="move move-true" d="M2-4h8" />,
};

const NAMES = {
  belief: "what it believes",
  truth: "the truth",
  payout: "payouts",
  favourite: "favourite",
  believedMove: "the move it believes in",
  trueMove: "the truly best move",
};

/** Names the marks that are showing, in one line that starts at (x, y). */
export function Legend({
  x,
  y,
  show,
}: {
  x: number;
  y: number;
  show: Partial<Record<keyof typeof KEYS, unknown>>;
}) {
  const marks = (Object.keys(KEYS) as (keyof typeof KEYS)[]).filter((mark) => show[mark]);
  const room = (mark: keyof typeof KEYS) => 28 + NAMES[mark].length * 5.7;
  return (
    <>
      {marks.map((mark, index) => (
        <g
          key={mark}
          transform={`translate(${marks.slice(0, index).reduce((sum, earlier) => sum + room(earlier), x)} ${y})`}
        >
          {KEYS[mark]}
          <text x="17">{NAMES[mark]}</text>
        </g>
      ))}
    </>
  );
}
