/** Gathers the licence notices of everything that the site bundles. */

import fs from "node:fs";
import path from "node:path";
import { CHECKOUT } from "./runtime.mjs";

const RULE = "=".repeat(80);
const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");

export function licences(numpyNotices) {
  const notices = [...pyodideNotices(), ["NumPy", numpyNotices.toString()], ...npmNotices()];
  return [
    "Bellman's site bundles the following software and fonts.\n",
    ...notices.map(([name, text]) => `${RULE}\n${name}\n${RULE}\n\n${text.trim()}\n`),
  ].join("\n");
}

/** Pyodide's package holds no notices, for itself or for what is compiled into it. */
function pyodideNotices() {
  const folder = path.join(CHECKOUT, "web/build/notices");
  return fs.readdirSync(folder).map((file) => [path.parse(file).name, read(folder, file)]);
}

function npmNotices() {
  const { packages } = JSON.parse(read(CHECKOUT, "package-lock.json"));
  return Object.entries(packages)
    .filter(([folder, entry]) => folder && !entry.dev && !entry.devOptional && !entry.optional)
    .flatMap(([folder, entry]) =>
      fs
        .readdirSync(path.join(CHECKOUT, folder))
        .filter((file) => /^licen[cs]e/i.test(file))
        .map((file) => [
          `${folder.split("node_modules/").at(-1)} ${entry.version}`,
          read(CHECKOUT, folder, file),
        ]),
    );
}
