import { useState } from "preact/hooks";
import type { Moment } from "../protocol/film";
import type { RunResult } from "../protocol/results";
import type { Description } from "../protocol/setup";
import { ByHand } from "./ByHand";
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

function Live({ description, live }: { description: Description; live: Moment }) {
  return (
    <div class="stage-body">
      <Picture
        scene={description.scene}
        moment={live}
        recent={live.action === null ? [] : [live]}
        beat={0}
      />
      <p class="stage-caption">Learning at full speed. You can watch it slowly afterwards.</p>
      <div class="stage-controls">
        <span class="stage-count">Step {written(live.step)}</span>
      </div>
    </div>
  );
}

/** The world: to play by hand, to watch while a run is under way, and to replay once it has ended. */
export function Stage({ description, live, result }: Props) {
  const [setAside, setSetAside] = useState<RunResult | null>(null);
  const world = worldKey(description);
  return (
    <section class="stage" aria-label="The world">
      {result && result !== setAside ? (
        <Replay
          key={result.link}
          scene={description.scene}
          result={result}
          onHand={() => setSetAside(result)}
        />
      ) : live && !result ? (
        <Live description={description} live={live} />
      ) : (
        <ByHand
          key={world}
          description={description}
          onReplay={result && (() => setSetAside(null))}
        />
      )}
    </section>
  );
}
