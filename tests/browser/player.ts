/** The catalog, and the things that a player does, for the specs of the page. */

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import type { Locator, Page } from "@playwright/test";
import type { Catalog, LevelInfo } from "../../web/src/protocol/catalog";
import type { Settings } from "../../web/src/protocol/setup";
import { expect, test } from "./fixtures";

export const catalog: Catalog = JSON.parse(
  execFileSync(".venv/bin/python", ["-m", "bellman.game.catalog"], { encoding: "utf8" }),
);

export const level = (id: string) => catalog.levels.find((each) => each.id === id) as LevelInfo;
export const mirage = level("mirage");

/** A run that lasts long enough that a test can act in the middle of it. */
export const LONG_RUN = "#/workbench?v=1&world=cliff&steps=100000&seeds=5";

/** The file's tests run in order in `warmPage`, which starts as a new player's. */
export function shareOneVisit(): void {
  test.describe.configure({ mode: "default" });
  test.beforeAll(async ({ warmTab: { page } }) => {
    await page.goto("about:blank");
    await page.context().setStorageState({ cookies: [], origins: [] });
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.goto("#/levels");
    await pythonIsUp(page);
  });
}

export function pythonIsUp(page: Page): Promise<void> {
  return page.locator("[data-engine=ready]").waitFor({ state: "attached" });
}

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });
export const link = (page: Page, name: string | RegExp) =>
  page.getByRole("link", { name, exact: true });
export const heading = (page: Page) => page.getByRole("heading", { level: 1 });
export const chip = (page: Page, key: string) => page.locator(`.chip[data-word="${key}"]`);
export const verdict = (page: Page) => page.locator("[data-verdict]");
export const coach = (page: Page) => page.getByRole("region", { name: "Verdict" });

/** Picks each value from its chip's menu, or types it if the menu does not list it. */
export async function choose(page: Page, settings: Settings): Promise<void> {
  const words = [...catalog.words, ...catalog.worlds.flatMap(({ knobs }) => knobs)];
  const place = (key: string) => words.findIndex((word) => word.key === key);
  for (const key of Object.keys(settings).sort((a, b) => place(a) - place(b))) {
    await chip(page, key).click();
    const menu = page.locator(".chip-menu");
    await menu.waitFor();
    const choice = menu.locator(`[role=option][data-value="${settings[key]}"]`);
    if (await choice.count()) await choice.click();
    else await typeValue(page, settings[key]);
    await expect(chip(page, key)).toHaveAttribute("data-value", settings[key]);
  }
}

/** Types into the menu that is open. */
export async function typeValue(page: Page, text: string): Promise<void> {
  const field = page.locator(".chip-menu").getByRole("textbox");
  await field.fill(text);
  await field.press("Enter");
}

export async function copied(page: Page, label: string): Promise<string> {
  await button(page, label).click();
  await expect(button(page, label)).toHaveAttribute("data-copied", "true");
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function downloaded(page: Page, label: string): Promise<Buffer> {
  const download = page.waitForEvent("download");
  await button(page, label).click();
  return fs.readFileSync(await (await download).path());
}

export async function drop(page: Page, name: string, content: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], name));
      return transfer;
    },
    [name, content],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}
