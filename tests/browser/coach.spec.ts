/** The loop around a run: hints, attempts, the win, and terms that explain themselves. */

import { expect, runToVerdict, test } from "./fixtures";
import {
  button,
  catalog,
  chip,
  choose,
  coach,
  heading,
  link,
  mirage,
  shareOneVisit,
  verdict,
} from "./player";

shareOneVisit();

test("hints go from a nudge to the answer, and then to “Why?”", async ({ warmPage: page }) => {
  await page.goto("#/mirage");
  await button(page, "Hint").click();
  for (const [place, hint] of mirage.hints.entries()) {
    await expect(page.locator(".hint")).toContainText(hint);
    await button(page, place + 1 < mirage.hints.length ? "Next hint" : "Why?").click();
  }
  await expect(page.getByRole("tabpanel", { name: "Why?" })).toBeVisible();
});

test("attempts can be undone and gone back to, with the last as a ghost", async ({
  warmPage: page,
}) => {
  await page.goto("#/mirage");
  const first = await runToVerdict(page);
  await choose(page, { scored_by: "frozen" });
  await expect(verdict(page)).toHaveCount(0);
  expect((await runToVerdict(page)).verdict).toBe("fail");
  await expect(page.locator(".legend").first()).toContainText("Last try");
  await expect(coach(page).locator(".coach-note")).toContainText(/frozen/i);

  await button(page, "Attempts (2)").click();
  await button(page, "Go back to attempt 1").click();
  await expect(chip(page, "scored_by")).toHaveAttribute("data-value", "live");
  expect(await runToVerdict(page)).toEqual(first);
  await button(page, "Undo").click();
  await expect(chip(page, "scored_by")).toHaveAttribute("data-value", "frozen");
});

test("a run outside the rules is free, and wins nothing", async ({ warmPage: page }) => {
  await page.goto("#/mirage?v=1&scored_by=second&seeds=40");
  await expect(page.getByText("This won’t count toward the level.")).toBeVisible();
  expect((await runToVerdict(page)).verdict).toBe("free");
  await expect(link(page, `${mirage.number}: ${mirage.title}`)).toBeVisible();
});

test("a win names the method, its cost and the repairs left to find", async ({
  warmPage: page,
}) => {
  await page.goto("#/mirage");
  await choose(page, { scored_by: "second" });
  await runToVerdict(page);
  await expect(coach(page).getByRole("heading")).toHaveText("You built Double Q-learning");
  await expect(coach(page)).toContainText("What it costs");
  await expect(coach(page).locator("[data-found=false]")).toHaveCount(mirage.repairs.length - 1);
  await link(page, "Next level").click();
  await expect(heading(page)).toHaveText(catalog.levels[mirage.number].title);
});

test("a term explains itself on tap", async ({ warmPage: page }) => {
  await page.goto(`#/${catalog.levels[0].id}`);
  const term = page.locator(".brief .term").first();
  const spelled = (await term.innerText()).toLowerCase();
  await term.click();
  const [{ meaning }] = catalog.terms.filter(({ forms }) => forms.includes(spelled));
  await expect(page.getByRole("dialog")).toContainText(meaning);
  await expect(term).not.toBeFocused();
  await page.keyboard.press("Escape");
  await expect(term).toBeFocused();
});
