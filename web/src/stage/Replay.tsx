import { useEffect, useMemo, useState } from "preact/hooks";
import { work } from "../engine/client";
import type { Film } from "../protocol/film";
import type { RunResult } from "../protocol/results";
import type { Scene } from "../protocol/setup";
import { prefersStillness, useJob } from "./hooks";
import { Icon } from "./Icon";
import { clamp, written } from "./numbers";
import { Picture } from "./Picture";
import { Reel } from "./reel";
import { type SeedOfNote, SeedPicker } from "./SeedPicker";
import { caption } from "./words";

/** Steps a second. */
const PACES = [1, 3, 8, 20, 50, 200, 1000, 5000];

/** Where to start and how fast to go, so that what the run has to teach shows within seconds. */
function opening(scene: Scene, reel: Reel): { step: number; pace: number } {
  const lasting = (seconds: number) => PACES.find((pace) => pace * seconds >= reel.length) ?? 5000;
  switch (scene.kind) {
    case "bandit":
    case "mirage": {
      // First impressions are the story, unless the world changes under the learner.
      const change = reel.film.truth?.step[0] ?? 0;
      return { step: Math.max(0, change - 20), pace: change > 20 ? 20 : 8 };
    }
    case "chain":
      return { step: 0, pace: lasting(30) };
    default: {
      // Early moves are a random stumble. The habit that it formed shows late.
      const step = reel.episodeStart(Math.ceil(reel.length * 0.85));
      return { step, pace: { grid: 8, graph: 3, cartpole: 50 }[scene.kind] };
    }
  }
}

function Player({ scene, film }: { scene: Scene; film: Film }) {
  const reel = useMemo(() => new Reel(film), [film]);
  const first = useMemo(() => opening(scene, reel), [reel]);
  // A film that won't start by itself says most at its end.
  const [step, setStep] = useState(prefersStillness() ? reel.length : first.step);
  const [pace, setPace] = useState(first.pace);
  const [wanted, setWanted] = useState(!prefersStillness());
  const playing = wanted && step < reel.length;

  useEffect(() => {
    if (!playing) return;
    let owed = 0;
    let before: number | null = null;
    let frame = requestAnimationFrame(function tick(now) {
      // A hidden tab gets no frames; it must not come back to the end of the film.
      owed += (Math.min(now - (before ?? now), 100) * pace) / 1000;
      before = now;
      const due = Math.floor(owed);
      owed -= due;
      if (due) setStep((shown) => Math.min(shown + due, reel.length));
      frame = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(frame);
  }, [playing, pace, reel]);

  const goTo = (to: number) => {
    setWanted(false);
    setStep(clamp(to, 0, reel.length));
  };
  const toggle = () => {
    if (step === reel.length) setStep(0);
    setWanted(!playing);
  };
  const shot = reel.shot(step);
  const beat = !playing ? 160 : pace > 20 ? 0 : Math.min(300, 900 / pace);
  const position = `Step ${written(step)} of ${written(reel.length)}`;
  return (
    <>
      <Picture scene={scene} {...shot} beat={beat} />
      <p class="stage-caption" aria-live={playing ? "off" : "polite"}>
        <span class="stage-count">Step {written(step)}</span> {caption(scene, shot.moment, "It")}
      </p>
      <div class="stage-controls">
        <button
          type="button"
          class="button-quiet stage-icon"
          aria-label="One step back"
          onClick={() => goTo(step - 1)}
        >
          <Icon shape="back" />
        </button>
        <button
          type="button"
          class="stage-icon"
          aria-label={playing ? "Pause" : "Play"}
          onClick={toggle}
        >
          <Icon shape={playing ? "pause" : "play"} />
        </button>
        <button
          type="button"
          class="button-quiet stage-icon"
          aria-label="One step forward"
          onClick={() => goTo(step + 1)}
        >
          <Icon shape="forward" />
        </button>
        <input
          type="range"
          aria-label="Point in training"
          aria-valuetext={position}
          min={0}
          max={reel.length}
          value={step}
          onFocus={() => setWanted(false)}
          onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
        />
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
      </div>
    </>
  );
}

/** What one seed of a finished run really did. */
export function Replay({
  scene,
  result,
  onHand,
}: {
  scene: Scene;
  result: RunResult;
  onHand: () => void;
}) {
  const [note, setNote] = useState<SeedOfNote>("typical");
  const seed = result.seeds_of_note[note];
  const {
    value: film,
    done,
    problem,
  } = useJob(String(seed), (options) => work("film", { link: result.link, seed }, options));
  return (
    <div class="stage-body stage-replay">
      {film ? (
        <Player scene={scene} film={film} />
      ) : (
        <>
          <Picture scene={scene} moment={null} recent={[]} beat={0} />
          <p class="stage-caption" role="status">
            {problem ?? "Rewinding the film…"}
          </p>
          <div class="stage-controls">
            {!problem && <progress aria-label="Rewinding the film" value={done} />}
          </div>
        </>
      )}
      <div class="stage-controls stage-choices">
        <SeedPicker value={note} onChange={setNote} />
        <button type="button" class="button-quiet" onClick={onHand}>
          Try by hand
        </button>
      </div>
    </div>
  );
}
