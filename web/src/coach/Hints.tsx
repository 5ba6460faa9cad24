import { useEffect, useRef, useState } from "preact/hooks";
import type { Game } from "../play/game";
import { recordLevel } from "../progress/store";
import type { LevelInfo } from "../protocol/catalog";
import { Icon } from "../ui/Icon";
import { Prose } from "../ui/Prose";

/** One hint at a time, from a nudge to the answer. "Why?" comes after the last. */
export function Hints({ game, level }: { game: Game; level: LevelInfo }) {
  const [number, setNumber] = useState(1);
  const last = number >= level.hints.length;
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    recordLevel(level.id, { hints: number });
    box.current?.scrollIntoView({ block: "nearest" });
  }, [level, number]);
  return (
    <div ref={box} class="hint arrives">
      <p aria-live="polite">
        <strong>
          Hint {number} of {level.hints.length}.
        </strong>{" "}
        <Prose text={level.hints[number - 1]} />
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

/** A level without hints of its own goes straight to "Why?". */
export function HintButton({ game }: { game: Game }) {
  const { hinting, level } = game;
  const toggle = () => {
    if (level?.hints.length) hinting.value = !hinting.value;
    else game.show("why");
  };
  return (
    <button type="button" class="button-quiet" aria-expanded={hinting.value} onClick={toggle}>
      <Icon name="bulb" />
      {hinting.value ? "Hide hint" : "Hint"}
    </button>
  );
}
