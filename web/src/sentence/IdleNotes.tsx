import type { Word } from "../protocol/catalog";
import { Prose } from "../ui/Prose";

/** Why the faded words cannot matter. Words with the same reason share a note. */
export function IdleNotes({ words, idle }: { words: Word[]; idle: Record<string, string> }) {
  const faded = words.filter((word) => word.key in idle);
  const reasons = [...new Set(faded.map((word) => idle[word.key]))];
  if (reasons.length === 0) return null;
  return (
    <ul class="idle-notes" aria-label="Idle words">
      {reasons.map((reason) => (
        <li key={reason}>
          <strong>
            Idle:{" "}
            {faded
              .filter((word) => idle[word.key] === reason)
              .map((word) => word.name)
              .join(", ")}
            .
          </strong>{" "}
          <Prose text={reason} />
        </li>
      ))}
    </ul>
  );
}
