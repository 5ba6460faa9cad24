import { engineStatus } from "../engine/client";
import type { Job } from "./job";

type AnyJob = Job<"run"> | Job<"why"> | Job<"compare"> | Job<"race">;

/** What a job is up to, while it has no result to show. */
export function JobStatus({ job, doing }: { job: AnyJob; doing: string }) {
  const state = job.state.value;
  if (state === "stopped") return <p>Stopped before the end, so nothing is decided.</p>;
  if (state === "failed") {
    return (
      <p class="fault" role="alert">
        {job.failure.value}
      </p>
    );
  }
  if (state !== "working") return null;
  const engine = engineStatus.value;
  const waiting = engine.state === "loading";
  return (
    <label class="job-status">
      {waiting ? "Python is still starting. This begins as soon as it is ready." : `${doing}…`}
      <progress value={waiting ? engine.done : (job.progress.value?.done ?? 0)} />
    </label>
  );
}
