/** How numbers sit on an axis. */

import type { Chart } from "../protocol/results";

export type Unit = Chart["unit"];

/** Kept, because making one takes far longer than using it. */
const formats: Record<string, Intl.NumberFormat> = {};

export function formatNumber(value: number, unit: Unit, digits = 3): string {
  const size = Math.abs(value);
  const style = unit === "share" ? "percent" : "decimal";
  const notation = size >= 1e15 ? "scientific" : size >= 1e4 ? "compact" : "standard";
  const key = style + notation + digits;
  formats[key] ??= new Intl.NumberFormat("en", {
    style,
    notation,
    maximumSignificantDigits: digits,
  });
  return formats[key].format(value).replace("-", "−");
}

export function extentOf(values: (number | null | undefined)[]): [number, number] | null {
  const numbers = values.filter((value) => typeof value === "number");
  return numbers.length > 0 ? [Math.min(...numbers), Math.max(...numbers)] : null;
}
