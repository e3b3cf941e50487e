import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Handlebars, Server, sirv } from "../../dist/host/server.js";

/** Foundry can be served under a route prefix, which breaks a module's absolute paths. */
export const PREFIX = "/table";
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const HOST = fileURLToPath(new URL("..", import.meta.url));
/** Stands in for every image that comes with Foundry or a game system. */
const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><path d="M4 1l3 3-3 3-3-3z" fill="#999"/></svg>`;

const isLoopback = (host = "") => /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host);
const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

export function readModule(folder) {
  const manifest = readJson(folder, "module.json");
  const packs = (manifest.packs ?? []).map((pack) => {
    const file = `${pack.path}.json`;
    const sources = existsSync(join(folder, file)) ? Object.values(readJson(folder, file)) : [];
    return { ...pack, file, index: sources.map(({ _id, name }) => ({ _id, name })) };
  });
  return { manifest, packs };
}

/** A template is sent as a script, which the browser keeps compiled. */
export const compileTemplate = (text) => `export default ${Handlebars.precompile(text, { preventIndent: true })};`;

/** A page cannot see an `import()` that is under way, so each goes through `trackImport` of client/pending.js. */
const trackImports = (text) => text.replace(/(?<![\w$#.])import\(/g, "trackImport(import.meta,");

/**
 * Serves any number of worlds on loopback. `client` is for tables: it replaces the client's files with one bundle, and
 * has the module's imports tracked. `cache` lets the browser keep files, and `route` may answer a request first by
 * returning true.
 */
export async function startServer({ moduleDir = ROOT, port = 0, client, cache = false, route } = {}) {
  const { id } = readJson(moduleDir, "module.json");
  const caching = cache ? "max-age=3600" : "no-store";
  const files = (folder) =>
    sirv(folder, { dev: true, setHeaders: (response) => response.setHeader("Cache-Control", caching) });
  const mounts = [
    ["/lib", join(ROOT, "dist/host/lib")],
    ...["client", "common", "modules", "systems"].map((name) => [`/host/${name}`, join(HOST, name)]),
    [`/modules/${id}`, moduleDir],
  ].map(([path, folder]) => [PREFIX + path, files(folder)]);

  const http = createServer(async (request, response) => {
    const send = (status, type, body) => {
      response.writeHead(status, { "Content-Type": `${type}; charset=utf-8`, "Cache-Control": caching });
      response.end(body);
    };
    try {
      if (!isLoopback(request.headers.host)) return send(403, "text/plain", "Only this computer may connect.");
      const url = new URL(request.url, `http://${request.headers.host}`);
      const path = url.pathname;
      if (await route?.(url, response)) return;
      if (path === `${PREFIX}/game`) return send(200, "text/html", readFileSync(join(HOST, "client/game.html")));
      if (path === `${PREFIX}/host/client/main.js` && client) return send(200, "text/javascript", client);
      if (/^\/(icons|systems)\//.test(path.slice(PREFIX.length))) return send(200, "image/svg+xml", ICON);
      const [mount, serve] = mounts.find(([start]) => path.startsWith(`${start}/`)) ?? [];
      if (!serve || decodeURIComponent(path).includes("/.")) return send(404, "text/plain", "Not found");
      request.url = path.slice(mount.length);
      const file = join(moduleDir, decodeURIComponent(request.url));
      const convert = url.searchParams.has("compiled")
        ? compileTemplate
        : client && file.endsWith(".js") && trackImports;
      if (convert && mount === `${PREFIX}/modules/${id}` && existsSync(file))
        return send(200, "text/javascript", convert(readFileSync(file, "utf8")));
      serve(request, response);
    } catch (error) {
      send(400, "text/plain", error.message);
    }
  });

  const worlds = new Map();
  const io = new Server(http, {
    path: `${PREFIX}/socket.io`,
    serveClient: false,
    transports: ["websocket"],
    maxHttpBufferSize: 1e8,
    allowRequest: ({ headers }, answer) =>
      answer(null, isLoopback(headers.host) && headers.origin === `http://${headers.host}`),
  });
  io.on("connection", (socket) => {
    const { world, user, seat } = socket.handshake.auth;
    socket.data.seat = seat;
    if (worlds.has(world)) worlds.get(world).join(socket, user, readModule(moduleDir));
    else socket.disconnect();
  });

  await new Promise((listening, failed) => http.once("error", failed).listen(port, "127.0.0.1", listening));
  return {
    origin: `http://127.0.0.1:${http.address().port}`,
    worlds,
    path: (world, user, seat) => `${PREFIX}/game?${new URLSearchParams({ world: world.id, user, seat })}`,
    close() {
      http.closeAllConnections();
      return io.close();
    },
  };
}
