import type { UpdateView } from "../protocol/film";
import { useSize } from "../stage/hooks";
import { Bell } from "../stage/Mascot";
import { clamp, scale, signed, written } from "../stage/numbers";
import { Flag } from "../stage/props";
import "./equation.css";

const LINE = 54;
const INSET = 28;

/** Three decimals, or as many as it takes to show that the estimate moved. */
function decimalsFor({ before, after }: UpdateView): number {
  return [3, 4, 5, 6].find((count) => written(before, count) !== written(after, count)) ?? 3;
}

/** What the number line shows, in words. */
export function movement(update: UpdateView): string {
  const told = (value: number) => signed(value, decimalsFor(update));
  return `It moves from ${told(update.before)} to ${told(update.after)}. The target is ${told(update.target)}.`;
}

function Pace({ update }: { update: UpdateView }) {
  const { share, before, after, target } = update;
  if (share === null)
    return (
      <>
        A network takes one small step for all its estimates at once, so this one may overshoot, or
        even move away.
      </>
    );
  if (before === target) return <>The estimate is already on its target.</>;
  const [was, now, aim] = [before, after, target].map((value) =>
    written(value, decimalsFor(update)),
  );
  return (
    <>
      It moves {written(share * 100)}% of the way: {was} +{" "}
      <span class="inked inked-weight">{written(share, 4)}</span> × ({aim} −{" "}
      {before < 0 ? `(${was})` : was}) = {now}.
    </>
  );
}

/** The estimate, as the bell, walking from where it was toward the target's flag. */
export function NumberLine({ update }: { update: UpdateView }) {
  const { ref, width } = useSize();
  const { before, after, target } = update;
  const [low, high] = [Math.min(before, after, target), Math.max(before, after, target)];
  const along = low === high ? () => width / 2 : scale(low, high, INSET, width - INSET);
  const [from, to, goal] = [along(before), along(after), along(target)];
  const [was, now, aim] = [before, after, target].map((value) =>
    signed(value, decimalsFor(update)),
  );
  const label = (x: number, text: string) => clamp(x, text.length * 3.6, width - text.length * 3.6);
  const close = Math.abs(from - goal) < 130;
  return (
    <div ref={ref}>
      <svg
        class="art microscope-line"
        width="100%"
        height={close ? 96 : 80}
        role="img"
        aria-label={movement(update)}
      >
        {width > 0 && (
          <>
            <path class="microscope-axis" d={`M4 ${LINE}H${width - 4}M${goal} ${LINE}v6`} />
            <path class="microscope-stride" d={`M${from} ${LINE}H${to}`} />
            <circle class="microscope-before" cx={from} cy={LINE} r="5" />
            <Flag x={goal + 6} y={LINE - 1} size={29} />
            <g transform={`translate(${to} ${LINE - 2})`}>
              <g
                key={`${update.step} ${update.place}`}
                class="microscope-walk"
                style={{ "--from": `${from - to}px` }}
              >
                <g transform="scale(0.53) translate(-32 -63)">
                  <Bell mood="idle" />
                </g>
              </g>
            </g>
            <text class="microscope-after" x={label(to, `now ${now}`)} y="13">
              now {now}
            </text>
            <text x={label(from, `was ${was}`)} y={LINE + 21}>
              was {was}
            </text>
            <text x={label(goal, `target ${aim}`)} y={LINE + (close ? 37 : 21)}>
              target {aim}
            </text>
          </>
        )}
      </svg>
      <p class="microscope-note">
        <Pace update={update} />
      </p>
    </div>
  );
}
