import fs from "node:fs";
import path from "node:path";

/**
 * The Chromium that $CHROMIUM names or that is on PATH, where the headless shell comes first for
 * being a third quicker. Undefined stands for Playwright's own.
 */
export const executablePath =
  process.env.CHROMIUM ||
  ["chromium-headless-shell", "chromium"]
    .flatMap((name) => process.env.PATH.split(path.delimiter).map((at) => path.join(at, name)))
    .find((file) => fs.existsSync(file));
