import { type Ghost, type Line, LUCK, linesOf } from "../charts/lines";
import { extentOf, formatNumber } from "../charts/scale";
import { usePlot } from "../charts/usePlot";
import type { Chart, RunResult } from "../protocol/results";
import { Prose } from "../ui/Prose";

export function splitOf(run: RunResult | undefined): Chart | undefined {
  return run && [...run.charts, ...run.more_charts].find(({ id }) => id === "errors");
}

interface Props {
  chart: Chart;
  result: RunResult;
  ghost: Ghost | undefined;
}

/** Each part on its own plot, over the ghost's, so that one is seen to shrink and another grow. */
export function ErrorSplit({ chart, result, ghost }: Props) {
  const earlier = splitOf(ghost?.run);
  const own = linesOf(chart).map((line) => ({ ...line, dash: [] }));
  const behind = earlier
    ? linesOf(earlier).map((line) => ({ ...line, dash: [], faint: true }))
    : [];
  const lines = [...behind, ...own];
  const span = extentOf(lines.flatMap(({ series }) => (series.id === LUCK ? [] : series.mean)));
  return (
    <section class="stack">
      <p>
        <strong>{chart.title}.</strong> <Prose text={chart.about} /> All but luck share one scale.
      </p>
      <ul class="error-parts">
        {chart.series.map(({ id, label }) => (
          <li key={id} data-part={id}>
            <p>
              <strong>
                <Prose text={label} />
              </strong>
              <span>
                {ghost?.run.errors && `${ghost.label}: ${mean(ghost.run, id)} → `}
                <strong>{mean(result, id)}</strong>
              </span>
            </p>
            <PartPlot
              chart={chart}
              lines={lines.filter(({ series }) => series.id === id)}
              span={id === LUCK ? null : span}
              label={`${label} by ${chart.x_label.toLowerCase()}, ${mean(result, id)} on average`}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

function mean({ errors }: RunResult, part: string): string {
  return formatNumber(Number(errors?.[part].toFixed(3)) + 0, "number");
}

interface PlotProps {
  chart: Chart;
  lines: Line[];
  span: [number, number] | null;
  label: string;
}

function PartPlot({ label, ...drawing }: PlotProps) {
  return <div ref={usePlot(drawing)} class="chart-plot" role="img" aria-label={label} />;
}
