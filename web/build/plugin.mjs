/** Gives the page its Python, its catalog and its notices, under `vite` and `vite build`. */

import fs from "node:fs";
import path from "node:path";
import { licences } from "./licences.mjs";
import { CHECKOUT, digest, numpyWheel, python, runtimeFolder, startPacker } from "./runtime.mjs";

/** In the page itself, so that it holds on any static host. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "img-src 'self' data: blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const TYPES = {
  ".js": "text/javascript",
  ".json": "application/json",
  ".txt": "text/plain; charset=utf-8",
};

export function bellman() {
  /** For each address in the site, a function that makes its content from the current source. */
  const files = new Map();
  let building;

  return {
    name: "bellman",

    async config(_, { command }) {
      building = command === "build";
      const folder = await runtimeFolder();
      const runtime = `assets/${path.basename(folder)}/`;
      const sizes = {};
      for (const name of fs.readdirSync(folder)) {
        files.set(runtime + name, () => fs.readFileSync(path.join(folder, name)));
        if (!name.endsWith(".js")) sizes[name] = fs.statSync(path.join(folder, name)).size;
      }

      const pack = await startPacker({ stdLibURL: path.join(folder, "python_stdlib.zip") });
      const packCore = () => pack("pack_core", CHECKOUT);
      const released = building ? packCore() : null;
      const core = released ? `assets/bellman-${digest(released)}.zip` : "assets/bellman.zip";
      files.set(core, () => released ?? packCore());
      if (released) sizes[path.basename(core)] = released.length;

      const wheel = await numpyWheel();
      files.set("licences.txt", () => licences(Buffer.from(pack("numpy_licences", wheel))));
      return { define: { PYTHON_FILES: JSON.stringify({ runtime, sizes, core }) } };
    },

    configureServer(server) {
      files.set("catalog.json", catalog);
      server.middlewares.use(async (request, response, next) => {
        const address = request.url.slice(1).split("?")[0];
        if (!files.has(address)) return next();
        try {
          const content = await files.get(address)();
          response.setHeader(
            "Content-Type",
            TYPES[path.extname(address)] ?? "application/octet-stream",
          );
          response.end(content);
        } catch (error) {
          next(error);
        }
      });
    },

    transformIndexHtml() {
      const preload = { rel: "preload", href: "catalog.json", as: "fetch", crossorigin: true };
      const policy = { "http-equiv": "Content-Security-Policy", content: CONTENT_SECURITY_POLICY };
      const tags = [{ tag: "link", attrs: preload, injectTo: "head" }];
      // Vite's own server writes styles into the page, which the policy forbids.
      return building ? [{ tag: "meta", attrs: policy, injectTo: "head-prepend" }, ...tags] : tags;
    },

    async generateBundle(_, bundle) {
      // Every name in the bundle holds a hash of its content, so together they name the release.
      const release = digest(...Object.keys(bundle).sort(), ...files.keys());
      const source = JSON.stringify({ ...JSON.parse(await catalog()), release });
      this.emitFile({ type: "asset", fileName: "catalog.json", source });
      for (const [fileName, make] of files)
        this.emitFile({ type: "asset", fileName, source: make() });
    },
  };
}

function catalog() {
  return python("-m", "bellman.game.catalog");
}
