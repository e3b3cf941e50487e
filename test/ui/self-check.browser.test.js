import { expect, test } from "vitest";
import { sit } from "../at-table.js";

const run = (table, options) =>
  table.run(
    "gm",
    (given) =>
      game.modules
        .get("hard-landing")
        .api.selfCheck(given)
        .catch(({ message }) => message),
    options,
  );
const stored = ({ world: { data } }) => JSON.stringify([data.scenes, data.actors, data.messages, data.settings]);

test.each([
  [14, "dnd5e"],
  [13, "worldbuilding"],
])(
  "passes in the host as v%i with %s, and leaves the world as it was",
  { timeout: 400_000 },
  async (generation, system) => {
    const table = await sit({
      generation,
      system,
      online: ["gm"],
      ruleset: "geometric",
      settings: { pace: "land" },
      tokens: [{ id: "ada", at: [1, 1] }],
    });
    const before = stored(table);
    const { passed, report } = await run(table);
    expect(report.split("\n").filter((line) => line.startsWith("FAIL"))).toEqual([]);
    expect(passed).toBe(true);
    expect(report).toContain("pass: a drag off a ledge");
    expect(report).toContain("not run: two GMs: it needs another window or user");
    expect(await table.gm.locator(".hl-report").inputValue()).toBe(report);
    expect(stored(table)).toBe(before);
    expect(await table.gm.evaluate(() => canvas.scene.name)).toBe("scenario");
  },
);

test.each([
  ["passedIncludesOrigin", "leave out its origin"],
  ["noIntermediatePoints", "spaces between"],
  ["tileCheckpoints", "tile does not split"],
  ["chainNewestFirst", "oldest first"],
  ["optionsStopAtFirstLeg", "reach every leg"],
  ["surfacesAlwaysBlock", "through surfaces"],
  ["stalledAnimations", "animation"],
  ["undoKeepsFlags", "Ctrl+Z"],
  ["unchangedUpdatesFire", "changes nothing"],
  ["duplicateIdRefused", "no lock"],
])("fails when the host has the quirk %s", async (quirk, probe) => {
  const table = await sit({ online: ["gm"], quirks: [quirk] });
  const { passed, report } = await run(table, { scenarios: false });
  table.errors.length = 0;
  expect(passed).toBe(false);
  expect(report.split("\n").filter((line) => line.startsWith("FAIL"))).toEqual([expect.stringContaining(probe)]);
});

test("will not load the dice while somebody else is playing", async () => {
  expect(await run(await sit({}))).toContain("nobody else connected");
});
