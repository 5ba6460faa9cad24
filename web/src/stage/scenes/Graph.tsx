import { useMemo } from "preact/hooks";
import type { Grid } from "../../protocol/film";
import { brief, clamp, scale, signed, span } from "../numbers";
import { Flag, Hills } from "../props";
import { favourite, favourites, nextState, type SceneProps } from "../shot";
import { Earner } from "./Earner";
import { SHADES, shadeOpacity } from "./GridMap";
import { drawUp } from "./graphLayout";
import { Legend } from "./Legend";

/** More arrows than this are a tangle, so then only those that the bell can take are drawn. */
const MOST_ARROWS = 200;

function joined(arrows: { path: string }[]): string {
  return arrows.map(({ path }) => path).join("");
}

function shortened(name: string, letters: number): string {
  return name.length > letters ? `${name.slice(0, letters - 1)}…` : name;
}

export function Graph({ scene, moment, hurried, width, height }: SceneProps) {
  const end = scene.states.length;
  const { points, half, labelled, arrows, boxes } = useMemo(
    () => drawUp(scene, { x: 4, y: 30, width: width - 8, height: height - 36 }),
    [scene, width, height],
  );
  const from = nextState(scene, moment);
  const exits = arrows.filter((move) => move.from === from);
  const drawn = arrows.length > MOST_ARROWS ? exits : arrows;

  const [beliefs, truth] = [moment?.estimates, moment?.truth];
  const worth = (table: Grid | null | undefined) =>
    scene.states.map((_, state) => favourites(table?.[state]).value);
  const [believed, actual] = [worth(beliefs), worth(truth)];
  const preferred = (table: Grid | null | undefined) =>
    joined(drawn.filter((move) => favourite(table?.[move.from]) === move.action));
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
  const signposts = new Map<number | null, { middle: number[]; names: Set<string> }>();
  for (const { to, action, middle } of labelled && !hurried ? exits : []) {
    const post = signposts.get(to) ?? { middle, names: new Set() };
    post.names.add(scene.states[from].actions[action]);
    signposts.set(to, post);
  }
  const feet = here === end ? y + 10 : y - half[1] + 4;
  return (
    <>
      <Hills y={height * 0.7} width={width} height={height} />
      <Legend x={10} y={18} show={{ believedMove: beliefs, trueMove: truth }} />
      <path class="move" d={joined(drawn)} />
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
                    {line ? `truly ${(half[0] > 40 ? signed : brief)(value)}` : signed(value)}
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
        <g transform={`translate(${points[end]})`}>
          <ellipse class="finish" rx={half[0]} ry={half[1]} />
          <Flag x={0} y={half[1] * 0.6} size={clamp(half[1] * 1.3, 14, 32)} />
        </g>
      )}
      {[...signposts].map(([to, { middle, names }]) => (
        <text key={to ?? end} class="signpost middle" y="4" transform={`translate(${middle})`}>
          {shortened([...names].join(", "), 16)}
        </text>
      ))}
      <Earner
        x={x}
        y={feet}
        size={labelled ? 30 : 20}
        width={width}
        moment={hurried ? null : moment}
      />
    </>
  );
}
