import { describe, expect, test } from "vitest";
import { labelsOn, LEDGE, OFF, ON_LEDGE, sit } from "../at-table.js";
import { sample } from "../run-size.js";

const PIT = { kind: "pit", rect: [5, 0, 3, 5], height: -20 };

const labels = async (page) => (await labelsOn(page)).join("\n");

describe.each([
  [13, "tile"],
  [14, "tile"],
  [14, "region"],
])("in v%i, with a %s", (generation, markAs) => {
  test("a token in a pit is still visible", async () => {
    const table = await sit({
      generation,
      markAs,
      areas: [PIT],
      tokens: [{ id: "ada", at: [4, 2] }],
      steps: [{ drag: [[6, 2]] }],
    });
    expect((await table.token()).elevation).toBe(-20);
    const { x, y } = await table.player.evaluate(() => host.screenPoint([5.3, 2.3]));
    const shot = async () =>
      (await table.screenshot("player", { clip: { x, y, width: 12, height: 12 } })).toString("base64");
    const withToken = await shot();
    await table.player.evaluate(() => void (host.token("ada").object.mesh.visible = false));
    expect(await shot()).not.toBe(withToken);
    expect(table.writes.filter(({ type }) => ["Tile", "Scene"].includes(type))).toEqual([]);
  });
});

test("the overlay is the GM's, and shows heights and ratings", async () => {
  const slope = { kind: "slope", rect: [10, 0, 8, 5], top: 30, bottom: 0, downhill: "east" };
  const table = await sit({ areas: [LEDGE, { ...PIT, hidden: true }, slope] });
  expect(await labels(table.gm)).toMatch(/Ledge\n30 ft[^]*-20 ft\nhidden[^]*30 → 0 ft\n20\/d6\/40/);
  expect(await labels(table.player)).toBe("");
  await table.play({ set: { overlay: false } });
  expect(await labels(table.gm)).toBe("");
});

describe("the drag preview", () => {
  async function preview(scenario, by = "player") {
    const table = await sit(
      { settings: { overlay: false }, areas: [LEDGE], tokens: [ON_LEDGE], ...scenario },
      { screen: false },
    );
    table.writes.length = 0;
    await table.play({ ...OFF, by, drop: false });
    expect(table.writes).toEqual([]);
    return { table, text: await labels(table.page(by)) };
  }

  test("gives the cost and the exact chance of dropping to 0, until the drag ends", async () => {
    // 6d6 reaches 24 in 13,035 of 46,656 ways.
    const { table, text } = await preview({ ruleset: "adnd", tokens: [{ ...ON_LEDGE, hp: 24 }] });
    expect(text).toBe("30 ft · 6d6 · 21 on average\n28% to drop to 0 HP\nTo climb down, drag with the Climb action.");
    expect(await labels(table.gm)).toBe("");
    await table.player.keyboard.press("Escape");
    await table.quiet();
    expect(await labels(table.player)).toBe("");
  });

  test("names damage that takes no dice, and goes when Foundry clears the ruler", async () => {
    // Half the distance fallen.
    const { table, text } = await preview({ ruleset: "pf2e" });
    expect(text).toContain("30 ft · 15 damage");
    await table.run("player", () => host.token("ada").object.ruler.clear());
    expect(await labels(table.player)).toBe("");
  });

  test("counts resistance and temporary hit points", async () => {
    // Half of 3d6 must reach 8, so 16 or more: 10 ways in 216.
    const { text } = await preview({
      system: "dnd5e",
      tokens: [{ ...ON_LEDGE, hp: 5, temp: 3, system: { "traits.dr": { value: ["bludgeoning"], bypasses: [] } } }],
    });
    expect(text).toContain("5% to drop to 0 HP");
  });

  test("shows both sides of a check", async () => {
    const { text } = await preview({
      ruleset: "5e",
      areas: [LEDGE, { kind: "patch", rect: [5, 0, 5, 5], surface: "water" }],
    });
    expect(text).toMatch(/dive failed: 3d6 · 10.5 on average.*\n.*dive made: 3d6 ÷ 2 · 5 on average/);
    // No 3d6 takes all of its hit points.
    expect(text).not.toContain("to drop to 0 HP");
  });

  test("gives the chance of a climb, and the cost of a slip from halfway", async () => {
    const { text } = await preview({
      areas: [{ ...LEDGE, height: 40, climbDc: 12 }],
      tokens: [{ ...ON_LEDGE, elevation: 40, movementAction: "climb" }],
    });
    expect(text).toMatch(/^30% to climb it.*\n20 ft · 2d6/);
  });

  test("gives the chance of slipping on a slope", async () => {
    const { text } = await preview({
      areas: [LEDGE, { kind: "slope", rect: [5, 0, 8, 5], top: 30, bottom: 0, downhill: "east", grip: "slick" }],
    });
    expect(text).toContain("35% to slip\n50 ft · 2d6 + 2d6 · 14 on average");
  });

  test("gives nothing hidden away to a player", async () => {
    const flat = { areas: [{ ...PIT, hidden: true }], tokens: [{ id: "ada", at: [2, 2] }] };
    expect((await preview(flat)).text).toBe("");
    expect((await preview(flat, "gm")).text).toContain("20 ft · 2d6");
    const spikes = { kind: "patch", rect: [5, 0, 5, 5], spikes: 3, hidden: true };
    expect((await preview({ areas: [LEDGE, spikes, { ...PIT, hidden: true }] })).text).toBe((await preview({})).text);
  });
});

test("a floating word says why nothing fell while the GM arranges", async () => {
  const table = await sit({ areas: [LEDGE], tokens: [ON_LEDGE], steps: [{ ...OFF, by: "gm", hold: "Alt" }] });
  expect((await table.shown("gm")).scrollingText).toEqual(["Arranging: no fall"]);
});

test("a preview that is too long to be exact shows the dice and the average alone", async () => {
  const tokens = [{ ...ON_LEDGE, elevation: 90_000 }];
  const table = await sit({
    ruleset: "sized-5e",
    areas: [{ ...LEDGE, height: 90_000 }],
    tokens,
    steps: [{ ...OFF, drop: false }],
  });
  expect(await labels(table.player)).toBe(
    "90000 ft · 9000d8 · 40500 on average\nTo climb down, drag with the Climb action.",
  );
});

test.each(sample([13, 14], 1))(
  "in v%i, the overlay after each edit is as it would be if drawn afresh",
  async (generation) => {
    const polygon = Array.from({ length: 90 }, (_, step) => [
      10 + 8 * Math.cos(step / 14.4),
      10 + 8 * Math.sin(step / 14.4),
    ]);
    const table = await sit({
      generation,
      online: ["gm"],
      areas: [{ kind: "ledge", height: 30, polygon }, { kind: "pit", rect: [20, 9, 2, 2], height: 10 }, LEDGE],
    });
    const drawn = () =>
      table.gm.evaluate(() => {
        const partsOf = ({ text, geometry, children }) => [
          text ?? [],
          ...(geometry?.graphicsData ?? []).map(({ shape }) => JSON.stringify(shape)),
          ...children.flatMap(partsOf),
        ];
        return canvas.interface.children
          .filter(({ zIndex }) => zIndex === 900)
          .flatMap(partsOf)
          .flat()
          .sort();
      });
    const [pit, ledge] = [0, 1].map((index) => `canvas.scene.tiles.contents[${index}]`);
    let before = await drawn();
    for (const macro of [
      // The pit is ignored until there is higher ground around it. It then takes the place of the cliff's label.
      `${pit}.update({ x: ${pit}.x - 1100 })`,
      `${ledge}.update({ x: ${ledge}.x + 1600, y: ${ledge}.y + 700 })`,
      `canvas.scene.regions.contents[0].behaviors.contents[0].update({ system: { height: 5 } })`,
      `canvas.scene.update({ grid: { units: "m", distance: 1.5 } })`,
      `${ledge}.delete()`,
    ]) {
      await table.play({ macro: `await ${macro}` });
      const edited = await drawn();
      await table.reload("gm");
      expect(edited, macro).toEqual(await drawn());
      expect(edited, macro).not.toEqual(before);
      before = edited;
    }
  },
);
