/** A plain static host, as a school might have: a sub-folder, and no idea what .wasm is. */

import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";

export const SITE = path.resolve(process.env.BELLMAN_SITE ?? "src/bellman/site");
const SUB_FOLDER = "/year 9/bellman/";

export async function startHost() {
  const server = http.createServer((request, response) => {
    const address = decodeURIComponent(new URL(request.url, host.url).pathname);
    const name = address.slice(SUB_FOLDER.length) || "index.html";
    const file = path.join(host.folder, name);
    if (!address.startsWith(SUB_FOLDER) || !fs.existsSync(file))
      return response.writeHead(404).end();
    const tag = `"${fs.statSync(file).mtimeMs}"`;
    if (request.headers["if-none-match"] === tag) return response.writeHead(304).end();

    host.sent.push(name);
    response.setHeader(
      "Content-Type",
      host.types[path.extname(name)] ?? "application/octet-stream",
    );
    response.setHeaders(new Map(Object.entries(host.headers)));
    const fault = host.faults[path.basename(name)];
    if (fault) fault(response, fs.readFileSync(file));
    else response.setHeader("ETag", tag).end(fs.readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const host = {
    url: encodeURI(`http://127.0.0.1:${server.address().port}${SUB_FOLDER}`),
    folder: SITE,
    types: {
      ".css": "text/css",
      ".html": "text/html",
      ".js": "text/javascript",
      ".svg": "image/svg+xml",
    },
    headers: {},
    /** By file name: a function of (response, content) that answers in the host's place. */
    faults: {},
    /** The name of each file sent, as often as it was. */
    sent: [],
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return host;
}
