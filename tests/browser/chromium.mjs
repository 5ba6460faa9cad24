import fs from "node:fs";
import path from "node:path";

/** The Chromium that $CHROMIUM names or that is on PATH. Undefined stands for Playwright's own. */
export const executablePath =
  process.env.CHROMIUM ||
  process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, "chromium"))
    .find((file) => fs.existsSync(file));
