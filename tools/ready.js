// Gets a clone ready to run: installs its packages (but not with --installed), builds it if the sources are newer than
// the build and, with --chromium, makes sure of a browser. It prints to stderr only, since `npm run play` prints results.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { findChromium } from "./chromium.js";

const run = (command) => spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] }).status === 0;
const changed = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);
const inside = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

function fail(message) {
  console.error(message);
  process.exit(1);
}

const outdated =
  !process.argv.includes("--installed") && changed("node_modules/.package-lock.json") < changed("package-lock.json");
if (outdated) {
  console.error("Installing the packages, which can take a minute.");
  if (!run("npm ci --no-audit --no-fund")) fail("The packages could not be installed.");
}

const sources = [
  ...["package-lock.json", "rollup.config.js", "tsconfig.json", "module.json", "lang/en.json"],
  ...["src", "styles", "packs", "tools", "test/scenarios"].flatMap((folder) => [folder, ...inside(folder)]),
];
if (changed("dist/packs") < Math.max(...sources.map(changed))) {
  console.error("Building the module.");
  if (!run("npm run -s build")) fail("The build failed.");
}

if (process.argv.includes("--chromium") && !findChromium()) {
  const install = (name) => run(`apt-get install -y -qq ${name}`);
  if (process.getuid?.() === 0 && run("apt-get update -qq")) ["chromium-headless-shell", "chromium"].some(install);
  if (!findChromium()) {
    fail(
      "Chromium is needed and could not be installed. Install it (Debian: sudo apt-get install chromium), " +
        "or set CHROMIUM to the path of Chromium or Chrome.",
    );
  }
}
