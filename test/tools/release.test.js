import { unzipSync } from "fflate";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { INJURY_TABLES, parseLetter, parseLocation, readTable } from "../../src/rules/injuries/tables";
import { findChromium } from "../../tools/chromium.js";
import { shippedFiles, startupScripts } from "../../tools/release.js";
import { scratch } from "./scratch.js";

const json = (path) => JSON.parse(readFileSync(path, "utf8"));
const tool = (name, args, options) =>
  spawnSync(process.execPath, [resolve("tools", name), ...args], { encoding: "utf8", ...options });

test("the packed tables are the rules' own, stamped with the minimum core version", () => {
  const tables = json("dist/packs/tables.json");
  expect(tables).toHaveLength(3);
  for (const { name, flags, results, _stats } of tables) {
    const { key } = flags["hard-landing"].table;
    const rows = results.map(({ range: [from, to], name: text }) => ({ from, to, text }));
    expect(readTable(name, rows, key === "severity" ? parseLetter : parseLocation, 1)).toEqual(INJURY_TABLES[key]);
    expect([name, _stats.coreVersion]).toEqual([
      expect.stringContaining("reconstruction"),
      json("module.json").compatibility.minimum,
    ]);
  }
});

test("a window starts without the self-check or the demo", () => {
  const script = startupScripts()
    .map((path) => readFileSync(path, "utf8"))
    .join();
  expect(["preMoveToken", "SelfCheck.", "demo.svg"].map((text) => script.includes(text))).toEqual([true, false, false]);
});

describe("npm run package", () => {
  test("makes a zip that holds all that its manifest names", () => {
    const out = scratch();
    expect(tool("package.js", ["http://localhost/v1/", "--out", out]).status).toBe(0);
    const manifest = json(join(out, "module.json"));
    const zip = `hard-landing-${manifest.version}.zip`;
    expect(manifest).toMatchObject({
      manifest: "http://localhost/v1/module.json",
      download: `http://localhost/v1/${zip}`,
    });
    expect(manifest.compatibility).not.toHaveProperty("verified");
    const files = unzipSync(readFileSync(join(out, zip)));
    expect(JSON.parse(Buffer.from(files["module.json"]))).toEqual(manifest);
    const named = [
      ...manifest.esmodules,
      ...readdirSync("dist/scripts").map((name) => `dist/scripts/${name}`),
      ...manifest.styles,
      manifest.languages[0].path,
      ...manifest.packs.map(({ path }) => `${path}/CURRENT`),
    ];
    expect(Object.keys(files)).toEqual(expect.arrayContaining(named));
  });

  test.each([[["releases/v1"]], [["file:///tmp"]]])("needs a web address, not %j", (args) => {
    expect(tool("package.js", args)).toMatchObject({ status: 1, stderr: expect.stringContaining("BASE_URL") });
  });

  test("with no address, makes a zip to install by hand", () => {
    const out = scratch();
    expect(tool("package.js", ["--out", out]).stdout).toContain("Data/modules/hard-landing");
    expect(JSON.parse(readFileSync(join(out, "module.json"), "utf8"))).not.toHaveProperty("download");
  });

  test("fails if the versions disagree", () => {
    const cwd = scratch();
    for (const file of ["package.json", "package-lock.json", "CHANGELOG.md"]) cpSync(file, join(cwd, file));
    writeFileSync(join(cwd, "module.json"), JSON.stringify({ version: "9.9.9" }));
    expect(tool("package.js", ["http://localhost"], { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("module.json has 9.9.9"),
    });
  });
});

describe("the release workflow", () => {
  const { jobs } = parse(readFileSync(".github/workflows/release.yml", "utf8"));
  const REPOSITORY = "https://git.example/some/fork";

  /** Runs the workflow's packaging command, without its build, on a project of that version whose files are empty. */
  function packageTag(tag, version) {
    const cwd = scratch();
    const files = {
      ...Object.fromEntries(shippedFiles().map((path) => [path, ""])),
      "module.json": JSON.stringify({ version }),
      "package.json": JSON.stringify({ version }),
      "package-lock.json": JSON.stringify({ version }),
      "CHANGELOG.md": `# Changelog\n\n## ${version}\n\n### New\n\n- Ropes.\n\n## 0.1.0\n\n- Pits.\n`,
    };
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
    const [, script, args] = /^npm run (\S+) -- (.+)$/.exec(jobs.build.steps.find(({ id }) => id === "package").run);
    const [, path] = json("package.json").scripts[script].split(" ");
    const env = {
      GITHUB_SERVER_URL: "https://git.example",
      GITHUB_REPOSITORY: "some/fork",
      GITHUB_REF_NAME: tag,
      GITHUB_OUTPUT: join(cwd, "outputs"),
    };
    const result = spawnSync(process.execPath, [resolve(path), ...args.split(" ")], { cwd, env, encoding: "utf8" });
    return { ...result, out: join(cwd, jobs.build.steps.at(-1).with.path), outputs: env.GITHUB_OUTPUT };
  }

  /** What the publishing step asks of a `gh` that only takes notes. */
  function publish(tag, { out, outputs }, isReleased) {
    const gh = `gh() { if [ "$2" = view ]; then ${isReleased}; else echo "$*"; fi; }`;
    const PRERELEASE = /^prerelease=(.*)/.exec(readFileSync(outputs, "utf8"))[1];
    const options = { cwd: out, env: { PATH: process.env.PATH, GITHUB_REF_NAME: tag, PRERELEASE }, encoding: "utf8" };
    const { stdout } = spawnSync("bash", ["-ec", `${gh}\n${jobs.publish.steps.at(-1).run}`], options);
    return stdout.trim().split("\n");
  }

  test.each(["v1.2.3", "1.2.3"])("gives the tag %s its own zip, the latest manifest, and its notes", (tag) => {
    const made = packageTag(tag, "1.2.3");
    const manifest = json(join(made.out, "module.json"));
    expect(manifest).toMatchObject({
      url: REPOSITORY,
      bugs: `${REPOSITORY}/issues`,
      changelog: `${REPOSITORY}/blob/${tag}/CHANGELOG.md`,
      manifest: `${REPOSITORY}/releases/latest/download/module.json`,
      download: `${REPOSITORY}/releases/download/${tag}/hard-landing-1.2.3.zip`,
    });
    const files = unzipSync(readFileSync(join(made.out, "hard-landing-1.2.3.zip")));
    expect(JSON.parse(Buffer.from(files["module.json"]))).toEqual(manifest);
    expect(readFileSync(join(made.out, "notes.md"), "utf8")).toBe("### New\n\n- Ropes.\n");
    expect(publish(tag, made, false)).toEqual([
      `release create ${tag} ./hard-landing-1.2.3.zip module.json --verify-tag --title ${tag} --notes-file notes.md`,
    ]);
  });

  test("keeps a prerelease from being the latest, whether or not its release is there already", () => {
    const tag = "v1.2.3-beta.1";
    const made = packageTag(tag, "1.2.3-beta.1");
    expect(publish(tag, made, false)).toEqual([
      expect.stringMatching(/^release create .* --prerelease --latest=false$/),
    ]);
    expect(publish(tag, made, true)).toEqual([
      `release edit ${tag} --notes-file notes.md --prerelease --latest=false`,
      `release upload ${tag} ./hard-landing-1.2.3-beta.1.zip module.json --clobber`,
      `release edit ${tag} --draft=false`,
    ]);
  });

  test.each(["v1.2.4", "v1.2.3-beta.1"])("makes nothing for the tag %s on version 1.2.3", (tag) => {
    const { status, stderr, out } = packageTag(tag, "1.2.3");
    expect([status, existsSync(out)]).toEqual([1, false]);
    expect(stderr).toContain(`The tag is ${tag}, but the files have version 1.2.3.`);
  });

  test("pastes no expression into a shell line", () => {
    const lines = Object.values(jobs).flatMap(({ steps }) => steps.flatMap(({ run }) => run ?? []));
    expect(lines.map((line) => line.includes("${{"))).toEqual([false, false, false]);
  });
});

describe("npm run link", () => {
  test.each(["", "Data", "Data/modules"])("takes the data folder as %j, again and again", (inside) => {
    const data = join(scratch(), "Foundry VTT");
    mkdirSync(join(data, "Data/modules"), { recursive: true });
    expect([tool("link.js", [join(data, inside)]).status, tool("link.js", [join(data, inside)]).status]).toEqual([
      0, 0,
    ]);
    expect(realpathSync(join(data, "Data/modules/hard-landing"))).toBe(realpathSync("."));
  });

  test("leaves an installed copy, and any other folder, alone", () => {
    const data = scratch();
    expect(tool("link.js", [data]).stderr).toContain("not Foundry's data folder");
    mkdirSync(join(data, "Data/modules/hard-landing"), { recursive: true });
    expect(tool("link.js", [data])).toMatchObject({ status: 1, stderr: expect.stringContaining("installed copy") });
  });
});

test("Chromium is not taken for granted", () => {
  expect(findChromium({ PATH: scratch() })).toBe(undefined);
});

test("the lockfile names no registry", () => {
  expect(Object.values(json("package-lock.json").packages).filter(({ resolved }) => resolved)).toEqual([]);
});
