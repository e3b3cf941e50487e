import { expect, test } from "vitest";
import { LEDGE, sit } from "../at-table.js";

const gm = (click, more) => ({ by: "gm", click, ...more });
const hps = async (table) => Object.values((await table.observe()).tokens).map(({ hp }) => hp);
const apart = [
  { id: "ada", at: [10, 2] },
  { id: "bo", at: [15, 2], owner: false },
];
const above = [
  { id: "ada", at: [15, 2], elevation: 40 },
  { id: "bo", at: [15, 2], owner: false },
];

/** Targets bo, and resolves a collision from ada's HUD. */
async function collide(way, scenario, { by = "gm", ...fields } = {}) {
  const table = await sit({ ruleset: "sized-5e", tokens: apart, ...scenario });
  await table.run(by, () => host.token("bo").object.setTarget(true));
  await table.play({ by, hud: "collide" }, { by, fill: { way, ...fields } }, { by, click: "collide" });
  return table;
}

test("a thrown creature and its target take the same half damage, on one card with one Undo", async () => {
  const table = await collide("is-thrown");
  expect(await table.observe()).toMatchObject({ cards: 1, tokens: { ada: { at: [14, 2], hp: 92 }, bo: { hp: 92 } } });
  expect(await table.chat("player")).toContain("Strength attack on bo");
  await table.play(gm("undo"));
  expect((await table.observe()).tokens).toMatchObject({ ada: { at: [10, 2], hp: 100 }, bo: { hp: 100 } });
});

test("on a miss it passes by, and meets only walls and floors", async () => {
  const table = await collide("is-thrown", { dice: { 20: 1, 8: 8 }, walls: [[16, 0, 16, 5]] });
  expect((await table.observe()).tokens).toMatchObject({ ada: { at: [15, 2], hp: 92 }, bo: { hp: 100 } });
  await table.dice("top");
  await table.gm.locator('[data-purpose="attack"]').click();
  await table.quiet();
  expect((await table.observe()).tokens).toMatchObject({ ada: { at: [14, 2], hp: 92 }, bo: { hp: 92 } });
});

test("a thrown object needs only a size", async () => {
  const table = await collide("throws-object", {}, { objectName: "A chair", size: "large" });
  expect(await hps(table)).toEqual([100, 90]);
  expect(await table.chat("gm")).toMatch(/A chair is thrown 25 ft into bo.*Dexterity attack/);
});

test("two thrown at each other take it in full", async () => {
  expect(await hps(await collide("head-on", {}, { distance: "20 ft" }))).toEqual([84, 84]);
});

test("falling on a creature takes the place of the landing", async () => {
  const table = await collide("falls-on", { tokens: above });
  expect((await table.observe()).tokens).toMatchObject({
    ada: { elevation: 0, hp: 68, statuses: ["prone"] },
    bo: { hp: 68 },
  });
});

test("in AD&D the faller lands soft, and the other takes the dice of the drop", async () => {
  expect(await hps(await collide("falls-on", { tokens: above, ruleset: "adnd" }))).toEqual([70, 40]);
});

test("a creature thrown over an edge falls where it ends", async () => {
  const tokens = [
    { id: "ada", at: [1, 2], elevation: 30 },
    { id: "bo", at: [4, 2], elevation: 30, owner: false },
  ];
  const table = await collide("is-thrown", { areas: [LEDGE], tokens, dice: { 20: 1, 8: 1 } });
  expect(await table.token()).toMatchObject({ at: [5, 2], elevation: 0, hp: 97 });
});

test("a player's collision with somebody else's creature waits for the GM", async () => {
  const table = await collide("is-thrown", {}, { by: "player" });
  expect(await hps(table)).toEqual([100, 100]);
  expect(await table.player.locator('[data-hl-action="apply"]').count()).toBe(0);
  await table.play(gm("apply"));
  expect(await hps(table)).toEqual([92, 92]);
});

test("the HUD shows its jumps and safe drop", async () => {
  const table = await sit({
    ruleset: "sized-5e",
    system: "dnd5e",
    tokens: [{ id: "ada", at: [3, 3], system: { "traits.size": "lg", "abilities.str.value": 16 } }],
  });
  await table.run("player", () => host.openHud("ada"));
  expect(await table.player.locator(".hl-hud").innerText()).toContain("Long jump 24 · high jump 9 · safe drop 24 ft");
});

test("2,000 dice make a short card", async () => {
  const table = await sit({
    ruleset: "sized-5e",
    dice: { seed: 7 },
    tokens: [{ id: "ada", at: [3, 3], elevation: 20_000 }],
    steps: [{ hud: "fall" }],
  });
  const [roll] = await table.gm.evaluate(() =>
    game.messages.contents[0].rolls.map(({ formula, total }) => ({ formula, total })),
  );
  expect(roll.formula).toBe("999d8 + 999d8 + 2d8");
  expect((await table.token()).hp).toBe(100 - roll.total);
  expect((await table.chat("player")).length).toBeLessThan(400);
});
