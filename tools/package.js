// npm run package -- [BASE_URL] [--out FOLDER]: makes the release's zip and manifest, to be uploaded to BASE_URL.
// With no address, the zip is for installing by hand.
// With --github, in .github/workflows/release.yml, they are for the release of the tag that the workflow runs on.
import { zipSync } from "fflate";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { parseArgs } from "node:util";
import { command, readJson, shippedFiles } from "./release.js";

function agreedVersion() {
  const versions = {
    "module.json": readJson("module.json").version,
    "package.json": readJson("package.json").version,
    "package-lock.json": readJson("package-lock.json").version,
    "CHANGELOG.md": /^## (\S+)/m.exec(readFileSync("CHANGELOG.md", "utf8"))?.[1],
  };
  if (new Set(Object.values(versions)).size === 1) return versions["module.json"];
  throw new Error(
    `The versions disagree: ${Object.entries(versions)
      .map((pair) => pair.join(" has "))
      .join(", ")}.`,
  );
}

function baseOf(typed) {
  const url = URL.canParse(typed.trim()) && new URL(typed.trim());
  if (!url || !/^https?:$/.test(url.protocol) || url.search || url.hash) {
    throw new Error(
      "Give the http or https address of the folder that will hold the release: npm run package -- BASE_URL",
    );
  }
  return url.href.replace(/\/module\.json$/, "").replace(/\/+$/, "");
}

function readVariable(name) {
  if (process.env[name]) return process.env[name];
  throw new Error(`--github is for GitHub Actions, and ${name} is not set.`);
}

/** Foundry looks for updates at `manifest`, so that follows the latest release. The rest stay with the tag. */
function listGithubAddresses(version, zip) {
  const tag = readVariable("GITHUB_REF_NAME");
  if (tag.replace(/^v/, "") !== version)
    throw new Error(`The tag is ${tag}, but the files have version ${version}. Tag v${version}, or change the files.`);
  const url = `${readVariable("GITHUB_SERVER_URL")}/${readVariable("GITHUB_REPOSITORY")}`;
  return {
    url,
    bugs: `${url}/issues`,
    readme: `${url}/blob/${tag}/README.md`,
    changelog: `${url}/blob/${tag}/CHANGELOG.md`,
    license: `${url}/blob/${tag}/LICENSE`,
    manifest: `${url}/releases/latest/download/module.json`,
    download: `${url}/releases/download/${tag}/${zip}`,
  };
}

function writePackage(out, zip, addresses) {
  const manifest = `${JSON.stringify({ ...readJson("module.json"), ...addresses }, null, 2)}\n`;
  const files = shippedFiles().map((path) => [path.replaceAll(sep, "/"), readFileSync(path)]);
  mkdirSync(out, { recursive: true });
  writeFileSync(join(out, "module.json"), manifest);
  writeFileSync(join(out, zip), zipSync({ "module.json": Buffer.from(manifest), ...Object.fromEntries(files) }));
}

/** The changelog's first section, without its heading. */
const readNotes = () =>
  `${readFileSync("CHANGELOG.md", "utf8")
    .split(/^## .*/m)[1]
    .trim()}\n`;

command(() => {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: { out: { type: "string", default: "release" }, github: { type: "boolean" } },
  });
  const { out, github } = values;
  if (github && positionals.length) throw new Error("Give BASE_URL or --github, not both.");
  const version = agreedVersion();
  const zip = `hard-landing-${version}.zip`;
  if (github) {
    const outputs = readVariable("GITHUB_OUTPUT");
    writePackage(out, zip, listGithubAddresses(version, zip));
    writeFileSync(join(out, "notes.md"), readNotes());
    appendFileSync(outputs, `prerelease=${/^[\d.]+-/.test(version)}\n`);
    console.log(`Made module.json, ${zip} and notes.md in ${out}.`);
  } else if (positionals.length) {
    const base = baseOf(positionals[0]);
    writePackage(out, zip, { manifest: `${base}/module.json`, download: `${base}/${zip}` });
    console.log(`Upload ${join(out, "module.json")} and ${join(out, zip)} to ${base}/`);
  } else {
    writePackage(out, zip, {});
    console.log(`Unzip ${join(out, zip)} into Data/modules/hard-landing, in Foundry's user data folder.`);
  }
});
