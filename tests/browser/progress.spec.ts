/** Progress in storage and in files. None of this needs Python. */

import fs from "node:fs";
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import { button, catalog, chip, choose, coach, downloaded, drop, heading } from "./player";

test.use({ python: false });

const KEY = "bellman.progress";
const SAVE = fs.readFileSync("tests/fixtures/save-format-1.json", "utf8");

const wonCards = (page: Page) => page.locator(".level-card[data-won=true]");
const storedText = (page: Page) => page.evaluate((key) => localStorage.getItem(key), KEY);
const saveWinning = (id: string) =>
  JSON.stringify({
    ...JSON.parse(SAVE),
    levels: { [id]: { won: true, repairs: [], hints: 0 } },
    cards: [],
  });

function importFile(page: Page, content: string): Promise<void> {
  const file = { name: "save.json", mimeType: "application/json", buffer: Buffer.from(content) };
  return page.getByLabel("Import progress").setInputFiles(file);
}

async function openWithStored(page: Page, text: string): Promise<void> {
  await page.goto("#/levels");
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [KEY, text]);
  await page.reload();
}

test("a first visit opens level 1, and later ones the list", async ({ page }) => {
  await page.goto("");
  await expect(heading(page)).toHaveText(catalog.levels[0].title);
  await button(coach(page), "Hint").click();
  await expect.poll(() => storedText(page)).toContain(catalog.levels[0].id);
  await page.goto("");
  await expect(page.locator(".level-card")).toHaveCount(catalog.levels.length);
});

test("a save of format 1, as Notepad stores it, imports, is kept and exports", async ({ page }) => {
  await page.goto("#/levels");
  await importFile(page, `\uFEFF${SAVE.replaceAll("\n", "\r\n")}`);
  await expect(wonCards(page)).toHaveCount(2);
  await page.reload();
  await expect(wonCards(page)).toHaveCount(2);
  expect(String(await downloaded(page, "Export progress"))).toBe(SAVE);
});

test("a bad import says what is wrong, and changes nothing", async ({ page }) => {
  await openWithStored(page, saveWinning("edge-walker"));
  await expect(wonCards(page)).toHaveCount(1);
  const before = await storedText(page);
  for (const [content, cause] of [
    [SAVE.slice(0, -40), "cut short"],
    [SAVE.replace('"format": 1', '"format": 2'), "newer version"],
    [SAVE.replace('"hints": 2', '"hints": "two"'), "no-finish-line"],
    ["[]", "not a Bellman save file"],
    [SAVE + " ".repeat(catalog.limits.file_bytes), "too large"],
  ]) {
    await importFile(page, content);
    await expect(page.getByRole("alert")).toContainText(cause);
    expect(await storedText(page)).toBe(before);
  }
});

test("text in a save stays text, and no id is special", async ({ page }) => {
  await page.goto("#/levels");
  await drop(page, "<i>mine</i>.json", SAVE.replace("no-finish-line", "__proto__"));
  await expect(page.getByRole("status")).toContainText("<i>mine</i>.json was added");
  await expect(wonCards(page)).toHaveCount(2);
});

test("two tabs keep each other's progress", async ({ page, context }) => {
  // This tab hears nothing of the other, as when the browser has frozen it.
  await page.addInitScript(() => addEventListener("storage", (e) => e.stopImmediatePropagation()));
  const other = await context.newPage();
  for (const tab of [page, other]) await tab.goto("#/levels");
  await expect(wonCards(page)).toHaveCount(0);
  await importFile(other, saveWinning("mirage"));
  await expect(wonCards(other)).toHaveCount(1);
  await importFile(page, saveWinning("edge-walker"));
  for (const tab of [page, other]) await expect(wonCards(tab)).toHaveCount(2);
});

test("starting over asks first, then erases", async ({ page }) => {
  await openWithStored(page, SAVE);
  await button(page, "Start over…").click();
  await expect(wonCards(page)).toHaveCount(2);
  await button(page, "Erase all progress").click();
  await expect(wonCards(page)).toHaveCount(0);
  expect(await storedText(page)).toBeNull();
});

test("with storage blocked the game plays, and says that it can't save", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied.", "SecurityError");
      },
    }),
  );
  await page.goto("#/mirage");
  await expect(page.getByRole("alert")).toContainText("can’t save");
  await choose(page, { scored_by: "second" });
  await expect(chip(page, "scored_by")).toHaveAttribute("data-value", "second");
  await button(coach(page), "Hint").click();
  expect(String(await downloaded(page, "Save to a file"))).toContain('"hints": 1');
});

test("full storage is reported, and the progress can go to a file", async ({ page }) => {
  await page.goto("#/levels");
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await importFile(page, SAVE);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  expect(String(await downloaded(page, "Save to a file"))).toBe(SAVE);
});

test("damaged progress is set aside, and offered until it is discarded", async ({ page }) => {
  const damaged = SAVE.slice(0, 90);
  await openWithStored(page, damaged);
  await expect(page.getByRole("alert")).toContainText("set aside");
  await importFile(page, saveWinning("mirage"));
  await expect(wonCards(page)).toHaveCount(1);
  await page.reload();
  expect(String(await downloaded(page, "Download it"))).toBe(damaged);
  await button(page, "Discard it").click();
  await page.reload();
  await expect(wonCards(page)).toHaveCount(1);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("progress from a newer version is left as it is", async ({ page }) => {
  const newer = SAVE.replace('"format": 1', '"format": 2');
  await openWithStored(page, newer);
  await expect(page.getByRole("alert")).toContainText("newer version");
  await importFile(page, saveWinning("mirage"));
  await expect(wonCards(page)).toHaveCount(1);
  expect(await storedText(page)).toBe(newer);
});
