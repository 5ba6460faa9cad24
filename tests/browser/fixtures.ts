/**
 * A `test` that fails on any console error or warning, uncaught error or request to another host.
 *
 * Python takes a second or two to start in each new page. Two ways around that:
 * - `test.use({ python: false })` holds its download, for tests that only read the page.
 * - `warmPage` is one page per worker, with Python started once. It keeps what earlier tests did.
 */

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";
import { hideServiceWorkers } from "./probes.mjs";

export { expect };

interface Options {
  python: boolean;
  /** Storing the site for offline play takes time, so it is off unless a test asks for it. */
  keepsOffline: boolean;
}

interface Fixtures {
  /** Push a pattern here for each complaint that the test provokes on purpose. */
  expectedComplaints: RegExp[];
  /** Open a level with `warmPage.goto("#/mirage")`, which does not reload. */
  warmPage: Page;
}

interface WorkerFixtures {
  warmTab: { page: Page; complaints: string[] };
}

export const test = base.extend<Options & Fixtures, WorkerFixtures>({
  python: [true, { option: true }],
  keepsOffline: [false, { option: true }],

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here
  expectedComplaints: ({}, use) => use([]),

  context: async ({ context, python, keepsOffline, expectedComplaints }, use) => {
    const complaints = watch(context);
    if (!keepsOffline) await hideServiceWorkers(context);
    if (!python) await context.route("**/assets/python-*/**", () => {});
    await use(context);
    expectNone(complaints, expectedComplaints);
  },

  warmTab: [
    async ({ browser }, use, { project }) => {
      const { baseURL, viewport } = project.use;
      const context = await browser.newContext({ baseURL, viewport });
      const complaints = watch(context);
      await hideServiceWorkers(context);
      await use({ page: await context.newPage(), complaints });
      await context.close();
    },
    { scope: "worker" },
  ],

  warmPage: async ({ warmTab, expectedComplaints }, use) => {
    await use(warmTab.page);
    expectNone(warmTab.complaints.splice(0), expectedComplaints);
  },
});

/** Presses Run, and gives the verdict and the goal metric's mean once the run has ended. */
export async function runToVerdict(page: Page): Promise<{ verdict: string; mean: number }> {
  await page.getByRole("button", { name: "Run", exact: true }).click();
  const element = page.locator("[data-verdict]");
  await element.waitFor();
  return {
    verdict: (await element.getAttribute("data-verdict")) as string,
    mean: Number(await element.getAttribute("data-mean")),
  };
}

/** Runs the command line, and gives what it printed. */
export async function bellman(...args: string[]): Promise<string> {
  return (await promisify(execFile)(".venv/bin/bellman", args, { maxBuffer: 2 ** 26 })).stdout;
}

function watch(context: BrowserContext): string[] {
  const complaints: string[] = [];
  context.on("console", (message) => {
    // Chromium asks for this of its own accord, on pages such as licences.txt.
    if (message.location().url.endsWith("/favicon.ico")) return;
    if (["error", "warning"].includes(message.type())) complaints.push(message.text());
  });
  context.on("weberror", (error) => complaints.push(`Uncaught: ${error.error().message}`));
  context.on("request", (request) => {
    const { protocol, hostname } = new URL(request.url());
    const isLocal = !protocol.startsWith("http") || ["127.0.0.1", "localhost"].includes(hostname);
    if (!isLocal) complaints.push(`Request to another host: ${request.url()}`);
  });
  return complaints;
}

function expectNone(complaints: string[], expected: RegExp[]): void {
  const unexpected = complaints.filter((text) => !expected.some((pattern) => pattern.test(text)));
  expect(unexpected, "the browser's complaints").toEqual([]);
}
