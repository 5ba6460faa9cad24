/** The workbench and the codex. */

import { expect, runToVerdict, test } from "./fixtures";
import { button, catalog, chip, choose, downloaded, heading, link, shareOneVisit } from "./player";

shareOneVisit();

const card = (id: string) => catalog.cards.filter((each) => each.id === id)[0];

test("a card is hidden until it is built, and opens in the workbench", async ({
  warmPage: page,
}) => {
  const sarsa = card("sarsa");
  const onMap = page.locator("[data-card=sarsa]");
  await page.goto("#/codex");
  await expect(page.locator("[data-card]")).toHaveCount(catalog.cards.length);
  await expect(onMap).not.toContainText(sarsa.name);

  await page.goto("#/workbench?v=1&world=cliff&next=taken&steps=200");
  await runToVerdict(page);
  await link(page, "Codex").click();
  await expect(page.locator(".codex-stop", { has: onMap })).toContainText("Next action");
  await onMap.click();
  const dialog = page.getByRole("dialog", { name: sarsa.name });
  for (const part of ["really taken", "Q(s, a)", sarsa.benefit, sarsa.cost, sarsa.source]) {
    await expect(dialog).toContainText(part);
  }
  await link(page, "Open in the workbench").click();
  await expect(heading(page)).toHaveText("Workbench");
  await expect(chip(page, "next")).toHaveAttribute("data-value", "taken");
});

test("every world runs, with its knobs", async ({ warmPage: page }) => {
  await page.goto("#/workbench");
  for (const world of catalog.worlds) {
    await link(page, world.name).click();
    const knobs = world.knobs.filter(({ key }) => !(key in world.start.idle));
    for (const { key } of knobs) await expect(chip(page, key)).toBeVisible();
    await choose(page, { steps: "200" });
    expect((await runToVerdict(page)).verdict).toBe("free");
  }
});

test("a pinned run lies under the next, and both export", async ({ warmPage: page }) => {
  await page.goto("#/workbench?v=1&world=mirage&seeds=20");
  await runToVerdict(page);
  await button(page, "Pin as A").click();
  await choose(page, { scored_by: "second" });
  await runToVerdict(page);
  await expect(page.locator(".pin-bar")).toContainText(/A Q-learning.*B Double Q-learning/);
  await expect(page.locator(".legend").first()).toContainText("A, pinned");

  const csv = String(await downloaded(page, "Traces as CSV"));
  expect(csv).toContain("A: Q-learning");
  expect(csv).toContain("B: Double Q-learning");

  await button(page, "About this chart").first().click();
  const image = await downloaded(page, "Save as image");
  expect(image.toString("latin1", 1, 4)).toBe("PNG");
  expect(image.length).toBeGreaterThan(5000);

  await button(page, "Load A").click();
  await expect(chip(page, "scored_by")).toHaveAttribute("data-value", "live");
});
