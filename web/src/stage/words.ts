/** What the stage says: a caption for the latest move, and the whole scene for those who can't see it. */

import type { Grid, Moment } from "../protocol/film";
import type { FiniteScene, Scene } from "../protocol/setup";
import { signed, written } from "./numbers";
import { favourite, favourites, HEADINGS } from "./shot";

export const DIRECTIONS = ["up", "right", "down", "left"];

const INVITATIONS: Record<Scene["kind"], string> = {
  bandit: "Your turn: pull a few machines. Can you tell which one pays best?",
  mirage: "Your turn: try both doors a few times. Which one pays better?",
  grid: "Your turn: walk to the flag. Tap the way to go, or use the arrows below.",
  cartpole: "Your turn, in slow motion: push the cart the way the pole leans.",
  chain: "Your turn: take a few steps and see what they pay.",
  graph: "Your turn: pick a move and see where it leads.",
};

export function invitation(scene: Scene): string {
  const aimless = scene.kind === "grid" && !scene.states.some(({ tag }) => tag === "goal");
  return aimless ? INVITATIONS.graph : INVITATIONS[scene.kind];
}

const SETTINGS: Record<Scene["kind"], string> = {
  bandit: "A row of slot machines.",
  mirage: "Two doors. Left leads to slot machines; Right ends the episode.",
  grid: "A map of squares.",
  cartpole: "A cart on a track, with a pole to balance.",
  chain: "Places in a line.",
  graph: "Places joined by moves.",
};

/** What leaving a stop of the street does, by its tag. */
const STREET_EVENTS: Record<string, string> = {
  loan: "took a loan of",
  repay: "had the loan taken back:",
  signal: "earned the signal’s steady",
  noise: "rolled the dice for",
};

function placeName(scene: FiniteScene, state: number): string {
  return scene.states[state].name;
}

/** The square next to this one, if the map has one there. */
function neighbour({ states, columns }: FiniteScene, state: number, action: number): number | null {
  const [dx, dy] = HEADINGS[action];
  const [column, next] = [(state % columns) + dx, state + dx + dy * columns];
  return column >= 0 && column < columns && states[next] ? next : null;
}

function stride(scene: FiniteScene, state: number, action: number, arrived: number): string {
  const way = DIRECTIONS[action];
  if (arrived === neighbour(scene, state, action)) return `went ${way}`;
  return arrived === state ? `tried ${way} and stayed put` : `tried ${way} and drifted`;
}

/** Where a walker on a grid stands, and what is beside it. */
export function whereabouts(scene: FiniteScene, state: number): string {
  const sights = DIRECTIONS.flatMap((way, action) => {
    const tag = scene.states[neighbour(scene, state, action) ?? -1]?.tag ?? "floor";
    return tag === "floor" ? [] : [`One step ${way}: a ${tag === "goal" ? "flag" : tag}.`];
  });
  return [`The bell is at ${placeName(scene, state)}.`, ...sights].join(" ");
}

/** The latest move in a sentence. `who` is "You" or "It". */
export function caption(scene: Scene, moment: Moment, who: string): string {
  const { action, ending } = moment;
  if (action === null) return "Nothing has happened yet: these are its starting beliefs.";
  if (scene.kind === "cartpole") {
    const lasted = `${written(moment.earned)} ${moment.earned === 1 ? "step" : "steps"}`;
    if (ending === "limit") return `${who} kept the pole up for all ${lasted}!`;
    if (ending === "end") {
      const strayed = Math.abs((moment.arrived as number[])[0]) > scene.track;
      return `${strayed ? "The cart left the track" : "The pole tipped too far"} after ${lasted}.`;
    }
    return `The pole has been up for ${lasted}.`;
  }
  const [state, arrived] = [moment.state as number, moment.arrived as number];
  const [paid, earned] = [signed(moment.reward), signed(moment.earned)];
  if (scene.kind === "bandit" || (scene.kind === "mirage" && state === 1)) {
    return `${who} pulled machine ${action + 1}, which paid ${paid}.`;
  }
  if (scene.kind === "mirage") {
    return action === 0
      ? `${who} opened Left and found the machines.`
      : `${who} opened Right and got ${paid}.`;
  }
  if (ending === "limit") return `Time ran out, with ${earned} in this episode.`;
  if (scene.kind === "grid") {
    if (moment.fell !== null)
      return `${who} fell in! That paid ${paid}${ending ? "" : ", and it's back to the start"}.`;
    if (ending) return `${who} reached the flag, with ${earned} in this episode.`;
    return `${who} ${stride(scene, state, action, arrived)}: ${paid}. So far: ${earned}.`;
  }
  if (scene.kind === "chain") {
    if (ending)
      return `${who} reached ${placeName(scene, arrived)}, with ${earned} in this episode.`;
    const event = STREET_EVENTS[scene.states[state].tag];
    if (event) return `${who} ${event} ${paid}. So far: ${earned}.`;
    return `The coin sent ${who.toLowerCase()} ${arrived < state ? "left" : "right"}, to ${placeName(scene, arrived)}.`;
  }
  const chose = `${who} chose “${scene.states[state].actions[action]}” for ${paid}`;
  return ending
    ? `${chose}, which ended the episode.`
    : `${chose}, and reached ${placeName(scene, arrived)}.`;
}

function opinion(scene: FiniteScene, table: Grid, state: number): string {
  const row = table[state];
  const { value } = favourites(row);
  if (value === null) return "nothing is left to earn";
  if (scene.kind === "chain") return `${placeName(scene, state)} is worth ${signed(value)}`;
  if (scene.kind === "mirage")
    return `Left is worth ${signed(row[0] ?? 0)} and Right ${signed(row[1] ?? 0)}`;
  const best = favourite(row);
  if (best === null) return `several choices tie at ${signed(value)}`;
  const name = scene.kind === "bandit" ? `machine ${best + 1}` : scene.states[state].actions[best];
  return `${name} is best, worth ${signed(value)}`;
}

export function alternative(scene: Scene, moment: Moment | null): string {
  const parts = [SETTINGS[scene.kind]];
  if (scene.kind === "cartpole") {
    const [position, , angle] = (moment?.arrived as number[] | undefined) ?? [0, 0, 0];
    const degrees = written(Math.abs((angle * 180) / Math.PI), 1);
    parts.push(
      `The cart is at ${signed(position)}. The pole leans ${degrees}° ${angle < 0 ? "left" : "right"}.`,
    );
    if (moment?.values) {
      const [left, right] = moment.values.map((value) => written(value));
      parts.push(`It believes that pushing left is worth ${left} and pushing right ${right}.`);
    }
    if (moment && moment.followed !== null)
      parts.push(`What really followed was worth ${written(moment.followed)}.`);
    return parts.join(" ");
  }
  const roaming = scene.kind !== "bandit" && scene.kind !== "mirage";
  const state = roaming && moment ? (moment.arrived as number) : scene.start;
  if (scene.kind === "grid") {
    const goal = scene.states.findIndex(({ tag }) => tag === "goal");
    if (goal >= 0) parts.push(`A flag is at ${placeName(scene, goal)}.`);
  }
  if (scene.kind === "grid") parts.push(whereabouts(scene, state));
  else if (roaming) parts.push(`The bell is at ${placeName(scene, state)}.`);
  if (moment?.estimates) parts.push(`It believes that ${opinion(scene, moment.estimates, state)}.`);
  if (moment?.truth) parts.push(`In truth, ${opinion(scene, moment.truth, state)}.`);
  for (const [word, symbol] of [
    ["mix", "λ"],
    ["discount", "γ"],
  ] as const) {
    const values = moment?.tuned?.[word];
    if (values) parts.push(`There ${symbol} is tuned to ${written(values[state])}.`);
  }
  return parts.join(" ");
}
