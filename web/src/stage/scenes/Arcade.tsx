import { useMemo } from "preact/hooks";

import { Machine } from "../props";
import { type Box, columnMiddle } from "./Bars";

/** How wide each machine is drawn. */
export function machineSize(box: Box, count: number): number {
  return Math.min(42, (box.width / count) * 0.98);
}

interface Props {
  /** The machines stand on its bottom edge. All of a machine's column can be pressed. */
  box: Box;
  count: number;
  pulled: number | null;
  pull?: (machine: number) => void;
}

/** A row of slot machines. */
export function Arcade({ box, count, pulled, pull }: Props) {
  const size = machineSize(box, count);
  const slot = box.width / count;
  const machine = (index: number, isPulled: boolean) => (
    <Machine
      key={index}
      x={columnMiddle(box, count, index)}
      y={box.y + box.height}
      size={size}
      index={index}
      numbered={size >= 27}
      pulled={isPulled}
    />
  );
  const columns = Array.from({ length: count }, (_, index) => index);
  const row = useMemo(
    () => columns.map((index) => machine(index, index === pulled)),
    // Levers too small to see are not worth redrawing a hundred machines for.
    [box.x, box.y, box.width, box.height, count, size >= 12 && pulled],
  );
  return (
    <>
      {pulled !== null && (
        <rect
          class="spotlight"
          x={box.x + pulled * slot}
          y={box.y}
          width={slot}
          height={box.height}
          rx="6"
        />
      )}
      <g>{row}</g>
      {pull &&
        columns.map((index) => (
          <rect
            key={index}
            class="pressable"
            x={box.x + index * slot}
            y={box.y}
            width={slot}
            height={box.height + 30}
            rx="6"
            onPointerUp={() => pull(index)}
          />
        ))}
    </>
  );
}
