/** Finds places for a teacher's states. */

import type { FiniteScene } from "../../protocol/setup";
import type { Box } from "./Bars";

type Point = [number, number];

interface GraphLayout {
  /** One for each state, and a last one for the end of the episode if any move leads there. */
  points: Point[];
  /** The room that each has to itself. */
  room: { width: number; height: number };
}

/** States by how many moves they are from the start. Those out of reach follow, and then the end. */
function layers(scene: FiniteScene): number[][] {
  const exits = scene.states.map((): number[] => []);
  for (const { from, to } of scene.moves) if (to !== null) exits[from].push(to);
  const seen = new Set([scene.start]);
  const found: number[][] = [];
  let layer = [scene.start];
  while (layer.length) {
    found.push(layer);
    layer = [...new Set(layer.flatMap((state) => exits[state]))].filter(
      (state) => !seen.has(state),
    );
    for (const state of layer) seen.add(state);
  }
  found.push([...exits.keys()].filter((state) => !seen.has(state)));
  if (scene.moves.some(({ to }) => to === null)) found.push([scene.states.length]);
  return found.filter((states) => states.length);
}

/** The same order in columns of equal height, snaking so that neighbours stay near each other. */
function packed(order: number[], box: Box): number[][] {
  const rows = Math.max(1, Math.round(Math.sqrt((order.length * box.height * 1.3) / box.width)));
  return Array.from({ length: Math.ceil(order.length / rows) }, (_, column) => {
    const states = order.slice(column * rows, (column + 1) * rows);
    return column % 2 ? states.reverse() : states;
  });
}

function layOut(scene: FiniteScene, box: Box): GraphLayout {
  const roomIn = (columns: number[][]) => ({
    width: box.width / columns.length,
    height: box.height / Math.max(...columns.map((column) => column.length)),
  });
  let columns = layers(scene);
  if (roomIn(columns).width < 66 || roomIn(columns).height < 56)
    columns = packed(columns.flat(), box);
  const room = roomIn(columns);
  const points: Point[] = [];
  for (const [across, column] of columns.entries()) {
    for (const [down, state] of column.entries()) {
      // Lone states zigzag, so that a move which skips one doesn't run through it.
      const share = column.length === 1 ? 0.32 + 0.38 * (across % 2) : (down + 0.5) / column.length;
      points[state] = [box.x + (across + 0.5) * room.width, box.y + share * box.height];
    }
  }
  return { points, room };
}

interface Arrow {
  path: string;
  /** Where its label goes. */
  middle: Point;
}

/** How far to one side an arrow may bow, as a share of its length, gentlest first. */
const BENDS = [0.14, 0.3, -0.3, 0.46, -0.46, 0.7, -0.7];
const SAMPLES = [0.15, 0.25, 0.35, 0.5, 0.65, 0.75, 0.85];

/** An arrow back into its own box, hung below it. `half` is half a box's size. */
function loop([x, y]: Point, half: Point): Arrow {
  const size = Math.min(1, half[1] / 16);
  const [wide, deep] = [7 * size, 22 * size];
  return {
    path: `M${x - wide} ${y + half[1]}c${-wide} ${deep} ${3 * wide} ${deep} ${2 * wide} 2m${-4 * size} ${6 * size}l${4 * size} ${-6 * size}l${5 * size} ${5 * size}`,
    middle: [x, y + half[1] + deep + 2],
  };
}

/**
 * A bowed arrow from one box to another, so that the way back has its own. It bows as little as it
 * takes to keep out of the places that are `blocked`.
 */
function arrow(from: Point, to: Point, half: Point, blocked: (at: Point) => boolean): Arrow {
  if (from === to) return loop(from, half);
  const [[x0, y0], [x1, y1]] = [from, to];
  const bowAt = (bend: number): Point => [
    (x0 + x1) / 2 + (y1 - y0) * bend,
    (y0 + y1) / 2 - (x1 - x0) * bend,
  ];
  const along = (bow: Point, t: number) =>
    [0, 1].map(
      (axis) => (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * bow[axis] + t ** 2 * to[axis],
    ) as Point;
  const bend = BENDS.find((each) => !SAMPLES.some((t) => blocked(along(bowAt(each), t))));
  const bow = bowAt(bend ?? BENDS[0]);
  const rim = ([x, y]: Point): Point => {
    const share = Math.min(
      0.9,
      (half[0] + 3) / Math.abs(bow[0] - x),
      (half[1] + 3) / Math.abs(bow[1] - y),
    );
    return [x + (bow[0] - x) * share, y + (bow[1] - y) * share];
  };
  const [tail, tip] = [rim(from), rim(to)];
  const heading = Math.atan2(y1 - bow[1], x1 - bow[0]);
  const length = Math.min(7, half[1] * 0.7);
  const barb = (turn: number) =>
    `M${tip}l${-length * Math.cos(heading + turn)} ${-length * Math.sin(heading + turn)}`;
  return { path: `M${tail}Q${bow} ${tip}${barb(0.5)}${barb(-0.5)}`, middle: along(bow, 0.5) };
}

/** Everything about a graph's picture that stays put while a learner moves through it. */
export function drawUp(scene: FiniteScene, box: Box) {
  const end = scene.states.length;
  const { points, room } = layOut(scene, box);
  const labelled = room.width >= 66 && room.height >= 56;
  const half: Point = labelled
    ? [Math.min(room.width * 0.38, 52), Math.min(room.height * 0.36, 24)]
    : [Math.min(room.width * 0.27, 22), Math.min(room.height * 0.25, 12)];
  const arrows = scene.moves.map((move) => {
    const [tail, tip] = [points[move.from], points[move.to ?? end]];
    const covers = (point: Point, [x, y]: Point) =>
      Math.abs(x - point[0]) < half[0] + 5 && Math.abs(y - point[1]) < half[1] + 5;
    const blocked = (at: Point) =>
      at[1] < box.y ||
      at[1] > box.y + box.height ||
      points.some((point) => point !== tail && point !== tip && covers(point, at));
    return { ...move, ...arrow(tail, tip, half, labelled ? blocked : () => false) };
  });
  const boxes = points
    .slice(0, end)
    .map(
      ([x, y]) => `M${x - half[0]} ${y - half[1]}h${2 * half[0]}v${2 * half[1]}h${-2 * half[0]}z`,
    );
  return { points, half, labelled, arrows, boxes };
}
