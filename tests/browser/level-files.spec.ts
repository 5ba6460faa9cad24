/** Level files dropped on the page. */

import { expect, runToVerdict, test } from "./fixtures";
import {
  button,
  catalog,
  chip,
  choose,
  drop,
  heading,
  link,
  shareOneVisit,
  verdict,
} from "./player";

shareOneVisit();

const TITLE = "<img src=x> Forêt 森";
const FOREST = `format = 1
id = "forest"
title = "${TITLE}"
story = "<b>Find</b> the way out."
open = ["alpha"]
steps = 600
seeds = 10

[world]
kind = "map"
map = """
S . .
. # G
"""

[sentence]
alpha = 0

[goal]
text = "Get out in at most five moves."
metric = "score"
at_least = -5
`;

const COIN_TOSS = `format = 1
id = "coin-toss"
title = "Coin toss"
story = "The goal is just what Q-learning gets on these seeds."
open = ["scored_by"]
steps = 600
seeds = 30
world = { kind = "mirage" }
goal = { text = "Go Left no more than usual.", metric = "left_rate", at_most = 0.43 }
`;

test("a dropped level plays, stays text, is kept and can be removed", async ({
  warmPage: page,
}) => {
  await drop(page, "my level.toml", `\uFEFF${FOREST.replaceAll("\n", "\r\n")}`);
  await expect(heading(page)).toHaveText(TITLE);
  await expect(page.locator(".brief")).toContainText("<b>Find</b>");
  expect((await runToVerdict(page)).verdict).toBe("fail");
  await button(page, "Hint").click();
  await expect(page.getByRole("tabpanel", { name: "Why?" })).toBeVisible();
  await button(page, "Close").click();
  await choose(page, { alpha: "0.5" });

  await page.reload();
  await expect(chip(page, "alpha")).toHaveAttribute("data-value", "0.5");
  expect((await runToVerdict(page)).verdict).toBe("pass");

  await link(page, "Levels").click();
  await button(page, `Remove ${TITLE}`).click();
  await expect(page.locator(".level-card")).toHaveCount(catalog.levels.length);
  await page.goBack();
  await expect(page.getByRole("alert")).toContainText("forest");
});

test("a faulty level names its file and key, and adds nothing", async ({ warmPage: page }) => {
  await page.goto("#/levels");
  const cards = await page.locator(".level-card").count();
  await page.getByLabel("Open a level file").setInputFiles({
    name: "typo.toml",
    mimeType: "text/plain",
    buffer: Buffer.from(FOREST.replace("story", "stroy")),
  });
  await expect(page.getByRole("alert")).toContainText(/typo\.toml.*stroy.*story/);
  await expect(page.locator(".level-card")).toHaveCount(cards);
  await button(page, "Dismiss").click();
});

test("a close call can be settled once, on more seeds", async ({ warmPage: page }) => {
  await drop(page, "coin.toml", COIN_TOSS);
  await expect(heading(page)).toHaveText("Coin toss");
  const close = await runToVerdict(page);
  expect(close.verdict).toBe("unsure");
  await button(page, "Settle it on 120 seeds").click();
  await expect(verdict(page)).not.toHaveAttribute("data-mean", String(close.mean));
  await expect(verdict(page)).not.toHaveAttribute("data-verdict", "free");
  await expect(button(page, /^Settle/)).toHaveCount(0);

  await choose(page, { scored_by: "second" });
  await expect(page).toHaveURL(/seeds=30&/);
});
