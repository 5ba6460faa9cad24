import { useState } from "preact/hooks";
import { work } from "../engine/client";
import type { UpdateView } from "../protocol/film";
import type { RunResult } from "../protocol/results";
import type { Description } from "../protocol/setup";
import { useJob } from "../stage/hooks";
import { Icon } from "../stage/Icon";
import { Mascot } from "../stage/Mascot";
import { clamp } from "../stage/numbers";
import { type SeedOfNote, SeedPicker } from "../stage/SeedPicker";
import { Equation } from "./Equation";
import { Update } from "./Update";
import "../stage/stage.css";
import "./microscope.css";

/** Updates come a page at a time. */
interface Bookmark {
  /** The step that the page was asked for. */
  step: number;
  /** The update on show. Null leaves the choice to `mostTelling`. */
  index: number | null;
}

/** An update with a guess has more to show than one without, and one that moves more than one that doesn't. */
function mostTelling(updates: UpdateView[]): number {
  const interest = updates.map(
    ({ guess, before, after }) => (guess ? 2 : 0) + (before === after ? 0 : 1),
  );
  return interest.indexOf(Math.max(...interest));
}

function Lens({ description, result }: { description: Description; result: RunResult }) {
  const steps = Number(description.settings.steps);
  const [note, setNote] = useState<SeedOfNote>("typical");
  // The very first updates are all zeros, so start a little way in.
  const [mark, setMark] = useState<Bookmark>({
    step: clamp(Math.round(steps / 10), 1, 1000),
    index: null,
  });
  const [earlier, setEarlier] = useState<Bookmark[]>([]);
  const seed = result.seeds_of_note[note];
  const {
    value: page,
    done,
    problem,
  } = useJob(`${seed} ${mark.step}`, (options) =>
    work("microscope", { link: result.link, seed, step: mark.step }, options),
  );
  const updates = page?.updates ?? [];
  const index = mark.index ?? mostTelling(updates);
  const update: UpdateView | undefined = updates[index];
  const nextPage = page?.next_step ?? null;
  const canGoBack = update !== undefined && (index > 0 || earlier.length > 0);
  const canGoOn = update !== undefined && (index < updates.length - 1 || nextPage !== null);

  const back = () => {
    if (!canGoBack) return;
    if (index > 0) return setMark({ ...mark, index: index - 1 });
    setMark(earlier[earlier.length - 1]);
    setEarlier(earlier.slice(0, -1));
  };
  const onward = () => {
    if (index < updates.length - 1) return setMark({ ...mark, index: index + 1 });
    if (nextPage === null) return;
    setEarlier([...earlier, { ...mark, index }]);
    setMark({ step: nextPage, index: 0 });
  };
  const restart = (from: Bookmark) => {
    setEarlier([]);
    setMark(from);
  };
  const jump = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    restart({ step: Number(new FormData(event.currentTarget).get("step")), index: 0 });
  };
  const pickSeed = (picked: SeedOfNote) => {
    setNote(picked);
    restart({ step: mark.step, index: null });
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
          <SeedPicker value={note} onChange={pickSeed} />
        </div>
        <form class="stage-controls" onSubmit={jump}>
          <label>
            Jump to step{" "}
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
          <Update update={update} />
        ) : (
          <div class="microscope-empty">
            <Mascot mood={problem ? "sad" : "thinking"} size={56} />
            <p role="status">
              {problem ??
                (page
                  ? `This learner made no update from step ${mark.step} on.`
                  : `Winding to step ${mark.step}…`)}
            </p>
            {!page && !problem && <progress aria-label="Winding" value={done} />}
          </div>
        )}
        <div class="microscope-equation">
          <p class="microscope-title">Your sentence as an equation</p>
          <Equation lines={description.equation} />
        </div>
      </div>
    </section>
  );
}

/** Steps through the real updates of one seed of a finished run. */
export function Microscope(props: { description: Description; result: RunResult }) {
  return <Lens key={props.result.link} {...props} />;
}
