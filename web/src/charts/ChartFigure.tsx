import "./charts.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import type uPlot from "uplot";
import { isDark } from "../app/theme";
import type { Chart } from "../protocol/results";
import { Icon } from "../ui/Icon";
import { IconPopover } from "../ui/Popover";
import { Prose } from "../ui/Prose";
import { saveImage } from "./image";
import { type Ghost, ghostLinesOf, linesOf, markPen, type Pen } from "./lines";
import { createPlot, type Drawing, dataOf, FAINT } from "./plot";

interface Props {
  chart: Chart;
  ghost: Ghost | undefined;
  /** True where `chart` is itself the ghost's, because the current sentence has not run. */
  ghostOnly?: boolean;
}

export function ChartFigure({ chart, ghost, ghostOnly = false }: Props) {
  const own = ghostOnly ? [] : linesOf(chart);
  const behind = ghostLinesOf(chart, ghost, ghostOnly);
  const legend: Pen[] = [...(ghostOnly ? behind : own), ...chart.marks.map(markPen)];
  const faint = behind.find((line) => line.faint);
  if (ghost && faint && !ghostOnly) legend.push({ ...faint, label: `${ghost.label} (faint)` });
  const box = usePlot({ chart, lines: [...behind, ...own] });
  const title = ghostOnly ? `${ghost?.label}: ${chart.title}` : chart.title;
  const save = () => {
    const canvas = box.current?.querySelector("canvas");
    if (canvas) saveImage(chart, canvas, legend);
  };

  return (
    <figure class="chart" data-chart={chart.id}>
      <figcaption>
        <strong>{title}</strong>
        <IconPopover label="About this chart" icon="help">
          {() => (
            <span class="chart-about stack">
              <span tabIndex={-1} data-autofocus>
                <Prose text={chart.about} />
              </span>
              <span class="aside">{chart.summary}</span>
              <button type="button" onClick={save}>
                <Icon name="save" />
                Save as image
              </button>
            </span>
          )}
        </IconPopover>
      </figcaption>
      <div ref={box} class="chart-plot" role="img" aria-label={chart.summary || title} />
      <p class="chart-axis">{chart.x_label}</p>
      <ul class="legend">
        {legend.map(({ label, colour, dash, faint }) => (
          <li key={label}>
            <svg viewBox="0 0 26 6" aria-hidden="true">
              <path
                d="M2 3h22"
                style={{ stroke: `var(--${colour})` }}
                stroke-dasharray={dash.join(" ") || undefined}
                opacity={faint ? FAINT : 1}
              />
            </svg>
            {label}
          </li>
        ))}
      </ul>
    </figure>
  );
}

/** Builds the plot anew only when its lines or the theme change; new points just flow in. */
function usePlot(drawing: Drawing) {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | null>(null);
  const latest = useRef(drawing);
  latest.current = drawing;
  const { lines, chart } = drawing;
  const shape = [isDark.value, chart.marks.length, lines.map((l) => l.series.id + l.faint)].join();

  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    const built = createPlot(element, () => latest.current);
    plot.current = built;
    const resizing = new ResizeObserver(() =>
      built.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    resizing.observe(element);
    return () => {
      resizing.disconnect();
      built.destroy();
    };
  }, [shape]);
  useLayoutEffect(() => plot.current?.setData(dataOf(drawing)), [drawing]);
  return box;
}
