// Packages the module, unzips the release, and runs the browser tests against that.
import { unzipSync } from "fflate";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { readJson } from "./release.js";

const scratch = mkdtempSync(join(tmpdir(), "hard-landing-"));
const run = (args, env) => execFileSync(process.execPath, args, { stdio: "inherit", env: { ...process.env, ...env } });
try {
  run(["tools/package.js", "http://localhost/release", "--out", scratch]);
  const zip = readFileSync(join(scratch, `hard-landing-${readJson("module.json").version}.zip`));
  const folder = join(scratch, "hard-landing");
  for (const [path, bytes] of Object.entries(unzipSync(zip))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  run(["node_modules/vitest/vitest.mjs", "run", "--project", "browser"], { MODULE_DIR: folder });
} finally {
  rmSync(scratch, { recursive: true });
}
