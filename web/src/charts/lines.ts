/** What a chart draws: each line with its colour and dashes, for the plot and for its legend. */

import { isDark } from "../app/theme";
import type { Chart, RunResult, Series } from "../protocol/results";

export interface Ghost {
  run: RunResult;
  label: string;
}

export interface Pen {
  label: string;
  /** The name of a colour token. */
  colour: string;
  dash: number[];
  faint: boolean;
}

export interface Line extends Pen {
  x: number[];
  series: Series;
}

/** A chart's lines differ in their dashes, so that colour is never the only cue. */
const DASHES = [[], [9, 6], [1, 5], [10, 5, 1, 5], [16, 5]];
const TRUTH_DASH = [4, 4];
const PLAIN_COLOURS = ["accent", "ink", "weight", "good", "rewards"];

/** The spread of luck would dwarf the other parts of the error split. */
export const LUCK = "luck_spread";

export function linesOf(chart: Chart): Line[] {
  return chart.series.map((series, index) => {
    const place = chart.series.filter(({ role }) => role === series.role).indexOf(series);
    return {
      label: series.label,
      colour: series.role ?? PLAIN_COLOURS[place % PLAIN_COLOURS.length],
      dash: series.role === "truth" ? TRUTH_DASH : DASHES[index % DASHES.length],
      faint: false,
      x: chart.x,
      series,
    };
  });
}

/** The same chart in another run. True values are left to the run in front, if there is one. */
export function ghostLinesOf(chart: Chart, ghost: Ghost | undefined, alone: boolean): Line[] {
  const twin = [...(ghost?.run.charts ?? []), ...(ghost?.run.more_charts ?? [])].find(
    ({ id }) => id === chart.id,
  );
  if (!twin) return [];
  return linesOf(twin)
    .filter(({ series }) => alone || series.role !== "truth")
    .map((line) => ({ ...line, faint: line.series.role !== "truth" }));
}

export function markPen({ kind, label }: Chart["marks"][number]): Pen {
  return { label, colour: kind === "goal" ? "good" : "ink-soft", dash: [6, 6], faint: false };
}

const colours: Record<string, string> = {};

export function paint(token: string, opacity = 1): string {
  const key = token + isDark.peek();
  colours[key] ??= colourOf(token);
  return colours[key].replace(/^rgb\((.*)\)$/, `rgba($1, ${opacity})`);
}

/** A canvas cannot read CSS variables, so an element works the colour out. That restyles the page. */
function colourOf(token: string): string {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(--${token})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
