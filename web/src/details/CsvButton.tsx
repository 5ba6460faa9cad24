import { messageOf, warn } from "../app/notices";
import { ask } from "../engine/client";
import type { RunResult } from "../protocol/results";
import { download } from "../ui/files";
import { Icon } from "../ui/Icon";

/** Saves every chart of one run, or of two as A and B. */
export function CsvButton({ runs }: { runs: RunResult[] }) {
  const named = runs.map((run, index) => ({
    name: runs.length > 1 ? `${"AB"[index]}: ${run.method}` : run.method,
    charts: [...run.charts, ...run.more_charts],
  }));
  const save = () =>
    ask("charts_csv", { runs: named }).then(
      (csv) => download("bellman-traces.csv", csv),
      (error) => warn(`The traces could not be saved. ${messageOf(error)}`),
    );
  return (
    <button type="button" class="button-quiet" onClick={save}>
      <Icon name="save" />
      Traces as CSV
    </button>
  );
}
