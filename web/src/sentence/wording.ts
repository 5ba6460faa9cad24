/** Turns the catalog's words and their values into lines of English. */

import type { Word } from "../protocol/catalog";
import type { Settings } from "../protocol/setup";

export function phraseOf(word: Word, value: string): string {
  const choice = word.choices.find((each) => each.value === value);
  return choice?.phrase ?? word.typed?.phrase.replace("{}", () => inProse(value)) ?? value;
}

/** "-1500" as "−1,500", and the list "8,4,1" as "8, 4, 1". */
function inProse(value: string): string {
  const numbers = value.split(/[,;]/);
  if (numbers.length > 1) return numbers.join(", ");
  return (/^-?\d+$/.test(value) ? Number(value).toLocaleString("en") : value).replace(/^-/, "−");
}

/** Hands each comma to the word before it, so that no line of print begins with one. */
export function clausesOf(line: Word[]): { word: Word; before: string; after: string }[] {
  return line.map((word, place) => {
    const next = line[place + 1];
    const mark = next ? (next.before.startsWith(",") ? "," : "") : ".";
    return { word, before: word.before.replace(/^,/, ""), after: word.after + mark };
  });
}

/** The lines that hold a wanted word. A line's first clause shows whenever another does. */
export function linesOf(words: Word[], wanted: (key: string) => boolean): Word[][] {
  return [...new Set(words.map((word) => word.line))]
    .map((line) => words.filter((word) => word.line === line))
    .filter((line) => line.some((word) => wanted(word.key)))
    .map((line) => line.filter((word, place) => place === 0 || wanted(word.key)));
}

export function changedKeys(settings: Settings, start: Settings): string[] {
  return Object.keys(start).filter((key) => settings[key] !== start[key]);
}

/** "name: phrase" for each word in which `settings` departs from `start`. */
export function departures(words: Word[], settings: Settings, start: Settings): string[] {
  const changed = changedKeys(settings, start);
  return words
    .filter((word) => changed.includes(word.key))
    .map((word) => `${word.name}: ${phraseOf(word, settings[word.key])}`);
}
