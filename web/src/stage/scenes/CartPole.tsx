import type { Moment } from "../../protocol/film";
import type { Scene } from "../../protocol/setup";
import { type Mood, Walker } from "../Mascot";
import { clamp, scale, written } from "../numbers";
import { Cart, Cloud, Flag, Hills, Tree } from "../props";
import type { SceneProps } from "../shot";

/** +1 a step, discounted by 0.99, for ever. */
const MOST_EARNABLE = 100;
const GAUGES_HEIGHT = 80;

/** The two estimates, and the return that followed, against the most that could ever be earned. */
function Gauges({ moment, values, width }: { moment: Moment; values: number[]; width: number }) {
  const [left, right] = [128, width - 92];
  const along = scale(0, MOST_EARNABLE * 1.25, left, right);
  const rows = [
    { kind: "belief", label: "believes: push left", value: values[0] },
    { kind: "belief", label: "believes: push right", value: values[1] },
    { kind: "truth", label: "really followed", value: moment.followed },
  ];
  return (
    <>
      <rect class="board" x="6" y="6" width={width - 12} height={GAUGES_HEIGHT - 6} rx="9" />
      {rows.map(({ kind, label, value }, index) => (
        <g key={label} class={`${kind}-text`} transform={`translate(0 ${22 + index * 17})`}>
          <text class="end" x={left - 6}>
            {label}
          </text>
          <rect class="groove" x={left} y="-10" width={right - left} height="12" rx="3" />
          <rect
            class={`${kind}-tint`}
            x={left}
            y="-10"
            width={along(value ?? 0) - left}
            height="12"
            rx="3"
          />
          {value !== null && along(value) === right && (
            <path
              class="burst"
              transform={`translate(${right} -4)`}
              d="M-8 0l4-2l-2-6l5 3l3-5l2 6l6-1l-4 5l4 5l-6-1l-2 6l-3-5l-5 3l2-6z"
            />
          )}
          <text class="figure end" x={width - 12}>
            {value === null ? "…" : written(value)}
          </text>
        </g>
      ))}
      <path class="ceiling" d={`M${along(MOST_EARNABLE)} 10v62`} />
      <text class="soft end" x={along(MOST_EARNABLE) - 5} y="73">
        no push is worth more than {MOST_EARNABLE}
      </text>
    </>
  );
}

function moodOf(moment: Moment | null, lean: number): Mood {
  if (moment?.ending) return moment.ending === "limit" ? "happy" : "sad";
  return lean > 0.5 ? "thinking" : "idle";
}

export function CartPole({
  scene,
  moment,
  hurried,
  width,
  height,
  act,
}: SceneProps<Extract<Scene, { kind: "cartpole" }>>) {
  const [position, , angle] = (moment?.arrived as number[] | undefined) ?? [0, 0, 0];
  const ground = height - 18;
  const headroom = ground - (moment?.values ? GAUGES_HEIGHT + 4 : 24);
  const cart = clamp(headroom * 0.5, 50, 84);
  const deck = ground - cart / 2.5;
  const pole = (headroom - cart / 2.5 - 8) * clamp(0.6 + 0.8 * scene.half_length, 0.4, 1);
  const edge = cart / 2 + 10;
  const x = scale(-scene.track, scene.track, edge, width - edge)(position);
  const [reach, rise] = [pole * Math.sin(scene.max_angle), pole * Math.cos(scene.max_angle)];
  const push = moment?.action === 0 ? -1 : 1;
  return (
    <>
      <Cloud x={width * 0.16} y={ground - headroom + 34} size={58} />
      <Cloud x={width * 0.82} y={ground - headroom + 48} size={44} />
      <Hills y={ground - 22} width={width} height={height} />
      <Tree x={width * 0.14} y={ground - 14} size={24} />
      <Tree x={width * 0.88} y={ground - 8} size={28} />
      <rect class="grass" y={ground} width={width} height={height - ground} />
      <path class="rail" d={`M10 ${ground + 1}H${width - 10}`} />
      <Flag x={12} y={ground} size={22} />
      <Flag x={width - 14} y={ground} size={22} />
      <g class="glide" style={{ transform: `translate(${x}px, ${deck}px)` }}>
        <path
          class="safe-lean"
          d={`M0 0L${-reach} ${-rise}A${pole} ${pole} 0 0 1 ${reach} ${-rise}z`}
        />
        <g class="glide" style={{ transform: `rotate(${angle}rad)` }}>
          <path class="pole" d={`M0 0V${-pole}`} stroke-width="6" />
          <circle class="knob" cy={-pole} r="5" />
        </g>
        <Cart x={0} y={cart / 2.5} size={cart} />
        <Walker
          x={-cart * 0.3}
          y={0}
          size={cart * 0.5}
          mood={moodOf(moment, Math.abs(angle) / scene.max_angle)}
        />
        {moment && moment.action !== null && !hurried && (
          <path
            class="push"
            transform={`scale(${push} 1) translate(${-cart / 2 - 5} ${cart / 7})`}
            d="M-18 0h16M-8-6l6 6l-6 6"
          />
        )}
      </g>
      {moment?.values && <Gauges moment={moment} values={moment.values} width={width} />}
      {act &&
        [0, 1].map((side) => (
          <rect
            key={side}
            class="walkable"
            x={(side * width) / 2}
            width={width / 2}
            height={height}
            onPointerUp={() => act(side)}
          />
        ))}
    </>
  );
}
