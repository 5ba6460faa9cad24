import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { engineStatus } from "../engine/client";
import type { Description } from "../protocol/setup";
import { MoveButtons, PushButtons } from "./HandControls";
import { Picture } from "./Picture";
import { nextState } from "./shot";
import { useHand } from "./useHand";
import { caption, invitation, whereabouts } from "./words";

/** The truth is offered only to a player who has made this many moves. */
const MOVES_BEFORE_TRUTH = 3;

/** The player takes the controls. The picture answers to a pointer; the buttons to anything. */
export function ByHand({
  description,
  onReplay,
}: {
  description: Description;
  onReplay: (() => void) | null;
}) {
  const { scene } = description;
  const hand = useHand(description.link);
  const [revealed, setRevealed] = useState(false);
  const [picked, setPicked] = useState(0);
  const controls = useRef<HTMLDivElement>(null);
  const latest = hand.moments.at(-1) ?? null;
  const moment = latest && { ...latest, truth: revealed ? latest.truth : null };

  const focusControls = () =>
    controls.current?.querySelector("button")?.focus({ preventScroll: true });
  // A move can take away the very button that made it.
  useLayoutEffect(() => {
    if (latest && document.activeElement === document.body && scene.kind === "graph")
      focusControls();
  }, [latest]);

  const move = (action: number) => {
    // Where the choices depend on the state, a move can't be picked before the last one has landed.
    const sameChoices = scene.kind === "grid" || scene.kind === "bandit";
    if (sameChoices || !hand.busy()) hand.move(action);
  };
  const moveByPointer = (action: number) => {
    focusControls();
    // A machine pulled in the picture becomes the one that the button pulls. A door does not.
    if (scene.kind !== "mirage" || nextState(scene, latest) === 1) setPicked(action);
    move(action);
  };
  const waking = hand.busy() && engineStatus.value.state === "loading";
  const told = moment ? caption(scene, moment, "You") : invitation(scene);
  const balancing = scene.kind === "cartpole" && moment?.ending === null;
  return (
    <div class="stage-body">
      <Picture
        scene={scene}
        moment={moment}
        recent={hand.moments}
        actions={hand.actions}
        act={moveByPointer}
        beat={150}
      />
      <p class="stage-caption" aria-live={balancing ? "off" : "polite"}>
        {hand.problem ?? (waking ? "One moment: the world is still waking up…" : told)}
        {scene.kind === "grid" && moment && (
          <span class="screen-reader-only"> {whereabouts(scene, moment.arrived as number)}</span>
        )}
      </p>
      <div class="stage-controls" ref={controls}>
        {scene.kind === "cartpole" ? (
          <PushButtons rolling={balancing && !hand.problem} move={move} />
        ) : (
          <MoveButtons
            scene={scene}
            moment={moment}
            move={move}
            picked={picked}
            setPicked={setPicked}
          />
        )}
      </div>
      <div class="stage-controls stage-choices">
        {latest?.truth && latest.step >= MOVES_BEFORE_TRUTH && (
          <button type="button" aria-pressed={revealed} onClick={() => setRevealed(!revealed)}>
            Show truth
          </button>
        )}
        {onReplay && (
          <button type="button" class="button-quiet" onClick={onReplay}>
            Watch it learn
          </button>
        )}
      </div>
    </div>
  );
}
