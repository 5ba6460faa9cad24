import { CoachFrame } from "../coach/Coach";
import { HintButton, Hints } from "../coach/Hints";
import { Prediction } from "../coach/Prediction";
import { VerdictLine } from "../coach/Verdict";
import { Win } from "../coach/Win";
import type { Game } from "../play/game";
import { JobStatus } from "../play/JobStatus";
import { recordLevel } from "../progress/store";
import type { LevelInfo } from "../protocol/catalog";
import type { RaceResult, Verdict } from "../protocol/results";
import { Prose } from "../ui/Prose";

const LABELS: Record<Verdict, string> = {
  pass: "Well read",
  fail: "Look again",
  unsure: "Too close to call",
  free: "Free play",
};

interface Props {
  game: Game;
  level: LevelInfo;
}

/** Predict, race, then say what the race showed. */
export function RaceCoach({ game, level }: Props) {
  const { race, predicted } = game;
  const result = race.result.value;
  const answer = result?.readings.find(({ id }) => id === game.reading.value);
  const reading = level.race?.readings.find(({ id }) => id === answer?.id);
  const won = answer?.verdict === "pass";
  const prediction = race.state.value === "idle" && level.prediction;
  return (
    <CoachFrame verdict={answer?.verdict} working={race.working.value} asking={Boolean(prediction)}>
      {prediction && <Prediction game={game} prediction={prediction} />}
      {game.predictionMissed.value && predicted.value === null && (
        <p class="fault" role="alert">
          In this level the prediction comes first. Pick one, then press Run.
        </p>
      )}
      <JobStatus job={race} doing="Racing" />
      <div role="status">
        {result && answer && (
          <VerdictLine
            verdict={answer.verdict}
            label={LABELS[answer.verdict]}
            mean={result.table.cells[0].estimate?.mean}
            summary={answer.summary}
          />
        )}
      </div>
      {result && !won && <Readings game={game} level={level} result={result} />}
      {won && <Win level={level} headline={["The race says:", reading?.text ?? ""]} cost={null} />}
      {game.hinting.value && !won && <Hints game={game} level={level} />}
      {!won && (
        <div class="coach-tools">
          <HintButton game={game} />
        </div>
      )}
    </CoachFrame>
  );
}

function Readings({ game, level, result }: Props & { result: RaceResult }) {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const id = String(new FormData(event.currentTarget as HTMLFormElement).get("reading"));
    const won = result.readings.some((reading) => reading.id === id && reading.verdict === "pass");
    game.reading.value = id;
    recordLevel(level.id, { won }, won ? level.cards : []);
  };
  return (
    <form onSubmit={submit}>
      <fieldset class="question">
        <legend>
          <span class="eyebrow">Read the race</span>
          <Prose text={level.race?.question ?? ""} />
        </legend>
        <div class="row">
          {level.race?.readings.map(({ id, text }) => (
            <label key={id} class="pill">
              <input type="radio" name="reading" value={id} required />
              {text}
            </label>
          ))}
          <button type="submit" class="button-main">
            That’s my reading
          </button>
        </div>
      </fieldset>
    </form>
  );
}
