/** Why a sentence failed: findings, the error split, "Why?" and "Try every combination". */

import type { Page } from "@playwright/test";
import { expect, runToVerdict, test } from "./fixtures";
import { button, chip, choose, copied, downloaded, shareOneVisit } from "./player";

shareOneVisit();

const MIRAGE = "#/workbench?v=1&world=mirage";
const LATE_START = `${MIRAGE}&rewards=4&start=5&explore=0&step=average&learn_from=memory&memory=1000`;

const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true });
const cells = (page: Page) => page.locator("button.cell");

async function lookCloser(page: Page, link: string): Promise<void> {
  await page.goto(link);
  await runToVerdict(page);
  await button(page, "Look closer").click();
}

async function fillTable(page: Page, link: string, keys: string[]): Promise<void> {
  await page.goto(link);
  await button(page, "Try every combination").click();
  for (const key of keys) await page.locator(`input[value="${key}"]`).check();
  await button(page, "Fill the table").click();
}

test("a finding has its chart, and leads to its word", async ({ warmPage: page }) => {
  await lookCloser(page, LATE_START);
  const findings = page.locator("[data-finding]");
  await expect(findings.first()).toContainText("500");
  await expect(findings.first().locator(".chart")).toBeVisible();
  await expect(page.locator("[data-finding=selection-bias]")).toHaveCount(0);
  await findings.first().locator(".chip").click();
  await expect(page.locator(".chip-menu")).toBeVisible();
  await page.keyboard.press("Escape");
  for (const key of ["next", "chosen_by", "scored_by"]) {
    await expect(chip(page, key)).toHaveAttribute("data-idle", "true");
  }
});

test("the error split shows selection vanish when a twin scores", async ({ warmPage: page }) => {
  await lookCloser(page, MIRAGE);
  const luck = page.getByRole("switch", { name: /Luck/ }).first();
  await luck.check();
  await button(page, "Close").click();

  await choose(page, { scored_by: "second" });
  await runToVerdict(page);
  await button(page, "Look closer").click();
  await tab(page, "Errors and charts").click();
  await expect(page.locator("[data-part] canvas")).toHaveCount(6);
  await expect(page.locator("[data-part=selection]")).toContainText(/0\.0[3-5]\d* → −?0(\.00\d)?$/);
});

test("CartPole shows predicted return and target drift instead", async ({ warmPage: page }) => {
  await lookCloser(page, "#/workbench?v=1&world=cartpole&steps=600&seeds=3");
  await tab(page, "Errors and charts").click();
  await expect(page.getByRole("tabpanel").locator("[data-chart=drift]")).toBeVisible();
  await expect(page.locator("[data-chart=predicted]").last()).toBeVisible();
  await expect(page.locator("[data-part]")).toHaveCount(0);
});

test("“Why?” ranks changes, lists idle words, and loads a change", async ({ warmPage: page }) => {
  await lookCloser(page, `${MIRAGE}&seeds=40&steps=400`);
  await tab(page, "Why?").click();
  await expect(page.getByRole("tabpanel").getByRole("status")).not.toBeEmpty();
  await expect(page.getByRole("list", { name: "Idle words" })).toContainText("Refresh");
  const best = page.getByRole("list", { name: "Changes of one word" }).locator("li").first();
  await expect(best).toHaveAttribute("data-tone", "better");
  const use = best.getByRole("button", { name: /^Use/ });
  const [, key, value] = (await use.getAttribute("aria-label"))?.split(/[ =]/) ?? [];
  await use.click();
  await expect(chip(page, key)).toHaveAttribute("data-value", value);
});

test("a table has a CSV, a link and more seeds, and a cell loads", async ({ warmPage: page }) => {
  await fillTable(page, `${MIRAGE}&seeds=4`, ["chosen_by", "scored_by"]);
  expect(
    String(await downloaded(page, "Table as CSV"))
      .trim()
      .split("\n"),
  ).toHaveLength(13);
  await expect(page.getByRole("rowheader")).toHaveCount(3);
  await expect(cells(page)).toHaveCount(12);
  await expect(cells(page).nth(2)).toContainText(/±.*Double Q-learning/);
  await expect(page.locator("[data-standing=tied]").first()).toBeVisible();

  const shared = await copied(page, "Copy the table’s link");
  await button(page, /^Try \d+ seeds$/).click();
  await expect(page.getByRole("caption")).not.toContainText("over 4 seeds");
  await cells(page).nth(2).click();
  await expect(chip(page, "scored_by")).toHaveAttribute("data-value", "second");

  await page.goto(shared);
  await expect(page.getByText("This link holds a comparison")).toBeVisible();
  await expect(page.getByRole("checkbox", { checked: true })).toHaveCount(2);
  await expect(cells(page)).toHaveCount(0);
});

test("cells that differ in an idle word run once", async ({ warmPage: page }) => {
  await fillTable(page, `${MIRAGE}&seeds=4&next=taken`, ["chosen_by"]);
  await expect(cells(page).filter({ hasText: "Same as an earlier cell" })).toHaveCount(2);
});

test("a table can be stopped, and offers to go on", async ({ warmPage: page }) => {
  await fillTable(page, "#/workbench?v=1&world=cliff&steps=100000", ["next"]);
  await cells(page).first().waitFor();
  await button(page, "Stop").click();
  await expect(button(page, "Go on")).toBeVisible();
  await expect(page.locator("[data-standing]")).toHaveCount(0);
});
