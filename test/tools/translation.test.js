import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { formatList } from "../../src/foundry/text";
import { readJson } from "../../tools/release.js";
import { checkTranslation, parseTranslation } from "../../tools/translation.js";
import { scratch } from "./scratch.js";

const listProblems = (HARDLANDING, lang) =>
  checkTranslation({ HARDLANDING }, lang).problems.map(
    ({ level, key, cause }) => `${level}: ${key.replace("HARDLANDING.", "")} ${cause}`,
  );
const rounds = (forms) => ({ Time: { rounds: forms } });
const other = "{count} r";

test.each(readJson("module.json").languages)("the manifest's language $lang can ship", ({ lang, path }) => {
  const { problems } = checkTranslation(parseTranslation(readFileSync(path)), lang);
  expect(problems.filter(({ level }) => level === "error" || lang === "en")).toEqual([]);
});

test.each([
  ["de", rounds({ one: "eine Runde", other })],
  ["de", { "Time.rounds.one": other, Time: { "rounds.other": other } }],
  ["pt-BR", rounds({ one: other, other })],
  ["pl", rounds({ one: other, few: other, many: other, other })],
  ["cn", rounds({ other })],
  ["zh-tw", rounds(other)],
  ["de", { length: { one: "{unit} {length}", other: "{length} {unit}" } }],
  ["de", { Card: { Manual: { other: "Von Hand." }, State: { zero: "Bei 0 TP." } } }],
])("nothing is wrong in %s with %j", (lang, tree) => {
  expect(listProblems(tree, lang)).toEqual([]);
});

test.each([
  ["de", { ft: "Fuß", fet: "Fuß" }, "warning: fet is not a key"],
  ["de", { ft: 5 }, "error: ft is 5, which is not text"],
  ["de", { ft: null }, "error: ft is null"],
  ["de", { ft: ["Fuß"] }, 'error: ft is ["Fuß"]'],
  ["de", { ft: " " }, "error: ft is empty"],
  ["de", { length: "{length}" }, "error: length lacks {unit}"],
  ["de", { length: "{length} {unit} {Einheit}" }, "error: length has {Einheit}, which nothing fills"],
  ["de", rounds({ one: "{count Runde", other }), "error: Time.rounds.one has a brace"],
  ["de", { Action: "Aktion", "Action.undo": "Zurück" }, "error: Action is a group"],
  ["de", rounds(other), "warning: Time.rounds is one text for every number"],
  ["de", rounds({ one: other }), 'error: Time.rounds lacks the form "other"'],
  ["de", rounds({ one: other, other: "Runden" }), "error: Time.rounds.other lacks {count}"],
  ["de", rounds({ one: other, other, plural: other }), "error: Time.rounds.plural is not a plural form"],
  [
    "pl",
    rounds({ one: other, many: other, other }),
    'warning: Time.rounds lacks the form "few", so "other" is shown for 2',
  ],
  // Ukrainian's `one` is also for 21.
  ["uk", rounds({ one: "раунд", few: other, many: other, other }), "error: Time.rounds.one lacks {count}"],
  ["cn", rounds({ one: other, other }), "warning: Time.rounds.one is never shown"],
  [
    "de",
    { "Fallen.notHealed": { one: "Ein Punkt.", other: "{points}" } },
    "warning: Fallen.notHealed.one lacks {points}",
  ],
  ["ja", { title: { other: "落下" } }, "error: title cannot have plural forms"],
  ["ja", { "House.peak": { other: "{most}" } }, "error: House.peak cannot have plural forms"],
  ["ja", { "LeftToDo.mosh.zero": { other: "{past}" } }, "error: LeftToDo.mosh.zero cannot have plural forms"],
  ["ja", { ...rounds(other), "Time.rounds.other": other }, "error: Time.rounds is given both"],
  ["ja", { ...rounds(other), "Time.rounds": other }, "error: Time.rounds is given twice"],
])("in %s, %j gets: %s", (lang, tree, problem) => {
  expect(listProblems(tree, lang)).toEqual([expect.stringContaining(problem)]);
});

test("a code that Intl does not know, or a file with none of our keys, is refused", () => {
  for (const lang of ["pt_BR", "jp", "german"]) expect(() => listProblems({ ft: "x" }, lang)).toThrow("--lang");
  expect(() => checkTranslation({ ft: "Fuß" }, "de")).toThrow("HARDLANDING");
});

test.each([
  ['{\n"a": "b"\n"c": "d"\n}', "line 3"],
  ['{\r\n"a": "b",\r\n"c": "d",\r\n}', "line 4"],
  ['{\n"a": "b",\n"c": „d“,\n"e": "f"\n}', "line 3"],
  ['{\n"a": "b\n}', "line 2"],
  ['{\n"a":\n', "line 2"],
  ['{\n"a": { "b": "}" },\n"c": { "b": "\\"a\\":" },\n"a": {}\n}', 'Line 4 gives "a" again'],
  ["[]", "one JSON object"],
  [Buffer.from('{\n"a": "Fuß"}', "latin1"), "Line 2 is not UTF-8"],
])("a broken file is refused with its line: %j", (text, message) => {
  expect(() => parseTranslation(Buffer.from(text))).toThrow(message);
});

test("the command passes a partial file saved on Windows, and fails a bad one", () => {
  const file = join(scratch(), "pt_BR.json");
  const run = (length) => {
    writeFileSync(file, `\uFEFF{\r\n"HARDLANDING.length": "${length}"\r\n}\r\n`);
    return spawnSync(process.execPath, ["tools/check-lang.js", file, "--missing"], { encoding: "utf8" });
  };
  expect(run("{length} {unit}")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/missing: HARDLANDING\.ft\n.*pt-BR has 1 of .* It can ship/s),
  });
  expect(run("{length}")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("error: HARDLANDING.length lacks {unit}."),
  });
});

test("Foundry's code for Chinese gets Chinese lists", () => {
  vi.stubGlobal("game", { i18n: { lang: "cn" } });
  onTestFinished(() => vi.unstubAllGlobals());
  expect(formatList(["甲", "乙", "丙"], "disjunction")).toBe("甲、乙或丙");
});
