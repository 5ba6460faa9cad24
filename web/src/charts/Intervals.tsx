import "./charts.css";
import type { ComponentChildren } from "preact";
import type { Estimate } from "../protocol/results";
import { extentOf } from "./scale";

export interface IntervalRow {
  key: string;
  label: ComponentChildren;
  estimate: Estimate | null;
  tone?: "better" | "worse" | "unclear" | "own";
  action?: ComponentChildren;
}

interface Props {
  label: string;
  rows: IntervalRow[];
  /** For differences: keeps zero in view, and draws it. */
  zero?: boolean;
}

/** Means with their intervals, on one scale. */
export function Intervals({ label, rows, zero = false }: Props) {
  const ends = rows.flatMap(({ estimate }) => [estimate?.mean, estimate?.low, estimate?.high]);
  const [least, most] = extentOf(zero ? [...ends, 0] : ends) ?? [0, 1];
  const at = (value: number) => `${4 + (92 * (value - least)) / (most - least || 1)}%`;
  return (
    <ul class="intervals" aria-label={label}>
      {rows.map(({ key, label, estimate, tone, action }) => (
        <li key={key} data-tone={tone}>
          <span>{label}</span>
          <svg aria-hidden="true">
            {zero && <line class="interval-zero" x1={at(0)} x2={at(0)} y1="0" y2="100%" />}
            {estimate && (
              <>
                <line
                  x1={at(estimate.low ?? estimate.mean)}
                  x2={at(estimate.high ?? estimate.mean)}
                  y1="50%"
                  y2="50%"
                />
                <circle cx={at(estimate.mean)} cy="50%" r="5" />
              </>
            )}
          </svg>
          <strong>
            {zero && estimate && estimate.mean > 0 && "+"}
            {estimate?.text ?? "…"}
          </strong>
          {action ?? <span />}
        </li>
      ))}
    </ul>
  );
}
