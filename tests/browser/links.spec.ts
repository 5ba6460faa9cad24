/** The address: sharing it, pasting it, and moving through history. */

import { execFileSync } from "node:child_process";
import { expect, runToVerdict, test } from "./fixtures";
import {
  button,
  catalog,
  chip,
  choose,
  copied,
  heading,
  link,
  mirage,
  shareOneVisit,
  verdict,
} from "./player";

shareOneVisit();

const DOUBLE_Q = mirage.start.link.replace("scored_by=live", "scored_by=second");

test("a copied link says what it holds elsewhere, and gives the same numbers", async ({
  warmPage,
  page,
}) => {
  await warmPage.goto("#/mirage");
  await choose(warmPage, { scored_by: "second" });
  const here = await runToVerdict(warmPage);
  const shared = await copied(warmPage, "Copy link");
  expect(new URL(shared).hash).toBe(DOUBLE_Q);

  await page.goto(shared.replace("#", "?utm_source=chat#"));
  await expect(page.getByRole("note")).toContainText("This link holds Double Q-learning");
  await expect(verdict(page)).toHaveCount(0);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  expect(await runToVerdict(page)).toEqual(here);
});

test("copied Python and commands reproduce the run", async ({ warmPage: page }) => {
  await page.goto("#/mirage?v=1&scored_by=second&seeds=20");
  const { mean } = await runToVerdict(page);
  await button(page, "More ways to copy").click();
  const shell = (command: string) =>
    execFileSync("sh", ["-c", `PATH=.venv/bin:$PATH; ${command}`], { encoding: "utf8" });
  const printed = JSON.parse(shell(`${await copied(page, "Copy as command")} --json`));
  expect(printed.metrics.left_rate.mean).toBe(mean);

  const python = `${await copied(page, "Copy as Python")}\nprint(result.metrics["left_rate"].mean)`;
  const lines = execFileSync(".venv/bin/python", ["-c", python], { encoding: "utf8" });
  expect(Number(lines.trim().split("\n").at(-1))).toBe(mean);
  await page.keyboard.press("Escape");
});

test("a link opens however it was passed on", async ({ warmPage: page }) => {
  for (const pasted of [
    `${DOUBLE_Q}.`,
    `${DOUBLE_Q})`,
    `#${encodeURIComponent(DOUBLE_Q.slice(1))}`,
    DOUBLE_Q.replaceAll("&", "&amp;"),
    `${DOUBLE_Q}&utm_source=chat&fbclid=x1`,
    DOUBLE_Q.toUpperCase(),
    DOUBLE_Q.replace("alpha=0.1", "alpha=0,1"),
    DOUBLE_Q.replace("mirage", String(mirage.number)),
  ]) {
    await page.goto(pasted);
    await expect.poll(() => new URL(page.url()).hash, pasted).toBe(DOUBLE_Q);
    await expect(chip(page, "scored_by")).toHaveAttribute("data-value", "second");
  }
});

test("a link that cannot be trusted says what is wrong, as text", async ({ warmPage: page }) => {
  for (const [pasted, cause] of [
    ["#/mirag", /mirage/],
    ["#/mirage?v=1&scored_bye=second", /scored_by/],
    ["#/mirage?scored_by=<b>bold</b>&v=1", /<b>bold<\/b>/],
    ["#/mirage?v=99", /newer/],
    ["#/mirage?v=1&start=1,500", /ambiguous/],
    ["#/mirage?v=1&seeds=1000000000", /seeds/],
    [DOUBLE_Q.slice(0, DOUBLE_Q.indexOf("&scored_by")), /cut short/],
    [`#/mirage?v=1&alpha=${"1".repeat(catalog.limits.link_characters)}`, /long/],
  ] as const) {
    await page.goto(pasted);
    await expect(page.getByRole("alert"), pasted.slice(0, 80)).toContainText(cause);
    await expect(button(page, "Run")).toHaveCount(0);
  }
});

test("Back and Forward move between screens, and keep the sentence", async ({ warmPage: page }) => {
  await page.goto("#/levels");
  await page.locator(".level-card", { hasText: mirage.title }).click();
  await choose(page, { scored_by: "smaller" });
  await link(page, "Codex").click();

  await page.goBack();
  await expect(chip(page, "scored_by")).toHaveAttribute("data-value", "smaller");
  await expect(page.getByRole("note")).toHaveCount(0);
  await page.goBack();
  await expect(page.locator(".level-card")).toHaveCount(catalog.levels.length);
  await page.goForward();
  await expect(heading(page)).toHaveText(mirage.title);
  await expect(page).toHaveTitle(`${mirage.title} · Bellman`);
});
