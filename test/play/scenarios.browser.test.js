import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sit } from "../at-table.js";
import { IS_RELEASE, sample } from "../run-size.js";
import { QUIRKS } from "../../host/common/quirks.js";

const VARIANTS = [
  [14, "tile"],
  [13, "region"],
  [13, "tile"],
  [14, "region"],
];
const IN_CHROMIUM = ["card.json", "keys.json"];
const read = (file) => JSON.parse(readFileSync(`test/scenarios/${file}`, "utf8"));

async function check(scenario, context, options = {}) {
  const { playerSees = [], playerNeverSees = [], gmSees = [], ...counts } = scenario.expect;
  const table = await sit(scenario, options, context);
  const seen = await table.observe();
  expect(seen).toMatchObject({ questions: 0, ...counts });
  for (const text of playerSees) expect(seen.playerSees).toContain(text);
  for (const text of playerNeverSees) expect(seen.playerSees).not.toContain(text);
  for (const text of gmSees) expect(await table.chat("gm")).toContain(text);
}

// Each scenario is played in one variant, taking them in turn. A release plays all four.
describe.concurrent.each(readdirSync("test/scenarios"))("%s", (file) => {
  const cases = read(file).flatMap((scenario, index) =>
    (IS_RELEASE ? VARIANTS : [VARIANTS[index % VARIANTS.length]]).map(([generation, markAs]) => ({
      generation,
      markAs,
      ...scenario,
    })),
  );
  test.for(cases)("$name (v$generation, $markAs)", check);
  // A release plays them all in Chromium. The self-check's test plays some of every file there.
  test.skipIf(IS_RELEASE || !IN_CHROMIUM.includes(file)).for([cases[cases.length >> 1]])(
    "$name, in Chromium",
    (scenario, context) => check(scenario, context, { screen: true }),
  );
});

// Without the sender's id the referee accepts no request from another window, which is the safe way to fail.
describe.concurrent("when Foundry behaves otherwise than the host guesses", () => {
  const all = ["edges.json", "triggers.json"].flatMap(read);
  const named = (name) => all.find((scenario) => scenario.name === name);
  const quirks = Object.keys(QUIRKS).filter((quirk) => quirk !== "noSenderId");
  const names = [
    "a drag with corners falls once",
    "a hidden pit ends the drag",
    "a gap is crossed",
    "it fell, and stays where it was typed",
    "Ctrl+Z after a fall changes no HP",
    "the GM's Ctrl+Z offers Undo",
  ];
  test.for(names.flatMap((name, index) => sample([13, 14], index % 2).map((generation) => [name, generation])))(
    "%s (v%i)",
    ([name, generation], context) => check({ ...named(name), generation, quirks }, context),
  );
});
