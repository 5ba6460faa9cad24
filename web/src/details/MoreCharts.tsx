import { ChartFigure } from "../charts/ChartFigure";
import type { Game } from "../play/game";
import { ghostOf } from "../play/Traces";
import type { RunResult } from "../protocol/results";
import { Prose } from "../ui/Prose";
import { CsvButton } from "./CsvButton";

/** The error split first and widest, then the other charts, then every metric. */
export function MoreCharts({ game, result }: { game: Game; result: RunResult }) {
  const isSplit = ({ id }: { id: string }) => Number(id === "errors");
  const charts = result.more_charts.toSorted((a, b) => isSplit(b) - isSplit(a));
  return (
    <div class="stack">
      <ul class="more-charts">
        {charts.map((chart) => (
          <li key={chart.id} class={isSplit(chart) ? "error-split" : undefined}>
            <ChartFigure chart={chart} ghost={ghostOf(game)} />
            <p class="aside">
              <Prose text={chart.about} />
            </p>
          </li>
        ))}
      </ul>
      <dl class="metrics">
        {Object.entries(result.metrics).map(([key, { label, text }]) => (
          <div key={key}>
            <dt>{label}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      <p>
        <CsvButton runs={[result]} />
      </p>
    </div>
  );
}
