// npm run -s check-lang -- FILE [--lang CODE] [--missing]: checks a translation, and fails if it cannot ship.
import { readFileSync } from "node:fs";
import { basename, extname, resolve } from "node:path";
import { parseArgs } from "node:util";
import { command, readJson } from "./release.js";
import { checkTranslation, parseTranslation } from "./translation.js";

const MISSING_SHOWN = 10;

/** The code that the manifest gives the file, or else its name. */
const findLang = (file) =>
  readJson("module.json").languages.find(({ path }) => resolve(path) === file)?.lang ??
  basename(file, extname(file)).replaceAll("_", "-");

command(() => {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: { lang: { type: "string" }, missing: { type: "boolean" } },
  });
  if (positionals.length !== 1)
    throw new Error("Give one file: npm run -s check-lang -- FILE [--lang CODE] [--missing]");
  // npm runs a script in the project's root, and notes the folder in which it was called.
  const file = resolve(process.env.INIT_CWD ?? "", positionals[0]);
  const lang = values.lang ?? findLang(file);
  const { problems, missing, total } = checkTranslation(parseTranslation(readFileSync(file)), lang);
  const errors = problems.filter(({ level }) => level === "error");
  const warnings = problems.filter(({ level }) => level === "warning");
  const shown = values.missing ? missing : missing.slice(0, MISSING_SHOWN);

  for (const key of shown) console.log(`missing: ${key}`);
  if (shown.length < missing.length)
    console.log(`missing: ${missing.length - shown.length} more. --missing lists all.`);
  for (const { level, key, cause } of [...warnings, ...errors]) console.log(`${level}: ${key} ${cause}`);
  console.log(
    `${lang} has ${total - missing.length} of ${total} keys. Errors: ${errors.length}. Warnings: ${warnings.length}.`,
    errors.length ? "It cannot ship." : "It can ship.",
  );
  if (errors.length) process.exitCode = 1;
});
