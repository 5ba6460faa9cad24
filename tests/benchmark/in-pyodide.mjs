/**
 * Runs a Python script in Pyodide under Node, against the checkout's current source.
 *
 *     node tests/benchmark/in-pyodide.mjs [--profile] SCRIPT.py [ARGUMENT...]
 */

import fs from "node:fs";
import path from "node:path";
import { runtimeFolder, startPyodide } from "../../web/build/runtime.mjs";

const profile = process.argv[2] === "--profile";
const [script, ...args] = process.argv.slice(profile ? 3 : 2);
if (!script) {
  console.error("usage: node tests/benchmark/in-pyodide.mjs [--profile] SCRIPT.py [ARGUMENT...]");
  process.exit(2);
}

const runtime = await runtimeFolder();
const pyodide = await startPyodide({ stdLibURL: path.join(runtime, "python_stdlib.zip") });
const numpy = new Uint8Array(fs.readFileSync(path.join(runtime, "numpy.zip")));
pyodide.unpackArchive(numpy, "zip", { extractDir: "/numpy" });
pyodide.mountNodeFS("/script", path.dirname(path.resolve(script)));

const globals = pyodide.toPy({ argv: [`/script/${path.basename(script)}`, ...args], profile });
try {
  pyodide.runPython(
    `
import cProfile, contextlib, pstats, runpy, sys

sys.path[:0] = ["/script", "/checkout/src", "/numpy"]
sys.argv = argv
import bellman, numpy.random  # before the profile starts

with cProfile.Profile() if profile else contextlib.nullcontext() as profiler:
    runpy.run_path(argv[0], run_name="__main__")
if profile:
    pstats.Stats(profiler).strip_dirs().sort_stats("tottime").print_stats(35)
`,
    { globals },
  );
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
