import { useLayoutEffect, useRef } from "preact/hooks";
import type { UpdateView } from "../protocol/film";
import { signed, written } from "../stage/numbers";

type Guess = NonNullable<UpdateView["guess"]>;

const ROWS = ["live", "frozen", "second"] as const;

function explanation({ chosen_by, scored_by, chosen }: Guess): string {
  const spread = chosen.filter((share) => share > 0).length > 1;
  if (chosen_by === null)
    return `The action is the one really taken next, and ${scored_by} scores it.`;
  const choosing = spread ? "gives each action its share" : "chooses the action";
  return `The ${chosen_by} row ${choosing}, and ${scored_by === chosen_by ? "the same row" : `the ${scored_by} row`} gives the score.`;
}

/** The next state's estimates, with the cell that chose and the cell that scored marked in words. */
export function GuessTable({ guess }: { guess: Guess }) {
  const scroller = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const frame = scroller.current;
    const cell = frame?.querySelector<HTMLElement>(".microscope-scored");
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
              <th scope="col">{numbered ? stem : "action"}</th>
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
                <th scope="row">{row}</th>
                {guess.actions.map((_, action) => {
                  const share = guess.chosen[action];
                  const chose = share > 0 && row === (guess.chosen_by ?? "live");
                  const scored = share > 0 && row === guess.scored_by;
                  const choice =
                    share < 1 ? `${written(share * 100)}%` : guess.chosen_by ? "chosen" : "taken";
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
      <p class="microscope-note">{explanation(guess)}</p>
    </>
  );
}
