import { signed, span } from "../numbers";
import { Bunting, Door, Star } from "../props";
import { favourite, type Move, nextState, type SceneProps } from "../shot";
import { Arcade, machineSize } from "./Arcade";
import { AXIS_WIDTH, Bars, columnMiddle } from "./Bars";
import { Earner } from "./Earner";
import { Legend } from "./Legend";

const SIDES = ["left", "right"] as const;

interface SignProps {
  x: number;
  bottom: number;
  width: number;
  name: string;
  belief?: number | null;
  truth?: number | null;
  starred: boolean;
}

/** The board over a door: its name, what it is believed to be worth, and what it is worth. */
function Sign({ x, bottom, width, name, belief, truth, starred }: SignProps) {
  const lines = [
    { kind: "belief", label: "believes", value: belief },
    { kind: "truth", label: "truly", value: truth },
  ].flatMap(({ value, ...line }) =>
    typeof value === "number" ? [{ ...line, text: signed(value) }] : [],
  );
  const stacked = width < 104;
  const pitch = stacked ? 28 : 20;
  const height = 24 + lines.length * pitch;
  return (
    <g transform={`translate(${x} ${bottom - height})`}>
      <rect
        class={starred ? "board board-starred" : "board"}
        x={-width / 2}
        width={width}
        height={height}
        rx="8"
      />
      <text class="title middle" y="17">
        {name}
      </text>
      {starred && <Star x={width / 2 - 5} y={3} size={19} />}
      {lines.map(({ kind, label, text }, index) => (
        <g
          key={kind}
          class={stacked ? `${kind}-text middle` : `${kind}-text`}
          transform={`translate(0 ${(stacked ? 30 : 37) + index * pitch})`}
        >
          <text x={stacked ? 0 : 8 - width / 2}>{label}</text>
          <text
            class={stacked ? "figure" : "figure end"}
            x={stacked ? 0 : width / 2 - 8}
            y={stacked ? 14 : 0}
          >
            {text}
          </text>
        </g>
      ))}
    </g>
  );
}

/** The latest choices of door, as a row of letters with the newest on the right. */
function Choices({ recent, x, width }: { recent: Move[]; x: number; width: number }) {
  const doors = recent.filter(({ state }) => state === 0).slice(-Math.floor((width - 36) / 15));
  return (
    <>
      <text class="soft end" x={x + width - doors.length * 15 - 4} y="19">
        chose
      </text>
      {doors.map(({ action }, index) => (
        <g
          key={index}
          class={`paint-${action}`}
          transform={`translate(${x + width - (doors.length - index) * 15} 6)`}
        >
          <rect class="tally" width="14" height="17" rx="4" />
          <text class="tally-text middle" x="7" y="13">
            {action === 0 ? "L" : "R"}
          </text>
        </g>
      ))}
    </>
  );
}

export function Mirage({
  scene,
  moment,
  recent,
  actions,
  hurried,
  width,
  height,
  act,
}: SceneProps) {
  const count = scene.states[1].actions.length;
  const floor = height - 30;
  const lobby = Math.max(140, width * 0.39);
  const wall = width - lobby;
  const doorX = [wall + lobby * 0.265, wall + lobby * 0.745];
  const doorSize = Math.min(lobby * 0.27, Math.max(24, (floor - (lobby < 230 ? 116 : 104)) / 1.65));
  const hall = { x: AXIS_WIDTH, y: 42, width: wall - AXIS_WIDTH - 6, height: floor - 40 };
  const plot = { ...hall, y: 54, height: floor - 62 - machineSize(hall, count) * 1.1 };

  const beliefs = moment?.estimates?.[1]?.slice(0, count);
  const truths = moment?.truth?.[1]?.slice(0, count);
  const action = moment?.action ?? null;
  const pulled = moment?.state === 1 ? action : null;
  const opened = action === null ? null : pulled === null ? action : 0;
  const payouts = act
    ? recent
        .filter(({ state }) => state === 1)
        .map((move) => ({ column: move.action ?? 0, reward: move.reward }))
    : [];
  const least = act ? 2 : 0.3;
  const range = span(
    [...(beliefs ?? []), ...(truths ?? []), ...payouts.map(({ reward }) => reward)],
    -least,
    least,
  );
  const inLobby = nextState(scene, moment) === 0;
  const x =
    pulled !== null
      ? columnMiddle(hall, count, pulled)
      : opened === null
        ? wall + lobby / 2
        : doorX[opened];
  return (
    <>
      <rect class="lobby" x={wall} width={lobby} height={height} />
      <rect class="floor" y={floor} width={width} height={height - floor} />
      <path class="route" d={`M${doorX[0]} ${floor + 6}q0 10-16 10H${hall.x}`} />
      <text class="title" x="10" y="18">
        Behind the Left door
      </text>
      <Arcade
        box={hall}
        count={count}
        pulled={hurried ? null : pulled}
        pull={inLobby ? undefined : act}
      />
      <Legend
        x={10}
        y={35}
        show={{ belief: beliefs, truth: truths, payout: act, favourite: beliefs && wall > 290 }}
      />
      <Bars
        box={plot}
        range={range}
        count={count}
        beliefs={beliefs}
        truths={truths}
        payouts={payouts}
        starred={favourite(beliefs)}
      />

      {act && (!inLobby || payouts.length === 0) && (
        <text class="nudge middle" x={hall.x + hall.width / 2} y={plot.y + 18}>
          {inLobby ? "First pick a door." : "Now pull a machine."}
        </text>
      )}
      {!actions?.length ? (
        <Bunting x={wall} to={width} />
      ) : (
        <Choices recent={recent} x={wall + 6} width={lobby - 12} />
      )}
      {SIDES.map((side, door) => (
        <g key={side}>
          <Door x={doorX[door]} y={floor + 1} size={doorSize} side={side} open={opened === door} />
          <Sign
            x={doorX[door]}
            bottom={floor - doorSize * 1.65 - 4}
            width={lobby * 0.45}
            name={scene.states[0].actions[door]}
            belief={moment?.estimates?.[0][door]}
            truth={moment?.truth?.[0][door]}
            starred={favourite(moment?.estimates?.[0]) === door}
          />
          {act && inLobby && (
            <rect
              class="pressable"
              x={doorX[door] - lobby * 0.235}
              y="26"
              width={lobby * 0.47}
              height={height - 28}
              rx="8"
              onPointerUp={() => act(door)}
            />
          )}
        </g>
      ))}
      <Earner x={x} y={height - 2} size={38} width={width} moment={hurried ? null : moment} />
    </>
  );
}
