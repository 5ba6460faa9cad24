/** Phones, both themes, reduced motion, the keyboard alone, and screen readers. */

import AxeBuilder from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { expect, runToVerdict, test } from "./fixtures";
import { button, catalog, chip, choose, heading, shareOneVisit, verdict } from "./player";

shareOneVisit();

const LAPTOP = { width: 1366, height: 768 };
const PHONE = { width: 390, height: 844 };

test.afterEach(async ({ warmPage: page }) => {
  await page.setViewportSize(LAPTOP);
  await page.emulateMedia({ colorScheme: "light", reducedMotion: "no-preference" });
});

async function expectAccessible(page: Page, view: string): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect.soft(faults, view).toEqual([]);
  const overhang = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect.soft(overhang, `${view} scrolls sideways`).toBeLessThanOrEqual(0);
}

/** Passes through every kind of view, and calls `look` at each. */
async function tour(page: Page, look: (view: string) => Promise<void>): Promise<void> {
  await page.goto("#/levels");
  await look("the level list");
  await page.goto("#/edge-walker");
  await button(page, "Hint").click();
  await chip(page, "next").click();
  await look("a level, with a hint and a menu");
  await page.keyboard.press("Escape");

  await page.goto("#/mirage?v=1&scored_by=second");
  await runToVerdict(page);
  await look("a win");
  await page.goto("#/workbench?v=1&world=mirage&seeds=30&steps=300");
  await runToVerdict(page);
  await button(page, "Pin as A").click();
  await look("the workbench");

  await button(page, "Look closer").click();
  for (const [name, ready] of [
    ["Findings", ".findings"],
    ["Errors and charts", ".more-charts"],
    ["Microscope", ".equation"],
    ["Why?", ".summary:not(:empty)"],
    ["Every combination", "[data-standing=best]"],
  ]) {
    await page.getByRole("tab", { name }).click();
    if (name === "Every combination") {
      await page.locator("input[value=scored_by]").check();
      await button(page, "Fill the table").click();
    }
    await page.getByRole("tabpanel").locator(ready).first().waitFor();
    await look(name);
  }

  await page.goto("#/open-question");
  await page.getByRole("region", { name: "The race" }).waitFor();
  await look("the race");
  await page.goto("#/codex");
  await page.locator("[data-card=double-q]").waitFor();
  await look("the codex");
  await page.locator("[data-card=double-q]").click();
  await look("a card");
  await page.goto("#/nowhere");
  await page.getByRole("alert").waitFor();
  await look("a broken link");
}

for (const [device, viewport, colorScheme] of [
  ["laptop", LAPTOP, "light"],
  ["phone", PHONE, "dark"],
] as const) {
  test(`axe accepts every view on a ${colorScheme} ${device}`, async ({ warmPage: page }) => {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await tour(page, (view) => expectAccessible(page, view));
  });
}

test("a level is won by keyboard alone, and read out", async ({ warmPage: page }) => {
  const tabTo = async (target: Locator) => {
    const isFocused = () => target.evaluate((element) => element === document.activeElement);
    for (let presses = 0; presses < 40 && !(await isFocused()); presses++) {
      await page.keyboard.press("Tab");
    }
    await expect(target).toBeFocused();
  };
  await page.goto("#/mirage");
  await expect(heading(page)).toBeFocused();
  await tabTo(chip(page, "scored_by"));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("option", { selected: true, name: /live/ })).toBeFocused();
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(chip(page, "scored_by")).toBeFocused();
  await tabTo(button(page, "Run"));
  await page.keyboard.press("Enter");

  const announced = page.getByRole("status").locator(verdict(page));
  await expect(announced).toHaveAttribute("data-verdict", "pass");
  await expect(page.locator(".chart").getByRole("img").first()).toHaveAccessibleName(/\d/);
  await tabTo(page.getByRole("link", { name: "Next level" }));
});

test("with reduced motion a win animates nothing", async ({ warmPage: page }) => {
  const animationsAtAWin = async () => {
    await page.goto("#/levels");
    await page.goto("#/mirage?v=1&scored_by=second");
    await runToVerdict(page);
    return page.evaluate(() => document.getAnimations().length);
  };
  expect(await animationsAtAWin()).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await animationsAtAWin()).toBe(0);
});

test("a chosen theme overrides the device's", async ({ warmPage: page }) => {
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.goto("#/levels");
  const light = await paper();
  await button(page, "Colours").click();
  await button(page, "Dark").click();
  await expect.poll(paper).not.toBe(light);
  await button(page, "As my device").click();
  await expect.poll(paper).toBe(light);
});

test.describe("on a touch screen", () => {
  test.use({ viewport: PHONE, hasTouch: true, isMobile: true });

  test("level 1 is won by tapping, and its verdict comes into view", async ({ page }) => {
    const [{ id, repairs }] = catalog.levels;
    await page.goto(`#/${id}`);
    await page.getByRole("radio").first().tap();
    await choose(page, repairs[0].settings);
    await button(page, "Run").tap();
    await expect(verdict(page)).toHaveAttribute("data-verdict", "pass");
    await expect(verdict(page)).toBeInViewport();
  });
});
