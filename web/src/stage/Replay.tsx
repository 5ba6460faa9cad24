import { useMemo, useRef, useState } from "preact/hooks";
import { work } from "../engine/client";
import type { Moment } from "../protocol/film";
import type { RunResult } from "../protocol/results";
import type { Scene } from "../protocol/setup";
import { useJob } from "./hooks";
import { Icon, type Shape } from "./Icon";
import { written } from "./numbers";
import { Picture } from "./Picture";
import { Reel } from "./reel";
import { type SeedOfNote, SeedPicker } from "./SeedPicker";
import type { Shot } from "./shot";
import { PACES, usePlayback } from "./usePlayback";
import { caption } from "./words";

/** A run that changes no belief for this many steps is worth a remark. */
const LONG_WAIT = 20;

function IconButton(props: { label: string; shape: Shape; quiet?: boolean; onClick: () => void }) {
  return (
    <button
      type="button"
      class={props.quiet ? "button-quiet stage-icon" : "stage-icon"}
      aria-label={props.label}
      onClick={props.onClick}
    >
      <Icon shape={props.shape} />
    </button>
  );
}

function commentary(scene: Scene, { film }: Reel, moment: Moment, hurried: boolean): string {
  const told = hurried ? "Fast forward: watch its beliefs." : caption(scene, moment, "It");
  const firstChange = film.estimates ? (film.estimates.step[0] ?? Number.POSITIVE_INFINITY) : 0;
  const waiting = moment.step >= LONG_WAIT && moment.step < firstChange;
  return waiting ? `No belief has changed yet. ${told}` : told;
}

interface Props {
  scene: Scene;
  result: RunResult;
  /** What to show until the first film arrives. */
  poster: Moment | null;
  onHand: () => void;
}

/** What one seed of a finished run really did. */
export function Replay({ scene, result, poster, onHand }: Props) {
  const [note, setNote] = useState<SeedOfNote>("typical");
  const seed = result.seeds_of_note[note];
  const job = useJob(String(seed), (options) => work("film", { link: result.link, seed }, options));
  const reel = useMemo(() => job.value && new Reel(job.value), [job.value]);
  const { step, pace, playing, setPace, pause, goTo, toggle } = usePlayback(scene, reel);

  const hurried = playing && pace > (scene.kind === "cartpole" ? 50 : 20);
  const shot = reel?.shot(step);
  const onShow = useRef<Shot>({ moment: poster, recent: [] });
  if (shot) onShow.current = shot;
  const beat = !playing ? 160 : pace > 20 ? 0 : Math.min(300, 900 / pace);
  return (
    <div class="stage-body stage-replay">
      <Picture scene={scene} {...onShow.current} hurried={hurried} beat={beat} />
      <p class="stage-caption" aria-live={playing || !reel ? "off" : "polite"}>
        {reel && shot ? (
          <>
            <span class="stage-count">Step {written(step)}</span>{" "}
            {commentary(scene, reel, shot.moment, hurried)}
          </>
        ) : (
          (job.problem ?? `Rewinding to replay the ${note} learner…`)
        )}
      </p>
      <div class="stage-controls">
        <IconButton quiet label="One step back" shape="back" onClick={() => goTo(step - 1)} />
        <IconButton
          label={playing ? "Pause" : "Play"}
          shape={playing ? "pause" : "play"}
          onClick={toggle}
        />
        <IconButton quiet label="One step forward" shape="forward" onClick={() => goTo(step + 1)} />
        {reel ? (
          <input
            type="range"
            aria-label="Point in training"
            aria-valuetext={`Step ${written(step)} of ${written(reel.length)}`}
            min={0}
            max={reel.length}
            value={step}
            onFocus={pause}
            onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
          />
        ) : (
          !job.problem && <progress aria-label="Rewinding" value={job.done} />
        )}
      </div>
      <div class="stage-controls stage-choices">
        <select
          class="stage-field"
          aria-label="Speed"
          value={pace}
          onChange={(event) => setPace(Number(event.currentTarget.value))}
        >
          {PACES.map((choice) => (
            <option key={choice} value={choice}>
              {choice === 1 ? "1 step/s" : `${choice} steps/s`}
            </option>
          ))}
        </select>
        <SeedPicker value={note} onChange={setNote} />
        <button type="button" class="button-quiet" onClick={onHand}>
          Try by hand
        </button>
      </div>
    </div>
  );
}
