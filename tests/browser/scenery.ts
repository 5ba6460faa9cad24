/** What the specs of the stage and the microscope share. */

import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect } from "./fixtures";

export const workbench = (world: string, settings = "") =>
  `#/workbench?v=1&world=${world}${settings && `&${settings}`}`;

/** The numbers in a text, as the page writes them: −1,250, +0.5. */
export function numbersIn(text: string | null): number[] {
  const found = text?.match(/−?\d(?:,\d{3}|\d)*(?:\.\d+)?/g) ?? [];
  return found.map((number) => Number(number.replace("−", "-").replaceAll(",", "")));
}

/** Runs axe on one part of the page, and checks that nothing sticks out of that part. */
export async function expectSound(page: Page, selector: string): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).include(selector).setLegacyMode().analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual(
    [],
  );
  const overhang = await page
    .locator(selector)
    .evaluate((part) => part.scrollWidth - part.clientWidth);
  expect(overhang).toBeLessThanOrEqual(1);
}

export async function holdLikeAPhoneAtNight(page: Page): Promise<void> {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.emulateMedia({ colorScheme: "dark" });
}

/** Reduced motion keeps a replay from starting by itself, so it is what most tests want. */
export async function sitAtALaptop(
  page: Page,
  reducedMotion: "reduce" | "no-preference",
): Promise<void> {
  await page.setViewportSize({ width: 1366, height: 768 });
  await page.emulateMedia({ colorScheme: "light", reducedMotion });
}
