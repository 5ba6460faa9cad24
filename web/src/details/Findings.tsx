import { catalog, wordByKey } from "../app/catalog";
import { ChartFigure } from "../charts/ChartFigure";
import type { Game } from "../play/game";
import { ghostOf } from "../play/Traces";
import type { RunResult } from "../protocol/results";
import { phraseOf } from "../sentence/wording";
import { Prose } from "../ui/Prose";

export function Findings({ game, result }: { game: Game; result: RunResult }) {
  if (result.findings.length === 0) {
    return (
      <p>Nothing stands out in this run: none of the failures that the game measures showed.</p>
    );
  }
  const charts = [...result.charts, ...result.more_charts];
  return (
    <ol class="findings">
      {result.findings.map((finding) => {
        const chart = charts.find(({ id }) => id === finding.chart);
        const card = catalog.cards.find(({ id }) => id === finding.id);
        return (
          <li key={finding.id} data-finding={finding.id}>
            <div class="stack">
              {card && <h3>{card.name}</h3>}
              <p>
                <Prose text={finding.text} />
              </p>
              <WordToLookAt game={game} wordKey={finding.word} />
            </div>
            {chart && <ChartFigure chart={chart} ghost={ghostOf(game)} />}
          </li>
        );
      })}
    </ol>
  );
}

function WordToLookAt({ game, wordKey }: { game: Game; wordKey: string }) {
  const word = wordByKey(wordKey, game.knobs);
  if (!word) return null;
  const phrase = phraseOf(word, game.editor.settings.value[wordKey]);
  const openChip = () => {
    game.show(null);
    // The dialog must be gone before a menu behind it can open.
    requestAnimationFrame(() => {
      const chip = document.querySelector<HTMLElement>(`.chip[data-word="${wordKey}"]`);
      chip?.focus();
      chip?.click();
    });
  };
  return (
    <p class="word-to-look-at">
      <span class="eyebrow">The word to look at · {word.name}</span>
      {game.isOpen(wordKey) ? (
        <button type="button" class="chip" data-role={word.role ?? "plain"} onClick={openChip}>
          {phrase}
        </button>
      ) : (
        <span>“{phrase}”, which is locked in this level.</span>
      )}
    </p>
  );
}
