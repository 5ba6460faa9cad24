import "./home.css";
import { levels } from "../app/catalog";
import { isFromFile, openLevelFile, removeLevelFile } from "../app/levelFiles";
import { SaveFile } from "../progress/SaveFile";
import { Stars } from "../progress/Stars";
import { progressIn } from "../progress/store";
import type { LevelInfo } from "../protocol/catalog";
import { Mascot } from "../stage/Mascot";
import { WorldBadge } from "../stage/WorldBadge";
import { FileButton } from "../ui/FileButton";
import { Heading } from "../ui/Heading";
import { Icon } from "../ui/Icon";

export function LevelList() {
  const all = levels.value;
  const next = all.find(({ id }) => !progressIn(id).won);
  const won = all.filter(({ id }) => progressIn(id).won).length;
  const chapterOf = (level: LevelInfo) => (isFromFile(level) ? "Your own levels" : level.chapter);
  return (
    <main class="home">
      <div class="welcome">
        <Mascot mood={won > 0 ? "happy" : "idle"} size={112} />
        <div class="stack">
          <Heading text="Teach a learner, one word at a time" />
          <p>
            Each level gives this little learner a rule that fails. Watch it go wrong, change a
            word, and find out which real method you have just built.
          </p>
          <p class="row">
            <a class="button button-main" href={next ? `#/${next.id}` : "#/workbench"}>
              {next ? `${won > 0 ? "Go on" : "Start"}: ${next.title}` : "Open the workbench"}
              <Icon name="next" />
            </a>
            <span class="aside">
              {won} of {all.length} levels won. Any level can be opened.
            </span>
          </p>
        </div>
      </div>
      {[...new Set(all.map(chapterOf))].map((chapter) => (
        <section key={chapter} class="stack">
          <h2>{chapter}</h2>
          <ol class="level-cards">
            {all
              .filter((level) => chapterOf(level) === chapter)
              .map((level) => (
                <LevelCard key={level.id} level={level} />
              ))}
          </ol>
        </section>
      ))}
      <div class="home-extras">
        <section class="stack">
          <h2>Your progress</h2>
          <p class="aside">It saves itself in this browser. A file takes it to another.</p>
          <SaveFile />
        </section>
        <section class="stack">
          <h2>A level of your own</h2>
          <p class="aside">Drop a level file anywhere on the page, or pick one.</p>
          <p>
            <FileButton label="Open a level file" accept=".toml" onFile={openLevelFile} />
          </p>
        </section>
      </div>
    </main>
  );
}

function LevelCard({ level }: { level: LevelInfo }) {
  const { won } = progressIn(level.id);
  const own = isFromFile(level);
  return (
    <li class="level-card card" data-won={won}>
      <a href={`#/${level.id}`}>
        <WorldBadge world={level.world} />
        <span class="level-card-text">
          {!own && <span class="eyebrow">Level {level.number}</span>}
          <strong>{level.title}</strong>
          {won && (
            <span class="level-won">
              <Icon name="check" /> Won
              <Stars level={level} />
            </span>
          )}
        </span>
      </a>
      {own && (
        <button
          type="button"
          class="icon-button"
          aria-label={`Remove ${level.title}`}
          onClick={() => removeLevelFile(level)}
        >
          <Icon name="close" />
        </button>
      )}
    </li>
  );
}
