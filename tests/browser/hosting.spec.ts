import { bellman, expect, runToVerdict } from "./fixtures";
import { test } from "./hosted";
import { exposePythonMemory, pythonBytes, pythonReady } from "./probes.mjs";

test("the mirage gives the same numbers in a sub-folder as on the command line", async ({
  page,
  host,
}) => {
  for (const words of [[], ["scored_by=second", "world.noise=2"]]) {
    const printed = JSON.parse(await bellman("run", "mirage", ...words, "--json"));
    await page.goto("about:blank");
    await page.goto(host.url + printed.link);
    expect(await runToVerdict(page)).toEqual({
      verdict: printed.verdict,
      mean: printed.metrics.left_rate.mean,
    });
  }
});

test("the page's own policy stops inline scripts", async ({ page, host, expectedComplaints }) => {
  expectedComplaints.push(/Content Security Policy/);
  await page.goto(`${host.url}#/mirage`);
  await page.evaluate(() => {
    const script = document.createElement("script");
    script.textContent = "document.documentElement.dataset.ran = 'yes'";
    document.head.append(script);
  });
  await expect(page.locator("html")).not.toHaveAttribute("data-ran");
});

test("the worker runs under the page's policy, if a host sends it too", async ({ page, host }) => {
  await page.goto(`${host.url}#/mirage`);
  const tag = page.locator("meta[http-equiv=Content-Security-Policy]");
  const policy = await tag.getAttribute("content");
  expect(policy).toContain("default-src 'self'");
  expect(policy).not.toMatch(/'unsafe-|http|\*/);

  host.headers = { "Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff" };
  await page.reload();
  expect((await runToVerdict(page)).verdict).toBe("fail");
});

test("the site carries the notices of what it bundles", async ({ request, host }) => {
  const notices = await (await request.get(`${host.url}licences.txt`)).text();
  const parts = ["Pyodide", "CPython", "NumPy", "preact", "uplot", "comlink", "workbox-core"];
  const fonts = ["@fontsource-variable/nunito", "@fontsource-variable/fraunces"];
  for (const name of [...parts, ...fonts]) expect(notices).toContain(`=\n${name}`);
  expect(notices).toContain("NumPy Developers");
  expect(notices).toContain("SIL Open Font License");
});

test("two hundred runs leave memory flat", async ({ page, host }) => {
  test.slow();
  exposePythonMemory(host);
  await page.goto(`${host.url}#/mirage?v=1&seeds=100&steps=12`);
  await pythonReady(page);
  const devtools = await page.context().newCDPSession(page);

  async function afterRuns(runs: number) {
    await page.evaluate(async (runs) => {
      const frame = () => new Promise(requestAnimationFrame);
      const verdict = () => document.querySelector("[data-verdict]");
      const runButton = () =>
        [...document.querySelectorAll("button")].find((each) => each.textContent.trim() === "Run");
      for (let run = 0; run < runs; run++) {
        while (!runButton() || runButton().disabled) await frame();
        runButton().click();
        while (verdict()) await new Promise((resolve) => setTimeout(resolve));
        while (!verdict()) await frame();
      }
    }, runs);
    await devtools.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
    const { usedSize } = await devtools.send("Runtime.getHeapUsage");
    return { nodes, listeners: jsEventListeners, heap: usedSize, python: await pythonBytes(page) };
  }

  const early = await afterRuns(40);
  const late = await afterRuns(160);
  expect(late.python).toBe(early.python);
  expect(late.python).toBeLessThan(150e6);
  expect(late.heap - early.heap).toBeLessThan(1.5e6);
  expect(late.nodes - early.nodes).toBeLessThan(160);
  expect(late.listeners - early.listeners).toBeLessThan(40);
});
