/** Measures the built site in Chromium. A measurement is `{ seconds, bytes }`, and maybe more. */

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { chromium } from "@playwright/test";
import { executablePath } from "../browser/chromium.mjs";
import { startHost } from "../browser/host.mjs";
import * as probes from "../browser/probes.mjs";
import { linkOf } from "./cases.mjs";
import { installStopwatch } from "./stopwatch.mjs";

const COMLINK = fs.readFileSync("node_modules/comlink/dist/umd/comlink.js", "utf8");
const PATIENCE_MS = 300_000;

/**
 * Calls `measure(page, host)` in a browser that has never seen the site. Its profile is on disk,
 * as a player's is: a private window keeps no compiled code between visits.
 */
async function inNewBrowser(measure) {
  const host = await startHost();
  host.types[".wasm"] = "application/wasm";
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), "bellman-bench-"));
  const viewport = { width: 1366, height: 768 };
  const context = await chromium.launchPersistentContext(profile, { executablePath, viewport });
  // Closing the browser fails whatever waits on it.
  const giveUp = setTimeout(() => context.close(), PATIENCE_MS);
  try {
    const [page] = context.pages();
    page.setDefaultTimeout(120_000);
    await probes.watchWorker(page);
    await page.addInitScript(installStopwatch);
    return await measure(page, host);
  } finally {
    clearTimeout(giveUp);
    await context.close();
    host.close();
    fs.rmSync(profile, { recursive: true, force: true });
  }
}

function inWarmPage(link, measure) {
  return inNewBrowser(async (page, host) => {
    probes.exposePythonMemory(host);
    await probes.hideServiceWorkers(page);
    await page.goto(host.url + link);
    await probes.pythonReady(page);
    await page.evaluate(COMLINK);
    await page.waitForTimeout(3000); // the player reads, and the engine warms up
    await page.evaluate(() => window.stopwatch.pythonIsFree());
    return measure(page);
  });
}

/** The least of each figure over up to `most` attempts. None begins once `seconds` have passed. */
async function best({ most, seconds }, attempt) {
  const deadline = performance.now() + 1000 * seconds;
  const least = await attempt();
  for (let made = 1; made < most && !least.refused && performance.now() < deadline; made++) {
    for (const [key, value] of Object.entries(await attempt()))
      least[key] = Math.min(least[key], value);
  }
  return least;
}

/** A job, handed straight to the page's worker. */
export function measureJob(measured, tries) {
  const { job, vary, depth, settings } = measured;
  const link = linkOf(measured);
  return inWarmPage("#/levels", async (page) => {
    // The microscope keeps its place in a seed's run, so each attempt takes another.
    let seed = 0;
    const place = () => job === "microscope" && { seed: seed++, step: settings.steps - 10 };
    const times = await best(tries, () =>
      page.evaluate(
        (call) => window.stopwatch.job(...call),
        [job, { link, vary, depth, ...place() }],
      ),
    );
    return { ...times, bytes: await probes.pythonBytes(page) };
  });
}

/** The player's first run in a page, which is the slowest, with the stage and traces drawn. */
export function measureRun(measured, tries) {
  return best(tries, () =>
    inWarmPage(linkOf(measured), async (page) => ({
      ...(await page.evaluate(() => window.stopwatch.pressRun())),
      bytes: await probes.pythonBytes(page),
    })),
  );
}

export function measureRunAndStop(measured, tries) {
  return inWarmPage(linkOf(measured), (page) =>
    best(tries, () => page.evaluate(() => window.stopwatch.runAndStop())),
  );
}

export function measureVisits(tries) {
  return inNewBrowser(async (page, host) => {
    const visit = async () => {
      await page.goto("about:blank");
      host.sent = [];
      await page.goto(`${host.url}#/mirage`);
      const readable = await page.evaluate(() => window.stopwatch.readable);
      const ready = await probes.pythonReady(page);
      await probes.storedOffline(page);
      return { readable, ready, bytes: probes.compressedBytes(host.folder, host.sent) };
    };
    return { first: await visit(), back: await best({ ...tries, seconds: Infinity }, visit) };
  });
}

export function measureBytesUntilReadable() {
  return inNewBrowser(probes.bytesUntilReadable);
}

/** What the worker adds to the resident memory of the page's process, after a run. Needs `ps`. */
export function measureWorkerBytes(link) {
  return inWarmPage(link, async (page) => {
    const devtools = await page.context().browser().newBrowserCDPSession();
    const resident = async () => {
      await page.waitForTimeout(4000);
      const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
      const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
      const lines = execFileSync("ps", ["-o", "rss=", "-p", ids.join()], { encoding: "utf8" });
      return 1024 * Math.max(...lines.trim().split(/\s+/).map(Number));
    };
    await page.evaluate(() => window.stopwatch.pressRun());
    const withWorker = await resident();
    await page.evaluate(() => window.pythonWorker.terminate());
    return withWorker - (await resident());
  });
}
