import type { ComponentChildren } from "preact";
import type { UpdateView } from "../protocol/film";
import type { Settings } from "../protocol/setup";
import { written } from "../stage/numbers";
import { GuessTable } from "./GuessTable";
import { movement, NumberLine } from "./NumberLine";
import { Sum } from "./Sum";

function Part({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <li class="microscope-part">
      <p class="microscope-title">{title}</p>
      {children}
    </li>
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
export function Update({ update, settings }: { update: UpdateView; settings: Settings }) {
  return (
    <div class="microscope-update">
      <div aria-live="polite" aria-atomic="true">
        <p class="microscope-origin">{origin(update)}</p>
        <p class="microscope-text">{update.text}</p>
        <p class="screen-reader-only">{movement(update)}</p>
      </div>
      <ol class="microscope-parts">
        <Part
          title={
            update.guess ? `Guess what follows from ${update.guess.state}` : "No guess is needed"
          }
        >
          {update.guess ? (
            <GuessTable guess={update.guess} settings={settings} />
          ) : (
            <p class="microscope-note">
              {Number(settings.discount) === 0
                ? "With a discount of 0, nothing that follows counts."
                : "The real rewards reach to the end of the episode."}
            </p>
          )}
        </Part>
        <Part title="Add up the target">
          <Sum update={update} settings={settings} />
        </Part>
        <Part title={`Move the estimate for ${update.subject}`}>
          <NumberLine update={update} />
        </Part>
      </ol>
    </div>
  );
}
