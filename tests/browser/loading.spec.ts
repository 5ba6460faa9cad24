import type { Page } from "@playwright/test";
import { expect, runToVerdict } from "./fixtures";
import { test } from "./hosted";
import { bytesUntilReadable, compressedBytes, pythonReady } from "./probes.mjs";

const retryButton = (page: Page) => page.getByRole("button", { name: /try again|retry/i });

async function retryAndPlay(page: Page): Promise<void> {
  await retryButton(page).click();
  expect((await runToVerdict(page)).verdict).toBe("fail");
}

/** Winds the page's clock on until the page gives up on a silent worker. */
async function outwaitSilence(page: Page): Promise<void> {
  await expect(async () => {
    await page.clock.runFor(31_000);
    await expect(retryButton(page)).toBeVisible({ timeout: 500 });
  }).toPass();
}

test("the level reads while Python loads, and the bar follows the download", async ({
  page,
  host,
}) => {
  let release = () => {};
  host.faults["pyodide.asm.wasm"] = (response, content) => {
    response.write(content.subarray(0, content.length / 2));
    release = () => response.end(content.subarray(content.length / 2));
  };
  await page.goto(`${host.url}#/mirage`);
  await expect(page.getByRole("heading", { name: "The mirage" })).toBeVisible();

  const bar = page.getByRole("progressbar").first();
  const share = () => bar.evaluate((element: HTMLProgressElement) => element.position);
  await expect.poll(share).toBeGreaterThan(0.5);
  expect(await share()).toBeLessThan(0.7);

  release();
  await expect(bar).toBeHidden();
  expect((await runToVerdict(page)).verdict).toBe("fail");
});

const BROKEN_DOWNLOADS = {
  "a missing interpreter": ["pyodide.asm.wasm", (response) => response.writeHead(404).end()],
  "a missing script": ["pyodide.asm.js", (response) => response.writeHead(503).end()],
  "a dropped connection": [
    "numpy.zip",
    (response, content) => response.write(content.subarray(0, 9999), () => response.destroy()),
  ],
  "a login page in place of a file": ["python_stdlib.zip", (response) => response.end("<html>")],
};

for (const [fault, [file, answer]] of Object.entries(BROKEN_DOWNLOADS)) {
  test(`${fault} offers a retry, which works`, async ({ page, host, expectedComplaints }) => {
    expectedComplaints.push(/Failed to load resource/);
    host.faults[file] = answer;
    await page.goto(`${host.url}#/mirage`);
    await expect(page.getByText("Python could not be fetched")).toBeVisible();
    host.faults = {};
    await retryAndPlay(page);
  });
}

test("a stalled download offers a retry, which works", async ({ page, host }) => {
  host.faults["pyodide.asm.wasm"] = (response, content) =>
    response.write(content.subarray(0, 9999));
  await page.clock.install();
  await page.goto(`${host.url}#/mirage`);
  await expect.poll(() => host.sent.join()).toContain("pyodide.asm.wasm");
  await outwaitSilence(page);
  host.faults = {};
  await retryAndPlay(page);
});

test("a worker that is killed in mid-run offers a retry, which works", async ({ page, host }) => {
  await page.clock.install();
  await page.goto(`${host.url}#/mirage`);
  await pythonReady(page);
  await page.evaluate(() => window.pythonWorker.terminate());
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await outwaitSilence(page);
  await expect(page.locator("[data-verdict]")).toHaveCount(0);
  await retryAndPlay(page);
});

test("a first visit stays within its download budgets", async ({ page, host }) => {
  await page.goto(`${host.url}#/mirage`);
  await pythonReady(page);
  expect(compressedBytes(host.folder, host.sent)).toBeLessThan(10_000_000);
  expect(await bytesUntilReadable(page, host)).toBeLessThan(200_000);
});
