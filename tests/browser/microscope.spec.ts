/** The microscope: what it shows of an update must add up, for every kind of sentence. */

import type { Locator, Page } from "@playwright/test";
import { bellman, expect, runToVerdict, test } from "./fixtures";
import { button, shareOneVisit } from "./player";
import { expectSound, holdLikeAPhoneAtNight, numbersIn, sitAtALaptop, workbench } from "./scenery";

shareOneVisit();
test.beforeEach(({ warmPage }) => sitAtALaptop(warmPage, "reduce"));
test.afterEach(async ({ warmPage }) => {
  await warmPage.keyboard.press("Escape");
  await sitAtALaptop(warmPage, "no-preference");
});

const origin = (page: Page) => page.locator(".microscope-origin");
const row = (page: Page, name: string) => page.getByRole("row", { name: new RegExp(`^${name}`) });
const equation = (page: Page) => page.locator(".microscope .equation");
const numbersOf = async (items: Locator) => (await items.allTextContents()).map(numbersIn);
const cellsOf = async (page: Page, name: string) =>
  (await numbersOf(row(page, name).getByRole("cell"))).map((found) => found.at(-1) as number);

async function open(page: Page, world: string, settings: string): Promise<void> {
  await page.goto(workbench(world, `seeds=2&${settings}`));
  await runToVerdict(page);
  await button(page, "Look closer").click();
  await page.getByRole("tab", { name: "Microscope" }).click();
}

async function inspect(page: Page, world: string, settings: string): Promise<void> {
  await open(page, world, settings);
  await origin(page).waitFor();
}

async function jumpTo(page: Page, step: number): Promise<void> {
  await page.getByRole("spinbutton", { name: "Step" }).fill(String(step));
  await button(page, "Jump").click();
}

async function movement(page: Page) {
  const [before, after, target] = numbersIn(
    await page.locator(".microscope-line").getAttribute("aria-label"),
  );
  return { before, after, target };
}

/** The terms on show make the target, and the estimate goes `share` of the way there. */
async function expectItAddsUp(page: Page, share: number | null): Promise<void> {
  const terms = (await numbersOf(page.locator(".microscope-term > span"))).map((factors) =>
    factors.reduce((product, factor) => product * factor),
  );
  const total = terms.pop() as number;
  const { before, after, target } = await movement(page);
  // Numbers are shown to about four digits.
  const slack = 0.003 * Math.max(1, ...terms.map(Math.abs), Math.abs(before));
  const expectNear = (one: number, other: number) =>
    expect(Math.abs(one - other)).toBeLessThan(slack);
  expectNear(
    terms.reduce((sum, term) => sum + term),
    total,
  );
  expectNear(target, total);
  expect(after).not.toBe(before);
  if (share !== null) expectNear(after, before + share * (target - before));
}

async function expectGuess(page: Page, value: number): Promise<void> {
  const shown = (await numbersOf(page.locator(".microscope-guess b"))).at(-1) as number[];
  expect(shown[0]).toBeCloseTo(value, 2);
}

test("one reward and the best live estimate make a plain target", async ({ warmPage: page }) => {
  await inspect(page, "mirage", "steps=300&start=1");
  await expectItAddsUp(page, 0.1);
  await expectGuess(page, Math.max(...(await cellsOf(page, "live"))));
  await expect(page.getByRole("rowheader")).toHaveText([/^live/]);
  await expect(equation(page)).toContainText("guess = maxa Qlive(s′, a)");
  await expectSound(page, ".microscope");
});

test("the frozen row chooses a cell, and the second row scores that cell", async ({
  warmPage: page,
}) => {
  await holdLikeAPhoneAtNight(page);
  await inspect(page, "mirage", "steps=2000&start=1&chosen_by=frozen&scored_by=second&refresh=20");
  await expect(page.getByRole("rowheader")).toHaveText([/^live/, /^frozen/, /^second/]);
  const [frozen, second] = [await cellsOf(page, "frozen"), await cellsOf(page, "second")];
  const chosen = frozen.indexOf(Math.max(...frozen));
  await expect(row(page, "frozen").getByRole("cell").nth(chosen)).toContainText("chosen");
  const scored = row(page, "second").getByRole("cell").nth(chosen);
  await expect(scored).toContainText("scored");
  await expect(scored).toBeInViewport();
  await expect(origin(page)).toContainText(/twin [12] is live/);
  await expectGuess(page, second[chosen]);
  await expectItAddsUp(page, 0.1);
  await expect(equation(page)).toContainText("Qsecond(s′, argmaxa Qfrozen(s′, a))");
  await expectSound(page, ".microscope");
});

test("an average of the smaller twin marks the smaller cell of each action", async ({
  warmPage: page,
}) => {
  await inspect(page, "mirage", "steps=2000&explore=0.5&next=average&scored_by=smaller");
  const [live, second] = [
    await numbersOf(row(page, "live").getByRole("cell")),
    await cellsOf(page, "second"),
  ];
  const smaller = live.map(([, value], action) => Math.min(value, second[action]));
  const scored = (await numbersOf(page.locator(".microscope-scored"))).map((found) => found.at(-1));
  expect(scored.sort()).toEqual([...smaller].sort());
  await expectGuess(
    page,
    live.reduce((sum, [percent], action) => sum + (percent / 100) * smaller[action], 0),
  );
});

const SENTENCES = [
  {
    name: "four rewards",
    world: "cliff",
    words: "rewards=4",
    rewards: 4,
    says: "a move from step",
  },
  {
    name: "all rewards",
    world: "chain",
    words: "rewards=all&discount=0.9",
    says: "No guess is needed",
  },
  {
    name: "a replayed move",
    world: "cliff",
    words: "learn_from=memory&warmup=200",
    rewards: 1,
    says: " of 32",
  },
  {
    name: "a λ-return",
    world: "cliff",
    words: "rewards=8&mix=0.8",
    rewards: 5,
    says: "a share λ goes on",
  },
  {
    name: "tree backup",
    world: "cliff",
    words: "rewards=3&correct=policy&next=average",
    rewards: 3,
    says: "guesses on the way",
  },
];
for (const { name, world, words, rewards, says } of SENTENCES) {
  test(`the target of ${name} adds up`, async ({ warmPage: page }) => {
    await inspect(page, world, `steps=400&alpha=0.25&${words}`);
    await expect(page.locator(".microscope-update")).toContainText(says);
    if (rewards) await expect(page.locator(".microscope-reward")).toHaveCount(rewards);
    await expectItAddsUp(page, 0.25);
  });
}

test("a network's target adds up, and is scored by its frozen copy", async ({ warmPage: page }) => {
  await inspect(page, "cartpole", "steps=300&store=network&scored_by=frozen&refresh=10");
  await expect(row(page, "frozen")).toContainText("scored");
  await expectItAddsUp(page, null);
  await expect(equation(page)).toContainText("θ ← θ");
  await expect(page.getByRole("definition").filter({ hasText: "network’s weights" })).toBeVisible();
});

test("stepping goes both ways past the updates at hand, and stops at the ends", async ({
  warmPage: page,
}) => {
  await inspect(page, "bandit", "steps=100");
  const [previous, next] = [button(page, "Previous update"), button(page, "Next update")];
  await jumpTo(page, 60);
  await expect(origin(page)).toHaveText("After step 60");
  const there = await movement(page);
  await previous.press("Enter");
  await expect(origin(page)).toHaveText("After step 59");
  await expect(previous).toBeFocused();
  for (const step of [60, 61, 62]) {
    await next.click();
    await expect(origin(page)).toHaveText(`After step ${step}`);
    if (step === 60) expect(await movement(page)).toEqual(there);
  }
  await jumpTo(page, 1);
  await expect(origin(page)).toHaveText("After step 1");
  await expect(previous).toBeDisabled();
  await jumpTo(page, 100);
  await expect(origin(page)).toHaveText("After step 100");
  await expect(next).toBeDisabled();
});

test("a seed's last update of Left leaves the estimate that the command line reports", async ({
  warmPage: page,
}) => {
  const settings = "steps=40&world.mean=3&start=2&alpha=0.5";
  const native = JSON.parse(
    await bellman("run", workbench("mirage", `seeds=2&${settings}`), "--json"),
  );
  await inspect(page, "mirage", settings);
  await page.getByRole("combobox", { name: "Which learner to show" }).last().selectOption("worst");
  await jumpTo(page, 40);
  await expect(origin(page)).toHaveText("After step 40");
  while (!(await page.locator(".microscope-text").textContent())?.includes("for Left")) {
    const [step] = numbersIn(await origin(page).textContent());
    await button(page, "Previous update").click();
    await expect(origin(page)).toHaveText(`After step ${step - 1}`);
  }
  const estimate = native.metrics.left_estimate.per_seed[native.seeds_of_note.worst];
  expect((await movement(page)).after).toBeCloseTo(estimate, 2);
});

test("a learner that never leaves its warm-up is said to have made no update", async ({
  warmPage: page,
}) => {
  await open(page, "mirage", "steps=100&learn_from=memory");
  await expect(page.locator(".stage-caption")).toContainText("No belief has changed yet.");
  await expect(page.locator(".microscope").getByRole("status")).toHaveText(
    "This learner never made an update.",
  );
});
