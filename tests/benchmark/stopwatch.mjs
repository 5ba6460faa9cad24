/** Runs in the page, so that no round trip to the benchmark is counted. Times are in seconds. */

export function installStopwatch() {
  const button = (name) =>
    [...document.querySelectorAll("button")].find((each) => each.textContent.trim() === name);
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  // Kept, because Comlink shuts the worker's side once a wrapper has been garbage collected.
  let wrapper;
  const engine = () => {
    wrapper ??= window.Comlink.wrap(window.pythonWorker);
    return wrapper;
  };
  /** The page never uses this ticket, so it ignores the job's progress. */
  const TICKET = -1;
  const pythonIsFree = () => engine().drop(TICKET);

  function until(isSo) {
    return new Promise((resolve) => {
      if (isSo()) return resolve();
      const observer = new MutationObserver(() => {
        if (!isSo()) return;
        observer.disconnect();
        resolve();
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true });
    });
  }

  async function timed(action) {
    const start = performance.now();
    await action();
    return (performance.now() - start) / 1000;
  }

  window.stopwatch = {
    pythonIsFree,

    readable: until(() => button("Run"))
      .then(painted)
      .then(() => performance.now() / 1000),

    /** From the button to the verdict, with the longest task over 50 ms on the way. */
    async pressRun() {
      const tasks = [0];
      const observer = new PerformanceObserver((list) =>
        tasks.push(...list.getEntries().map((task) => task.duration)),
      );
      observer.observe({ type: "longtask" });
      const seconds = await timed(async () => {
        if (button("Run").disabled) throw new Error("the page will not run this link");
        button("Run").click();
        await until(() => button("Stop"));
        await until(() => !button("Stop"));
      });
      if (!document.querySelector("[data-verdict]")) throw new Error("the run gave no verdict");
      await painted();
      await painted();
      observer.disconnect();
      return { seconds, longestTask: Math.max(...tasks) };
    },

    async job(name, args) {
      let reply;
      const seconds = await timed(async () => {
        reply = JSON.parse(await engine().work(TICKET, name, JSON.stringify(args)));
      });
      return reply.problem ? { refused: reply.problem.message } : { seconds };
    },

    /** From Run until Python's first trace is painted, and from Stop until Python is free. */
    async runAndStop() {
      const parse = JSON.parse;
      const traced = new Promise((resolve) => {
        JSON.parse = (text) => {
          const value = parse(text);
          if (value?.progress?.charts?.some(({ x }) => x.length)) resolve();
          return value;
        };
      });
      const trace = await timed(async () => {
        button("Run").click();
        await traced.then(painted);
      });
      JSON.parse = parse;
      const stop = await timed(async () => {
        button("Stop").click();
        await until(() => !button("Stop"));
        await pythonIsFree();
      });
      return { trace, stop };
    },
  };
}
