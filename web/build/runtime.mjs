/** Prepares what the worker loads: Pyodide, NumPy and the game's own Python. */

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { loadPyodide, version } from "pyodide";

export const CHECKOUT = path.resolve(import.meta.dirname, "../..");
const CACHE = path.join(CHECKOUT, ".cache");
const PYODIDE = path.join(CHECKOUT, "node_modules/pyodide");
const PACKER = fs.readFileSync(new URL("pack.py", import.meta.url), "utf8");

export const PYTHON =
  process.env.BELLMAN_PYTHON ??
  path.join(CHECKOUT, process.platform === "win32" ? ".venv/Scripts/python" : ".venv/bin/python");

/** Pyodide itself is pinned by package-lock.json. */
const NUMPY = {
  requirement: "numpy==2.6.0",
  sha256: "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
  platform: "pyemscripten_2026_0_wasm32",
  python: "3.14",
};

/** A short name for some content. */
export function digest(...contents) {
  const hash = createHash("sha256");
  for (const content of contents) hash.update(content);
  return hash.digest("hex").slice(0, 12);
}

/** Runs the native Python on the checkout's source, and returns what it printed. */
export async function python(...args) {
  const options = { cwd: path.join(CHECKOUT, "src"), maxBuffer: 2 ** 26 };
  return (await promisify(execFile)(PYTHON, args, options)).stdout;
}

/** The folder in .cache/ that holds Pyodide and NumPy as the site serves them. */
export async function runtimeFolder() {
  const wheel = await numpyWheel();
  const recipe = fs.readFileSync(new URL(import.meta.url));
  return cached(`python-${digest(version, PACKER, recipe)}`, async (folder) => {
    const pack = await startPacker();
    const stock = (name) => fs.readFileSync(path.join(PYODIDE, name));
    const files = {
      // As .js, because some hosts serve .mjs with a type that browsers refuse to run.
      "pyodide.js": stock("pyodide.mjs")
        .toString()
        .replace(/\/\/# sourceMappingURL.*/, ""),
      "pyodide.asm.js": stock("pyodide.asm.mjs"),
      "pyodide.asm.wasm": stock("pyodide.asm.wasm"),
      "pyodide-lock.json": JSON.stringify({
        ...JSON.parse(stock("pyodide-lock.json")),
        packages: {},
      }),
      "python_stdlib.zip": pack("pack_stdlib", path.join(PYODIDE, "python_stdlib.zip")),
      "numpy.zip": pack("pack_numpy", wheel),
    };
    for (const [name, data] of Object.entries(files))
      fs.writeFileSync(path.join(folder, name), data);
  });
}

export async function numpyWheel() {
  const folder = await cached(`numpy-${NUMPY.sha256.slice(0, 12)}`, async (folder) => {
    const requirements = path.join(folder, "requirements.txt");
    fs.writeFileSync(requirements, `${NUMPY.requirement} --hash=sha256:${NUMPY.sha256}\n`);
    await python(
      ...["-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--require-hashes"],
      ...["--platform", NUMPY.platform, "--python-version", NUMPY.python],
      ...["--requirement", requirements, "--dest", folder],
    );
  });
  return path.join(
    folder,
    fs.readdirSync(folder).find((name) => name.endsWith(".whl")),
  );
}

/** Pyodide under Node, with the checkout at /checkout. */
export async function startPyodide(options = {}) {
  const env = { PYTHONDONTWRITEBYTECODE: "1" };
  const pyodide = await loadPyodide({ indexURL: PYODIDE, env, ...options });
  pyodide.mountNodeFS("/checkout", CHECKOUT);
  return pyodide;
}

/** Returns a function that calls one of pack.py's functions on a path in the checkout. */
export async function startPacker(options) {
  const pyodide = await startPyodide(options);
  pyodide.runPython(PACKER);
  return (name, file) => {
    const inside = path.posix.join("/checkout", ...path.relative(CHECKOUT, file).split(path.sep));
    const bytes = pyodide.runPython(`${name}(${JSON.stringify(inside)})`);
    const copy = bytes.toJs();
    bytes.destroy();
    return copy;
  };
}

/** Fills a folder of .cache/ once. It appears whole or not at all, so builds may run side by side. */
async function cached(name, fill) {
  const folder = path.join(CACHE, name);
  if (fs.existsSync(folder)) return folder;
  fs.mkdirSync(CACHE, { recursive: true });
  using draft = fs.mkdtempDisposableSync(`${folder}.draft-`);
  await fill(draft.path);
  if (!fs.existsSync(folder)) fs.renameSync(draft.path, folder);
  return folder;
}
