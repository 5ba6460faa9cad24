/** Fetches and starts Python in the worker, and reports how far it has come. */

import type { PyodideAPI } from "pyodide";

/** Set by web/build/plugin.mjs: addresses within the site, and the bytes of each file. */
declare const PYTHON_FILES: { runtime: string; sizes: Record<string, number>; core: string };

type Report = (done: number, doing: string) => void;

/** The part of the progress bar that stands for downloading. */
const DOWNLOAD_SHARE = 0.8;
const WASM = "application/wasm";
const UNREACHABLE = "Python could not be fetched. Check the connection.";

export function bootPython(site: string, report: Report): Promise<PyodideAPI> {
  return new Promise((resolve, reject) => {
    let furthest = 0;
    const advance: Report = (done, doing) => {
      furthest = Math.max(furthest, done);
      report(furthest, doing);
    };
    watchDownloads(
      (share) => advance(share * DOWNLOAD_SHARE, share < 1 ? "Fetching Python" : "Starting Python"),
      () => reject(new Error(UNREACHABLE)),
    );
    start(site, advance).then(resolve, reject);
  });
}

async function start(site: string, report: Report): Promise<PyodideAPI> {
  const indexURL = new URL(PYTHON_FILES.runtime, site).href;
  const script = (name: string) => import(/* @vite-ignore */ indexURL + name).catch(unreachable);
  const archive = async (address: string) =>
    (await fetch(address)).arrayBuffer().catch(unreachable);
  const emscripten = script("pyodide.asm.js");
  const [pyodide, numpy, core] = await Promise.all([
    script("pyodide.js").then(({ loadPyodide }: typeof import("pyodide")) =>
      loadPyodide({
        indexURL,
        createPyodideModule: async (settings) => (await emscripten).default(settings),
      }),
    ),
    archive(`${indexURL}numpy.zip`),
    archive(new URL(PYTHON_FILES.core, site).href),
    emscripten,
  ]);

  report(0.88, "Starting NumPy");
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const packed of [numpy, core]) pyodide.unpackArchive(packed, "zip", { extractDir });
  pyodide.runPython("import numpy");
  report(0.96, "Waking the learner");
  return pyodide;
}

function unreachable(): never {
  throw new Error(UNREACHABLE);
}

/**
 * Takes over the worker's `fetch`, because Pyodide fetches its own files, reports no progress, and
 * waits for ever when one is missing, cut short or served with the wrong type.
 */
function watchDownloads(onShare: (share: number) => void, onFailure: () => void): void {
  const { sizes } = PYTHON_FILES;
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  const download = fetch;
  let received = 0;

  async function count(response: Response, size: number | undefined): Promise<void> {
    const reader = (response.body as ReadableStream<Uint8Array>).getReader();
    let bytes = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      bytes += chunk.value.length;
      if (size) received += chunk.value.length;
      onShare(Math.min(1, received / total));
    }
    if (size && bytes !== size) onFailure();
  }

  self.fetch = async (address) => {
    const name = String(address).split("/").at(-1) as string;
    const response = await download(address).catch(() => null);
    if (!response?.ok || !response.body) {
      onFailure();
      return new Promise(() => {});
    }
    count(response.clone(), sizes[name]).catch(onFailure);
    // Browsers keep compiled WebAssembly between visits, but only for a response of their own.
    if (!name.endsWith(".wasm") || response.headers.get("Content-Type") === WASM) return response;
    return new Response(response.body, { headers: { "Content-Type": WASM } });
  };
}
