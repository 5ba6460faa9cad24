import type { Line, Pen } from "./lines";
import { FAINT } from "./plot";

interface Props {
  lines: Line[];
  /** Marks and the ghost. */
  others: Pen[];
  isShown: (line: Line) => boolean;
  onToggle: (series: string) => void;
}

/** In a crowded chart, each entry switches its line on and off. */
export function Legend({ lines, others, isShown, onToggle }: Props) {
  const crowded = lines.length > 2;
  return (
    <ul class="legend">
      {lines.map((line) => (
        <li key={line.label}>
          {crowded ? (
            <button
              type="button"
              role="switch"
              aria-checked={isShown(line)}
              onClick={() => onToggle(line.series.id)}
            >
              <Sample {...line} />
            </button>
          ) : (
            <Sample {...line} />
          )}
        </li>
      ))}
      {others.map((pen) => (
        <li key={pen.label}>
          <Sample {...pen} />
        </li>
      ))}
    </ul>
  );
}

function Sample({ label, colour, dash, faint }: Pen) {
  return (
    <>
      <svg viewBox="0 0 26 6" aria-hidden="true">
        <path
          d="M2 3h22"
          style={{ stroke: `var(--${colour})` }}
          stroke-dasharray={dash.join(" ") || undefined}
          opacity={faint ? FAINT : 1}
        />
      </svg>
      {label}
    </>
  );
}
