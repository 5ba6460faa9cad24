import { ChartFigure } from "../charts/ChartFigure";
import type { Game } from "../play/game";
import { ghostOf } from "../play/Traces";
import type { RunResult } from "../protocol/results";
import { Prose } from "../ui/Prose";
import { CsvButton } from "./CsvButton";
import { ErrorSplit, splitOf } from "./ErrorSplit";

/** The error split first, then the other charts, then every metric. */
export function MoreCharts({ game, result }: { game: Game; result: RunResult }) {
  const split = splitOf(result);
  const charts = result.more_charts.filter((chart) => chart !== split);
  return (
    <div class="stack">
      {split && <ErrorSplit chart={split} result={result} ghost={ghostOf(game)} />}
      <ul class="more-charts">
        {charts.map((chart) => (
          <li key={chart.id}>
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
