import "./charts.css";
import { useState } from "preact/hooks";
import type { Chart } from "../protocol/results";
import { Icon } from "../ui/Icon";
import { IconPopover } from "../ui/Popover";
import { Prose } from "../ui/Prose";
import { saveImage } from "./image";
import { Legend } from "./Legend";
import { type Ghost, ghostLinesOf, type Line, LUCK, linesOf, markPen, type Pen } from "./lines";
import { usePlot } from "./usePlot";

interface Props {
  chart: Chart;
  ghost: Ghost | undefined;
  /** True where `chart` is itself the ghost's, because the current sentence has not run. */
  ghostOnly?: boolean;
}

export function ChartFigure({ chart, ghost, ghostOnly = false }: Props) {
  const [hidden, setHidden] = useState([LUCK]);
  const isShown = ({ series }: Line) => !hidden.includes(series.id);
  const toggle = (id: string) =>
    setHidden(hidden.includes(id) ? hidden.filter((each) => each !== id) : [...hidden, id]);

  const own = ghostOnly ? [] : linesOf(chart);
  const behind = ghostLinesOf(chart, ghost, ghostOnly);
  const named = ghostOnly ? behind : own;
  const others: Pen[] = chart.marks.map(markPen);
  const faint = behind.find((line) => line.faint && isShown(line));
  if (ghost && faint && !ghostOnly) others.push({ ...faint, label: ghost.label });
  const box = usePlot({ chart, lines: [...behind, ...own].filter(isShown) });
  const title = ghostOnly ? `${ghost?.label}: ${chart.title}` : chart.title;
  const save = () => {
    const canvas = box.current?.querySelector("canvas");
    if (canvas) saveImage(chart, canvas, [...named.filter(isShown), ...others]);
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
      <Legend lines={named} others={others} isShown={isShown} onToggle={toggle} />
    </figure>
  );
}
