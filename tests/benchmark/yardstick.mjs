/**
 * One *yard* is the time that this machine takes for a fixed piece of scalar JavaScript: 100,000
 * passes through a clamped 32×32 layer. Times in yards carry from one machine to the next.
 */

const UNITS = 32;
const PASSES = 100_000;
const matrix = new Float32Array(UNITS * UNITS).map((_, index) => Math.sin(index * index) / 4);

function passThrough(passes) {
  let signal = new Float32Array(UNITS).fill(1);
  for (let pass = 0; pass < passes; pass++) {
    const next = new Float32Array(UNITS);
    for (let unit = 0; unit < UNITS; unit++) {
      let total = 0.1;
      for (let from = 0; from < UNITS; from++) total += matrix[unit * UNITS + from] * signal[from];
      next[unit] = Math.min(1, Math.max(0, total));
    }
    signal = next;
  }
  return signal[0];
}

/** Seconds, at best. */
function measureYard() {
  let best = Infinity;
  for (let attempt = 0; attempt < 5; attempt++) {
    const start = performance.now();
    passThrough(PASSES);
    best = Math.min(best, performance.now() - start);
  }
  return best / 1000;
}

/** A machine's speed drifts. This times a yard now, and again when first asked; the better counts. */
export function startYard() {
  const before = measureYard();
  let after;
  return () => {
    after ??= measureYard();
    return Math.min(before, after);
  };
}
