/** Light or dark: the system's choice, unless the player has made one. */

import { computed, effect, signal } from "@preact/signals";
import { keep, stored } from "../progress/storage";

const KEY = "bellman.theme";
export const THEMES = ["system", "light", "dark"] as const;
type Theme = (typeof THEMES)[number];

export const theme = signal<Theme>(THEMES.find((each) => each === stored(KEY)) ?? "system");

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(prefersDark.matches);
prefersDark.addEventListener("change", () => {
  systemIsDark.value = prefersDark.matches;
});

/** For canvases, which must be redrawn when the colours change. */
export const isDark = computed(() =>
  theme.value === "system" ? systemIsDark.value : theme.value === "dark",
);

effect(() => {
  if (theme.value === "system") delete document.documentElement.dataset.theme;
  else document.documentElement.dataset.theme = theme.value;
});

export function chooseTheme(choice: Theme): void {
  theme.value = choice;
  keep(KEY, choice);
}
