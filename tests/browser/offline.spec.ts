import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import type { Page } from "@playwright/test";
import { bellman, expect, runToVerdict } from "./fixtures";
import { test } from "./hosted";
import { pythonReady, storedOffline } from "./probes.mjs";

test.use({ keepsOffline: true });

const heading = (page: Page, name: string) => page.getByRole("heading", { name });

async function visit(page: Page, address: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(address);
}

function storedFiles(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const requests = (await Promise.all(stores.map((store) => store.keys()))).flat();
    return requests.map(({ url }) => new URL(url).pathname.split("/").at(-1) as string).sort();
  });
}

test("after one visit the game downloads nothing, and plays without its host", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}#/first-impressions`);
  await storedOffline(page);

  host.sent = [];
  await visit(page, `${host.url}#/first-impressions`);
  await pythonReady(page);
  expect(host.sent).toEqual([]);

  host.close();
  await visit(page, `${host.url}?utm_source=mail#/mirage`);
  expect((await runToVerdict(page)).verdict).toBe("fail");
});

test("a new release replaces the stored one whole, when the player says so", async ({
  page,
  host,
}, info) => {
  const next = info.outputPath("next");
  const env = { ...process.env, BELLMAN_SITE: next };
  await promisify(execFile)("npx", ["vite", "build", "--minify", "false"], { env });
  const script = () => page.locator("script[type=module]").getAttribute("src");
  const release = () =>
    page.evaluate(async () => (await (await fetch("catalog.json")).json()).release);

  await page.goto(`${host.url}#/mirage`);
  await storedOffline(page);
  const old = { script: await script(), release: await release() };

  host.folder = next;
  await page.reload();
  const update = page.getByRole("button", { name: /update|reload|switch/i });
  await expect(update).toBeVisible();
  expect({ script: await script(), release: await release() }).toEqual(old);

  await Promise.all([page.waitForEvent("load"), update.click()]);
  await storedOffline(page);
  expect(await script()).not.toBe(old.script);
  expect(await release()).not.toBe(old.release);
  const shipped = fs
    .readdirSync(next, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== "sw.js");
  expect(await storedFiles(page)).toEqual(shipped.map((entry) => entry.name).sort());

  host.close();
  await page.reload();
  expect((await runToVerdict(page)).verdict).toBe("fail");
});

test("two courses served in turn at one address each show at once", async ({
  page,
  host,
}, info) => {
  async function publish(name: string): Promise<string> {
    const file = info.outputPath(`${name}.toml`);
    const mirage = fs.readdirSync("levels").find((each) => each.includes("mirage")) as string;
    const source = fs.readFileSync(path.join("levels", mirage), "utf8");
    const renamed = source
      .replace(/^id = .*/m, `id = "${name}"`)
      .replace(/^title = .*/m, `title = "Course ${name}"`)
      .replace(/^number = .*/m, "");
    fs.writeFileSync(file, renamed);
    await bellman("site", info.outputPath(name), "--levels", file);
    return info.outputPath(name);
  }

  host.folder = await publish("monday");
  await page.goto(`${host.url}#/monday`);
  await expect(heading(page, "Course monday")).toBeVisible();
  await storedOffline(page);

  host.folder = await publish("tuesday");
  await visit(page, `${host.url}#/tuesday`);
  await expect(heading(page, "Course tuesday")).toBeVisible();

  host.close();
  await visit(page, `${host.url}#/tuesday`);
  await expect(heading(page, "Course tuesday")).toBeVisible();
  expect((await runToVerdict(page)).verdict).toBe("fail");
});
