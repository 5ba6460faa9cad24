import "./coach.css";
import type { ComponentChildren } from "preact";
import { attemptsAt } from "../play/attempts";
import type { Game } from "../play/game";
import { JobStatus } from "../play/JobStatus";
import type { Verdict } from "../protocol/results";
import { Mascot, type Mood } from "../stage/Mascot";
import { Icon } from "../ui/Icon";
import { Attempts } from "./Attempts";
import { Confetti } from "./Confetti";
import { HintButton, Hints } from "./Hints";
import { Prediction } from "./Prediction";
import { RunOutcome, RunVerdict } from "./Verdict";

const MOODS: Record<Verdict, Mood> = {
  pass: "happy",
  fail: "sad",
  unsure: "thinking",
  free: "idle",
};

interface FrameProps {
  verdict: Verdict | undefined;
  working: boolean;
  /** True while it asks something that belongs before Run. */
  asking: boolean;
  children: ComponentChildren;
}

export function CoachFrame({ verdict, working, asking, children }: FrameProps) {
  const mood = verdict ? MOODS[verdict] : working ? "thinking" : "idle";
  return (
    <section class="coach card" aria-label="Verdict" data-outcome={verdict} data-asking={asking}>
      <Mascot mood={mood} size={52} />
      {verdict === "pass" && <Confetti />}
      <div class="coach-says">{children}</div>
    </section>
  );
}

/** The voice of the game: it asks for a prediction, gives the verdict and offers help. */
export function Coach({ game }: { game: Game }) {
  const { level, run } = game;
  const result = run.result.value;
  const tried = attemptsAt(game.start).length > 0;
  const idle = run.state.value === "idle";
  const prediction = !tried && game.changed.value.length === 0 && idle && level?.prediction;
  const won = result?.verdict === "pass";

  return (
    <CoachFrame verdict={result?.verdict} working={run.working.value} asking={Boolean(prediction)}>
      <div role="status">{result && <RunVerdict result={result} />}</div>
      {result && <RunOutcome game={game} result={result} />}
      <JobStatus job={run} doing="Learning" />
      {prediction && <Prediction game={game} prediction={prediction} />}
      {idle && !prediction && <p>{invitation(game, tried)}</p>}
      {level && game.hinting.value && !won && <Hints game={game} level={level} />}
      <div class="coach-tools">
        {result && (
          <button
            type="button"
            onClick={() => game.show(result.findings.length > 0 ? "findings" : "charts")}
          >
            <Icon name="search" />
            Look closer
          </button>
        )}
        {level && !won && <HintButton game={game} />}
        {(tried || !level) && (
          <button type="button" class="button-quiet" onClick={() => game.show("compare")}>
            <Icon name="grid" />
            Try every combination
          </button>
        )}
        {tried && <Attempts game={game} />}
      </div>
    </CoachFrame>
  );
}

function invitation(game: Game, tried: boolean): string {
  const { link } = game.editor.description.value;
  if (attemptsAt(game.start).some((attempt) => attempt.link === link)) {
    return "You have tried this sentence. Change a boxed word, or press Run to watch it again.";
  }
  return tried || game.changed.value.length > 0
    ? "A new sentence! Press Run to see what it learns."
    : "The sentence is the learner’s rule. Tap a boxed word to change it, then press Run.";
}
