/**
 * A first, naive look at links, so that a level can be read and edited while Python loads.
 * Python's `describe` has the last word on what a link means.
 */

import type { Description, Settings } from "../protocol/setup";

export function splitLink(link: string): { id: string; query: URLSearchParams } {
  const [path, ...query] = link.replace(/^#?\/?/, "").split("?");
  return { id: path, query: new URLSearchParams(query.join("?")) };
}

export function settingsIn(link: string, start: Description): Settings {
  const { query } = splitLink(link);
  return Object.fromEntries(
    Object.entries(start.settings).map(([key, value]) => [key, query.get(key) ?? value]),
  );
}

/** Whatever else `link` holds stays in it, faults included. */
export function linkWith(link: string, changes: Settings, start: Description): string {
  const given = splitLink(link).query;
  const query = given.size > 0 ? given : splitLink(start.link).query;
  for (const [key, value] of Object.entries(changes)) query.set(key, value);
  return `#/${start.level}?${String(query).replaceAll("%2C", ",")}`;
}

/** Leaves out any tracking parameters that the page was opened with. */
export function fullAddress(link: string): string {
  return location.origin + location.pathname + link;
}
