import { brief, span } from "../numbers";
import { Bunting } from "../props";
import { favourite, type SceneProps } from "../shot";
import { Arcade, machineSize } from "./Arcade";
import { AXIS_WIDTH, Bars, type Box, columnMiddle } from "./Bars";
import { Earner } from "./Earner";
import { Legend } from "./Legend";

/** How often each machine has been pulled, in a line along the bottom of `box`. */
function Pulls({ box, count, actions }: { box: Box; count: number; actions: number[] }) {
  const pulls = new Array<number>(count).fill(0);
  for (const action of actions) pulls[action]++;
  return (
    <g class="soft" transform={`translate(0 ${box.y + box.height + 17})`}>
      <text class="end" x={box.x - 4}>
        pulls
      </text>
      {pulls.map((times, machine) => (
        <text key={machine} class="middle" x={columnMiddle(box, count, machine)}>
          {brief(times).replace("+", "")}
        </text>
      ))}
    </g>
  );
}

export function Bandit(props: SceneProps) {
  const { scene, moment, recent, actions, hurried, width, height, act } = props;
  const count = scene.states[0].actions.length;
  const floor = height - 36;
  const hall = { x: AXIS_WIDTH, y: 26, width: width - AXIS_WIDTH - 6, height: floor - 24 };
  const pullsRoom = hall.width / count >= 26 ? 14 : 0;
  const plot = { ...hall, y: 36, height: floor - 44 - pullsRoom - machineSize(hall, count) * 1.1 };
  const beliefs = moment?.estimates?.[0];
  const truths = moment?.truth?.[0];
  const pulled = moment?.action ?? null;
  const payouts = recent
    .slice(act ? 0 : -30)
    .map(({ action, reward }) => ({ column: action ?? 0, reward }));
  const shown = [
    ...(beliefs ?? []),
    ...(truths ?? []),
    ...(act ? payouts.map(({ reward }) => reward) : []),
  ];
  const x = pulled === null ? width / 2 : columnMiddle(hall, count, pulled);
  return (
    <>
      <rect class="floor" y={floor} width={width} height={height - floor} />
      <Bunting x={beliefs ? 380 : truths ? 170 : 90} to={width} />
      <Arcade box={hall} count={count} pulled={hurried ? null : pulled} pull={act} />
      <Legend
        x={10}
        y={18}
        show={{ belief: beliefs, truth: truths, payout: true, favourite: beliefs }}
      />
      <Bars
        box={plot}
        range={span(shown, -3, 3)}
        count={count}
        beliefs={beliefs}
        truths={truths}
        payouts={payouts}
        starred={favourite(beliefs)}
        best={favourite(truths)}
      />
      {actions && pullsRoom > 0 && <Pulls box={plot} count={count} actions={actions} />}
      {act && !moment && (
        <text class="nudge middle" x={width / 2} y={plot.y + plot.height * 0.3}>
          Pick a machine. What it pays lands up here.
        </text>
      )}
      <Earner x={x} y={height - 2} size={38} width={width} moment={hurried ? null : moment} />
    </>
  );
}
