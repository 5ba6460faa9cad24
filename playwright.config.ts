/**
 * Tests the built site (`make site`) as `bellman play` serves it.
 *
 * BELLMAN_SITE  the built site's folder, for the build and the server alike
 * BELLMAN_PORT  the port to serve it on
 * BELLMAN_URL   the address of a server that already runs, such as `npx vite`, to test instead
 */

import { defineConfig } from "@playwright/test";
import { executablePath } from "./tests/browser/chromium.mjs";

const port = Number(process.env.BELLMAN_PORT ?? 8457);

export default defineConfig({
  testDir: "tests/browser",
  outputDir: `test-results/${port}`,
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    baseURL: process.env.BELLMAN_URL ?? `http://127.0.0.1:${port}/`,
    viewport: { width: 1366, height: 768 },
    // Most pages close before V8's optimising compiler has paid for itself, so it gets only the
    // hottest code.
    launchOptions: { executablePath, args: ["--js-flags=--wasm-tiering-budget=1000000000"] },
    screenshot: "only-on-failure",
  },
  webServer: process.env.BELLMAN_URL
    ? undefined
    : { command: `.venv/bin/bellman play --no-browser --port ${port}`, port },
});
