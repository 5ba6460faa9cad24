import { useLayoutEffect, useRef } from "preact/hooks";
import type { UpdateView } from "../protocol/film";
import type { Settings } from "../protocol/setup";
import { signed, written } from "../stage/numbers";

type Guess = NonNullable<UpdateView["guess"]>;

const ROWS = ["live", "frozen", "second"] as const;
const GLOSSES = {
  live: "being trained",
  frozen: "an older copy",
  second: "the other twin",
};

function explanation({ chosen_by, scored_by, chosen }: Guess, settings: Settings): string {
  const scorer =
    settings.scored_by === "smaller"
      ? "the smaller of live and second"
      : scored_by === chosen_by
        ? "the same row"
        : `the ${scored_by} row`;
  if (chosen.length === 1)
    return `There is only one way on, and ${scorer.replace("same", scored_by)} gives its score.`;
  if (chosen_by === null)
    return `The action is the one really taken next, and ${scorer} gives its score.`;
  if (settings.next === "average")
    return `The ${chosen_by} row gives each action its chance of being picked, and ${scorer} gives the scores to average.`;
  const extreme = settings.next === "best" ? "highest" : "lowest";
  const tie = chosen.some((share) => share > 0 && share < 1) ? " (here a tie)" : "";
  return `The ${chosen_by} row chooses its ${extreme} estimate${tie}, and ${scorer} gives the score.`;
}

/** The row that scores an action. Under `smaller` it can differ from action to action. */
function scorerOf({ rows, scored_by }: Guess, settings: Settings, action: number) {
  if (settings.scored_by !== "smaller" || !rows.second) return scored_by;
  return rows.second[action] < rows.live[action] ? "second" : "live";
}

/** The next state's estimates, with the cell that chose and the cell that scored marked in words. */
export function GuessTable({ guess, settings }: { guess: Guess; settings: Settings }) {
  const scroller = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const frame = scroller.current;
    const cell = frame?.querySelectorAll("td")[guess.chosen.indexOf(Math.max(...guess.chosen))];
    if (frame && cell) frame.scrollLeft = cell.offsetLeft - frame.clientWidth / 2;
  }, [guess]);
  // "machine 1", "machine 2"… are headed by their numbers, under the word that they share.
  const stem = guess.actions[0].match(/^(.+ )\d+$/)?.[1] ?? "";
  const numbered = stem !== "" && guess.actions.every((name) => name.startsWith(stem));
  return (
    <>
      <section
        class="microscope-rows"
        ref={scroller}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        tabIndex={0}
        aria-label="Estimates of the next actions"
      >
        <table>
          <thead>
            <tr>
              <th scope="col">{numbered ? `${stem}(of ${guess.actions.length})` : "action"}</th>
              {guess.actions.map((name, action) => (
                <th key={action} scope="col">
                  {numbered ? name.slice(stem.length) : name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {ROWS.filter((row) => guess.rows[row]).map((row) => (
              <tr key={row}>
                <th scope="row">
                  {row} <small class="microscope-gloss">{GLOSSES[row]}</small>
                </th>
                {guess.actions.map((_, action) => {
                  const share = guess.chosen[action];
                  const chose = share > 0 && row === (guess.chosen_by ?? "live");
                  const scored = share > 0 && row === scorerOf(guess, settings, action);
                  const choice =
                    settings.next === "average"
                      ? `${written(share * 100)}%`
                      : share < 1
                        ? "tied"
                        : guess.chosen_by
                          ? "chosen"
                          : "taken";
                  return (
                    <td
                      key={action}
                      class={`${chose ? "microscope-chosen" : ""} ${scored ? "microscope-scored" : ""}`}
                    >
                      {chose && <small>{choice} </small>}
                      {signed(guess.rows[row]?.[action] ?? 0, 3)}
                      {scored && <small> scored</small>}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <p class="microscope-note">{explanation(guess, settings)}</p>
    </>
  );
}
