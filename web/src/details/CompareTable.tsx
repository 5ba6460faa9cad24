import { nameOf, wordByKey } from "../app/catalog";
import { formatNumber, type Unit } from "../charts/scale";
import type { Game } from "../play/game";
import type { Cell, CompareResult } from "../protocol/results";
import { phraseOf } from "../sentence/wording";
import { Icon } from "../ui/Icon";

export function CompareTable({ game, table }: { game: Game; table: CompareResult }) {
  const rowKeys = Object.keys(table.vary);
  const columnKey = rowKeys.pop() as string;
  const columns = table.vary[columnKey];
  const rows = Array.from({ length: table.cells.length / columns.length }, (_, row) =>
    table.cells.slice(row * columns.length, (row + 1) * columns.length),
  );
  const phrase = (key: string, value: string) => {
    const word = wordByKey(key, game.knobs);
    return word ? phraseOf(word, value) : value;
  };
  const load = (link: string) => {
    game.show(null);
    game.editor.load(link);
  };
  return (
    <div class="compare-scroll">
      <table class="compare">
        <caption>
          <span>
            {table.metric_label}: mean ± standard error over {table.seeds.toLocaleString("en")}{" "}
            seeds. Pick a cell to load its sentence.
          </span>
        </caption>
        <thead>
          <tr>
            {rowKeys.map((key) => (
              <th key={key} scope="col">
                <span class="eyebrow">{nameOf(key, game.knobs)}</span>
              </th>
            ))}
            {columns.map((value) => (
              <th key={value} scope="col">
                <span class="eyebrow">{nameOf(columnKey, game.knobs)}</span>
                {phrase(columnKey, value)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells) => (
            <tr key={rowKeys.map((key) => cells[0].settings[key]).join(" ")}>
              {rowKeys.map((key) => (
                <th key={key} scope="row">
                  {phrase(key, cells[0].settings[key])}
                </th>
              ))}
              {cells.map((cell, column) => (
                <td key={columns[column]}>
                  <CellButton cell={cell} unit={table.unit} onClick={() => load(cell.link)} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function CellButton({ cell, unit, onClick }: { cell: Cell; unit: Unit; onClick: () => void }) {
  const { estimate, standing } = cell;
  if (cell.conflict) return <p class="aside">{cell.conflict}</p>;
  return (
    <button type="button" class="cell" data-standing={standing} onClick={onClick}>
      <span>
        <strong>{estimate?.text ?? "…"}</strong>
        {estimate?.se != null && ` ± ${formatNumber(estimate.se, unit, 2)}`}
      </span>
      <span>{cell.method}</span>
      {cell.same_as !== null && <span>Same as an earlier cell</span>}
      {(standing === "best" || standing === "tied") && (
        <span class="standing">
          <Icon name="star" filled={standing === "best"} />{" "}
          {standing === "best" ? "Best mean" : "Tied with the best"}
        </span>
      )}
    </button>
  );
}
