import { levelAfter } from "../app/catalog";
import { progressIn } from "../progress/store";
import type { LevelInfo } from "../protocol/catalog";
import { Icon } from "../ui/Icon";
import { Prose } from "../ui/Prose";

interface Props {
  level: LevelInfo;
  /** Null where the level was won by a reading, not by a method. */
  method: string | null;
  cost: string | null;
}

export function Win({ level, method, cost }: Props) {
  const next = levelAfter(level);
  return (
    <div class="win arrives">
      <div class="win-head">
        <h2>
          {method ? (
            <>
              You built <span class="win-method">{method}</span>
            </>
          ) : (
            "You read it rightly"
          )}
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
      {level.race === null && level.repairs.length > 1 && <Repairs level={level} />}
    </div>
  );
}

function Repairs({ level }: { level: LevelInfo }) {
  const found = progressIn(level.id).repairs;
  return (
    <ul class="repairs" aria-label="Repairs">
      {level.repairs.map(({ id, name, teaser }) => (
        <li key={id} data-found={found.includes(id)}>
          <Icon name="star" filled={found.includes(id)} />
          <span>
            <strong>{found.includes(id) ? "Found:" : "Still to find:"}</strong>{" "}
            {found.includes(id) ? name : teaser}
          </span>
        </li>
      ))}
    </ul>
  );
}
