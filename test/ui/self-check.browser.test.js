import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { LEDGE, OFF, ON_LEDGE, sit } from "../at-table.js";
import { IS_RELEASE, sample } from "../run-size.js";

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
const linesOf = (report, verdict) => report.split("\n").filter((line) => line.startsWith(`${verdict}:`));

/** There is a line for each of the texts, in any order, and no other. */
function expectLines(lines, texts) {
  expect(lines).toEqual(expect.arrayContaining(texts.map((text) => expect.stringContaining(text))));
  expect(lines).toHaveLength(texts.length);
}

/** Runs it with these scenarios in place of the project's. */
async function playOnly(table, scenarios) {
  await table.watchRequests("gm");
  await table.gm.route("**/scenarios.json", (route) => route.fulfill({ json: scenarios }));
  return run(table);
}

/** The first or the last scenario of each file, which are then played in turn as tiles and as regions. */
const oneOfEachKind = (place) =>
  readdirSync("test/scenarios").map((file) => JSON.parse(readFileSync(`test/scenarios/${file}`, "utf8")).at(place));
const TWO_GMS = { name: "two GMs", online: ["gm", "gm2"] };

/** A release tries each case alone. `npm test` tries them all at one table. */
const aloneOrTogether = (cases) => (IS_RELEASE ? cases.map((each) => [each[0], [each]]) : [["all at once", cases]]);

const stored = ({ world: { data } }) => JSON.stringify([data.scenes, data.actors, data.messages, data.settings]);

// These runs mostly wait, so they wait side by side.
test.concurrent.for(
  sample(
    [
      [14, "dnd5e", 0],
      [13, "worldbuilding", -1],
    ],
    0,
  ),
)(
  "passes in the host as v%i with %s, and leaves the world as it was",
  { timeout: 400_000 },
  async ([generation, system, place], context) => {
    const scenario = {
      generation,
      system,
      online: ["gm"],
      ruleset: "geometric",
      settings: { pace: "land" },
      tokens: [{ id: "ada", at: [1, 1] }],
    };
    const table = await sit(scenario, {}, context);
    const before = stored(table);
    const { passed, report } = await (IS_RELEASE ? run(table) : playOnly(table, [...oneOfEachKind(place), TWO_GMS]));
    expect(linesOf(report, "FAIL")).toEqual([]);
    expect(passed).toBe(true);
    for (const { name } of oneOfEachKind(place)) expect(report).toContain(`: ${name}`);
    expect(linesOf(report, "pass").length).toBeGreaterThan(10);
    expect(report).toContain("not run: two GMs: it needs another window or user");
    expect(await table.gm.locator(".hl-report").inputValue()).toBe(report);
    expect(stored(table)).toBe(before);
    expect(await table.gm.evaluate(() => canvas.scene.name)).toBe("scenario");
  },
);

describe("what the module copes with either way is a fact, and no failure", () => {
  const factsIn = async (scenario, prepare) => {
    const table = await sit({ online: ["gm"], ...scenario });
    prepare?.(table);
    const { report } = await run(table, { scenarios: false });
    expect(linesOf(report, "FAIL")).toEqual([]);
    return linesOf(report, "fact");
  };

  /** Once the scratch scene is built, the server takes longer over a write than the self-check's wait for silence. */
  const slowDown = (table) =>
    table.failWrites(({ action, type }) => {
      if (action === "update" && type === "Token") table.world.config.writeDelay = 150;
    });

  test("as the host guesses, even if the server slows down", async () => {
    const facts = await factsIn({}, slowDown);
    expect(facts).toHaveLength(13);
    expect(facts.filter((line) => !line.endsWith(": yes"))).toEqual([
      "fact: the method of a move typed in the HUD: hud",
    ]);
  });

  const QUIRKS = [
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
    ["keysKeepElevation", "rounds elevation"],
  ];

  test.each(aloneOrTogether(QUIRKS))("with a quirk: %s", async (_, cases) => {
    const facts = await factsIn({ quirks: cases.map(([quirk]) => quirk) });
    expectLines(
      facts.filter((line) => line.endsWith(": no")),
      cases.map(([, fact]) => fact),
    );
  });
});

describe("it fails", () => {
  const addStyle = (content) => (table) => table.gm.addStyleTag({ content });
  const script = (source) => (table) => table.run("gm", source);

  const FAULTS = [
    [
      "a sheet does not scroll",
      addStyle(".tile-config :is(.window-content, .tab) { overflow: clip; flex: none }"),
      ["a tile's sheet"],
    ],
    ["a sheet has no Save", addStyle(".wall-config footer { display: none }"), ["a wall's sheet"]],
    ["the HUDs cut off our buttons", addStyle(".placeable-hud { overflow: clip }"), ["a token's HUD", "a tile's HUD"]],
    [
      "the arrow keys do nothing",
      script(() => void (canvas.tokens.moveMany = async () => [])),
      ["an arrow key moves a token", "takes back a token's move"],
    ],
    [
      "something keeps tokens from passing walls",
      script(() => void Hooks.on("preMoveToken", (token, { destination }) => destination.y < 1000)),
      ["our own moves"],
    ],
    [
      "a sheet's Save leaves out what was changed",
      script(() => void Hooks.on("preUpdateTile", (tile, changes) => void delete changes.flags)),
      ["a tile's sheet stores", "takes a new marking off a tile"],
    ],
    ["a pack is missing", script(() => void game.packs.delete("hard-landing.tables")), ["the compendium packs"]],
  ];

  test.each(aloneOrTogether(FAULTS))("with a fault: %s", async (_, cases) => {
    const table = await sit({ online: ["gm"] });
    for (const [, spoil] of cases) await spoil(table);
    const { passed, report } = await run(table, { scenarios: false });
    expect(passed).toBe(false);
    expectLines(
      linesOf(report, "FAIL"),
      cases.flatMap(([, , failures]) => failures),
    );
  });

  test("when a scenario that rolls a check goes wrong, in a system that rolls under", async () => {
    // The dive is made on a 20, which halves the 18 of three dice.
    const dive = (name, hp) => ({
      name,
      ruleset: "5e",
      areas: [LEDGE, { kind: "patch", rect: [5, 0, 5, 5], surface: "water" }],
      tokens: [ON_LEDGE],
      steps: [OFF],
      expect: { tokens: { ada: { hp } } },
    });
    const table = await sit({ online: ["gm"], system: "ose" });
    const { passed, report } = await playOnly(table, [dive("right", 91), dive("wrong", 82)]);
    expect(passed).toBe(false);
    expect(linesOf(report, "FAIL")).toEqual(["FAIL: wrong: ada.hp should be 82, and is 91"]);
    expect(report).toContain("pass: right");
  });

  test("when Foundry's own keys take a token somewhere else", async () => {
    const table = await sit({ online: ["gm"] });
    await table.run("gm", () => {
      const { moveMany } = canvas.tokens;
      canvas.tokens.moveMany = (options) => moveMany({ ...options, dx: 2 * options.dx });
    });
    const walk = { name: "walk", tokens: [{ id: "ada", at: [1, 1] }], steps: [{ keys: "e" }] };
    const { report } = await playOnly(table, [{ ...walk, expect: { tokens: { ada: { at: [2, 1] } } } }]);
    expect(linesOf(report, "FAIL")).toEqual(["FAIL: walk: ada.at should be [2,1], and is [3,1]"]);
  });
});

test("declines a scenario with a field or a step that it does not know", async () => {
  const { report } = await playOnly(await sit({ online: ["gm"] }), [
    { name: "passage", passages: [] },
    { name: "macro", steps: [{ macro: "" }] },
  ]);
  expect(linesOf(report, "not run")).toEqual(
    expect.arrayContaining([expect.stringContaining("passage: it needs a step"), expect.stringContaining("macro: it")]),
  );
});

test("deletes only its own messages", async () => {
  const table = await sit({ online: ["gm"], areas: [LEDGE], tokens: [ON_LEDGE] });
  const before = table.world.data.messages.length;
  await table.run("gm", () => {
    const real = host.token("ada");
    Hooks.once("hard-landing.fall", (token) => {
      void ChatMessage.create({ content: "Back in a minute", speaker: ChatMessage.getSpeaker({ token }) });
      void game.modules.get("hard-landing").api.fall(real, { height: 20 });
    });
  });
  await playOnly(table, [{ name: "fall", areas: [LEDGE], tokens: [ON_LEDGE], steps: [OFF], expect: { cards: 1 } }]);
  expect(table.world.data.messages.slice(before).map(({ content }) => content)).toEqual([
    "Back in a minute",
    expect.stringContaining("ada"),
  ]);
});

test("will not run while Unconstrained Movement would keep everything from falling", async () => {
  const table = await sit({ online: ["gm"] });
  await table.gm.locator("[data-tool=unconstrainedMovement]").click();
  expect(await run(table)).toContain("Switch off Unconstrained Movement");
});

test("will not load the dice while somebody else is playing", async () => {
  expect(await run(await sit({}))).toContain("nobody else connected");
});
