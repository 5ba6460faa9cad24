/** Finds places for a teacher's states. */

import type { FiniteScene } from "../../protocol/setup";
import type { Box } from "./Bars";

export type Point = [number, number];

export interface GraphLayout {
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

export function layOut(scene: FiniteScene, box: Box): GraphLayout {
  const roomIn = (columns: number[][]) => ({
    width: box.width / columns.length,
    height: box.height / Math.max(...columns.map((column) => column.length)),
  });
  let columns = layers(scene);
  if (roomIn(columns).width < 80 || roomIn(columns).height < 56)
    columns = packed(columns.flat(), box);
  const room = roomIn(columns);
  const points: Point[] = [];
  for (const [across, column] of columns.entries()) {
    for (const [down, state] of column.entries()) {
      // Lone states zigzag, so that a move which skips one doesn't run through it.
      const share = column.length === 1 ? 0.36 + 0.3 * (across % 2) : (down + 0.5) / column.length;
      points[state] = [box.x + (across + 0.5) * room.width, box.y + share * box.height];
    }
  }
  return { points, room };
}

/** The control point that bends an arrow to one side, so that the way back has its own. */
function bow([x0, y0]: Point, [x1, y1]: Point): Point {
  return [(x0 + x1) / 2 + (y1 - y0) * 0.14, (y0 + y1) / 2 - (x1 - x0) * 0.14];
}

/** Where an arrow's label goes. */
export function arrowMiddle(from: Point, to: Point, half: Point): Point {
  return from === to ? [from[0] + half[0] + 16, from[1] + 24] : bow(from, to);
}

/** A bowed arrow from one state's box to another's, or a loop. `half` is half a box's size. */
export function arrow([x0, y0]: Point, [x1, y1]: Point, half: Point): string {
  if (x0 === x1 && y0 === y1) return `M${x0 + half[0]} ${y0 - 5}c18-10 18 20 2 10m5 6l-5-6l7-2`;
  const [bowX, bowY] = bow([x0, y0], [x1, y1]);
  const rim = (x: number, y: number): Point => {
    const share = Math.min(
      0.9,
      (half[0] + 3) / Math.abs(bowX - x),
      (half[1] + 3) / Math.abs(bowY - y),
    );
    return [x + (bowX - x) * share, y + (bowY - y) * share];
  };
  const [tail, tip] = [rim(x0, y0), rim(x1, y1)];
  const heading = Math.atan2(y1 - bowY, x1 - bowX);
  const length = Math.min(7, half[1]);
  const barb = (turn: number) =>
    `M${tip}l${-length * Math.cos(heading + turn)} ${-length * Math.sin(heading + turn)}`;
  return `M${tail}Q${bowX} ${bowY} ${tip}${barb(0.5)}${barb(-0.5)}`;
}
