#!/usr/bin/env node
// Serves the demo scene on loopback: npm start -- [--port N] [--generation 13|14] [--system ID] [--theme light|dark] [--lang CODE]
import { readdirSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { expandObject } from "./common/data.js";
import { demoIn } from "./server/demo.js";
import { seedWorld, userIdOf } from "./server/seed.js";
import { PREFIX, startServer } from "./server/server.js";

const readJson = (path) => JSON.parse(new TextDecoder().decode(readFileSync(new URL(`../${path}`, import.meta.url))));
const LANGUAGES = new Map(readJson("module.json").languages.map(({ lang, path }) => [lang, path]));

const CHOICES = {
  generation: ["14", "13"],
  system: readdirSync(new URL("systems", import.meta.url)).flatMap(
    (file) => /^(?!common\.)(\w+)\.js$/.exec(file)?.[1] ?? [],
  ),
  theme: ["dark", "light"],
  lang: [...LANGUAGES.keys()],
};
const DEFAULTS = { generation: "14", system: "worldbuilding", theme: "dark", lang: "en" };
const USUAL_PORT = 30013;

function checked(choices) {
  for (const [name, allowed] of Object.entries(CHOICES)) {
    if (!allowed.includes(choices[name])) throw new Error(`The ${name} must be one of: ${allowed.join(", ")}.`);
  }
  return choices;
}

function lobby(choices) {
  const menus = Object.entries(CHOICES).map(([name, values]) => {
    if (values.length < 2) return "";
    const options = values.map((value) => `<option ${value === choices[name] ? "selected" : ""}>${value}</option>`);
    return `<div class="form-group"><label for="${name}">${name[0].toUpperCase()}${name.slice(1)}</label>
      <div class="form-fields"><select id="${name}" name="${name}">${options.join("")}</select></div></div>`;
  });
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Hard Landing playground</title>
    <link rel="icon" href="data:,"><link rel="stylesheet" href="${PREFIX}/host/client/host.css">
    <body class="theme-dark"><main><form class="standard-form" action="/join" target="_blank" style="width: 32rem; margin: 4rem auto">
    <h1>Hard Landing playground</h1>
    <p><strong>This is not Foundry VTT.</strong> It is a small stand-in that runs the built module.</p>
    ${menus.join("")}
    <p class="hint">Of the systems, worldbuilding has only hit points, and ars is OSRIC. Each button opens a new tab.</p>
    <div class="form-footer"><button name="seat" value="gm">Join as the GM</button><button name="seat" value="player">Join as a player</button></div>
    <p>Hints on screen lead through the demo. Open both seats to see what each is shown.</p>
    <p class="hint">The GM's Scene tab opens a map of your own, and the Help tab lists the keys. Nothing is kept once the server stops.</p>
    </form></main>`;
}

async function serve({ port, ...flags }) {
  const defaults = checked({ ...DEFAULTS, ...flags });
  const worlds = new Map();

  async function route({ pathname, searchParams }, response) {
    if (pathname !== "/" && pathname !== "/join") return false;
    const {
      generation,
      system,
      theme,
      lang,
      seat = "gm",
    } = checked({ ...defaults, ...Object.fromEntries(searchParams) });
    if (pathname === "/")
      return response.setHeader("Content-Type", "text/html").end(lobby({ generation, system, theme, lang }));
    const key = `${generation} ${system} ${lang}`;
    const scenario = { ...demoIn(system), generation: Number(generation), dice: "random" };
    if (!worlds.has(key))
      worlds.set(key, seedWorld(scenario, { playground: true, draw: true, msPerSpace: 110, writeDelay: 20 }));
    const world = await worlds.get(key);
    if (lang !== "en") world.config.language = { lang, translations: expandObject(readJson(LANGUAGES.get(lang))) };
    server.worlds.set(world.id, world);
    return response.writeHead(302, { Location: `${server.path(world, userIdOf(seat), seat)}&theme=${theme}` }).end();
  }

  const start = (number) => startServer({ moduleDir: process.env.MODULE_DIR, port: number, route });
  const server = await (port ? start(Number(port)) : start(USUAL_PORT).catch(() => start(0)));
  console.log(`The playground is at ${server.origin}/\nIt is a stand-in, not Foundry VTT. Ctrl+C stops it.`);
}

try {
  const options = Object.fromEntries(["port", ...Object.keys(CHOICES)].map((name) => [name, { type: "string" }]));
  await serve(parseArgs({ options }).values);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
