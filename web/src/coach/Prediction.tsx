import type { Game } from "../play/game";
import type { LevelInfo } from "../protocol/catalog";
import type { RunResult } from "../protocol/results";
import { Prose } from "../ui/Prose";

interface Props {
  game: Game;
  prediction: NonNullable<LevelInfo["prediction"]>;
}

export function Prediction({ game, prediction }: Props) {
  const { predicted } = game;
  return (
    <fieldset class="question">
      <legend>
        <span class="eyebrow">
          {predicted.value === null ? "First, your prediction" : "Now press Run and find out"}
        </span>
        <Prose text={prediction.question} />
      </legend>
      <div class="row">
        {prediction.options.map((option, index) => (
          <label key={option} class="pill">
            <input
              type="radio"
              name="prediction"
              checked={predicted.value === index}
              onChange={() => {
                predicted.value = index;
              }}
            />
            {option}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function PredictionAnswer({ game, result }: { game: Game; result: RunResult }) {
  const { prediction: answer, metrics, metric } = result;
  const predicted = game.predicted.value;
  if (!answer || predicted === null) return null;
  const repeatsVerdict = answer.text.includes(metrics[metric].text);
  return (
    <p class="coach-note">
      <strong>{predicted === answer.option ? "You called it!" : "Surprise!"}</strong> The answer is
      “{game.level?.prediction?.options[answer.option]}”.{" "}
      {!repeatsVerdict && <Prose text={answer.text} />}
    </p>
  );
}
