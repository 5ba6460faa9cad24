import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Moment } from "../protocol/film";
import type { RunResult } from "../protocol/results";
import type { Description, Scene } from "../protocol/setup";
import { ByHand } from "./ByHand";
import { prefersStillness } from "./hooks";
import { written } from "./numbers";
import { Picture } from "./Picture";
import { Replay } from "./Replay";
import "./stage.css";

interface Props {
  description: Description;
  live: Moment | null;
  result: RunResult | null;
}

/** Changes with the world that a player would meet, and not with the sentence. */
function worldKey({ level, world, settings }: Description): string {
  const knobs = Object.entries(settings).filter(
    ([key]) => key.startsWith("world.") || key === "seed",
  );
  return JSON.stringify([level, world, knobs]);
}

/** The same beliefs, with the bell waiting at the start. */
function atRest(scene: Scene, moment: Moment): Moment {
  const start = scene.kind === "cartpole" ? [0, 0, 0, 0] : scene.start;
  return { ...moment, action: null, state: start, arrived: start, ending: null, fell: null };
}

function Live({ scene, live }: { scene: Scene; live: Moment }) {
  const moment = prefersStillness() ? atRest(scene, live) : live;
  return (
    <div class="stage-body stage-replay">
      <Picture scene={scene} moment={moment} recent={[]} hurried beat={0} />
      <p class="stage-caption">Learning at full speed. You can watch it slowly afterwards.</p>
      <div class="stage-controls">
        <span class="stage-count">Step {written(live.step)}</span>
      </div>
      <div class="stage-controls" />
    </div>
  );
}

/** The world: to play by hand, to watch while a run is under way, and to replay once it has ended. */
export function Stage({ description, live, result }: Props) {
  const { scene } = description;
  const [setAside, setSetAside] = useState<RunResult | null>(null);
  const lastLive = useRef<Moment | null>(null);
  if (!result) lastLive.current = live;
  // The button that swaps the replay and play by hand goes with what it swaps out.
  const stage = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (result) stage.current?.querySelector("button")?.focus({ preventScroll: true });
  }, [setAside]);
  return (
    <section class="stage" aria-label="The world" ref={stage}>
      {result && result !== setAside ? (
        <Replay
          key={result.link}
          scene={scene}
          result={result}
          poster={lastLive.current && atRest(scene, lastLive.current)}
          onHand={() => setSetAside(result)}
        />
      ) : live && !result ? (
        <Live scene={scene} live={live} />
      ) : (
        <ByHand
          key={worldKey(description)}
          description={description}
          onReplay={result && (() => setSetAside(null))}
        />
      )}
    </section>
  );
}
