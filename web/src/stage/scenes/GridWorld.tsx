import type { Grid, Moment } from "../../protocol/film";
import type { FiniteScene } from "../../protocol/setup";
import { type Mood, Walker } from "../Mascot";
import { brief, clamp, signed } from "../numbers";
import { Cloud, Hills, Tree } from "../props";
import { favourites, type Move, nextState, type SceneProps, thisEpisode } from "../shot";
import { cellMiddle, fallPrice, GridMap, SHADES, shadeOpacity } from "./GridMap";

const TITLE = 24;
const MARGIN = 10;

/** Places the large map, and a smaller one for the truth below or beside it: whichever leaves more room. */
function arrange(columns: number, rows: number, width: number, height: number, both: boolean) {
  const fit = (across: number, down: number) =>
    Math.max(2, Math.floor(Math.min(across / columns, down / rows, 56)));
  const [across, down] = [width - 2 * MARGIN, height - TITLE - MARGIN];
  const centred = (cell: number, left: number, room: number) => ({
    cell,
    x: Math.round(left + (room - cell * columns) / 2),
    y: Math.round(TITLE + (down - cell * rows) / 2),
  });
  if (!both) return { main: centred(fit(across, down), MARGIN, across), side: null };
  const stacked = fit(across, (down - 14) * 0.68);
  const abreast = fit((across - 18) * 0.58, down);
  if (abreast >= stacked) {
    const small = Math.min(abreast, fit(across - 18 - abreast * columns, down));
    const left = Math.round((width - (abreast + small) * columns - 18) / 2);
    const main = centred(abreast, left, abreast * columns);
    return {
      main,
      side: { cell: small, x: left + abreast * columns + 18, y: main.y, below: false },
    };
  }
  const small = Math.min(stacked, fit(across - 104, down - 14 - stacked * rows));
  const top = Math.round(TITLE + (down - 14 - (stacked + small) * rows) / 2);
  const main = { ...centred(stacked, MARGIN, across), y: top };
  const x = Math.max(main.x + (stacked - small) * columns, MARGIN + 104);
  return { main, side: { cell: small, x, y: top + stacked * rows + 14, below: true } };
}

/** From the lowest to the highest value of any floor cell. */
function valueRange(scene: FiniteScene, table: Grid | null): [number, number] {
  const values = (table ?? []).flatMap((row, state) =>
    scene.states[state]?.tag === "floor" ? (favourites(row).value ?? []) : [],
  );
  return values.length ? [Math.min(...values), Math.max(...values)] : [0, 0];
}

/** The path of this episode. It breaks where a fall sent the bell back. */
function trail(scene: FiniteScene, moves: Move[], cell: number): string {
  const point = (state: number) =>
    cellMiddle(scene, state)
      .map((at) => at * cell)
      .join(" ");
  return moves
    .map(
      (move) => `M${point(move.state as number)}L${point(move.fell ?? (move.arrived as number))}`,
    )
    .join("");
}

function moodOf(moment: Moment | null): Mood {
  if (!moment?.step) return "thinking";
  if (moment.fell !== null || moment.ending === "limit") return "sad";
  return moment.ending ? "happy" : "idle";
}

/** What a walker should know before setting out. */
function hazards(scene: FiniteScene): string {
  const price = fallPrice(scene);
  const fall = price === null ? "" : `A fall pays ${signed(price)}.`;
  return `${fall} ${scene.wind.some(Boolean) ? "Wavy lines are wind, blowing up." : ""}`;
}

/** A key to the tints, which ends at (x, y). */
function Ramp({ x, y, range: [low, high] }: { x: number; y: number; range: [number, number] }) {
  const right = x - brief(high).length * 7 - 4;
  return (
    <g transform={`translate(${right - SHADES * 5} ${y})`}>
      <text class="soft end" x="-4">
        worth {brief(low)}
      </text>
      <rect class="tile" y="-9" width={SHADES * 5} height="10" />
      {Array.from({ length: SHADES }, (_, shade) => (
        <rect
          key={shade}
          class="belief-tint"
          x={shade * 5}
          y="-9"
          width="5"
          height="10"
          opacity={shadeOpacity(shade)}
        />
      ))}
      <text class="soft" x={SHADES * 5 + 4}>
        {brief(high)}
      </text>
    </g>
  );
}

export function GridWorld({ scene, moment, recent, hurried, width, height, act }: SceneProps) {
  const { columns } = scene;
  const rows = scene.states.length / columns;
  const [beliefs, truth] = [moment?.estimates ?? null, moment?.truth ?? null];
  const { main, side } = arrange(columns, rows, width, height, Boolean(beliefs && truth));
  const { cell } = main;
  const table = beliefs ?? truth;
  const range = valueRange(scene, table);
  const [column, row] = cellMiddle(
    scene,
    moment ? (moment.fell ?? (moment.arrived as number)) : scene.start,
  );
  const size = Math.max(16, cell * 0.95);

  const stepToward = (event: PointerEvent & { currentTarget: SVGRectElement }) => {
    const bounds = event.currentTarget.getBoundingClientRect();
    const [fromColumn, fromRow] = cellMiddle(scene, nextState(scene, moment));
    const dx = (event.clientX - bounds.left) / cell - fromColumn;
    const dy = (event.clientY - bounds.top) / cell - fromRow;
    if (Math.abs(dx) > Math.abs(dy)) act?.(dx > 0 ? 1 : 3);
    else act?.(dy > 0 ? 2 : 0);
  };
  /** What a table makes of the square that the bell is on. */
  const worthHere = (of: Grid | null) => {
    const { value } = favourites(of?.[(moment?.arrived as number | undefined) ?? scene.start]);
    return value === null || hurried ? "" : ` ${brief(value)} from here`;
  };
  const roomy = side?.below !== false || columns * cell > 190;
  const bottom = main.y + rows * cell;
  return (
    <>
      <Hills y={height * 0.62} width={width} height={height} />
      {(main.y > 50 || main.x > 90) && !side && <Cloud x={width - 48} y={36} size={52} />}
      {main.x > 44 && (
        <>
          <Tree x={main.x / 2 - 2} y={bottom - 6} size={26} />
          {side?.below !== false && <Tree x={width - main.x / 2 + 2} y={bottom - 22} size={22} />}
        </>
      )}
      <g transform={`translate(${main.x} ${main.y})`}>
        {table && (
          <text class={beliefs ? "title belief-text" : "title truth-text"} y="-9">
            {beliefs ? "What it believes" : "The truth"}
            {roomy && <tspan class="soft plain">{worthHere(table)}</tspan>}
          </text>
        )}
        {!table && (
          <text class="soft middle" x={(columns * cell) / 2} y="-9">
            {hazards(scene)}
          </text>
        )}
        {beliefs && columns * cell > 390 && <Ramp x={columns * cell} y={-9} range={range} />}
        <GridMap
          scene={scene}
          cell={cell}
          table={table}
          range={range}
          kind={beliefs ? "belief" : "truth"}
        >
          <path
            class="footsteps"
            d={trail(scene, thisEpisode(recent), cell)}
            stroke-width={clamp(cell / 6, 2, 7)}
          />
        </GridMap>
        {recent.map(({ step, fell }) => {
          if (fell === null) return null;
          const [x, y] = cellMiddle(scene, fell);
          return (
            <path
              key={step}
              class="splash"
              d="M-4-4l8 8M4-4l-8 8"
              transform={`translate(${x * cell} ${y * cell}) scale(${Math.max(0.5, cell / 30)})`}
            />
          );
        })}
        <Walker
          x={column * cell}
          y={row * cell + size * 0.45}
          size={size}
          mood={moodOf(hurried ? null : moment)}
        />
        {moment && moment.fell !== null && !hurried && (
          <text class="paid middle" x={column * cell} y={row * cell - size * 0.6}>
            {signed(moment.reward)}
          </text>
        )}
        {act && (
          <rect
            class="walkable"
            width={columns * cell}
            height={rows * cell}
            onPointerUp={stepToward}
          />
        )}
      </g>
      {side && (
        <g transform={`translate(${side.x} ${side.y})`}>
          <text
            class={side.below ? "title truth-text end" : "title truth-text"}
            x={side.below ? -12 : 0}
            y={side.below ? (rows * side.cell) / 2 - 3 : -9}
          >
            The truth
            {!side.below && columns * side.cell > 160 && (
              <tspan class="soft plain">{worthHere(truth)}</tspan>
            )}
          </text>
          {side.below && (
            <text class="soft end" x="-12" y={(rows * side.cell) / 2 + 12}>
              {worthHere(truth)}
            </text>
          )}
          <GridMap
            scene={scene}
            cell={side.cell}
            table={truth}
            range={valueRange(scene, truth)}
            kind="truth"
          />
        </g>
      )}
    </>
  );
}
