// Compares a translation with lang/en.json, by what src/foundry/text.ts and Foundry will do with it.
// An error shows wrong text, or loses what was translated. A warning can ship.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const ROOT = join(import.meta.dirname, "..");
const FORMS = ["zero", "one", "two", "few", "many", "other"];
/** Counts that a table meets. French has a form for millions, which nobody need write. */
const COUNTS = Array.from({ length: 200 }, (_, index) => index + 1);

const isGroup = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const listGaps = (text) => [...new Set(text.match(/\{[^}]+\}/g))];

/** Pairs of a dotted key and its value. Foundry reads nested and dotted keys alike. */
const flatten = (tree, isLeaf = () => false, prefix = "") =>
  Object.entries(tree).flatMap(([name, value]) =>
    isGroup(value) && !isLeaf(value) ? flatten(value, isLeaf, `${prefix}${name}.`) : [[prefix + name, value]],
  );

const ENGLISH = new Map(
  flatten(JSON.parse(readFileSync(join(ROOT, "lang/en.json"), "utf8")), ({ one, other }) => one && other),
);

const TEMPLATES = readdirSync(join(ROOT, "templates"), { recursive: true })
  .filter((name) => name.endsWith(".hbs"))
  .map((name) => readFileSync(join(ROOT, "templates", name), "utf8"))
  .join();

/** Forms need a gap to choose by. Foundry, which knows no forms, fills the gaps of templates and of `LeftToDo`. */
function canHaveForms(key) {
  const english = ENGLISH.get(key);
  if (isGroup(english)) return true;
  return english.includes("{") && !TEMPLATES.includes(`localize "${key}"`) && !key.startsWith("HARDLANDING.LeftToDo.");
}

function findSyntaxError(text) {
  try {
    JSON.parse(text);
    return "";
  } catch (error) {
    return error.message;
  }
}

/** Node gives no position for an unexpected token: it is on the first line at which the text so far has one. */
function findBrokenLine(text, message) {
  const position = /at position (\d+)/.exec(message)?.[1];
  if (position) return text.slice(0, Number(position)).split("\n").length;
  const lines = text.trimEnd().split("\n");
  const hasToken = (_, index) => findSyntaxError(lines.slice(0, index + 1).join("\n")).startsWith("Unexpected token");
  return lines.findIndex(hasToken) + 1 || lines.length;
}

/** Of two members with one name, JSON keeps the last and says nothing. */
function refuseRepeats(text) {
  const open = [];
  for (const { 0: token, 1: name, 2: colon, index } of text.matchAll(/("(?:[^"\\]|\\.)*")(\s*:)?|[{}]/g)) {
    if (token === "{") open.push(new Set());
    if (token === "}") open.pop();
    if (!colon) continue;
    if (open.at(-1).has(name))
      throw new Error(`Line ${text.slice(0, index).split("\n").length} gives ${name} again, so the first is lost.`);
    open.at(-1).add(name);
  }
}

/** Reads a file's bytes as a browser does: as UTF-8, with or without a byte order mark. */
export function parseTranslation(bytes) {
  const text = new TextDecoder().decode(bytes);
  if (text.includes("\uFFFD")) {
    const line = text.split("\n").findIndex((each) => each.includes("\uFFFD")) + 1;
    throw new Error(`Line ${line} is not UTF-8. Save the file as UTF-8.`);
  }
  const message = findSyntaxError(text);
  if (message) {
    const cause = message.replace(/( in JSON)? at position.*|, (\.\.\.)?".*/s, "");
    throw new Error(`The JSON breaks at line ${findBrokenLine(text, message)}, or just before it: ${cause}.`);
  }
  refuseRepeats(text);
  const tree = JSON.parse(text);
  if (!isGroup(tree)) throw new Error("The file must hold one JSON object, as lang/en.json does.");
  return tree;
}

/** The plural rules for one of Foundry's codes, as `getLocale` in src/foundry/text.ts reads it. */
function findPlurals(lang) {
  const locale = lang === "cn" ? "zh" : lang;
  if (/^[a-z]{2,3}(-[a-z\d]{2,8})*$/i.test(locale) && Intl.PluralRules.supportedLocalesOf(locale).length)
    return new Intl.PluralRules(locale);
  throw new Error(`"${lang}" is not a language code that Intl knows, such as de, pt-BR or cn. Give one with --lang.`);
}

const error = (key, cause) => ({ level: "error", key, cause });
const warning = (key, cause) => ({ level: "warning", key, cause });

/** A form that stands for a single number, as `one` does in German but not in Ukrainian, may spell it out. */
function* checkText(key, text, gaps, isOneNumber = false) {
  if (typeof text !== "string") return yield error(key, `is ${JSON.stringify(text)}, which is not text.`);
  if (!text.trim()) return yield error(key, "is empty, and would show as nothing. Leave the key out to show English.");
  const own = listGaps(text);
  if (/[{}]/.test(text.replace(/\{[^}]+\}/g, ""))) yield error(key, "has a brace that is no part of a placeholder.");
  for (const gap of own.filter((each) => !gaps.includes(each)))
    yield error(key, `has ${gap}, which nothing fills. The English has ${gaps.join(", ") || "no placeholder"}.`);
  const lacking = gaps.filter((each) => !own.includes(each));
  for (const gap of lacking) {
    if (isOneNumber && gap === "{count}") continue;
    const mayBeCount = isOneNumber && lacking.length === 1 && !gaps.includes("{count}");
    yield mayBeCount
      ? warning(key, `lacks ${gap}, which is right only if that is the number.`)
      : error(key, `lacks ${gap}.`);
  }
}

/** `given` maps each form to its text, and "" to a text for every number. `counts` maps each form to its numbers. */
function* checkSentence(key, given, counts) {
  const english = ENGLISH.get(key);
  const gaps = listGaps(english.other ?? english);
  const needed = [...counts.keys()].filter((form) => form !== "other" && counts.get(form).length);
  if (given.has("")) {
    if (given.size > 1) yield error(key, "is given both as one text and as plural forms.");
    else if (isGroup(english) && needed.length)
      yield warning(key, `is one text for every number. This language has the forms ${needed.join(", ")} and other.`);
    return yield* checkText(key, given.get(""), gaps);
  }
  if (!canHaveForms(key)) return yield error(key, "cannot have plural forms. Give one text.");
  if (!given.has("other")) return yield error(key, 'lacks the form "other", without which English is shown.');
  for (const form of needed.filter((each) => !given.has(each)))
    yield warning(key, `lacks the form "${form}", so "other" is shown for ${counts.get(form)[0]}.`);
  for (const [form, text] of given) {
    if (counts.has(form)) yield* checkText(`${key}.${form}`, text, gaps, counts.get(form).length === 1);
    else yield warning(`${key}.${form}`, "is never shown: this language has no such form.");
  }
}

const describeUnknown = (path) =>
  [...ENGLISH.keys()].some((key) => key.startsWith(`${path}.`))
    ? error(path, "is a group of keys in the English, and cannot be a text.")
    : warning(path, "is not a key of the English, and is never shown.");

/** A translation's problems, each `{ level, key, cause }`, and the keys that it leaves to English. */
export function checkTranslation(tree, lang) {
  const plurals = findPlurals(lang);
  const { pluralCategories } = plurals.resolvedOptions();
  const counts = new Map(
    FORMS.filter((form) => pluralCategories.includes(form)).map((form) => [
      form,
      COUNTS.filter((count) => plurals.select(count) === form),
    ]),
  );
  const problems = [];
  const sentences = new Map();
  for (const [path, value] of flatten(tree)) {
    const [, parent, last] = /^(.*)\.(.*)$/.exec(path) ?? [];
    const key = ENGLISH.has(path) ? path : parent;
    const form = key === path ? "" : last;
    if (!ENGLISH.has(key)) problems.push(describeUnknown(path));
    else if (form && !FORMS.includes(form))
      problems.push(error(path, `is not a plural form. This language has ${[...counts.keys()].join(", ")}.`));
    else if (sentences.get(key)?.has(form)) problems.push(error(path, "is given twice."));
    else sentences.set(key, (sentences.get(key) ?? new Map()).set(form, value));
  }
  if (!sentences.size && !problems.some(({ level }) => level === "error"))
    throw new Error("The file has none of the keys of lang/en.json. Those start with HARDLANDING.");
  for (const [key, given] of sentences) problems.push(...checkSentence(key, given, counts));
  return { problems, missing: [...ENGLISH.keys()].filter((key) => !sentences.has(key)), total: ENGLISH.size };
}
