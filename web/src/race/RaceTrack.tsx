import { wordByKey } from "../app/catalog";
import { Intervals } from "../charts/Intervals";
import type { Game } from "../play/game";
import type { Word } from "../protocol/catalog";
import { phraseOf } from "../sentence/wording";

/** The racers' results as they come in, and the gaps between them. */
export function RaceTrack({ game }: { game: Game }) {
  const race = game.race.result.value ?? game.race.progress.value;
  const predicted = game.predicted.value;
  const rewards = wordByKey("rewards") as Word;
  if (!race) {
    return (
      <section class="traces card race-track" aria-label="The race">
        <p class="traces-empty">Fix your sentence and your prediction. Then Run starts the race.</p>
      </section>
    );
  }
  const { table, gaps } = race;
  return (
    <section class="traces card race-track" aria-label="The race">
      <strong>
        {table.metric_label}, with 95% intervals over {table.seeds.toLocaleString("en")} seeds
      </strong>
      <Intervals
        label="Racers"
        rows={table.cells.map(({ link, settings, estimate }) => ({
          key: link,
          label: phraseOf(rewards, settings.rewards),
          estimate,
        }))}
      />
      {gaps.length > 0 && (
        <>
          <strong>Your sentence minus each rival, seed by seed. The dotted line is no gap.</strong>
          <Intervals
            label="Gaps"
            zero
            rows={gaps.map(({ rival, effect }) => ({ key: rival, label: rival, estimate: effect }))}
          />
        </>
      )}
      {predicted !== null && (
        <p class="aside">You predicted: {game.level?.prediction?.options[predicted]}</p>
      )}
    </section>
  );
}
