/** What the stage says: a caption for the latest move, and the whole scene for those who can't see it. */

import type { Grid, Moment } from "../protocol/film";
import type { FiniteScene, Scene } from "../protocol/setup";
import { signed, written } from "./numbers";
import { favourite, favourites } from "./shot";

export const DIRECTIONS = ["up", "right", "down", "left"];

export const INVITATIONS: Record<Scene["kind"], string> = {
  bandit: "Your turn: pull a few machines. Can you tell which one pays best?",
  mirage: "Your turn: try both doors a few times. Which one pays better?",
  grid: "Your turn: walk to the flag. Tap the way to go, or use the arrows below.",
  cartpole: "Your turn, in slow motion: push the cart the way the pole leans.",
  chain: "Your turn: take a few steps and see what they pay.",
  graph: "Your turn: pick a move and see where it leads.",
};

const SETTINGS: Record<Scene["kind"], string> = {
  bandit: "A row of slot machines.",
  mirage: "Two doors. Left leads to slot machines; Right ends the episode.",
  grid: "A map of squares.",
  cartpole: "A cart on a track, with a pole to balance.",
  chain: "Stepping stones in a line.",
  graph: "Places joined by moves.",
};

function placeName(scene: FiniteScene, state: number): string {
  if (scene.kind !== "grid") return scene.states[state]?.name ?? "the end";
  return `row ${Math.floor(state / scene.columns) + 1}, column ${(state % scene.columns) + 1}`;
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
    return `${who} pushed ${action === 0 ? "left" : "right"}. Up for ${lasted} so far.`;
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
    return `${who} went ${DIRECTIONS[action]} for ${paid}. This episode so far: ${earned}.`;
  }
  if (scene.kind === "chain") {
    if (ending)
      return `${who} reached ${placeName(scene, arrived)}, with ${earned} in this episode.`;
    return `${who} left ${placeName(scene, state)} for ${placeName(scene, arrived)} and got ${paid}.`;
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
  if (roaming) parts.push(`The bell is at ${placeName(scene, state)}.`);
  if (moment?.estimates) parts.push(`It believes that ${opinion(scene, moment.estimates, state)}.`);
  if (moment?.truth) parts.push(`In truth, ${opinion(scene, moment.truth, state)}.`);
  return parts.join(" ");
}
