import { useMemo } from "preact/hooks";
import type { Grid } from "../../protocol/film";
import { Walker } from "../Mascot";
import { clamp, scale, signed, span } from "../numbers";
import { Flag } from "../props";
import { favourite, favourites, moodAfter, nextState, type SceneProps } from "../shot";
import { SHADES, shadeOpacity } from "./GridMap";
import { arrow, arrowMiddle, layOut, type Point } from "./graphLayout";
import { Legend } from "./Legend";
import { Payout } from "./Payout";

function shortened(name: string, letters: number): string {
  return name.length > letters ? `${name.slice(0, letters - 1)}…` : name;
}

export function Graph({ scene, moment, width, height, act }: SceneProps) {
  const end = scene.states.length;
  const { points, half, arrows, boxes } = useMemo(() => {
    const { points, room } = layOut(scene, { x: 4, y: 30, width: width - 14, height: height - 32 });
    const half: Point = [Math.min(room.width * 0.35, 46), Math.min(room.height * 0.36, 24)];
    const arrows = scene.moves.map(({ from, to }) => arrow(points[from], points[to ?? end], half));
    const boxes = points
      .slice(0, end)
      .map(
        ([x, y]) => `M${x - half[0]} ${y - half[1]}h${2 * half[0]}v${2 * half[1]}h${-2 * half[0]}z`,
      );
    return { points, half, arrows, boxes };
  }, [scene, width, height]);
  const labelled = half[0] >= 24 && half[1] >= 20;

  const [beliefs, truth] = [moment?.estimates, moment?.truth];
  const worth = (table: Grid | null | undefined) =>
    scene.states.map((_, state) => favourites(table?.[state]).value);
  const [believed, actual] = [worth(beliefs), worth(truth)];
  const preferred = (table: Grid | null | undefined) => {
    const best = scene.states.map((_, state) => favourite(table?.[state]));
    return arrows
      .filter((_, index) => best[scene.moves[index].from] === scene.moves[index].action)
      .join("");
  };
  const shadeOf = scale(...span(believed, 0, 0), 0, SHADES - 1);
  const tinted = (shade: number) =>
    boxes
      .filter(
        (_, state) => believed[state] !== null && Math.round(shadeOf(believed[state])) === shade,
      )
      .join("");
  const here =
    moment?.ending === "end" && points[end]
      ? end
      : ((moment?.arrived as number | undefined) ?? scene.start);
  const [x, y] = points[here] ?? points[scene.start];
  const from = nextState(scene, moment);
  const exits = new Map<number, string[]>();
  for (const { to, action } of scene.moves.filter((move) => move.from === from)) {
    exits.set(to ?? end, [...(exits.get(to ?? end) ?? []), scene.states[from].actions[action]]);
  }
  const feet = here === end ? y + 10 : y - half[1] + 4;
  return (
    <>
      <Legend x={10} y={18} show={{ belief: beliefs, truth }} />
      <path class="move" d={arrows.join("")} />
      <path class="move move-true" d={preferred(truth)} />
      <path class="move move-believed" d={preferred(beliefs)} />
      {labelled ? (
        scene.states.map(({ name }, state) => (
          <g key={state} class="middle" transform={`translate(${points[state]})`}>
            <rect
              class="board"
              x={-half[0]}
              y={-half[1]}
              width={2 * half[0]}
              height={2 * half[1]}
              rx="9"
            />
            <text class="bold" y={beliefs || truth ? -8 : 4}>
              {shortened(name, Math.floor(half[0] / 3.4))}
            </text>
            {[believed[state], actual[state]].map(
              (value, line) =>
                value !== null && (
                  <text
                    key={line}
                    class={line ? "truth-text" : "belief-text bold"}
                    y={line && beliefs ? 18 : 6}
                  >
                    {line ? `truly ${signed(value, half[0] > 36 ? 2 : 1)}` : signed(value)}
                  </text>
                ),
            )}
          </g>
        ))
      ) : (
        <>
          <path class="board" d={boxes.join("")} />
          {Array.from({ length: SHADES }, (_, shade) => (
            <path key={shade} class="belief-tint" d={tinted(shade)} opacity={shadeOpacity(shade)} />
          ))}
        </>
      )}
      {points[end] && (
        <Flag
          x={points[end][0]}
          y={points[end][1] + half[1] * 0.6}
          size={clamp(half[1] * 1.4, 14, 32)}
        />
      )}
      {act &&
        labelled &&
        [...exits].map(([to, names]) => (
          <text
            key={to}
            class="signpost middle"
            transform={`translate(${arrowMiddle(points[from], points[to], half)})`}
          >
            {shortened([...new Set(names)].join(", "), 16)}
          </text>
        ))}
      <Walker x={x} y={feet} size={labelled ? 30 : 20} mood={moodAfter(moment)}>
        {moment && moment.reward !== 0 && <Payout reward={moment.reward} room={width - x} />}
      </Walker>
    </>
  );
}
