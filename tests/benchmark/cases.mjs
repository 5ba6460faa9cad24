/**
 * What the benchmark measures. A case is a `job` of the bridge on a `level` with `settings`.
 * `peer` is the JavaScript game's time in yards, and `faster` the goal against it.
 */

function words(text) {
  return Object.fromEntries(text.split(" ").map((pair) => pair.split("=")));
}

function workbench(name, text, more = {}) {
  return { name, job: "run", level: "workbench", settings: words(text), ...more };
}

const MIRAGE = "world=mirage seeds=300 steps=600";
const CLIFF = "world=cliff alpha=0.5 steps=10000";
const POLE = "world=cartpole explore=fading steps=20000";
const DQN = "store=network learn_from=memory chosen_by=frozen scored_by=frozen";

const TWELVE_CELLS = {
  job: "compare",
  vary: {
    chosen_by: ["live", "frozen", "second"],
    scored_by: ["live", "frozen", "second", "smaller"],
  },
};
const SIXTY_FOUR_CELLS = {
  job: "compare",
  vary: {
    scored_by: ["live", "frozen", "second", "smaller"],
    alpha: ["0.05", "0.1", "0.2", "0.5"],
    explore: ["0.05", "0.1", "0.2", "0.5"],
  },
};

export const PEER_CASES = [
  workbench("mirage", MIRAGE, { peer: 2.2, faster: 4 }),
  workbench("mirage, 12 cells", MIRAGE, { ...TWELVE_CELLS, peer: 38, faster: 5 }),
  workbench("bandit", "world=bandit step=average seeds=200 steps=1000", { peer: 1.9, faster: 3 }),
  workbench("cliff", `${CLIFF} seeds=200`, { peer: 21, faster: 2 }),
  workbench("CartPole table", `${POLE} seeds=200`, { peer: 41, faster: 2 }),
  workbench("CartPole DQN", `${POLE} ${DQN} seeds=3`, { peer: 167, faster: 3 }),
  workbench("cliff, 20 seeds", `${CLIFF} seeds=20`, { peer: 2.1 }),
  workbench("CartPole table, 3 seeds", `${POLE} seeds=3`, { peer: 0.6 }),
  workbench("CartPole plain network, 3 seeds", `${POLE} store=network seeds=3`, { peer: 12 }),
];

const SMALL_CLIFF = "world=cliff alpha=0.5 seeds=50 steps=3000";

/** Each is also measured at ten times its seeds and at ten times its steps. */
export const WIDER_CASES = [
  workbench("plain table", SMALL_CLIFF),
  workbench("plain table, no error split", SMALL_CLIFF, { depth: "traces" }),
  workbench("replay on a table", `${SMALL_CLIFF} learn_from=memory`),
  workbench("full returns", `${SMALL_CLIFF} rewards=all`),
  workbench("twins", `${MIRAGE} scored_by=second`),
  workbench("rewards=8,4,1", `${SMALL_CLIFF} rewards=8,4,1`),
  workbench("correct=policy", `${SMALL_CLIFF} rewards=4 correct=policy`),
  workbench("mix=0.8", `${SMALL_CLIFF} rewards=8 mix=0.8`),
  workbench("mix=tuned", `${SMALL_CLIFF} rewards=8 mix=tuned`),
  workbench("discount=tuned", `${SMALL_CLIFF} discount=tuned`),
  workbench("network", `world=cartpole explore=fading ${DQN} seeds=3 steps=2000`),
  workbench("microscope, late step", SMALL_CLIFF, { job: "microscope" }),
  workbench("why", MIRAGE, { job: "why" }),
  workbench("12-cell table", MIRAGE, TWELVE_CELLS),
  workbench("64-cell table", "world=mirage seeds=100 steps=600", SIXTY_FOUR_CELLS),
];

/** A level's start, then its repairs. `within` is the goal in yards from Run to the verdict. */
export function levelCases(level) {
  const { seeds, steps } = level.start.settings;
  return [{ id: "start", settings: {} }, ...level.repairs].map(({ id, settings }) => ({
    name: `${level.id}, ${id}`,
    job: level.race ? "race" : "run",
    level: level.id,
    settings: { seeds, steps, ...settings },
    within: level.world === "cartpole" ? 40 : 8,
  }));
}

export function timesTen(usual, key) {
  const settings = { ...usual.settings, [key]: String(usual.settings[key] * 10) };
  return { ...usual, name: `${usual.name}, 10× ${key}`, settings };
}

export function pairs(settings) {
  return Object.entries(settings).map(([key, value]) => `${key}=${value}`);
}

export function linkOf({ level, settings }) {
  return `#/${level}?${["v=1", ...pairs(settings)].join("&")}`;
}
