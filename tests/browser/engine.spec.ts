/** The engine's client on its own, in an empty page on Vite's development server. */

import fs from "node:fs";
import { createServer, type ViteDevServer } from "vite";
import { expect, test } from "./fixtures";

declare const engine: typeof import("../../web/src/engine/client");

const SHORT = { link: "#/mirage?v=1&seeds=5&steps=50" };
const LONG = { link: "#/workbench?v=1&world=cliff&seeds=100&steps=100000" };

// One server and one boot serve the whole file.
test.describe.configure({ mode: "default" });
let server: ViteDevServer;

test.beforeAll(async ({ warmTab: { page } }, info) => {
  server = await createServer({
    configFile: "vite.config.ts",
    cacheDir: info.outputPath("vite"),
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0, watch: null },
  });
  await server.listen();
  await page.goto(`${server.resolvedUrls?.local[0]}licences.txt`);
  await page.evaluate(`import("/src/engine/client.ts").then((client) => {
    window.engine = client;
    client.startEngine([]);
  })`);
});

test.afterAll(async ({ warmTab: { page } }) => {
  await page.goto("about:blank");
  await server.close();
});

test("a refusal names its key, in a question and in a job", async ({ warmPage: page }) => {
  const refusals = await page.evaluate(async () => {
    const args = { link: "#/mirage?v=1&alpha=many" };
    const calls = [engine.ask("describe", args), engine.work("run", args, new AbortController())];
    return Promise.all(
      calls.map((call) => call.catch((e) => [e instanceof engine.Refusal, e.key])),
    );
  });
  expect(refusals).toEqual([
    [true, "alpha"],
    [true, "alpha"],
  ]);
});

test("an unexpected exception fails that call alone", async ({ warmPage: page }) => {
  const outcome = await page.evaluate(async (short) => {
    const running = engine.work("run", short, new AbortController());
    const error = await engine.ask("describe", {} as never).catch((error) => error);
    return [error.message, (await running).level, engine.engineStatus.value.state];
  }, SHORT);
  expect(outcome).toEqual([expect.stringContaining("Traceback"), "mirage", "ready"]);
});

test("a long job lets others by, and falls silent when stopped", async ({ warmPage: page }) => {
  const outcome = await page.evaluate(
    async ([short, long]) => {
      const stop = new AbortController();
      let reports = 0;
      const slow = engine
        .work("run", long, { signal: stop.signal, onProgress: () => reports++ })
        .catch((error) => error.name);
      while (reports < 2) await engine.ask("describe", short);
      const passed = await engine.work("run", short, new AbortController());

      stop.abort();
      const reportsAtStop = reports;
      await engine.work("run", short, new AbortController());
      return { passed: passed.level, slow: await slow, lateReports: reports - reportsAtStop };
    },
    [SHORT, LONG],
  );
  expect(outcome).toEqual({ passed: "mirage", slow: "AbortError", lateReports: 0 });
});

test("a crash rejects every call, and a retry knows the added levels", async ({
  warmPage: page,
  expectedComplaints,
}) => {
  expectedComplaints.push(/out of memory/);
  const mirage = fs.readdirSync("levels").find((name) => name.includes("mirage"));
  const source = fs.readFileSync(`levels/${mirage}`, "utf8").replace(/^id = .*/m, 'id = "mine"');
  await page.evaluate((source) => engine.ask("add_level", { name: "mine.toml", source }), source);

  const running = page.evaluate(
    (long) => engine.work("run", long, new AbortController()).catch((error) => error.message),
    LONG,
  );
  await page.workers()[0].evaluate(() => {
    setTimeout(() => {
      throw new Error("out of memory");
    });
  });
  expect(await running).toContain("out of memory");

  const outcome = await page.evaluate(async () => {
    const describe = () => engine.ask("describe", { link: "#/mine" });
    const { state } = engine.engineStatus.value;
    const whileDead = await describe().catch(() => "rejected");
    engine.retryEngine();
    return [state, whileDead, (await describe()).level];
  });
  expect(outcome).toEqual(["failed", "rejected", "mine"]);
});
