/** The ledger, on the host's own documents: each change is made once and taken back once, wherever its card is cut short. */
import { describe, expect, test } from "vitest";
import { LEDGE, OFF, ON_LEDGE, sit } from "../at-table.js";
import { ALLOWED, clickOnCard, requestFrom } from "../by-socket.js";

const gm = (click, more) => ({ by: "gm", click, ...more });
const UNDO = gm("undo");
const drop = (feet) => ({ api: ["fall", { feet }] });
const PRONE = { status: { id: "prone" } };
const seat = (steps, token, more) =>
  sit({ online: ["gm"], areas: [LEDGE], tokens: [{ ...ON_LEDGE, ...token }], steps, ...more });

// With top dice, the 30 ft of the ledge deal 18.
test.each([
  ["a fall moves, hurts and floors", [OFF], { at: [5, 2], elevation: 0, hp: 82, statuses: ["prone"] }],
  ["Undo takes all three back", [OFF, UNDO], { at: [4, 2], elevation: 30, hp: 100, statuses: [] }],
  ["Undo leaves an earlier blow", [{ hurt: 7 }, OFF, UNDO], { hp: 93 }],
  ["Undo leaves a later blow", [OFF, { hurt: 7 }, UNDO], { hp: 93 }],
  ["Undo heals to no more than the maximum", [OFF, { heal: 10 }, UNDO], { hp: 100 }],
  ["Undo leaves a status that was there before", [PRONE, OFF, UNDO], { hp: 100, statuses: ["prone"] }],
  ["Undo leaves a token that has moved on", [OFF, { keys: "e" }, UNDO], { at: [6, 2], elevation: 0, hp: 100 }],
  ["Undo of the later of two falls leaves the earlier", [drop(10), drop(20), UNDO], { hp: 94, statuses: ["prone"] }],
  ["a reroll replaces the damage", [OFF, gm("reroll", { dice: "ones" })], { hp: 97, statuses: ["prone"] }],
  ["a reroll leaves a later blow", [OFF, { hurt: 7 }, gm("reroll", { dice: "ones" })], { hp: 90 }],
  ["Undo after a reroll gives back the new damage", [{ hurt: 50 }, OFF, gm("reroll", { dice: 2 }), UNDO], { hp: 50 }],
])("%s", async (_, steps, token) => {
  expect(await (await seat(steps)).token()).toMatchObject(token);
});

describe.each([
  ["the system's rule", "system"],
  ["Fallen", "fallen"],
])("under %s, a card that cannot be saved once the actor has been changed", (_, atZero) => {
  /** Refuses every write to a card that comes after the step's first write to the actor. */
  async function cutShort(table, step) {
    let isChanged = false;
    table.failWrites(({ type }) => (isChanged ||= type === "Actor") && type === "ChatMessage");
    await table.play(step);
    table.failWrites(null);
    // Foundry reports a refused write in the console.
    table.errors.length = 0;
  }
  const wounded = (steps) => seat(steps, { hp: 60 }, { settings: { atZero } });

  test("deals its damage once", async () => {
    const table = await wounded([]);
    await cutShort(table, OFF);
    await table.play(gm("finish"));
    expect((await table.token()).hp).toBe(42);
  });

  test("can be undone, though it never learnt what it dealt", async () => {
    const table = await wounded([]);
    await cutShort(table, OFF);
    await table.play(UNDO);
    expect((await table.token()).hp).toBe(60);
  });

  test("gives its damage back once", async () => {
    const table = await wounded([OFF]);
    await cutShort(table, UNDO);
    await table.play(gm("finish"));
    expect((await table.token()).hp).toBe(60);
  });

  test("is rerolled once", async () => {
    const table = await wounded([OFF]);
    await cutShort(table, gm("reroll", { dice: "ones" }));
    await table.play(gm("finish"));
    expect((await table.token()).hp).toBe(57);
  });
});

test("a click on a card that has changed since it was drawn does nothing", async () => {
  const table = await seat([OFF], {}, { online: ["gm", "gm2"] });
  const stale = clickOnCard(table, "reroll");
  await table.play(gm("reroll", { dice: "ones" }), { dice: 4 });
  expect(await requestFrom(table, "gm2", "act", stale)).toMatchObject({ changed: false });
  expect((await table.token()).hp).toBe(97);
  expect(await requestFrom(table, "gm2", "act", clickOnCard(table, "reroll"))).toEqual(ALLOWED);
  expect((await table.token()).hp).toBe(88);
});

test("a rider that an unsaved Undo has put back on its mount is not said to have moved on", async () => {
  const tokens = [
    { id: "horse", at: [3, 2], elevation: 30, size: 2 },
    { id: "ada", at: [3, 2], elevation: 35 },
    { id: "bo", at: [0, 0], elevation: 30 },
  ];
  const steps = [
    { by: "gm", token: ["horse", "ada"], drag: [[7, 2]] },
    { by: "gm", token: "bo", drag: [[4, 3]] },
  ];
  const table = await seat(steps, {}, { tokens });
  let isMoved = false;
  table.failWrites(({ type }) => (isMoved ||= type === "Token") && type === "ChatMessage");
  await table.play(gm("undo-all"));
  table.failWrites(null);
  table.errors.length = 0;
  await table.play(gm("finish"), gm("finish"));
  expect((await table.observe()).tokens).toMatchObject({
    horse: { at: [2, 2], elevation: 30, hp: 100 },
    ada: { at: [2, 2], elevation: 35, hp: 100 },
  });
  expect(await table.chat("gm")).not.toContain("moved on");
});
