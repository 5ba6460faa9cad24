import { attemptsAt } from "../play/attempts";
import type { Game } from "../play/game";
import { departures } from "../sentence/wording";
import { Icon } from "../ui/Icon";
import { Popover } from "../ui/Popover";
import { VERDICT_LABELS } from "./Verdict";

export function Attempts({ game }: { game: Game }) {
  const attempts = attemptsAt(game.start);
  return (
    <Popover
      label="Attempts"
      button={(attributes) => (
        <button type="button" class="button-quiet" {...attributes}>
          <Icon name="list" />
          Attempts ({attempts.length})
        </button>
      )}
    >
      {(close) => (
        <ol class="attempts">
          {attempts.map(({ link, settings, verdict, score }, index) => (
            <li key={link} data-outcome={verdict}>
              <div>
                <strong>
                  {departures(game.words, settings, game.start.settings).join("; ") ||
                    "The starting sentence"}
                </strong>
                <p class="aside">
                  <span class="verdict-label">{VERDICT_LABELS[verdict]}.</span> {score}
                </p>
              </div>
              <button
                type="button"
                aria-label={`Go back to attempt ${attempts.length - index}`}
                disabled={link === game.editor.description.value.link}
                onClick={() => {
                  close();
                  game.editor.load(link);
                }}
              >
                Go back
              </button>
            </li>
          ))}
        </ol>
      )}
    </Popover>
  );
}
