import { wordByKey } from "../app/catalog";
import { Intervals } from "../charts/Intervals";
import type { Game } from "../play/game";
import type { Word } from "../protocol/catalog";
import { phraseOf } from "../sentence/wording";

/** The racers' results as they come in, and the gaps between them. */
export function RaceTrack({ game }: { game: Game }) {
  const race = game.race.result.value ?? game.race.progress.value;
  const predicted = game.predicted.value;
  if (!race) {
    return (
      <section class="traces card race-track" aria-label="The race">
        <p class="traces-empty">Fix your sentence and your prediction. Then Run starts the race.</p>
      </section>
    );
  }
  const { table, gaps } = race;
  const word = wordByKey(Object.keys(table.vary)[0]) as Word;
  return (
    <section class="traces card race-track" aria-label="The race">
      <strong>
        {table.metric_label}, with 95% intervals over {table.seeds.toLocaleString("en")} seeds
      </strong>
      <Intervals
        label="Racers"
        rows={table.cells.map(({ link, settings, estimate }, place) => ({
          key: link,
          label: `${place === 0 ? "Yours: " : ""}${phraseOf(word, settings[word.key])}`,
          estimate,
          tone: place === 0 ? "own" : undefined,
        }))}
      />
      {gaps.length > 0 && (
        <>
          <strong>
            Yours minus each rival. A bar across the dotted line may be no gap at all.
          </strong>
          <Intervals
            label="Gaps"
            zero
            rows={gaps.map(({ rival, effect }) => ({
              key: rival,
              label: phraseOf(word, rival),
              estimate: effect,
            }))}
          />
        </>
      )}
      {predicted !== null && (
        <p class="aside">You predicted: {game.level?.prediction?.options[predicted]}</p>
      )}
    </section>
  );
}
