import { Walker } from "../Mascot";
import { span } from "../numbers";
import { Bunting } from "../props";
import { favourite, moodAfter, type SceneProps } from "../shot";
import { Arcade, machineSize } from "./Arcade";
import { Bars, columnMiddle } from "./Bars";
import { Legend } from "./Legend";
import { Payout } from "./Payout";

export function Bandit({ scene, moment, recent, width, height, act }: SceneProps) {
  const count = scene.states[0].actions.length;
  const floor = height - 36;
  const hall = { x: 28, y: 26, width: width - 36, height: floor - 24 };
  const plot = { ...hall, y: 36, height: floor - 44 - machineSize(hall, count) * 1.1 };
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
      <Arcade box={hall} count={count} pulled={pulled} pull={act} />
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
      />
      {act && !moment && (
        <text class="nudge middle" x={width / 2} y={plot.y + plot.height * 0.3}>
          Pick a machine. What it pays lands up here.
        </text>
      )}

      <Walker x={x} y={height - 2} size={38} mood={moodAfter(moment)}>
        {moment && pulled !== null && <Payout reward={moment.reward} room={width - x} />}
      </Walker>
    </>
  );
}
