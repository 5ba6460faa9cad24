import type { ComponentChildren } from "preact";
import type { UpdateView } from "../protocol/film";
import { signed, written } from "../stage/numbers";
import { GuessTable } from "./GuessTable";
import { NumberLine } from "./NumberLine";

/** A long window shows this many of its first rewards, and its last. */
const FIRST_REWARDS = 5;

function Part({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <li class="microscope-part">
      <p class="microscope-title">{title}</p>
      {children}
    </li>
  );
}

function Term({
  kind,
  name,
  value,
  weight = 1,
}: {
  kind: string;
  name: string;
  value: number;
  weight?: number;
}) {
  return (
    <span class={`microscope-term microscope-${kind}`}>
      <span>
        {weight !== 1 && <small>{written(weight, 3)} × </small>}
        <b>{signed(value, 3)}</b>
      </span>
      <small>{name}</small>
    </span>
  );
}

/** The target as the sum of what went into it. */
function Sum({ update: { rewards, guess, inner_guesses, target } }: { update: UpdateView }) {
  const terms = rewards.map(({ reward, weight }, index) => (
    <Term
      key={index}
      kind="reward"
      name={rewards.length > 1 ? `reward ${index + 1}` : "real reward"}
      value={reward}
      weight={weight}
    />
  ));
  const hidden = rewards.length - FIRST_REWARDS - 1;
  if (hidden > 1)
    terms.splice(FIRST_REWARDS, hidden, <span key="more">{written(hidden)} more</span>);
  if (inner_guesses !== 0)
    terms.push(<Term key="inner" kind="guess" name="guesses on the way" value={inner_guesses} />);
  if (guess)
    terms.push(
      <Term key="guess" kind="guess" name="the guess" value={guess.value} weight={guess.weight} />,
    );
  return (
    <p class="microscope-sum">
      {terms.flatMap((term, index) => (index ? [" + ", term] : [term]))} ={" "}
      <Term kind="target" name="target" value={target} />
    </p>
  );
}

function origin({ step, made_at, place, of, twin }: UpdateView): string {
  const facts = [`After step ${written(step)}`];
  if (of > 1) facts.push(`target ${place} of ${of}`);
  if (made_at !== step) facts.push(`a move from step ${written(made_at)}`);
  if (twin !== null) facts.push(`twin ${twin} is live`);
  return facts.join(" · ");
}

/** One target of one update, in the order in which the learner works it out. */
export function Update({ update }: { update: UpdateView }) {
  return (
    <div class="microscope-update">
      <div aria-live="polite">
        <p class="microscope-origin">{origin(update)}</p>
        <p class="microscope-text">{update.text}</p>
      </div>
      <ol class="microscope-parts">
        <Part
          title={
            update.guess ? `Guess what follows from ${update.guess.state}` : "No guess is needed"
          }
        >
          {update.guess ? (
            <GuessTable guess={update.guess} />
          ) : (
            <p class="microscope-note">The real rewards reach to the end of the episode.</p>
          )}
        </Part>
        <Part title="Add up the target">
          <Sum update={update} />
        </Part>
        <Part title={`Move the estimate of ${update.action} at ${update.state}`}>
          <NumberLine update={update} />
        </Part>
      </ol>
    </div>
  );
}
