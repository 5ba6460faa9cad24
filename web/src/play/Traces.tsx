import { ChartFigure } from "../charts/ChartFigure";
import { PinBar } from "../workbench/PinBar";
import { pinnedOn } from "../workbench/pin";
import type { Game } from "./game";

/** The run to draw faintly behind the current one: the pinned one, or else the one before. */
export function ghostOf(game: Game) {
  const pinned = game.level ? null : pinnedOn(game.start.world);
  if (pinned) return { run: pinned, label: "A, pinned" };
  const drawn = game.run.progress.value ?? game.run.result.value;
  const { link } = game.editor.description.value;
  const run = game.recent.value.find((each) => !drawn || each.link !== link);
  return run && { run, label: "Last try" };
}

/** The level's own charts, as they stream in. */
export function Traces({ game }: { game: Game }) {
  const charts = (game.run.result.value ?? game.run.progress.value)?.charts;
  const ghost = ghostOf(game);
  const shown = charts ?? ghost?.run.charts;
  return (
    <section class="traces card" aria-label="Traces">
      {game.level === null && <PinBar game={game} />}
      {shown ? (
        <div class="trace-grid">
          {shown.map((chart) => (
            <ChartFigure key={chart.id} chart={chart} ghost={ghost} ghostOnly={!charts} />
          ))}
        </div>
      ) : (
        <div class="traces-empty">
          <svg viewBox="0 0 200 70" aria-hidden="true">
            <path d="M4 2v64h194" />
            <path class="traces-sketch" d="M10 58c30 0 30-26 55-26s25 12 45 6s30-26 82-28" />
          </svg>
          <p>Press Run, and how the learning goes is drawn here.</p>
        </div>
      )}
    </section>
  );
}
