import { expect, test } from "vitest";
import { LEDGE, OFF, ON_LEDGE, sit, traits } from "../at-table.js";

const HARD = { ...LEDGE, climbDc: 15 };
const FAILS = { ruleset: "5e", dice: { 6: 6, 20: 2 } };
const CLIMB_OFF = { ...OFF, action: "climb" };

const countButtons = (page, action) => page.locator(`[data-hl-action="${action}"]`).count();
const listAnswers = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll(".hl-question [data-hl-action]")].map(({ dataset }) => dataset.hlAction),
  );
const forge = (flag, value) => ({
  by: "player",
  macro: `const { x, y, elevation } = token("ada")._source;
    const stored = token("ada").flags["hard-landing"]?.${flag};
    await token("ada").update({ "flags.hard-landing.${flag}": ${value} })`,
});

test("Climb down instead is for a walk off a solid face, and no other fall", async () => {
  const table = await sit({
    areas: [
      LEDGE,
      { kind: "floor", rect: [0, 8, 5, 1], height: 30 },
      { kind: "pit", rect: [10, 0, 2, 5], height: -20, hidden: true },
    ],
    tokens: [
      ON_LEDGE,
      { id: "pushed", at: [4, 0], elevation: 30 },
      { id: "bridged", at: [4, 8], elevation: 30 },
      { id: "trapped", at: [9, 4] },
    ],
    steps: [
      { token: "pushed", api: ["push", { distance: 5, direction: "east" }] },
      { token: "bridged", drag: [[6, 8]] },
      { token: "trapped", drag: [[10, 4]] },
    ],
  });
  expect((await table.observe()).cards).toBe(3);
  expect(await countButtons(table.gm, "climb-down")).toBe(0);
  await table.play(OFF);
  expect(await countButtons(table.player, "climb-down")).toBe(1);
  await table.play({ drag: [[6, 2]] });
  expect(await countButtons(table.player, "climb-down")).toBe(0);
});

test("a creature that is down climbs only when the GM says so", async () => {
  const table = await sit({ areas: [LEDGE], tokens: [{ ...ON_LEDGE, hp: 0, max: 10 }], steps: [CLIMB_OFF] });
  expect(await table.token()).toMatchObject({ at: [4, 2], elevation: 30 });
  expect([await listAnswers(table.player), await listAnswers(table.gm)]).toEqual([["stay"], ["climb", "stay"]]);
  await table.play({ click: "climb", by: "gm" });
  expect(await table.token()).toMatchObject({ at: [9, 2], elevation: 0 });
  await table.play({ drag: [[2, 2]] });
  expect(await listAnswers(table.player)).toEqual(["stay"]);
  await table.play({ click: "climb", by: "gm" });
  expect(await table.token()).toMatchObject({ at: [2, 2], elevation: 30 });
});

test("a player has no way round a face's DC", async () => {
  const table = await sit({
    ...FAILS,
    settings: { edgeTrigger: "ask" },
    areas: [HARD],
    tokens: [ON_LEDGE],
    steps: [OFF],
  });
  expect(await listAnswers(table.player)).toEqual(["fell", "climb-down", "stay"]);
  expect(await listAnswers(table.gm)).toContain("did-not-fall");
  await table.play({ click: "stay" }, { elevation: 0 });
  expect(await table.token()).toMatchObject({ elevation: 30 });

  const clinging = `{ format: 1, aloft: true, gait: "climb", raisedOver: null, excused: false, footing: "", turn: "" }`;
  await table.play(forge("stance", clinging), CLIMB_OFF);
  expect(await table.token()).toMatchObject({ at: [5, 2], elevation: 0, hp: 94 });

  const asGms = `{ ...stored, whole: [{ ...stored.whole[0], rises: true, choices: ["cross", "stay"] }] }`;
  await table.play({ drag: [[2, 2]] }, forge("pending", asGms.replace("rises", `id: "forged", rises`)), {
    click: "cross",
  });
  expect(await table.token()).toMatchObject({ at: [5, 2], elevation: 0 });
  expect(await listAnswers(table.player)).toEqual(["climb", "stay"]);
});

test("a hidden face is the GM's question, and its check is on the GM's card", async () => {
  const table = await sit({
    ...FAILS,
    areas: [{ ...HARD, hidden: true }],
    tokens: [{ id: "ada", at: [5, 2] }],
    steps: [{ drag: [[2, 2]], action: "climb" }],
  });
  expect(await listAnswers(table.player)).toEqual([]);
  await table.play({ click: "climb", by: "gm" });
  expect(await table.chat("gm")).toContain("Climbing 30 ft");
  expect(await table.chat("player")).not.toContain("Climb");
});

const PASSES = { 6: 6, 20: 18 };
const AT_FOOT = { id: "ada", at: [5, 2] };
const readQuestion = (page) => page.locator(".hl-question").textContent();

test("a check that is made costs the movement of a climb with none, and a reroll or Undo gives it back", async () => {
  const table = await sit({
    ruleset: "5e",
    online: ["gm"],
    dice: PASSES,
    areas: [HARD, { ...LEDGE, rect: [0, 6, 5, 3] }],
    tokens: [
      { ...ON_LEDGE, at: [3, 2] },
      { id: "bo", at: [3, 7], elevation: 30 },
    ],
    steps: [
      { combat: "start" },
      { by: "gm", token: "bo", drag: [[9, 7]], action: "climb" },
      { by: "gm", ...CLIMB_OFF },
    ],
  });
  const spent = (name = "ada") =>
    table.run("gm", (id) => host.token(id).movementHistory.reduce((sum, { cost }) => sum + cost, 0), name);
  const press = (action, dice) =>
    table.play({
      by: "gm",
      dice,
      macro: `[...document.querySelectorAll(".chat-log [data-hl-action=${action}]")].at(-1).click()`,
    });
  const whole = await spent("bo");
  expect(whole).toBeGreaterThan(30);
  expect(await spent()).toBe(whole);
  await press("reroll", FAILS.dice);
  const toRim = 5;
  expect([await spent(), await table.token()]).toMatchObject([toRim, { at: [5, 2], hp: 94 }]);
  await press("reroll", PASSES);
  expect([await spent(), await table.token()]).toMatchObject([whole, { at: [9, 2], hp: 100 }]);
  await press("undo");
  expect(await spent()).toBe(toRim);

  // One space on foot, and then 30 ft down.
  await table.play({ by: "gm", ...OFF }, { by: "gm", click: "climb-down" });
  expect(await spent()).toBe(toRim + 35);
  await press("undo");
  expect(await spent()).toBe(toRim);
});

test("a question gives the DC, follows an edit of it, and is asked of a token that a hand has raised", async () => {
  const table = await sit({ ...FAILS, areas: [HARD], tokens: [AT_FOOT], steps: [{ drag: [[2, 2]] }] });
  expect(await readQuestion(table.player)).toContain("DC 15");
  await table.play({
    macro: `await game.modules.get("hard-landing").api.mark(canvas.scene.tiles.contents[0], { climbDc: 12 })`,
  });
  expect(await readQuestion(table.player)).toContain("DC 12");

  await table.play({ click: "stay" }, { elevation: 30 }, { keys: "w" });
  expect(await table.token()).toMatchObject({ at: [5, 2], elevation: 30, hp: 100 });
  expect(await readQuestion(table.player)).toContain("DC 12");
  expect(await listAnswers(table.player)).toEqual(["climb", "stay"]);
  await table.play({ click: "climb" });
  expect(await table.token()).toMatchObject({ at: [5, 2], elevation: 0, hp: 94 });

  const inOneDrag = `const { x, y } = token("ada"); await token("ada").move([{ x: x - 300, y, elevation: 30 }], { method: "dragging" })`;
  await table.play({ by: "player", macro: inOneDrag });
  expect(await table.token()).toMatchObject({ at: [5, 2], elevation: 0 });
  await table.play({ click: "did-not-fall", by: "gm" });
  expect(await table.token()).toMatchObject({ at: [2, 2], elevation: 30, hp: 94 });
});

test("Climb check, on the HUD and in the API, is against the DC of the face", async () => {
  const table = await sit({
    ruleset: "5e",
    online: ["gm"],
    dice: { 6: 6, 20: 19 },
    areas: [{ ...LEDGE, climbDc: 19 }],
    tokens: [{ ...AT_FOOT, elevation: 20, movementAction: "climb" }],
    steps: [{ by: "gm", hud: "climb-check" }],
  });
  expect(await table.token()).toMatchObject({ elevation: 20, hp: 100 });
  await table.play({ by: "gm", api: ["climbCheck"], dice: { 6: 6, 20: 18 } });
  expect(await table.token()).toMatchObject({ elevation: 0, hp: 88 });
});

test("a script's climb or jump takes no check and has no limit", async () => {
  const table = await sit({
    ...FAILS,
    online: ["gm"],
    areas: [HARD, { ...LEDGE, rect: [15, 0, 5, 5] }],
    tokens: [{ ...AT_FOOT, ...traits({ str: 8 }) }],
  });
  const move = async (x, action, more = "") => {
    await table.play({ macro: `await token("ada").move([{ x: ${x * 100}, action: "${action}", ${more} }])` });
    const { cards, questions, tokens } = await table.observe();
    return [tokens.ada.at[0], tokens.ada.elevation, cards, questions];
  };
  expect(await move(4, "climb")).toEqual([4, 30, 0, 0]);
  expect(await move(15, "jump")).toEqual([15, 30, 0, 0]);
  expect(await move(14, "climb")).toEqual([14, 30, 0, 0]);
  expect(await move(14, "climb", "elevation: 0")).toEqual([14, 0, 0, 0]);
  expect(await move(15, "climb")).toEqual([15, 30, 0, 0]);
  expect(await move(10, "climb")).toEqual([10, 30, 0, 1]);
});

test("a gap is measured under a token that a hand has raised", async () => {
  const table = await sit({
    ruleset: "3.5e",
    dice: { 20: 20, 6: 6 },
    areas: [{ kind: "pit", rect: [4, 0, 4, 8], height: -20 }],
    tokens: [
      { id: "ada", at: [3, 2], ...traits({ str: 10 }) },
      { id: "bo", at: [3, 4], ...traits({ str: 10 }) },
    ],
    steps: [
      { elevation: 5 },
      {
        drag: [
          [3, 9],
          [9, 9],
          [9, 2],
        ],
      },
    ],
  });
  expect(await table.token()).toMatchObject({ at: [9, 2], elevation: 5 });
  await table.play({ drag: [[2, 2]] });
  expect(await listAnswers(table.player)).toEqual(["try", "fell", "stay"]);
  expect(await readQuestion(table.player)).toContain("20 ft wide");
  await table.play({ click: "try" });
  expect(await table.token()).toMatchObject({ at: [2, 2], hp: 100 });

  const macro = `const { x, y } = token("bo"); await token("bo").move([{ x: x + 600, y, elevation: 5, action: "jump" }], { method: "dragging" })`;
  await table.play({ by: "player", macro });
  expect(await table.token("bo")).toMatchObject({ at: [3, 4], elevation: 0 });
  await table.play({ click: "fell" });
  expect(await table.token("bo")).toMatchObject({ elevation: -20, hp: 88 });
});

test("Undo takes back a whole drag over two checked faces and off the far side, with its rider", async () => {
  const table = await sit({
    ruleset: "5e",
    online: ["gm"],
    dice: PASSES,
    areas: [
      { ...HARD, rect: [0, 0, 5, 12], height: 60 },
      { ...HARD, rect: [5, 0, 5, 12] },
    ],
    tokens: [
      { id: "ada", at: [4, 2], elevation: 60 },
      { id: "goat", at: [4, 7], elevation: 60, size: 2 },
      { id: "rider", at: [4, 7], elevation: 65 },
    ],
  });
  const start = (await table.observe()).tokens;
  const walksOff = `await token("ada").move([{ x: 600, y: 200, action: "climb" }, { x: 1200, y: 200, action: "walk" }], { method: "dragging" })`;
  await table.play({ macro: walksOff });
  expect(await table.token()).toMatchObject({ at: [10, 2], elevation: 0, hp: 82 });
  await table.play({ by: "gm", click: "undo-all" });
  await table.play({ by: "gm", token: ["goat", "rider"], drag: [[12, 7]], action: "climb" });
  expect(await table.token("goat")).toMatchObject({ at: [12, 7], elevation: 0, hp: 100 });
  await table.play({ by: "gm", click: "undo-all" });
  expect((await table.observe()).tokens).toEqual(start);
  expect(await table.chat("gm")).not.toContain("moved on");
});
