import { engineStatus } from "../engine/client";
import { progress, progressIn } from "../progress/store";
import { Mascot } from "../stage/Mascot";
import { IconPopover } from "../ui/Popover";
import { catalog } from "./catalog";
import { splitLink } from "./links";
import { visit } from "./route";
import { chooseTheme, THEMES, theme } from "./theme";

const PLACES = { levels: "Levels", workbench: "Workbench", codex: "Codex" };
const THEME_NAMES = { system: "As my device", light: "Light", dark: "Dark" };

export function Header() {
  const here = splitLink(visit.value.link).id || "levels";
  const cards = catalog.cards.filter(({ id }) => progress.value.cards.includes(id)).length;
  return (
    <header class="site-header">
      <a class="logo" href="#/levels">
        <Mascot mood="idle" size={30} />
        <span>Bellman</span>
      </a>
      <nav class="trail" aria-label="Levels">
        {catalog.levels.map(({ id, number, title }) => (
          <a
            key={id}
            href={`#/${id}`}
            title={title}
            aria-label={`${number}: ${title}${progressIn(id).won ? ", won" : ""}`}
            aria-current={id === here ? "page" : undefined}
            data-won={progressIn(id).won}
          >
            {number}
          </a>
        ))}
      </nav>
      <EngineLoading />
      <nav class="places" aria-label="Game">
        {Object.entries(PLACES).map(([id, name]) => (
          <a key={id} href={`#/${id}`} aria-current={id === here ? "page" : undefined}>
            {name}
            {id === "codex" && cards > 0 && (
              <span key={cards} class="count arrives" aria-hidden="true">
                {cards}
              </span>
            )}
          </a>
        ))}
      </nav>
      <IconPopover label="Colours" icon="theme">
        {() => (
          <span class="row">
            {THEMES.map((each) => (
              <button
                key={each}
                type="button"
                aria-pressed={theme.value === each}
                onClick={() => chooseTheme(each)}
              >
                {THEME_NAMES[each]}
              </button>
            ))}
          </span>
        )}
      </IconPopover>
    </header>
  );
}

function EngineLoading() {
  const status = engineStatus.value;
  return (
    <div class="engine-loading" data-engine={status.state}>
      {status.state === "loading" && (
        <label>
          <span>{status.doing}…</span>
          <progress value={status.done} />
        </label>
      )}
    </div>
  );
}
