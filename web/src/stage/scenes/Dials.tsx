import { written } from "../numbers";
import { type Box, columnMiddle } from "./Bars";

interface Props {
  box: Box;
  symbol: string;
  values: (number | null)[];
}

/** A setting between 0 and 1 for each state, as a row of glasses filled that far. */
export function Dials({ box, symbol, values }: Props) {
  const side = Math.min(box.width / values.length - 2, 38);
  return (
    <>
      <text class="title end" x={box.x - 8} y={box.y + 16}>
        {symbol}
      </text>
      {values.map(
        (value, column) =>
          value !== null && (
            <g
              key={column}
              transform={`translate(${columnMiddle(box, values.length, column) - side / 2} ${box.y})`}
            >
              <rect class="board" width={side} height={box.height} rx="3" />
              <rect
                class="dial"
                opacity={side >= 20 ? 0.32 : 0.8}
                y={box.height * (1 - value)}
                width={side}
                height={box.height * value}
                rx="2"
              />
              {side >= 20 && (
                <text class="middle" x={side / 2} y={box.height / 2 + 4}>
                  {written(value, side >= 30 ? 2 : 1)}
                </text>
              )}
            </g>
          ),
      )}
    </>
  );
}
