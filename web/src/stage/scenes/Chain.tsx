import type { JSX } from "preact";
import { Walker } from "../Mascot";
import { span, written } from "../numbers";
import { Flag } from "../props";
import { moodAfter, type SceneProps } from "../shot";
import { Bars, type Box, columnMiddle } from "./Bars";
import { Legend } from "./Legend";
import { Payout } from "./Payout";

/** What leaving a stone pays, as a token centred on the origin. */
const TOKENS: Record<string, { name: string; art: JSX.Element }> = {
  signal: { name: "steady pay", art: <circle class="lamp lamp-lit" r="6" /> },
  noise: {
    name: "pure luck",
    art: (
      <>
        <rect class="window" x="-6" y="-6" width="12" height="12" rx="3" />
        <path class="pips" d="M-2.8-2.8h.01M0 0h.01M2.8 2.8h.01" />
      </>
    ),
  },
  loan: { name: "a loan", art: <path class="cabinet paint-1" d="M0-7l7 7h-4v6h-6v-6h-4z" /> },
  repay: { name: "paid back", art: <path class="cabinet paint-0" d="M0 7l7-7h-4v-6h-6v6h-4z" /> },
};

const DIALS = [
  { word: "mix", symbol: "λ" },
  { word: "discount", symbol: "γ" },
] as const;
const DIAL_HEIGHT = 26;

/** A setting between 0 and 1 for each stone, as a row of glasses filled that far. */
function Dials({ box, symbol, values }: { box: Box; symbol: string; values: (number | null)[] }) {
  const side = Math.min(box.width / values.length - 2, 38);
  return (
    <>
      <text class="title end" x={box.x - 8} y={box.y + 16}>
        {symbol}
      </text>
      {values.map(
        (value, column) =>
          value !== null && (
            <g
              key={column}
              transform={`translate(${columnMiddle(box, values.length, column) - side / 2} ${box.y})`}
            >
              <rect class="board" width={side} height={box.height} rx="3" />
              <rect
                class="dial"
                y={box.height * (1 - value)}
                width={side}
                height={box.height * value}
                rx="2"
              />
              {side >= 20 && (
                <text class="middle" x={side / 2} y={box.height / 2 + 4}>
                  {written(value, side >= 30 ? 2 : 1)}
                </text>
              )}
            </g>
          ),
      )}
    </>
  );
}

export function Chain({ scene, moment, width, height, act }: SceneProps) {
  const { states } = scene;
  const count = states.length;
  const tokens = Object.keys(TOKENS).filter((token) => states.some(({ tag }) => tag === token));
  const stones = height - (tokens.length ? 42 : 18);
  const dials = DIALS.flatMap(({ word, symbol }) => {
    const values = moment?.tuned?.[word];
    return values
      ? [{ symbol, values: states.map(({ tag }, state) => (tag === "end" ? null : values[state])) }]
      : [];
  });
  const plot = {
    x: 32,
    y: 32,
    width: width - 40,
    height: stones - 72 - dials.length * DIAL_HEIGHT,
  };
  const column = (table: (number | null)[][] | null | undefined) =>
    table
      ? states.map(({ tag }, state) => (tag === "end" ? null : (table[state]?.[0] ?? null)))
      : undefined;
  const [beliefs, truths] = [column(moment?.estimates), column(moment?.truth)];
  const middle = (state: number) => columnMiddle(plot, count, state);
  const radius = Math.min(plot.width / count / 2 - 1, 18);
  const x = middle(Math.min(moment ? (moment.arrived as number) : scene.start, count - 1));
  return (
    <>
      <rect class="water" y={stones - 10} width={width} height={height} />
      <Legend x={10} y={18} show={{ belief: beliefs, truth: truths }} />
      {beliefs || truths ? (
        <Bars
          box={plot}
          range={span([...(beliefs ?? []), ...(truths ?? [])], 0, 1)}
          count={count}
          beliefs={beliefs}
          truths={truths}
        />
      ) : (
        <text class="nudge middle" x={width / 2} y={stones / 2}>
          How much is still to come from each stone?
        </text>
      )}
      {dials.map((dial, index) => (
        <Dials
          key={dial.symbol}
          {...dial}
          box={{
            ...plot,
            y: plot.y + plot.height + 8 + index * DIAL_HEIGHT,
            height: DIAL_HEIGHT - 4,
          }}
        />
      ))}
      {states.map(({ tag }, state) => (
        <g key={state} transform={`translate(${middle(state)} ${stones})`}>
          <ellipse class="stone" rx={radius} ry={Math.min(radius * 0.6, 6)} />
          {tag === "end" && <Flag x={1} y={0} size={22} />}
          <g transform="translate(0 14)">{TOKENS[tag]?.art}</g>
        </g>
      ))}
      {tokens.length > 0 && <rect class="tile" y={height - 19} width={width} height="19" />}
      {tokens.map((tag, index) => (
        <g
          key={tag}
          transform={`translate(${width / 2 + (index - tokens.length / 2) * 86 + 12} ${height - 9})`}
        >
          {TOKENS[tag].art}
          <text x="11" y="4">
            {TOKENS[tag].name}
          </text>
        </g>
      ))}
      <Walker x={x} y={stones + 1} size={32} mood={moodAfter(moment)}>
        {moment && moment.reward !== 0 && <Payout reward={moment.reward} room={width - x} />}
      </Walker>
      {act && <rect class="walkable" width={width} height={height} onPointerUp={() => act(0)} />}
    </>
  );
}
