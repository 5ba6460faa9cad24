/** Editing a sentence and running it. */

import { expect, runToVerdict, test } from "./fixtures";
import {
  button,
  catalog,
  chip,
  choose,
  coach,
  heading,
  LONG_RUN,
  mirage,
  pythonIsUp,
  shareOneVisit,
  typeValue,
  verdict,
} from "./player";

shareOneVisit();

test("a level's open words are chips, whose choices give benefit and cost", async ({
  warmPage: page,
}) => {
  await page.goto("#/mirage");
  await expect(page.locator(".chip")).toHaveCount(mirage.open.length);
  await chip(page, "scored_by").click();
  const { choices } = catalog.words.filter(({ key }) => key === "scored_by")[0];
  await expect(page.locator(".choice .benefit")).toHaveText(choices.map((c) => c.benefit));
  await expect(page.locator(".choice .cost")).toHaveText(choices.map((c) => c.cost));
  await page.keyboard.press("Escape");
});

test("an idle word fades and says why", async ({ warmPage: page }) => {
  await page.goto("#/workbench?v=1&world=cliff");
  await expect(chip(page, "chosen_by")).toHaveAttribute("data-idle", "false");
  await choose(page, { next: "taken" });
  await expect(chip(page, "chosen_by")).toHaveAttribute("data-idle", "true");
  await chip(page, "chosen_by").click();
  await expect(page.locator(".chip-idle")).toContainText("needs no choosing");
  await page.keyboard.press("Escape");
});

test("a number field reads numbers as people type them", async ({ warmPage: page }) => {
  await page.goto("#/workbench?v=1&world=cliff");
  for (const [key, typed, value] of [
    ["alpha", "0,25", "0.25"],
    ["steps", "10 000", "10000"],
    ["seeds", "1,000", "1000"],
  ]) {
    await chip(page, key).click();
    await typeValue(page, typed);
    await expect(chip(page, key)).toHaveAttribute("data-value", value);
  }
});

test("a bad, ambiguous or oversize number changes nothing", async ({ warmPage: page }) => {
  await page.goto("#/workbench?v=1&world=cliff");
  for (const [key, typed, named] of [
    ["alpha", "lots", "lots"],
    ["start", "1,500", "ambiguous"],
    ["seeds", "99999999999", "seeds"],
  ]) {
    const before = (await chip(page, key).getAttribute("data-value")) as string;
    await chip(page, key).click();
    await typeValue(page, typed);
    await expect(page.getByRole("alert")).toContainText(named);
    await page.keyboard.press("Escape");
    await expect(chip(page, key)).toHaveAttribute("data-value", before);
  }
});

test("words that cannot combine say why, and cannot run", async ({ warmPage: page }) => {
  await page.goto("#/workbench?v=1&world=walk");
  await choose(page, { learn_from: "memory", mix: "tuned" });
  await expect(page.getByRole("alert")).toContainText("learn_from=memory");
  await expect(button(page, "Run")).toBeDisabled();
  await button(page, "Undo").click();
  await expect(button(page, "Run")).toBeEnabled();
});

test("traces stream, and Stop leaves them without a verdict", async ({ warmPage: page }) => {
  await page.goto(LONG_RUN);
  await button(page, "Run").click();
  const plot = page.locator(".chart-plot canvas").first();
  const drawn = () => plot.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const early = await drawn();
  await expect.poll(drawn).not.toBe(early);
  await button(page, "Stop").click();
  await expect(coach(page)).toContainText("Stopped before the end");
  await expect(plot).toBeVisible();
  await expect(verdict(page)).toHaveCount(0);
});

test("Run pressed twenty times gives the one result", async ({ warmPage: page }) => {
  await page.goto("#/mirage");
  const once = await runToVerdict(page);
  await button(page, "Run").click({ clickCount: 20 });
  await expect(verdict(page)).toHaveAttribute("data-mean", String(once.mean));
  await expect(button(page, "Attempts (1)")).toBeVisible();
});

test("an old result never lands on a new sentence or level", async ({ warmPage: page }) => {
  await page.goto(LONG_RUN);
  await button(page, "Run").click();
  await page.locator(".chart-plot").first().waitFor();
  await choose(page, { steps: "300" });
  await expect(button(page, "Stop")).toBeHidden();
  await expect(page.locator(".chart-plot, [data-verdict]")).toHaveCount(0);

  // The level is left in the very task in which its run starts. That run would end first.
  await page.goto("#/mirage?v=1&seeds=5");
  await button(page, "Run").evaluate((run: HTMLElement, next) => {
    run.click();
    location.hash = next;
  }, `#/${catalog.levels[0].id}`);
  await expect(heading(page)).toHaveText(catalog.levels[0].title);
  expect((await runToVerdict(page)).verdict).toBe("fail");
  await page.goto("#/mirage");
  await runToVerdict(page);
  await button(page, /^Attempts/).click();
  await expect(page.locator(".attempts")).not.toContainText("Free play");
  await page.keyboard.press("Escape");
});

test("a level can be edited, and Run pressed, while Python loads", async ({ page }) => {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page
    .context()
    .route("**/assets/python-*/**", (route) => released.then(() => route.continue()));
  await page.goto("#/mirage");
  await choose(page, { scored_by: "second" });
  await expect(page).toHaveURL(/scored_by=second/);
  await button(page, "Run").click();
  await expect(coach(page)).toContainText("Python is still starting");
  release();
  await pythonIsUp(page);
  await expect(verdict(page)).toHaveAttribute("data-verdict", "pass");
});
