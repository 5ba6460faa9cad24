import type { RunResult } from "../protocol/results";

export type SeedOfNote = keyof RunResult["seeds_of_note"];

export function SeedPicker({
  value,
  onChange,
}: {
  value: SeedOfNote;
  onChange: (value: SeedOfNote) => void;
}) {
  return (
    <select
      class="stage-field"
      aria-label="Which learner to show"
      title="Every seed is one learner with its own luck"
      value={value}
      onChange={(event) => onChange(event.currentTarget.value as SeedOfNote)}
    >
      <option value="typical">Typical seed</option>
      <option value="best">Best seed</option>
      <option value="worst">Worst seed</option>
    </select>
  );
}
