/**
 * The benchmark's rows and their goals. A row's `measure(yard)` gives any of `seconds`, `bytes`,
 * a `result` in words, and a `goal` in words with whether it was `met`. `yard()` gives the seconds
 * of a yard, and is called once the case has been timed.
 *
 * In the page, `bytes` is the peak of Python's memory; natively, the process's peak resident size.
 */

import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { PYTHON } from "../../web/build/runtime.mjs";
import { SITE } from "../browser/host.mjs";
import { levelCases, PEER_CASES, pairs, timesTen, WIDER_CASES } from "./cases.mjs";
import * as page from "./page.mjs";

const ONE_TRY = { most: 1, seconds: 0 };
const named = (name) => PEER_CASES.find((each) => each.name === name);
const times = (ratio) => `${ratio.toFixed(ratio < 1 ? 2 : 1)}×`;

/** Rows by section. `tries` is `{ most, seconds }`; `sb3` is a Python with Stable-Baselines3. */
export function sections(tries, sb3) {
  const { levels } = JSON.parse(fs.readFileSync(path.join(SITE, "catalog.json"), "utf8"));
  const byLevel = levels.map(levelCases);
  const inApi = WIDER_CASES.filter(({ job, depth }) => job !== "microscope" && !depth);
  const commands = [["--help"], ["levels"], ["run", "mirage"], ["why", "mirage"], ["check"]];
  const scalingOf = (cases, measure) => cases.flatMap((each) => scaling(each, measure, tries));
  return {
    peer: PEER_CASES.map((each) => pageAgainstPeer(each, tries)),
    waits: waits(tries),
    starts: byLevel.map(([start]) => untilVerdict(start, tries)),
    libraries: againstLibraries(tries, sb3),
    repairs: byLevel.flatMap((cases) => cases.slice(1)).map((each) => untilVerdict(each, tries)),
    scaling: scalingOf(WIDER_CASES, page.measureJob),
    tenfold: scalingOf(byLevel.flat(), page.measureJob),
    api: [
      ...PEER_CASES.map((each) => againstPeer(each, () => inPython(each, tries))),
      ...scalingOf(inApi, inPython),
    ],
    commands: [
      ...commands.map((args) => ({
        name: args.join(" "),
        measure: () => native("command", tries, [args]),
      })),
      ...PEER_CASES.map((each) => againstPeer(each, () => onCommandLine(each, tries))),
      ...scalingOf([named("mirage"), named("mirage, 12 cells")], onCommandLine),
    ],
  };
}

async function native(kind, tries, args, python = PYTHON) {
  const call = ["tests/benchmark/native.py", JSON.stringify([kind, tries, args])];
  return JSON.parse((await promisify(execFile)(python, call)).stdout);
}

function inPython({ job, level, settings, vary }, tries) {
  return native("api", tries, [job, level, { ...settings, vary }]);
}

function onCommandLine({ job, level, settings, vary = {} }, tries) {
  const varied = Object.entries(vary).map(([key, values]) => `--vary=${key}=${values.join("/")}`);
  return native("command", tries, [[job, level, ...pairs(settings), ...varied, "--json"]]);
}

/** Several rows may report on one measurement. */
function once(measure) {
  let result;
  return () => {
    result ??= measure();
    return result;
  };
}

function atMostYards(limit, seconds, yard) {
  return { seconds, goal: `≤ ${limit} yards`, met: seconds / yard() <= limit };
}

function againstPeer({ name, peer }, measureCase, goal) {
  return {
    name,
    async measure(yard) {
      const measured = await measureCase();
      const ratio = (peer * yard()) / measured.seconds;
      const result = `${times(ratio)} the peer's speed`;
      return { ...measured, result, goal: goal && `${goal}×`, met: ratio >= goal };
    },
  };
}

/** The peer draws traces and makes greedy tests. Our page adds the error split and findings. */
function pageAgainstPeer(each, tries) {
  const at = (depth) => () => page.measureJob({ ...each, depth }, tries);
  if (each.job !== "run") return againstPeer(each, at(undefined), each.faster);
  const traced = againstPeer(each, at("traces"), each.faster);
  return {
    name: each.name,
    async measure(yard) {
      const row = await traced.measure(yard);
      const { seconds } = await at("explained")();
      const explained = `${times((each.peer * yard()) / seconds)} with the split and findings`;
      return { ...row, result: `${row.result}; ${explained}` };
    },
  };
}

function untilVerdict(each, tries) {
  return {
    name: each.name,
    async measure(yard) {
      // A race waits for the player's prediction, so it goes straight to the worker.
      const measure = each.job === "race" ? page.measureJob : page.measureRun;
      const { seconds, bytes, longestTask } = await measure(each, tries);
      const { goal, met } = atMostYards(each.within, seconds, yard);
      const result = longestTask ? `a main-thread task of ${longestTask} ms` : "";
      return { seconds, bytes, result, goal, met: met && !longestTask };
    },
  };
}

function scaling(each, measureCase, tries) {
  const usual = once(() => measureCase(each, tries));
  const larger = ["seeds", "steps"].map((key) => {
    const tenfold = timesTen(each, key);
    return {
      name: tenfold.name,
      async measure() {
        const [small, large] = [await usual(), await measureCase(tenfold, ONE_TRY)];
        if (large.refused) return { result: `refused: ${large.refused}` };
        const [time, memory] = [large.seconds / small.seconds, large.bytes / small.bytes];
        const result = `${times(time)} the time, ${times(memory)} the memory`;
        return { ...large, result, goal: "≤ 10×", met: Math.max(time, memory) <= 10 };
      },
    };
  });
  return [{ name: `${each.name}, usual size`, measure: usual }, ...larger];
}

function waits(tries) {
  const visits = once(() => page.measureVisits(tries));
  const first = async () => (await visits()).first;
  const back = async () => (await visits()).back;
  const wait = (limit, measure, key) => async (yard) =>
    atMostYards(limit, (await measure())[key], yard);
  const size = (limit, bytes) => ({
    result: `${(bytes / 1e6).toFixed(2)} MB`,
    goal: `≤ ${limit / 1e6} MB`,
    met: bytes <= limit,
  });
  const runAndStop = (level) => {
    const measure = once(() => page.measureRunAndStop({ level, settings: {} }, tries));
    return {
      [`Run until the first trace, ${level}`]: wait(1, measure, "trace"),
      [`Stop until it stops, ${level}`]: wait(1, measure, "stop"),
    };
  };
  return Object.entries({
    "link until the level reads": wait(4, first, "readable"),
    "first visit until Python is ready": async () => ({ seconds: (await first()).ready }),
    "return visit until Python is ready": wait(12, back, "ready"),
    "first visit, compressed": async () => size(10e6, (await first()).bytes),
    "return visit, compressed": async () => size(0, (await back()).bytes),
    "until the level reads, compressed": async () =>
      size(200e3, await page.measureBytesUntilReadable()),
    ...runAndStop("mirage"),
    ...runAndStop("edge-walker"),
    ...runAndStop("values-explode"),
    "a worker's resident memory": async () =>
      size(150e6, await page.measureWorkerBytes("#/mirage")),
  }).map(([name, measure]) => ({ name, measure }));
}

/** The libraries run one seed after another, so one seed gives their seed-steps a second. */
function againstLibraries(tries, sb3) {
  const SEEDS = 30;
  const inEnvironment = (env, { world, ...settings }) => [
    "train",
    env,
    { ...settings, knobs: { limit: 200 } },
  ];
  const inOurWorld = (_, settings) => ["run", "workbench", settings];
  const row = (name, env, ours, measureTheirs, call = inEnvironment) => ({
    name,
    async measure() {
      if (!measureTheirs) return { result: "skipped: --sb3 names a Python that has it" };
      const settings = { ...named(ours).settings, seeds: SEEDS };
      const theirs = await measureTheirs(env, Number(settings.steps));
      const measured = await native("api", tries, call(env, settings));
      const ratio = (SEEDS * theirs.seconds) / measured.seconds;
      const result = `${times(ratio)} its seed-steps a second, at ${SEEDS} seeds`;
      return { ...measured, result, goal: "20×", met: ratio >= 20 };
    },
  });
  const loop = (env, steps) => native("plain_q_learning", tries, [env, steps]);
  const dqn = (env, steps) => native("sb3_dqn", tries, [env, steps], sb3);
  return [
    row("plain loop on CliffWalking", "CliffWalking-v1", "cliff", loop),
    row("plain loop on CartPole", "CartPole-v1", "CartPole table", loop),
    row("plain loop on CartPole, our world", "CartPole-v1", "CartPole table", loop, inOurWorld),
    row("Stable-Baselines3 DQN", "CartPole-v1", "CartPole DQN", sb3 && dqn),
  ];
}
