import type { JSX } from "preact";
import { Walker } from "./Mascot";
import { Cart, Cloud, Door, Flag, Machine, Tree } from "./props";

const floor = <rect class="floor" y="62" width="120" height="18" />;
const grass = <rect class="grass" y="62" width="120" height="18" />;

function Stones() {
  return (
    <>
      <rect class="water" y="52" width="120" height="28" />
      {[14, 37, 60, 83, 106].map((x) => (
        <ellipse key={x} class="stone" cx={x} cy="62" rx="9" ry="4.5" />
      ))}
    </>
  );
}

const PICTURES: Record<string, () => JSX.Element> = {
  bandit: () => (
    <>
      {floor}
      {[22, 59, 96].map((x, index) => (
        <Machine key={x} x={x} y={63} size={36} index={index} pulled={index === 1} />
      ))}
      <circle class="coin" cx="59" cy="13" r="5" />
      <Walker x={78} y={77} size={30} mood="happy" />
    </>
  ),
  cliff: () => (
    <>
      <Cloud x={72} y={24} size={34} />
      <rect class="water" y="68" width="120" height="12" />
      <path class="earth" d="M0 50h42l-4 12l3 7l-5 11h-36zM120 50h-36l4 10l-3 9l5 11h30z" />
      <path class="grass" d="M0 46h44l-2 7h-42zM120 46h-38l2 7h36z" />
      <Flag x={104} y={47} size={26} />
      <Walker x={28} y={47} size={32} mood="thinking" />
    </>
  ),
  mirage: () => (
    <>
      {floor}
      <Door x={27} y={63} size={29} side="left" open />
      <Door x={93} y={63} size={29} side="right" />
      <Walker x={60} y={74} size={32} mood="thinking" />
    </>
  ),
  cartpole: () => (
    <>
      <Cloud x={24} y={26} size={32} />
      {grass}
      <Tree x={105} y={63} size={18} />
      <path class="pole" d="M64 48l9-38" stroke-width="4" />
      <Cart x={58} y={68} size={50} />
      <Walker x={46} y={48} size={26} mood="happy" />
    </>
  ),
  walk: () => (
    <>
      <Cloud x={26} y={26} size={32} />
      <Stones />
      <Flag x={108} y={62} size={22} />
      <Walker x={60} y={62} size={32} mood="idle" />
    </>
  ),
  chain: () => (
    <>
      <Stones />
      <circle class="coin" cx="60" cy="44" r="6" />
      <circle class="coin" cx="106" cy="44" r="6" />
      <rect class="window" x="76" y="30" width="14" height="14" rx="3" />
      <path class="pips" d="M79.5 33.5h.01M83 37h.01M86.5 40.5h.01" />
      <Walker x={35} y={62} size={32} mood="thinking" />
    </>
  ),
  map: () => (
    <>
      <rect class="grass" width="120" height="80" />
      <path class="wall" d="M48 0h20v38h-20z" />
      <path class="water" d="M76 58h44v22h-44z" />
      <path class="route" d="M24 64h32v-16h42v-16" />
      <Flag x={102} y={30} size={24} />
      <Walker x={22} y={68} size={32} mood="idle" />
    </>
  ),
  graph: () => (
    <>
      <path class="route" d="M24 58l38-36l36 26l-34 16z" />
      {[
        [24, 58],
        [62, 22],
        [98, 48],
        [64, 64],
      ].map(([x, y]) => (
        <ellipse key={x} class="stone" cx={x} cy={y} rx="12" ry="7" />
      ))}
      <Flag x={101} y={48} size={22} />
      <Walker x={24} y={58} size={30} mood="idle" />
    </>
  ),
};

/** A world's picture for a level card. It takes the width that it is given, at 3 : 2. */
export function WorldBadge({ world }: { world: string }) {
  const Picture = PICTURES[world] ?? PICTURES.graph;
  return (
    <svg
      class="art world-badge"
      viewBox="0 0 120 80"
      preserveAspectRatio="xMidYMid slice"
      aria-hidden="true"
    >
      <rect class="sky" width="120" height="80" />
      {Picture && <Picture />}
    </svg>
  );
}
