import { useState } from "preact/hooks";
import { catalog } from "../app/catalog";
import { fullAddress } from "../app/links";
import { ask } from "../engine/client";
import type { Game } from "../play/game";
import { JobStatus } from "../play/JobStatus";
import type { CompareResult } from "../protocol/results";
import { CopyButton } from "../ui/CopyButton";
import { download } from "../ui/files";
import { Icon } from "../ui/Icon";
import { Prose } from "../ui/Prose";
import { CompareTable } from "./CompareTable";

type Vary = Record<string, string[]>;

export function Compare({ game }: { game: Game }) {
  const { compare, editor } = game;
  const table = compare.result.value ?? compare.progress.value;
  const shared = editor.description.value.vary;
  const [vary, setVary] = useState<Vary>(() => table?.vary ?? firstChoice(game, shared));
  const keys = Object.keys(vary);
  const offered = game.words.filter(
    ({ key, choices }) => key in vary || key in shared || (game.isOpen(key) && choices.length > 1),
  );
  const toggle = (toggled: string) => {
    const chosen = offered.filter(({ key }) => key in vary !== (key === toggled));
    setVary(Object.fromEntries(chosen.map(({ key }) => [key, vary[key] ?? shared[key] ?? []])));
  };
  const start = () =>
    compare.start(async () => {
      const description = await editor.confirm();
      return description && { link: description.link, vary };
    });

  return (
    <div class="stack">
      <fieldset class="question" disabled={compare.working.value}>
        <legend>
          {Object.keys(shared).length > 0 && "This link holds a comparison of the ticked words. "}
          Tick up to {catalog.limits.varied_words} words. Every combination of their choices is
          tried on the same seeds.
        </legend>
        <div class="row">
          {offered
            .filter((word) => !catalog.budget.includes(word))
            .map(({ key, name }) => (
              <label key={key} class="pill">
                <input
                  type="checkbox"
                  value={key}
                  checked={key in vary}
                  disabled={!(key in vary) && keys.length >= catalog.limits.varied_words}
                  onChange={() => toggle(key)}
                />
                {name}
              </label>
            ))}
        </div>
      </fieldset>
      <div class="row">
        <button
          type="button"
          class={compare.working.value ? undefined : "button-main"}
          disabled={keys.length === 0}
          onClick={() => (compare.working.value ? compare.stop() : start())}
        >
          {compare.working.value ? "Stop" : "Fill the table"}
        </button>
        {table && !compare.working.value && <TableTools game={game} table={table} />}
      </div>
      <JobStatus job={compare} doing="Filling the table" />
      <p class="summary" role="status">
        {compare.result.value && <Prose text={compare.result.value.summary} />}
      </p>
      {table && <CompareTable game={game} table={table} />}
    </div>
  );
}

/** A shared link's words, or else a level's last open ones, which are those that it brings in. */
function firstChoice({ level, editor }: Game, shared: Vary): Vary {
  if (Object.keys(shared).length > 0) return shared;
  const { idle } = editor.description.value;
  const open = catalog.words.filter(({ key }) => level?.open.includes(key) && !(key in idle));
  return Object.fromEntries(open.slice(-2).map(({ key }) => [key, []]));
}

function TableTools({ game, table }: { game: Game; table: CompareResult }) {
  const goOn = (seeds: number) =>
    game.compare.start(async () => {
      const { link } = await ask("describe", { link: table.link, changes: { seeds: `${seeds}` } });
      return { link, vary: table.vary, keep: table };
    });
  const more = table.more_seeds;
  const finished = game.compare.state.value === "done";
  return (
    <>
      {!finished && (
        <button type="button" onClick={() => goOn(table.seeds)}>
          Go on
        </button>
      )}
      {finished && more !== null && (
        <button type="button" onClick={() => goOn(more)}>
          Try {more.toLocaleString("en")} seeds
        </button>
      )}
      <CopyButton label="Copy the table’s link" icon="link" text={() => fullAddress(table.link)} />
      {finished && (
        <button
          type="button"
          class="button-quiet"
          onClick={() => download("bellman-table.csv", table.csv)}
        >
          <Icon name="save" />
          Table as CSV
        </button>
      )}
    </>
  );
}
