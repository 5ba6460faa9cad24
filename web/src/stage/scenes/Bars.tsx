import { brief, scale } from "../numbers";
import { Star } from "../props";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Props {
  box: Box;
  range: [number, number];
  count: number;
  beliefs?: (number | null)[];
  truths?: (number | null)[];
  /** Oldest first; older ones fade. */
  payouts?: { column: number; reward: number }[];
  starred?: number | null;
  /** The column that is truly best. */
  best?: number | null;
}

/** The room that an axis's labels need to the left of its box. */
export const AXIS_WIDTH = 38;

/** The middle of a column, when `count` of them share a box. */
export function columnMiddle(box: Pick<Box, "x" | "width">, count: number, column: number): number {
  return box.x + ((column + 0.5) * box.width) / count;
}

/** Beliefs as bars and true values as ticks across them, on one axis whose labels hang to the left. */
export function Bars({
  box,
  range: [low, high],
  count,
  beliefs,
  truths,
  payouts = [],
  starred = null,
  best = null,
}: Props) {
  const level = scale(low, high, box.y + box.height, box.y);
  const middle = (column: number) => columnMiddle(box, count, column);
  const slot = box.width / count;
  const half = Math.min(slot * 0.29, 14);
  const reach = Math.min(slot * 0.42, 20);
  const bar = (value: number | null, column: number) => {
    if (value === null) return "";
    const rise = level(value) - level(0);
    return `M${middle(column) - half} ${level(0)}v${Math.abs(rise) < 1 ? -1 : rise}h${2 * half}V${level(0)}z`;
  };
  const tick = (value: number | null, column: number) =>
    value === null ? "" : `M${middle(column) - reach} ${level(value)}h${2 * reach}`;
  const marks = [0, ...[low, high].filter((end) => Math.abs(level(end) - level(0)) > 12)];
  const ticks = truths?.map(tick).join("");
  return (
    <g class={slot < 10 ? "crowded" : undefined}>
      {marks.map((mark) => (
        <g key={mark}>
          <path
            class={mark === 0 ? "rule rule-zero" : "rule"}
            d={`M${box.x} ${level(mark)}h${box.width}`}
          />
          <text class="soft end" x={box.x - 4} y={level(mark) + 4}>
            {brief(mark)}
          </text>
        </g>
      ))}
      <path class="belief" d={beliefs?.map(bar).join("")} />
      <path class="truth-halo" d={ticks} />
      {payouts.map(({ column, reward }, index) => {
        const age = payouts.length - 1 - index;
        const radius = age === 0 ? 6 : Math.min(4, Math.max(2, slot / 8));
        // A payout beyond the axis is a triangle that points the way.
        const beyond = reward > high ? -1 : reward < low ? 1 : 0;
        return (
          <path
            key={age}
            class="coin"
            transform={`translate(${middle(column)} ${level(reward)})`}
            d={
              beyond
                ? `M${-radius} 0H${radius}L0 ${beyond * radius * 1.5}z`
                : `M${-radius} 0a${radius} ${radius} 0 1 0 0-.01z`
            }
            opacity={Math.max(0.45, 1 - age / 12)}
          />
        );
      })}
      <path class="truth" d={ticks} />
      {best !== null && (
        <text
          class="truth-text bold middle haloed"
          x={Math.min(middle(best), box.x + box.width - 8)}
          y={level(truths?.[best] ?? 0) - 7}
        >
          best
        </text>
      )}
      {starred !== null && <Star x={middle(starred)} y={box.y - 2} size={16} />}
    </g>
  );
}
