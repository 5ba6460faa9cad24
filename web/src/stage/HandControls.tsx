/** The buttons for play by hand. Arrow keys work while any of them has the focus. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { Moment } from "../protocol/film";
import type { FiniteScene } from "../protocol/setup";
import { prefersStillness } from "./hooks";
import { Icon, type Shape } from "./Icon";
import { nextState } from "./shot";
import { DIRECTIONS } from "./words";

type Act = (action: number) => void;

const COMPASS_KEYS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
const SIDE_KEYS = ["ArrowLeft", "ArrowRight"];
/** A step of CartPole lasts 20 ms. This is eight times slower. */
const SLOW_STEP_MS = 160;

function onKeys(keys: string[], act: Act) {
  return (event: KeyboardEvent) => {
    if (!keys.includes(event.key) || event.altKey || event.metaKey) return;
    event.preventDefault();
    act(keys.indexOf(event.key));
  };
}

interface MoveProps {
  scene: FiniteScene;
  moment: Moment | null;
  move: Act;
  /** Where there are many moves, the one that the button makes. */
  picked: number;
  setPicked: Act;
}

export function MoveButtons({ scene, moment, move, picked, setPicked }: MoveProps) {
  if (scene.kind === "grid") {
    return (
      <>
        {[3, 0, 2, 1].map((action) => (
          <button
            key={action}
            type="button"
            class="stage-icon"
            aria-label={`Go ${DIRECTIONS[action]}`}
            onClick={() => move(action)}
            onKeyDown={onKeys(COMPASS_KEYS, move)}
          >
            <Icon shape={DIRECTIONS[action] as Shape} />
          </button>
        ))}
      </>
    );
  }
  const state = nextState(scene, moment);
  const { actions } = scene.states[state];
  const machines = scene.kind === "bandit" || (scene.kind === "mirage" && state === 1);
  // Keyed by position, so that the first button keeps the focus when the choices change.
  if (!machines && actions.length <= 2) {
    return (
      <>
        {actions.map((name, action) => (
          <button
            key={action}
            type="button"
            onClick={() => move(action)}
            onKeyDown={onKeys(SIDE_KEYS.slice(0, actions.length), move)}
          >
            <span>{scene.kind === "chain" ? "Take a step" : name}</span>
          </button>
        ))}
      </>
    );
  }
  const action = picked % actions.length;
  const shift = (side: number) =>
    setPicked((action + (side ? 1 : actions.length - 1)) % actions.length);
  return (
    <>
      <button
        key={0}
        type="button"
        onClick={() => move(action)}
        onKeyDown={onKeys(SIDE_KEYS, shift)}
      >
        {machines ? "Pull" : "Choose"}
      </button>
      <select
        class="stage-field"
        aria-label={machines ? "Machine" : "Move"}
        value={action}
        onChange={(event) => setPicked(Number(event.currentTarget.value))}
      >
        {actions.map((name, index) => (
          <option key={index} value={index}>
            {name}
          </option>
        ))}
      </select>
    </>
  );
}

/**
 * A press is one push. While the pole is up, time also passes by itself: the cart has no "wait", so
 * it is pushed left and right in turn, which cancels out. With reduced motion only presses count.
 */
export function PushButtons({ rolling, move }: { rolling: boolean; move: Act }) {
  const [presses, setPresses] = useState(0);
  const latest = useRef({ move, side: 0 }).current;
  latest.move = move;
  useEffect(() => {
    if (!rolling || prefersStillness()) return;
    const timer = setInterval(() => {
      latest.side = 1 - latest.side;
      latest.move(latest.side);
    }, SLOW_STEP_MS);
    return () => clearInterval(timer);
  }, [rolling, presses]);
  const push = (side: number) => {
    setPresses(presses + 1);
    move(side);
  };
  return (
    <>
      <button type="button" onClick={() => push(0)} onKeyDown={onKeys(SIDE_KEYS, push)}>
        <Icon shape="left" /> Push left
      </button>
      <button type="button" onClick={() => push(1)} onKeyDown={onKeys(SIDE_KEYS, push)}>
        Push right <Icon shape="right" />
      </button>
    </>
  );
}
