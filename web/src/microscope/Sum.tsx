import type { UpdateView } from "../protocol/film";
import type { Settings } from "../protocol/setup";
import { signed, written } from "../stage/numbers";

/** A long window shows this many of its first rewards, and its last. */
const FIRST_REWARDS = 3;

interface Term {
  kind: "reward" | "guess" | "target";
  name: string;
  value: number;
  weight?: number;
}

function termsOf({ rewards, guess, inner_guesses, target }: UpdateView): Term[] {
  const terms = rewards.map(
    ({ reward, weight }, index): Term => ({
      kind: "reward",
      name: rewards.length > 1 ? `reward ${index + 1}` : "real reward",
      value: reward,
      weight,
    }),
  );
  const middle = rewards.slice(FIRST_REWARDS, -1);
  if (middle.length > 1) {
    terms.splice(FIRST_REWARDS, middle.length, {
      kind: "reward",
      name: `rewards ${FIRST_REWARDS + 1} to ${written(rewards.length - 1)}`,
      value: middle.reduce((sum, { reward, weight }) => sum + reward * weight, 0),
    });
  }
  if (inner_guesses)
    terms.push({ kind: "guess", name: "guesses on the way", value: inner_guesses });
  if (guess)
    terms.push({ kind: "guess", name: "the guess", value: guess.value, weight: guess.weight });
  return [...terms, { kind: "target", name: "target", value: target }];
}

/** Why some terms count for less than others, if any does. */
function weighting({ rewards, guess }: UpdateView, { mix, correct }: Settings): string | null {
  if (![...rewards, guess].some((term) => term && term.weight !== 1)) return null;
  if (correct === "policy" && rewards.length > 1)
    return "A later reward counts only as far as the guess would have picked the moves that led to it. Guesses on the way make up the rest.";
  if (mix && mix !== "off" && mix !== "1" && rewards.length > 1)
    return "At each step a share λ goes on to the next reward, and the rest stops and guesses.";
  return "What comes later is discounted: each step multiplies it by γ.";
}

/** The target as the sum of what went into it. */
export function Sum({ update, settings }: { update: UpdateView; settings: Settings }) {
  const note = weighting(update, settings);
  return (
    <>
      <p class="microscope-sum">
        {termsOf(update).map(({ kind, name, value, weight = 1 }, index) => (
          <span key={name}>
            {index > 0 && (kind === "target" ? " = " : " + ")}
            <span class={`microscope-term microscope-${kind}`}>
              <span>
                {weight !== 1 && <small>{written(weight, 3)} × </small>}
                <b>{signed(value, 3)}</b>
              </span>{" "}
              <small>{name}</small>
            </span>
          </span>
        ))}
      </p>
      {note && <p class="microscope-note">{note}</p>}
    </>
  );
}
