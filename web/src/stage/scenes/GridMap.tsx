/** One map of a grid world. Cells of a kind share one path, so a 40 × 40 map stays a few dozen nodes. */

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Grid } from "../../protocol/film";
import type { FiniteScene } from "../../protocol/setup";
import { brief, scale } from "../numbers";
import { Flag } from "../props";
import { favourites, HEADINGS } from "../shot";

export const SHADES = 10;

/** A cell's middle, in cells from the map's top left corner. */
export function cellMiddle(scene: FiniteScene, state: number): [number, number] {
  return [(state % scene.columns) + 0.5, Math.floor(state / scene.columns) + 0.5];
}

export function shadeOpacity(shade: number): number {
  return 0.04 + (0.46 * shade) / (SHADES - 1);
}

function arrow(x: number, y: number, dx: number, dy: number, length: number, barb: number) {
  const tip = `${x + dx * length} ${y + dy * length}`;
  return `M${x} ${y}L${tip}l${(dy - dx) * barb} ${(dx - dy) * barb}M${tip}l${-(dx + dy) * barb} ${-(dx + dy) * barb}`;
}

/** Each cell's outline, its four arrows, and four spokes for actions that tie, as pieces of path. */
function stencils(scene: FiniteScene, cell: number, numbered: boolean) {
  const gap = cell >= 12 ? 1 : 0;
  const side = cell - gap;
  // Arrows shrink and move up to make room for a number.
  const [size, lift] = numbered ? [cell * 0.8, cell * 0.12] : [cell, 0];
  return scene.states.map((_, state) => {
    const [x, y] = cellMiddle(scene, state).map((at) => at * cell);
    return {
      x,
      y,
      square: `M${x - side / 2} ${y - side / 2}h${side}v${side}h${-side}z`,
      arrows: HEADINGS.map(([dx, dy]) =>
        arrow(x - dx * size * 0.22, y - lift - dy * size * 0.22, dx, dy, size * 0.44, size * 0.15),
      ),
      spokes: HEADINGS.map(([dx, dy]) => arrow(x, y - lift, dx, dy, size * 0.34, size * 0.11)),
    };
  });
}

/** A floor square that pays something of its own. */
function isSpecial({ states }: FiniteScene, state: number): boolean {
  return states[state].tag === "floor" && states[state].reward !== null;
}

/** What all pits pay, if they pay alike. */
export function fallPrice({ states }: FiniteScene): number | null {
  const prices = new Set(states.filter(({ tag }) => tag === "pit").map(({ reward }) => reward));
  return prices.size === 1 ? [...prices][0] : null;
}

/** What entering a square pays, on each that has a price of its own. */
function Prices({ scene, cell, cells }: Omit<TerrainProps, "bare">) {
  const pitsAlike = fallPrice(scene) !== null;
  return (
    <g class="price haloed">
      {scene.states.map(
        ({ tag, reward }, state) =>
          reward !== null &&
          tag !== "wall" &&
          !(tag === "pit" && pitsAlike) && (
            <text
              key={state}
              x={cells[state].x - cell / 2 + 2}
              y={cells[state].y - cell / 2}
              dy="1em"
              font-size={Math.min(13, cell * 0.42, (cell * 1.45) / brief(reward).length)}
            >
              {brief(reward)}
            </text>
          ),
      )}
    </g>
  );
}

interface TerrainProps {
  scene: FiniteScene;
  cell: number;
  cells: ReturnType<typeof stencils>;
  /** With no values to tint it, the floor is a meadow. */
  bare: boolean;
}

function Terrain({ scene, cell, cells, bare }: TerrainProps) {
  const tagged = (tag: string) => cells.filter((_, state) => scene.states[state].tag === tag);
  const squares = (tag: string) =>
    tagged(tag)
      .map(({ square }) => square)
      .join("");
  const ripple = cell / 8;
  const waves = tagged("pit").map(
    ({ x, y }) =>
      `M${x - 2 * ripple} ${y + cell / 5}q${ripple} ${-ripple} ${2 * ripple} 0t${2 * ripple} 0`,
  );
  const rows = scene.states.length / scene.columns;
  const brinks = cells
    .filter(
      (_, state) =>
        scene.states[state].tag === "pit" && scene.states[state - scene.columns]?.tag !== "pit",
    )
    .map(
      ({ x, y }) =>
        `M${x - cell / 2} ${y - cell / 2}h${cell}v${cell * 0.3}l${-cell * 0.2} ${cell * 0.12}l${-cell * 0.25} ${-cell * 0.16}l${-cell * 0.3} ${cell * 0.1}l${-cell * 0.25} ${-cell * 0.06}z`,
    );
  const tufts = tagged("floor")
    .filter((_, index) => bare && index % 5 === 2)
    .map(
      ({ x, y }) =>
        `M${x} ${y + ripple}l${-ripple * 0.7} ${-ripple}M${x} ${y + ripple}v${-ripple * 1.4}M${x} ${y + ripple}l${ripple * 0.7} ${-ripple}`,
    );
  // A streak for each square that the wind lifts, along the right side.
  const gusts = cells.flatMap(({ x, y }, state) => {
    const strength = scene.states[state].tag === "floor" ? scene.wind[state % scene.columns] : 0;
    return Array.from(
      { length: Math.min(3, strength ?? 0) },
      (_, gust) =>
        `M${x + cell * (0.4 - gust * 0.1)} ${y + cell * (0.12 - gust * 0.06)}q${-ripple * 0.7} ${-ripple} 0 ${-ripple * 1.7}t0 ${-ripple * 1.7}`,
    );
  });
  return (
    <>
      <rect
        class="grass"
        x="-4"
        y="-4"
        width={scene.columns * cell + 8}
        height={rows * cell + 8}
        rx="7"
      />
      <path class={bare ? "meadow" : "tile"} d={squares("floor")} />
      <path class="tufts" d={tufts.join("")} />
      <path class="water pool" d={squares("pit")} />
      <path class="waves" d={waves.join("")} />
      <path class="earth" d={brinks.join("")} />
      <path class="wall" d={squares("wall")} />
      <path class="finish" d={squares("goal")} />
      <path class="gusts" d={gusts.join("")} />
      <path
        class="special"
        d={cells
          .filter((_, state) => isSpecial(scene, state))
          .map(({ square }) => square)
          .join("")}
      />
      {tagged("goal").map(({ x, y }) => (
        <Flag key={`${x} ${y}`} x={x} y={y + cell * 0.36} size={cell * 0.75} />
      ))}
    </>
  );
}

interface Props {
  scene: FiniteScene;
  cell: number;
  /** A floor cell is tinted by its best value, and points to the actions that have it. */
  table: Grid | null;
  range: [number, number];
  kind: "belief" | "truth";
  /** Drawn on the ground, under the arrows. */
  children?: ComponentChildren;
}

export function GridMap({ scene, cell, table, range, kind, children }: Props) {
  const numbered = cell >= 36;
  const cells = useMemo(() => stencils(scene, cell, numbered), [scene, cell]);
  const prices = useMemo(
    () => cell >= 20 && <Prices scene={scene} cell={cell} cells={cells} />,
    [cells],
  );
  const bare = table === null;
  const terrain = useMemo(
    () => <Terrain scene={scene} cell={cell} cells={cells} bare={bare} />,
    [cells, bare],
  );
  const shadeOf = scale(...range, 0, SHADES - 1);
  const shades = Array.from({ length: SHADES }, () => "");
  const numbers = [];
  let arrows = "";
  for (const [state, row] of (table ?? []).entries()) {
    const { actions, value } = favourites(row);
    if (value === null || scene.states[state]?.tag !== "floor") continue;
    shades[Math.round(shadeOf(value))] += cells[state].square;
    if (numbered) {
      numbers.push(
        <text key={state} x={cells[state].x} y={cells[state].y + cell / 2 - 4}>
          {brief(value)}
        </text>,
      );
    }
    if (actions.length < HEADINGS.length && cell >= 8) {
      for (const action of actions)
        arrows += cells[state][actions.length > 1 ? "spokes" : "arrows"][action];
    }
  }
  return (
    <>
      {terrain}
      {shades.map((path, shade) => (
        <path key={shade} class={`${kind}-tint`} d={path} opacity={shadeOpacity(shade)} />
      ))}
      {children}
      <path class="arrows" d={arrows} stroke-width={Math.max(1, cell / 20)} />
      <g class="worth middle">{numbers}</g>
      {prices}
    </>
  );
}
