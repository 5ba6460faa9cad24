/** Numbers as the stage and the microscope write and place them. */

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** At most `decimals` decimals, fewer as the number grows, and a power of ten beyond a million. */
export function written(value: number, decimals = 2): string {
  const size = Math.abs(value);
  const digits = size >= 1e6 ? asPower(size) : asDecimal(size, decimals);
  return value < 0 && digits !== "0" ? `−${digits}` : digits;
}

/** Like `written`, with a plus sign on gains. */
export function signed(value: number, decimals = 2): string {
  const text = written(value, decimals);
  return value > 0 && text !== "0" ? `+${text}` : text;
}

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

/** Like `signed`, in about five characters: for axes and squares. */
export function brief(value: number): string {
  const size = Math.abs(value);
  if (size < 1000) return signed(value, size < 1 ? 2 : 1);
  const digits = size < 1e15 ? COMPACT.format(size) : size.toExponential(0).replace("+", "");
  return (value < 0 ? "−" : "+") + digits;
}

function asDecimal(size: number, decimals: number): string {
  const kept = Math.max(0, decimals - Math.floor(Math.log10(Math.max(1, size))));
  const [whole, fraction] = String(Number(size.toFixed(kept))).split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
}

function asPower(size: number): string {
  if (!Number.isFinite(size)) return "∞";
  const [lead, power] = size.toExponential(1).split("e+");
  return `${lead}×10${[...power].map((digit) => RAISED[Number(digit)]).join("")}`;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/** The first round number that is at least `size`. Axes that end there seldom have to move. */
export function roundUp(size: number): number {
  if (size <= 0) return 0;
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([1, 2, 3, 4, 5, 7].find((lead) => lead * power >= size * (1 - 1e-9)) ?? 10);
}

/** Round ends for an axis that holds all of `values` and reaches at least from `low` to `high`. */
export function span(values: (number | null)[], low: number, high: number): [number, number] {
  for (const value of values) {
    if (value !== null && value < low) low = value;
    if (value !== null && value > high) high = value;
  }
  return [-roundUp(-low), roundUp(high)];
}

/** Maps `low` to `from` and `high` to `to`. Values beyond them stay at the ends. */
export function scale(low: number, high: number, from: number, to: number) {
  return (value: number) => from + (to - from) * clamp((value - low) / (high - low || 1), 0, 1);
}
