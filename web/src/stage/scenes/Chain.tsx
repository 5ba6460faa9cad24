import type { JSX } from "preact";
import type { Grid } from "../../protocol/film";
import { signed, span } from "../numbers";
import { Cloud, Flag, Hills, House, Tree } from "../props";
import type { SceneProps } from "../shot";
import { AXIS_WIDTH, Bars, columnMiddle } from "./Bars";
import { Dials } from "./Dials";
import { Earner } from "./Earner";
import { Legend } from "./Legend";

/** What leaving a stop pays, as a token centred on the origin. */
const TOKENS: Record<string, { name: string; art: JSX.Element }> = {
  loan: { name: "loan", art: <path class="cabinet paint-1" d="M0-7l7 7h-4v6h-6v-6h-4z" /> },
  repay: { name: "paid back", art: <path class="cabinet paint-0" d="M0 7l7-7h-4v-6h-6v6h-4z" /> },
  signal: { name: "signal", art: <circle class="lamp lamp-lit" r="6" /> },
  noise: {
    name: "noise",
    art: (
      <>
        <rect class="window" x="-6" y="-6" width="12" height="12" rx="3" />
        <path class="pips" d="M-2.8-2.8h.01M0 0h.01M2.8 2.8h.01" />
      </>
    ),
  },
};

const DIALS = [
  { word: "mix", symbol: "λ", meaning: "how far a target looks past each state" },
  { word: "discount", symbol: "γ", meaning: "how much the future counts from each state" },
] as const;

interface GroundProps {
  /** Where the bell's feet are. */
  y: number;
  width: number;
  height: number;
  /** With no chart in the way, there is room for a view. */
  bare: boolean;
}

function Street({ y, width, height, bare }: GroundProps) {
  const houses = Math.round(width / 78);
  return (
    <>
      {bare &&
        Array.from({ length: houses }, (_, index) => (
          <House
            key={index}
            x={((index + 0.5) * width) / houses}
            y={y - 9}
            size={60}
            index={index}
          />
        ))}
      <rect class="road" y={y - 10} width={width} height={height} />
      <rect class="tile" y={height - 19} width={width} height="19" />
      {Object.values(TOKENS).map(({ name, art }, index) => (
        <g key={name} transform={`translate(${width / 2 + (index - 2) * 86 + 22} ${height - 9})`}>
          {art}
          <text x="11" y="4">
            {name}
          </text>
        </g>
      ))}
    </>
  );
}

/** `banks` says how far the near bank reaches, and where the far one begins. */
function River({ y, width, height, bare, banks }: GroundProps & { banks: [number, number] }) {
  return (
    <>
      {bare && (
        <>
          <Hills y={y - 44} width={width} height={height} />
          <Tree x={width * 0.2} y={y - 26} size={30} />
          <Tree x={width * 0.76} y={y - 14} size={24} />
        </>
      )}
      <rect class="water" y={y - 10} width={width} height={height} />
      <rect class="grass" x="-12" y={y - 12} width={banks[0] + 12} height={height} rx="10" />
      <rect class="grass" x={banks[1]} y={y - 12} width={width} height={height} rx="10" />
    </>
  );
}

/** States in a line: stepping stones across a river, or the stops of a street. */
export function Chain({ scene, moment, hurried, width, height, act }: SceneProps) {
  const { states } = scene;
  const count = states.length;
  const street = states.some(({ tag }) => tag in TOKENS);
  const feet = height - (street ? 42 : 24);
  const perState = (values: (number | null)[] | undefined) =>
    values && states.map(({ tag }, state) => (tag === "end" ? null : values[state]));
  const worth = (table: Grid | null | undefined) => perState(table?.map(([value]) => value));
  const [beliefs, truths] = [worth(moment?.estimates), worth(moment?.truth)];
  const dials = DIALS.flatMap((dial) => {
    const values = perState(moment?.tuned?.[dial.word]);
    return values ? [{ ...dial, values }] : [];
  });
  const explained = feet - 70 - dials.length * 42 >= 64;
  const pitch = explained ? 42 : 26;
  const plot = {
    x: AXIS_WIDTH,
    y: 32,
    width: width - AXIS_WIDTH - 16,
    height: feet - 70 - dials.length * pitch,
  };
  const slot = plot.width / count;
  const middle = (state: number) => columnMiddle(plot, count, state);
  const radius = Math.min(slot * 0.42, 18);
  const ground = { y: feet, width, height, bare: !beliefs && !truths };
  return (
    <>
      {street ? (
        <Street {...ground} />
      ) : (
        <River {...ground} banks={[plot.x + slot, plot.x + plot.width - slot]} />
      )}
      <Legend x={10} y={18} show={{ belief: beliefs, truth: truths }} />
      {ground.bare ? (
        <>
          <Cloud x={width * 0.14} y={38} size={52} />
          <Cloud x={width * 0.84} y={32} size={40} />
          <text class="nudge middle" x={width / 2} y={feet * 0.36}>
            How much is still to come from each {street ? "stop" : "stone"}?
          </text>
        </>
      ) : (
        <Bars
          box={plot}
          range={span([...(beliefs ?? []), ...(truths ?? [])], 0, 1)}
          count={count}
          beliefs={beliefs}
          truths={truths}
        />
      )}
      {dials.map(({ symbol, meaning, values }, index) => {
        const y = plot.y + plot.height + (index + 1) * pitch - 18;
        return (
          <g key={symbol}>
            {explained && (
              <text class="soft" x={plot.x} y={y - 4}>
                {symbol}: {meaning}
              </text>
            )}
            <Dials box={{ ...plot, y, height: 22 }} symbol={symbol} values={values} />
          </g>
        );
      })}
      {states.map(({ tag, reward }, state) => (
        <g key={state} transform={`translate(${middle(state)} ${feet})`}>
          {tag === "end" ? (
            <>
              <Flag x={1} y={0} size={22} />
              <text class="bold middle" y="16">
                {reward !== null && signed(reward)}
              </text>
            </>
          ) : (
            <ellipse
              class={slot < 10 ? "stone pebble" : "stone"}
              rx={radius}
              ry={Math.min(radius * 0.7, 6)}
            />
          )}
          <g transform={`translate(0 14) scale(${Math.min(1, slot / 15)})`}>{TOKENS[tag]?.art}</g>
        </g>
      ))}
      <Earner
        x={middle(moment ? (moment.arrived as number) : scene.start)}
        y={feet + 1}
        size={32}
        width={width}
        moment={hurried ? null : moment}
      />
      {act && <rect class="walkable" width={width} height={height} onPointerUp={() => act(0)} />}
    </>
  );
}
