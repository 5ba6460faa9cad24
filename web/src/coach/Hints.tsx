import { useEffect, useState } from "preact/hooks";
import type { Game } from "../play/game";
import { recordLevel } from "../progress/store";
import type { LevelInfo } from "../protocol/catalog";
import { Icon } from "../ui/Icon";
import { Prose } from "../ui/Prose";

/** One hint at a time, from a nudge to the answer. "Why?" comes after the last. */
export function Hints({ game, level }: { game: Game; level: LevelInfo }) {
  const [number, setNumber] = useState(1);
  const last = number >= level.hints.length;
  useEffect(() => recordLevel(level.id, { hints: number }), [level, number]);
  return (
    <div class="hint arrives">
      <p aria-live="polite">
        <strong>
          Hint {number} of {level.hints.length}.
        </strong>{" "}
        <Prose text={level.hints[number - 1] ?? ""} />
      </p>
      <div class="row">
        {number > 1 && (
          <button type="button" class="button-quiet" onClick={() => setNumber(number - 1)}>
            Earlier hint
          </button>
        )}
        {!(last && level.race) && (
          <button type="button" onClick={() => (last ? game.show("why") : setNumber(number + 1))}>
            {last ? "Why?" : "Next hint"}
          </button>
        )}
      </div>
    </div>
  );
}

export function HintButton({ game: { hinting } }: { game: Game }) {
  const toggle = () => {
    hinting.value = !hinting.value;
  };
  return (
    <button type="button" class="button-quiet" aria-expanded={hinting.value} onClick={toggle}>
      <Icon name="bulb" />
      {hinting.value ? "Hide hint" : "Hint"}
    </button>
  );
}
