/** How numbers sit on an axis. */

import type { Chart } from "../protocol/results";

export type Unit = Chart["unit"];

export function formatNumber(value: number, unit: Unit, digits = 3): string {
  const size = Math.abs(value);
  return value
    .toLocaleString("en", {
      style: unit === "share" ? "percent" : "decimal",
      notation: size >= 1e15 ? "scientific" : size >= 1e4 ? "compact" : "standard",
      maximumSignificantDigits: digits,
    })
    .replace("-", "−");
}

export function extentOf(values: (number | null | undefined)[]): [number, number] | null {
  const numbers = values.filter((value) => typeof value === "number");
  return numbers.length > 0 ? [Math.min(...numbers), Math.max(...numbers)] : null;
}
