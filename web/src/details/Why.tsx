import { useEffect } from "preact/hooks";
import { nameOf } from "../app/catalog";
import { Intervals } from "../charts/Intervals";
import type { Game } from "../play/game";
import { JobStatus } from "../play/JobStatus";
import { IdleNotes } from "../sentence/IdleNotes";
import { Prose } from "../ui/Prose";

export function Why({ game }: { game: Game }) {
  const { why } = game;
  const start = () => why.start(() => game.runnable());
  useEffect(() => {
    if (game.why.state.peek() === "idle") game.why.start(() => game.runnable());
  }, [game]);
  const report = why.result.value ?? why.progress.value;
  const load = (link: string) => {
    game.show(null);
    game.editor.load(link);
  };
  return (
    <div class="stack">
      <p>
        Your sentence is run again with one word changed at a time, on the same{" "}
        <Prose text="seeds" />. The changes that help most come first.
      </p>
      <JobStatus job={why} doing="Changing one word at a time" />
      {why.state.value !== "done" && (
        <p>
          <button type="button" onClick={() => (why.working.value ? why.stop() : start())}>
            {why.working.value ? "Stop" : "Ask again"}
          </button>
        </p>
      )}
      <p class="summary" role="status">
        {why.result.value && <Prose text={why.result.value.summary} />}
      </p>
      {report && (
        <>
          <p class="aside">
            {report.metric_label}
            {report.base && `, now ${report.base.text}`}. A dot is the change in it, and its bar the
            95% interval. The dotted line is no change.
          </p>
          <Intervals
            label="Changes of one word"
            zero
            rows={report.changes.map(({ key, value, link, effect, direction, text }) => ({
              key: `${key}=${value}`,
              label: (
                <>
                  <strong>{nameOf(key, game.knobs)}:</strong> {text}
                </>
              ),
              estimate: effect,
              tone: direction,
              action: (
                <button type="button" aria-label={`Use ${key}=${value}`} onClick={() => load(link)}>
                  Use
                </button>
              ),
            }))}
          />
          <IdleNotes words={game.words} idle={report.idle} />
        </>
      )}
    </div>
  );
}
