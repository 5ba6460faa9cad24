import { useState } from "preact/hooks";
import { work } from "../engine/client";
import type { MicroscopeResult, UpdateView } from "../protocol/film";
import type { RunResult } from "../protocol/results";
import type { Description, Settings } from "../protocol/setup";
import { useJob } from "../stage/hooks";
import { Icon } from "../stage/Icon";
import { Mascot } from "../stage/Mascot";
import { clamp } from "../stage/numbers";
import { type SeedOfNote, SeedPicker } from "../stage/SeedPicker";
import { Equation } from "./Equation";
import { Symbols } from "./Symbols";
import { Update } from "./Update";
import "../stage/stage.css";
import "./microscope.css";

/** Updates come a page at a time. */
interface Bookmark {
  /** The step that the page was asked for. */
  step: number;
  /** Finds the update on show. */
  place: (updates: UpdateView[]) => number;
}

/** An update has most to show if its guess picks among unequal estimates, and if it moves one. */
function mostTelling(updates: UpdateView[]): number {
  const interest = updates.map(
    ({ guess, before, after }) =>
      (guess ? 2 : 0) +
      (guess?.value ? 1 : 0) +
      (guess?.weight ? 1 : 0) +
      (before === after ? 0 : 2),
  );
  return interest.indexOf(Math.max(...interest));
}

/** The very first updates are all zeros, so start a little after them. */
function openingStep(settings: Settings): number {
  const steps = Number(settings.steps);
  const waits = settings.warmup ? Math.min(Number(settings.warmup), Number(settings.memory)) : 0;
  const first = waits < steps ? waits : 0;
  return first + clamp(Math.round((steps - first) / 10), 1, 1000);
}

function noUpdate({ earlier_step }: MicroscopeResult, step: number): string {
  return earlier_step === null
    ? "This learner never made an update."
    : `This learner made no update from step ${step} on.`;
}

function Lens({ description, result }: { description: Description; result: RunResult }) {
  const settings = Object.fromEntries(
    Object.entries(description.settings).filter(([key]) => !(key in description.idle)),
  );
  const steps = Number(settings.steps);
  const [note, setNote] = useState<SeedOfNote>("typical");
  const [mark, setMark] = useState<Bookmark>({
    step: openingStep(settings),
    place: mostTelling,
  });
  const seed = result.seeds_of_note[note];
  const {
    value: page,
    done,
    problem,
  } = useJob(`${seed} ${mark.step}`, (options) =>
    work("microscope", { link: result.link, seed, step: mark.step }, options),
  );
  const updates = page?.updates ?? [];
  const index = mark.place(updates);
  const update: UpdateView | undefined = updates[index];
  const [earlierPage, nextPage] = [page?.earlier_step ?? null, page?.next_step ?? null];
  const canGoBack = index > 0 || earlierPage !== null;
  const canGoOn = update !== undefined && (index < updates.length - 1 || nextPage !== null);

  const goTo = (step: number, place: number) => setMark({ step, place: () => place });
  const back = () => {
    if (index > 0) return goTo(mark.step, index - 1);
    if (earlierPage === null) return;
    const place = (found: UpdateView[]) => found.filter(({ step }) => step < mark.step).length - 1;
    setMark({ step: earlierPage, place });
  };
  const onward = () => {
    if (index < updates.length - 1) goTo(mark.step, index + 1);
    else if (nextPage !== null) goTo(nextPage, 0);
  };
  const jump = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    goTo(Number(new FormData(event.currentTarget).get("step")), 0);
  };
  const pickSeed = (picked: SeedOfNote) => {
    setNote(picked);
    setMark({ step: mark.step, place: mostTelling });
  };
  // `aria-disabled` rather than `disabled`: a button must keep the focus while the next page loads.
  return (
    <section class="microscope" aria-label="One update under the microscope">
      <div class="microscope-bar">
        <div class="stage-controls">
          <button
            type="button"
            aria-label="Previous update"
            aria-disabled={!canGoBack}
            onClick={back}
          >
            <Icon shape="back" /> Previous
          </button>
          <button type="button" aria-disabled={!canGoOn} onClick={onward}>
            Next update <Icon shape="forward" />
          </button>
        </div>
        <SeedPicker value={note} onChange={pickSeed} />
        <form class="stage-controls" onSubmit={jump}>
          <label>
            Step{" "}
            <input
              class="stage-field"
              type="number"
              name="step"
              min={1}
              max={steps}
              placeholder={`1–${steps}`}
              required
            />
          </label>
          <button type="submit">Jump</button>
        </form>
      </div>
      <div class="microscope-body">
        {update ? (
          <Update update={update} settings={settings} />
        ) : (
          <div class="microscope-empty">
            <Mascot mood={problem ? "sad" : "thinking"} size={56} />
            <p role="status">
              {problem ?? (page ? noUpdate(page, mark.step) : `Winding to step ${mark.step}…`)}
            </p>
            {!page && !problem && <progress aria-label="Winding" value={done} />}
          </div>
        )}
        <div class="microscope-equation">
          <p class="microscope-title">Your sentence as an equation</p>
          <Equation lines={description.equation} />
          <Symbols lines={description.equation} />
        </div>
      </div>
    </section>
  );
}

/** Steps through the real updates of one seed of a finished run. */
export function Microscope(props: { description: Description; result: RunResult }) {
  return <Lens key={props.result.link} {...props} />;
}
