/** The stage: play by hand, a run in progress, and the replay, in every kind of world. */

import type { Page } from "@playwright/test";
import { bellman, expect, runToVerdict, test } from "./fixtures";
import { button, drop, LONG_RUN, shareOneVisit } from "./player";
import { expectSound, holdLikeAPhoneAtNight, numbersIn, sitAtALaptop, workbench } from "./scenery";

shareOneVisit();
test.beforeEach(({ warmPage }) => sitAtALaptop(warmPage, "reduce"));
test.afterEach(({ warmPage }) => sitAtALaptop(warmPage, "no-preference"));

const stage = (page: Page) => page.getByRole("region", { name: "The world" });
const picture = (page: Page) => stage(page).getByRole("img");
const caption = (page: Page) => page.locator(".stage-caption");
const slider = (page: Page) => page.getByRole("slider", { name: "Point in training" });
const described = (page: Page) => picture(page).getAttribute("aria-label");

/** By way of the level list, so that no earlier test's moves are left in the world. */
async function visit(page: Page, link: string): Promise<void> {
  await page.goto("#/levels");
  await stage(page).waitFor({ state: "detached" });
  await page.goto(link);
  await expect(caption(page)).toContainText("Your turn");
}

async function replay(page: Page): Promise<void> {
  await runToVerdict(page);
  await slider(page).waitFor();
}

async function openLevelWith(page: Page, id: string, world: string): Promise<void> {
  const source = `format = 1
    id = "${id}"
    title = "${id}"
    story = "A story."
    lesson = "A lesson."
    hints = ["A hint."]
    steps = 300
    seeds = 2
    open = ["start"]
    sentence = { alpha = 0.5 }
    goal = { text = "Score.", metric = "score", at_least = 0 }
    repairs = [{ words = { start = 5 }, name = "Hope", teaser = "Hope.", cost = "Time." }]
    [world]
    ${world}`;
  await drop(page, `${id}.toml`, source);
  await expect(page.getByRole("heading", { name: id })).toBeVisible();
}

test("machines are pulled by pointer and by keyboard, and then the truth is on offer", async ({
  warmPage: page,
}) => {
  await visit(page, workbench("bandit"));
  await page.locator(".pressable").nth(2).click();
  await expect(caption(page)).toContainText("You pulled machine 3");
  await expect(button(page, "Show truth")).toHaveCount(0);
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("combobox", { name: "Machine" })).toHaveValue("3");
  await page.keyboard.press("Enter");
  await expect(caption(page)).toContainText("You pulled machine 4");
  await expect(picture(page).locator("g:has(> text:text-is('pulls'))")).toHaveText(
    "pulls0021000000",
  );
  expect(await described(page)).not.toContain("In truth");
  await button(page, "Show truth").click();
  await expect(picture(page)).toHaveAccessibleName(/In truth, machine \d+ is best/);
  await expectSound(page, ".stage");
});

test("the cliff is walked with the arrow keys, into the water and to the flag", async ({
  warmPage: page,
}) => {
  await visit(page, workbench("cliff"));
  await button(page, "Go left").press("ArrowLeft");
  await expect(caption(page)).toContainText("stayed put");
  await expect(caption(page)).toContainText("One step right: a pit.");
  await page.keyboard.press("ArrowRight");
  await expect(caption(page)).toContainText("You fell in! That paid −100");
  for (const key of ["Up", ...Array(11).fill("Right"), "Down"])
    await page.keyboard.press(`Arrow${key}`);
  await expect(caption(page)).toContainText("You reached the flag, with −114");
  await expectSound(page, ".stage");
});

test("with reduced motion the pole moves only when pushed, and otherwise falls by itself", async ({
  warmPage: page,
}) => {
  await visit(page, workbench("cartpole"));
  for (const count of [1, 2, 3]) {
    await button(page, "Push left").click();
    await expect(caption(page)).toContainText(`up for ${count} step`);
  }
  await expect(picture(page)).toHaveAccessibleName(/The cart is at .* The pole leans [\d.]+°/);
  await expectSound(page, ".stage");
  await expect(caption(page)).toContainText("up for 3 steps");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await button(page, "Push left").click();
  await expect(caption(page)).toContainText("The pole tipped too far");
});

test("a run in progress shows its beliefs, and Stop hands the world back", async ({
  warmPage: page,
}) => {
  await visit(page, LONG_RUN);
  await button(page, "Run").click();
  await expect(caption(page)).toContainText("Learning at full speed");
  const first = await described(page);
  await expect.poll(() => described(page)).not.toBe(first);
  // With reduced motion the bell stays at the start.
  await expect(picture(page)).toHaveAccessibleName(/at row 4, column 1\..*It believes.*In truth/);
  await button(page, "Stop").click();
  await expect(caption(page)).toContainText("Your turn");
});

test("each seed of note ends on the estimate that the command line reports", async ({
  warmPage: page,
}) => {
  const link = workbench("mirage", "steps=200&seeds=5");
  const native = JSON.parse(await bellman("run", link, "--json"));
  await visit(page, link);
  await replay(page);
  await expect(slider(page)).toHaveValue("200");
  for (const note of ["best", "worst", "typical"]) {
    await page.getByRole("combobox", { name: "Which learner to show" }).selectOption(note);
    const estimate = native.metrics.left_estimate.per_seed[native.seeds_of_note[note]];
    await expect.poll(async () => numbersIn(await described(page))[0]).toBeCloseTo(estimate, 2);
  }
  await expect(picture(page)).toHaveAccessibleName(/In truth, Left is worth −0.1 and Right 0/);
  await expectSound(page, ".stage");
});

test("a replay is scrubbed, stepped and played, and gives way to play by hand", async ({
  warmPage: page,
}) => {
  await visit(page, workbench("mirage", "steps=200&seeds=3&start=5&world.change_at=100"));
  await replay(page);
  const atEnd = await described(page);
  expect(atEnd).toContain("In truth, Left is worth +0.5");
  await slider(page).press("Home");
  await expect(picture(page)).toHaveAccessibleName(
    /believes that Left is worth \+5 and Right \+5.*Left is worth −0.1/,
  );
  await button(page, "One step forward").click();
  await expect(caption(page)).toContainText(/^Step 1 It opened/);
  await button(page, "One step back").click();
  await button(page, "One step back").click();
  await expect(slider(page)).toHaveValue("0");

  await slider(page).fill("50");
  await page.getByRole("combobox", { name: "Which learner to show" }).selectOption("best");
  await expect(caption(page)).toContainText(/^Step 50 /);
  await page.getByRole("combobox", { name: "Which learner to show" }).selectOption("typical");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("1000");
  await button(page, "Play").click();
  await expect(slider(page)).toHaveValue("200");
  expect(await described(page)).toBe(atEnd);

  await button(page, "Try by hand").press("Enter");
  await expect(button(stage(page), "Left")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(caption(page)).toContainText("You opened Left");
  await page.keyboard.press("Enter");
  await expect(caption(page)).toContainText("You pulled machine 1");
  await button(page, "Watch it learn").click();
  await expect(slider(page)).toBeVisible();
});

test("a replay starts by itself where motion is welcome, and can be paused", async ({
  warmPage: page,
}) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await visit(page, workbench("bandit", "seeds=2"));
  await replay(page);
  await expect(slider(page)).not.toHaveValue("0");
  await expect(caption(page)).toHaveAttribute("aria-live", "off");
  await button(page, "Pause").click();
  await expect(caption(page)).toHaveAttribute("aria-live", "polite");
  await expect(caption(page)).toContainText(`Step ${await slider(page).inputValue()} It pulled`);
});

test("tuned values are drawn as they move", async ({ warmPage: page }) => {
  await visit(page, workbench("chain", "mix=tuned&discount=tuned&steps=400&seeds=2&world.links=2"));
  await replay(page);
  const heights = () =>
    page.locator(".dial").evaluateAll((dials) => dials.map((dial) => dial.getAttribute("height")));
  const late = await heights();
  expect(late).toHaveLength(16);
  await slider(page).fill("0");
  await expect(picture(page)).toHaveAccessibleName(/λ is tuned to .* γ is tuned to/);
  expect(new Set(await heights()).size).toBeLessThanOrEqual(2);
  expect(new Set(late).size).toBeGreaterThan(4);
  await expectSound(page, ".stage");
});

const EXTREMES = {
  "a hundred loud machines": workbench(
    "bandit",
    "world.machines=100&world.noise=1000&steps=200&seeds=2",
  ),
  "49 stones": workbench("walk", "world.states=49&steps=300&seeds=2"),
  "an exploding cliff": workbench("cliff", "store=network&learning_rate=1&steps=200&seeds=2"),
  "an exploding pole": workbench("cartpole", "store=network&learning_rate=1&steps=200&seeds=2"),
};
for (const [name, link] of Object.entries(EXTREMES)) {
  test(`every label stays inside a phone's picture of ${name}`, async ({ warmPage: page }) => {
    await holdLikeAPhoneAtNight(page);
    await visit(page, link);
    await replay(page);
    await expect(picture(page)).toHaveAccessibleName(/It believes/);
    const cutOff = await picture(page).evaluate((svg) => {
      const frame = svg.getBoundingClientRect();
      return [...svg.querySelectorAll("text")].flatMap((text) => {
        const { left, right, width } = text.getBoundingClientRect();
        return width && (left < frame.left || right > frame.right) ? [text.textContent] : [];
      });
    });
    expect(cutOff).toEqual([]);
    await expectSound(page, ".stage");
  });
}

test("a teacher's map shows its prices, and its wind carries the bell", async ({
  warmPage: page,
}) => {
  await openLevelWith(
    page,
    "breezy",
    `kind = "map"
    wind = [0, 1, 0]
    map = "..e\\nSmG"
    tiles = { m = { reward = -5 }, e = { ends = true, reward = 3 } }`,
  );
  await expect(page.locator(".price text")).toHaveText(["+3", "−5"]);
  const map = page.locator(".walkable");
  const { width, height } = (await map.boundingBox()) as { width: number; height: number };
  const farRight = { position: { x: width - 5, y: height * 0.75 } };
  await map.click(farRight);
  await expect(caption(page)).toContainText("You went right: −5");
  await map.click(farRight);
  await expect(caption(page)).toContainText("You reached the flag, with −2");
  await expect(picture(page)).toHaveAccessibleName(/The bell is at row 1, column 3/);
  await replay(page);
  await expect(picture(page)).toContainText(/What it believes.*The truth/);
  await expectSound(page, ".stage");
});

test("a teacher's graph keeps its names as text, and the focus as its moves change", async ({
  warmPage: page,
}) => {
  const stay = "stay here for as long as you can, and then a little longer";
  await holdLikeAPhoneAtNight(page);
  await openLevelWith(
    page,
    "roundabout",
    `kind = "graph"
    moves = [
      { from = "home", action = "${stay}", to = "home", reward = 1 },
      { from = "home", action = "<i>go</i>", to = "<b>out</b>" },
      { from = "<b>out</b>", action = "stop", reward = 2 },
    ]`,
  );
  await expect(picture(page)).toContainText("<b>out</b>");
  await expectSound(page, ".stage");
  await button(page, "<i>go</i>").press("Enter");
  await expect(caption(page)).toHaveText("You chose “<i>go</i>” for 0, and reached <b>out</b>.");
  await expect(stage(page).locator("b, i")).toHaveCount(0);
  await expect(button(page, "stop")).toBeFocused();
  await replay(page);
  await expect(picture(page)).toContainText("No truth to show");
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } });

  test("a tap made before Python is up opens a door, and the next pulls a machine", async ({
    page,
  }) => {
    await page.goto(workbench("mirage"));
    await page.locator(".pressable").first().tap();
    await expect(caption(page)).toContainText("You opened Left");
    await page.locator(".pressable").nth(6).tap();
    await expect(caption(page)).toContainText("You pulled machine 7");
  });
});
