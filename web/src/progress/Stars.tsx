import type { LevelInfo } from "../protocol/catalog";
import { Icon } from "../ui/Icon";
import { progressIn } from "./store";

/** Once a level is won: a star for each of its repairs, filled for those found. */
export function Stars({ level }: { level: LevelInfo }) {
  const { won, repairs } = progressIn(level.id);
  if (!won || level.race || level.repairs.length === 0) return null;
  const found = level.repairs.filter(({ id }) => repairs.includes(id)).length;
  return (
    <span class="stars" role="img" aria-label={`${found} of ${level.repairs.length} repairs found`}>
      {level.repairs.map(({ id }, place) => (
        <Icon key={id} name="star" filled={place < found} />
      ))}
    </span>
  );
}
