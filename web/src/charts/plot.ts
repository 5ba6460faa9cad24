/** A chart on a canvas, by uPlot. */

import "uplot/dist/uPlot.min.css";
import uPlot from "uplot";
import type { Chart } from "../protocol/results";
import { type Line, markPen, paint } from "./lines";
import { extentOf, formatNumber } from "./scale";

export const FAINT = 0.45;
export const FONT = '"Nunito Variable", sans-serif';

/** A ghost this many times larger than the run in front is cut off, not allowed to flatten it. */
const GHOST_REACH = 20;

export interface Drawing {
  chart: Chart;
  lines: Line[];
  /** Values to keep in view, so that several plots share a scale. */
  span?: [number, number] | null;
}

/** Three columns for each line: its mean, and the top and bottom of its band. */
export function dataOf({ lines }: Drawing): uPlot.AlignedData {
  if (lines.length === 0) return [[]];
  return uPlot.join(
    lines.map(({ x, series: { mean, low, high }, faint }) => {
      const edge = (values: Line["series"]["low"]) => (!faint && values) || mean.map(() => null);
      return [x, mean, edge(high), edge(low)];
    }),
  );
}

/** `current` gives the latest drawing, whose lines must stay the same ones as at first. */
export function createPlot(box: HTMLElement, current: () => Drawing): uPlot {
  const { chart, lines } = current();
  const axis: uPlot.Axis = {
    stroke: paint("ink-soft"),
    font: `600 12px ${FONT}`,
    ticks: { show: false },
    grid: { stroke: paint("line", 0.7), width: 1 },
  };
  const marks = chart.marks.map((mark) => paint(markPen(mark).colour));
  const edge: uPlot.Series = { width: 0, points: { show: false } };
  const options: uPlot.Options = {
    width: box.clientWidth,
    height: box.clientHeight,
    padding: [8, 20, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: () => [0, current().chart.x_max] },
      y: { range: () => heightOf(current()) },
    },
    axes: [
      {
        ...axis,
        size: 22,
        gap: 4,
        space: 56,
        grid: { show: false },
        values: (_, ticks) => ticks.map((tick) => formatNumber(tick, "number")),
      },
      {
        ...axis,
        size: 46,
        values: (_, ticks) => ticks.map((tick) => formatNumber(tick, chart.unit, 4)),
      },
    ],
    series: [
      {},
      ...lines.flatMap(({ colour, dash, faint }): uPlot.Series[] => [
        {
          stroke: paint(colour, faint ? FAINT : 1),
          width: faint ? 1.75 : 2.5,
          dash: dash.map((length) => length * devicePixelRatio),
          cap: "round",
          points: { show: false },
        },
        { ...edge },
        { ...edge },
      ]),
    ],
    bands: lines.map(({ colour }, index) => ({
      series: [3 * index + 2, 3 * index + 3],
      fill: paint(colour, 0.16),
    })),
    hooks: { draw: [(plot) => drawMarks(plot, current().chart, marks)] },
  };
  return new uPlot(options, dataOf(current()), box);
}

function heightOf({ chart, lines, span }: Drawing): uPlot.Range.MinMax {
  const front = lines
    .filter(({ faint }) => !faint)
    .flatMap(({ series: { mean, low, high } }) => [...mean, ...(low ?? []), ...(high ?? [])]);
  const fixed = [0, ...chart.marks.map(({ y }) => y), ...(span ?? [])];
  const [low, high] = extentOf([...front, ...fixed]) ?? [0, 1];
  const alone = lines.every(({ faint, series }) => faint || series.role === "truth");
  const reach = alone ? Infinity : GHOST_REACH * Math.max(-low, high, 1);
  const behind = lines.filter(({ faint }) => faint).flatMap(({ series }) => series.mean);
  const [least, most] = extentOf([low, high, ...behind]) ?? [low, high];
  const bottom = -least > reach ? low : least;
  const top = most > reach ? high : most;
  const margin = (top - bottom || 1) * 0.08;
  if (chart.unit === "share") return [0, Math.min(1, top + margin)];
  return [bottom === 0 ? 0 : bottom - margin, top + margin];
}

function drawMarks(plot: uPlot, chart: Chart, colours: string[]): void {
  const { ctx, bbox } = plot;
  ctx.save();
  ctx.lineWidth = 1.5 * devicePixelRatio;
  chart.marks.forEach((mark, index) => {
    const y = plot.valToPos(mark.y, "y", true);
    ctx.strokeStyle = colours[index];
    ctx.setLineDash(markPen(mark).dash.map((length) => length * devicePixelRatio));
    ctx.beginPath();
    ctx.moveTo(bbox.left, y);
    ctx.lineTo(bbox.left + bbox.width, y);
    ctx.stroke();
  });
  ctx.restore();
}
