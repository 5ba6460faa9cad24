/** Ways to look inside the real page from outside, for tests and benchmarks. */

import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

/** Sets `window.pythonWorker`, and `window.pythonReadyAt` when the worker's boot has answered. */
export function watchWorker(page) {
  return page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        window.pythonWorker = this;
        window.pythonReadyAt = 0;
        this.addEventListener("message", () => {
          window.pythonReadyAt ||= performance.now();
        });
      }
    };
  });
}

/** Needs `watchWorker`. Gives the seconds from the start of the navigation. */
export async function pythonReady(page) {
  const time = await page.waitForFunction(() => window.pythonReadyAt);
  return (await time.jsonValue()) / 1000;
}

/** Makes the host's copy of Pyodide hand over its memory, for `pythonBytes`. */
export function exposePythonMemory(host) {
  host.faults["pyodide.js"] = (response, content) =>
    response.end(`
      const instantiateUnwatched = WebAssembly.instantiateStreaming;
      WebAssembly.instantiateStreaming = async (source, imports) => {
        const made = await instantiateUnwatched(source, imports);
        self.pythonMemory = made.instance.exports.memory ?? imports.env.memory;
        return made;
      };
      ${content}`);
}

/** WebAssembly's memory never shrinks, so this is also the peak. */
export function pythonBytes(page) {
  return page.workers()[0].evaluate(() => self.pythonMemory.buffer.byteLength);
}

/** What a host that compresses would send for these files of a site. */
export function compressedBytes(folder, names) {
  const sizes = names.map((name) => gzipSync(fs.readFileSync(path.join(folder, name))).length);
  return sizes.reduce((sum, size) => sum + size, 0);
}

/** The compressed bytes that a level needs to be read, found by holding Python and the fonts back. */
export async function bytesUntilReadable(page, host) {
  const later = /python-|bellman-.*zip|worker-|woff2/;
  await page.route(later, () => {});
  await page.goto("about:blank");
  host.sent = [];
  await page.goto(`${host.url}#/mirage`, { waitUntil: "commit" });
  await page.getByRole("button", { name: "Run", exact: true }).waitFor();
  await page.getByRole("region", { name: "The world" }).waitFor();
  const needed = host.sent.filter((name) => !later.test(name));
  return compressedBytes(host.folder, needed);
}

/** Resolves once the service worker holds the whole site and serves this page. */
export function storedOffline(page) {
  return page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
}

/** Spares a page or context the work of storing the site. */
export function hideServiceWorkers(target) {
  return target.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "serviceWorker"));
}
