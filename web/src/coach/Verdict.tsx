import type { Game } from "../play/game";
import { hasWonAny } from "../progress/store";
import type { RunResult, Verdict } from "../protocol/results";
import { Prose } from "../ui/Prose";
import { PredictionAnswer } from "./Prediction";
import { Win } from "./Win";

export const VERDICT_LABELS: Record<Verdict, string> = {
  pass: "Goal met",
  fail: "Goal missed",
  unsure: "Too close to call",
  free: "Free play",
};

interface Props {
  verdict: Verdict;
  label: string;
  mean: number | undefined;
  summary: string;
}

/** The one element that carries `data-verdict` and `data-mean`. */
export function VerdictLine({ verdict, label, mean, summary }: Props) {
  return (
    <p class="verdict arrives" data-verdict={verdict} data-mean={mean}>
      <strong class="verdict-label">{label}.</strong> <Prose text={summary} />
    </p>
  );
}

export function RunVerdict({ result }: { result: RunResult }) {
  const { verdict, metrics, metric, summary } = result;
  const label = result.level === "workbench" ? result.method : VERDICT_LABELS[verdict];
  return (
    <VerdictLine verdict={verdict} label={label} mean={metrics[metric].mean} summary={summary} />
  );
}

/** What follows a verdict: the prediction's answer, and the way on. */
export function RunOutcome({ game, result }: { game: Game; result: RunResult }) {
  const { reply, findings, settle_seeds: seeds } = result;
  const reason = reply ?? (result.verdict === "fail" ? findings[0]?.text : null);
  if (game.level && result.verdict === "pass") {
    // A repair that leaves the method as it was has a name of its own.
    const isSameMethod = result.method === game.level.start.method;
    const repair = game.level.repairs.find(({ id }) => isSameMethod && id === result.repair);
    const built = repair?.name ?? result.method;
    return <Win level={game.level} headline={["You built", built]} cost={reply} />;
  }
  return (
    <>
      <PredictionAnswer game={game} result={result} />
      {reason && (
        <p class="coach-note">
          <Prose text={reason} />
        </p>
      )}
      {result.verdict === "fail" && game.changed.value.length === 0 && !hasWonAny() && (
        <p class="coach-note">
          <strong>Your move:</strong> tap a boxed word in the sentence, change it, and run again.
        </p>
      )}
      {seeds !== null && (
        <p>
          <button type="button" class="button-main" onClick={() => game.settle(seeds)}>
            Settle it on {seeds.toLocaleString("en")} seeds
          </button>
        </p>
      )}
    </>
  );
}
