/** Measures what players and scripts wait for, in yards (see yardstick.mjs), and prints Markdown. */

import os from "node:os";
import { parseArgs } from "node:util";
import { sections } from "./rows.mjs";
import { startYard } from "./yardstick.mjs";

const GOALS = ["peer", "waits", "starts", "libraries"];
const HELP = `usage: make bench ARGS="[OPTION...] [SECTION...]"

Sections (by default all of them, which is hundreds of rows):
  peer       the page's worker against the JavaScript game
  waits      loading, download sizes, Run and Stop, a worker's memory
  starts     Run until the verdict, on each level's starting sentence
  libraries  bellman.train against a plain Gymnasium loop and Stable-Baselines3
  goals      the four above
  repairs    Run until the verdict, on each level's repairs
  scaling    words, tables, "Why?" and the microscope, at usual and tenfold size
  tenfold    each level's start and repairs, at usual and tenfold size
  api        the Python API
  commands   the command line

  --only TEXT    rows whose names hold TEXT; may be given several times
  --seconds N    try a case again, up to five times, until N seconds have passed (2)
  --sb3 PYTHON   a Python that has stable-baselines3
  --list         name the rows, and measure nothing`;

const { values: options, positionals } = parseArgs({
  options: {
    only: { type: "string", multiple: true, default: [""] },
    seconds: { type: "string", default: "2" },
    sb3: { type: "string" },
    list: { type: "boolean" },
    help: { type: "boolean" },
  },
  allowPositionals: true,
});

const all = sections({ most: 5, seconds: Number(options.seconds) }, options.sb3);
const titles = (positionals.length ? positionals : Object.keys(all)).flatMap((title) =>
  title === "goals" ? GOALS : title,
);
const isWanted = ({ name }) =>
  options.only.some((text) => name.toLowerCase().includes(text.toLowerCase()));
const wanted = titles
  .map((title) => [title, all[title]?.filter(isWanted)])
  .filter(([, rows]) => rows?.length);

if (options.help) {
  console.log(HELP);
} else if (wanted.length === 0 || !titles.every((title) => title in all)) {
  console.error(`There is no such section or row.\n\n${HELP}`);
  process.exitCode = 2;
} else if (options.list) {
  for (const [title, rows] of wanted) for (const { name } of rows) console.log(`${title}: ${name}`);
} else {
  console.log(`${os.availableParallelism()} cores of ${os.cpus()[0].model}`);
  for (const [title, rows] of wanted) await measureSection(title, rows);
}

async function measureSection(title, rows) {
  console.log(`\n## ${title}\n`);
  line("case", "seconds", "yards", "peak MB", "result", "goal", "met");
  line(...Array(7).fill("---"));
  for (const row of rows) {
    try {
      const yard = startYard();
      const { seconds, bytes, result = "", goal = "", met } = await row.measure(yard);
      const time = seconds ? [seconds.toFixed(3), (seconds / yard()).toFixed(2)] : ["", ""];
      const megabytes = bytes === undefined ? "" : (bytes / 1e6).toFixed(0);
      line(row.name, ...time, megabytes, result, goal, goal && (met ? "yes" : "**no**"));
    } catch (error) {
      line(
        row.name,
        "",
        "",
        "",
        `failed: ${error.message.replace(/\s+/g, " ").slice(-300)}`,
        "",
        "",
      );
      process.exitCode = 1;
    }
  }
}

function line(...cells) {
  console.log(`| ${cells.join(" | ")} |`);
}
