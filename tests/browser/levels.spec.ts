/** Every level, from its failing start to a win, on one laptop screen. */

import type { Page } from "@playwright/test";
import { expect, runToVerdict, test } from "./fixtures";
import { button, catalog, choose, coach, heading, link, shareOneVisit, verdict } from "./player";

shareOneVisit();

async function expectToFit(page: Page): Promise<void> {
  expect(await page.evaluate(() => scrollY)).toBe(0);
  for (const part of [".goal", ".builder", ".stage-box", "[data-verdict]"]) {
    await expect(page.locator(part), part).toBeInViewport({ ratio: 1 });
  }
}

async function expectToBeWon(page: Page, number: number): Promise<void> {
  await expectToFit(page);
  await expect(link(page, /^(Next level|See your codex)$/)).toBeInViewport({ ratio: 1 });
  await expect(link(page, new RegExp(`^${number}: .*, won$`))).toBeVisible();
}

for (const level of catalog.levels.filter(({ race }) => !race)) {
  test(`level ${level.number}, ${level.id}, fails and is repaired`, async ({ warmPage: page }) => {
    await page.goto(`#/${level.id}`);
    await expect(heading(page)).toHaveText(level.title);
    await coach(page).getByRole("radio").first().check();
    await expect(verdict(page)).toHaveCount(0);

    expect((await runToVerdict(page)).verdict).toBe("fail");
    await expect(coach(page)).toContainText(/You called it!|Surprise!/);
    await expectToFit(page);

    const [repair] = level.repairs;
    await choose(page, repair.settings);
    expect((await runToVerdict(page)).verdict).toBe("pass");
    await expectToBeWon(page, level.number);
    await expect(coach(page).locator("[data-found=true]")).toHaveCount(1);
  });
}

for (const level of catalog.levels.filter(({ race }) => race)) {
  test(`level ${level.number}, ${level.id}, is won by a reading`, async ({ warmPage: page }) => {
    await page.goto(`#/${level.id}`);
    await button(page, "Run").click();
    await expect(coach(page).getByRole("alert")).toContainText("the prediction comes first");
    await coach(page).getByRole("radio").first().check();
    await button(page, "Run").click();
    await expect(page.getByRole("list", { name: "Gaps" })).toBeVisible({ timeout: 90_000 });
    await expect(verdict(page)).toHaveCount(0);

    for (const { text } of level.race?.readings ?? []) {
      await coach(page).getByRole("radio", { name: text }).check();
      await button(page, "That’s my reading").click();
      if ((await verdict(page).getAttribute("data-verdict")) === "pass") break;
    }
    await expectToBeWon(page, level.number);
  });
}
