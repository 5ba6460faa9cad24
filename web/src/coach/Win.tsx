import { levelAfter } from "../app/catalog";
import { progressIn } from "../progress/store";
import type { LevelInfo } from "../protocol/catalog";
import { Icon } from "../ui/Icon";
import { Prose } from "../ui/Prose";

interface Props {
  level: LevelInfo;
  /** "You built", then the method; or the like for a race. */
  headline: [string, string];
  cost: string | null;
}

export function Win({ level, headline, cost }: Props) {
  const next = levelAfter(level);
  return (
    <div class="win arrives">
      <div class="win-head">
        <h2>
          {headline[0]} <strong>{headline[1]}</strong>
        </h2>
        <a class="button button-main" href={next ? `#/${next.id}` : "#/codex"}>
          {next ? "Next level" : "See your codex"}
          <Icon name="next" />
        </a>
      </div>
      <p class="coach-note">
        <Prose text={level.lesson} />
      </p>
      {cost && (
        <p class="coach-note">
          <strong>What it costs:</strong> <Prose text={cost} />
        </p>
      )}
      {level.race === null && level.repairs.length > 0 && <Repairs level={level} />}
    </div>
  );
}

function Repairs({ level }: { level: LevelInfo }) {
  const known = progressIn(level.id).repairs;
  const found = level.repairs.filter(({ id }) => known.includes(id));
  const missing = level.repairs.filter(({ id }) => !known.includes(id));
  return (
    <ul class="repairs" aria-label="Repairs">
      {found.map(({ id, name }) => (
        <li key={id} data-found="true">
          <Icon name="star" filled /> {name}
        </li>
      ))}
      <li>
        <strong>{missing.length > 0 ? "Still to find:" : "That’s every repair!"}</strong>
      </li>
      {missing.map(({ id, teaser }) => (
        <li key={id} data-found="false">
          <Icon name="star" /> {teaser}
        </li>
      ))}
    </ul>
  );
}
