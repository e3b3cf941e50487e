/** Moves with another package's forced action. Under 5e with top dice, each 10 ft of a fall is 6 damage. */
import { expect, test } from "vitest";
import { labelsOn, LEDGE, ON_LEDGE, sit } from "../at-table.js";
import { sample } from "../run-size.js";

const actions = ["forced", "push", "catForce"];
const seat = (scenario) => sit({ ruleset: "5e", online: ["gm"], actions, ...scenario });
const shove = (name, x, more = "", options = "{}") =>
  `await token("${name}").move({ x: ${x * 100}, action: "catForce", ${more} }, ${options});`;

/** Each token's column, elevation and hit points, and how many questions there are. */
async function survey(table) {
  const { tokens, questions } = await table.observe();
  const rows = Object.entries(tokens).map(([name, { at, elevation, hp }]) => [name, [at[0], elevation, hp]]);
  return { questions, ...Object.fromEntries(rows) };
}

const CLIFF = { ...LEDGE, rect: [0, 0, 5, 30] };
const onCliff = (id, row, more) => ({ id, at: [3, row], elevation: 30, ...more });
const CLIMBER = { system: { attributes: { movement: { climb: 30 } } } };

test("a forced drag is shown and cut at the edge, crosses no gap and climbs nothing", async () => {
  const table = await seat({
    system: "dnd5e",
    areas: [CLIFF, { kind: "pit", rect: [12, 0, 1, 30], height: -20 }],
    tokens: [
      onCliff("ada", 2, CLIMBER),
      onCliff("walker", 4, CLIMBER),
      onCliff("bird", 6, { statuses: ["flying"] }),
      { id: "jumper", at: [10, 8] },
      { id: "low", at: [7, 10] },
    ],
  });
  const drag = (token, x, y, more) => ({ by: "gm", token, drag: [[x, y]], action: "push", ...more });
  await table.play(drag("ada", 8, 2, { drop: false }));
  expect((await labelsOn(table.gm)).join()).toContain("30 ft");
  await table.play(drag("walker", 8, 4, { action: "walk" }), drag("bird", 8, 6), drag("jumper", 14, 8));
  await table.play(drag("low", 3, 10), drag("ada", 8, 2));
  expect(await survey(table)).toEqual({
    questions: 0,
    ada: [5, 0, 82],
    walker: [8, 0, 100],
    bird: [8, 30, 100],
    jumper: [12, -20, 88],
    low: [5, 0, 100],
  });
  expect(await table.gm.locator('[data-hl-action="climb-down"]').count()).toBe(0);
  await table.play({ by: "gm", click: "undo" });
  expect((await survey(table)).ada).toEqual([3, 30, 100]);
});

test("a script's forced move is never cut, and falls from where it ends", async () => {
  const pit = (row, more) => ({ kind: "pit", rect: [12, row, 2, 1], height: -20, ...more });
  const below = (id, row) => ({ id, at: [10, row] });
  const table = await seat({
    areas: [
      CLIFF,
      pit(8),
      pit(10, { hidden: true }),
      pit(12, { lid: "chance", lidChance: 6 }),
      pit(14, { lid: "gm" }),
      { kind: "ledge", rect: [6, 26, 1, 1], height: 60 },
    ],
    tokens: [
      onCliff("ada", 0),
      onCliff("bird", 2, { movementAction: "fly" }),
      onCliff("thrown", 4),
      onCliff("lifted", 6),
      below("over", 8),
      { ...below("trapped", 10), owner: false },
      below("lidded", 12),
      below("held", 14),
      below("low", 16),
      { id: "clinging", at: [5, 18] },
      onCliff("rammed", 26),
    ],
  });
  await table.play(
    ...[{ movementAction: "climb" }, { elevation: 20 }].map((step) => ({ by: "gm", token: "clinging", ...step })),
  );
  const moves = [
    ...[shove("ada", 8), shove("bird", 8), shove("thrown", 7, "elevation: 40"), shove("lifted", 3, "elevation: 50")],
    ...[shove("over", 15), shove("trapped", 13), shove("lidded", 13), shove("held", 13)],
    ...[shove("low", 3), shove("clinging", 7), shove("rammed", 6)],
  ];
  await table.play({ macro: moves.join("") });
  expect(await survey(table)).toEqual({
    questions: 0,
    ada: [8, 0, 82],
    bird: [8, 30, 100],
    thrown: [7, 0, 76],
    lifted: [3, 50, 100],
    over: [15, 0, 100],
    trapped: [13, -20, 88],
    lidded: [13, -20, 88],
    held: [13, 0, 100],
    low: [5, 0, 100],
    clinging: [7, 0, 88],
    rammed: [5, 0, 82],
  });

  // A script that goes on at its old elevation after the fall brings no second one.
  await table.play(...[9, 10].map((x) => ({ macro: shove("ada", x, "elevation: 30") })));
  expect(await survey(table)).toMatchObject({ questions: 0, ada: [10, 0, 82] });
});

test.each(sample([[["gm", "gm", "player"]], [["player"]]], 0))(
  "a player's script that pushes a space at a time makes one fall, which Undo takes back to its start (%s)",
  async (online) => {
    const table = await seat({ online, areas: [LEDGE], tokens: [{ ...ON_LEDGE, at: [2, 2] }] });
    const pause = "await new Promise((resolve) => setTimeout(resolve, 60));";
    await table.play({ by: "player", macro: [3, 4, 5, 6, 7].map((x) => shove("ada", x, "elevation: 30")).join(pause) });
    expect(await survey(table)).toEqual({ questions: 0, ada: [7, 0, 82] });
    expect((await table.observe()).cards).toBe(1);
    if (!online.includes("gm")) await table.connect("gm");
    await table.play({ by: "gm", click: "undo" });
    expect(await survey(table)).toEqual({ questions: 0, ada: [2, 30, 100] });
  },
);

test("a push tumbles down a slope or a hill on which a walker would keep its feet, and takes riders along", async () => {
  const slope = { kind: "slope", rect: [5, 0, 6, 4], top: 30, bottom: 0, downhill: "east" };
  const horse = (id, row) => [onCliff(id, row, { size: 2 }), onCliff(`${id}Rider`, row, { elevation: 35 })];
  const table = await seat({
    ruleset: "classic",
    dice: { 100: 1, 20: 1, 6: 6 },
    areas: [CLIFF, slope, { kind: "ledge", rect: [30, 10, 4, 4], height: 30, sides: "slope", run: 30 }],
    tokens: [
      ...[onCliff("ada", 0), onCliff("walker", 2), { id: "shepherd", at: [33, 12], elevation: 30 }],
      ...[...horse("left", 8), ...horse("both", 12)],
    ],
    steps: [{ by: "gm", token: "walker", drag: [[6, 2]] }],
  });
  const moves = [shove("ada", 6), shove("shepherd", 35), shove("left", 7), shove("bothRider", 7), shove("both", 7)];
  await table.play({ macro: moves.join("") });
  const { ada, shepherd, ...others } = await survey(table);
  expect([ada[1], shepherd[1]]).toEqual([0, 0]);
  expect(others).toEqual({
    questions: 0,
    walker: [6, 22.5, 100],
    left: [7, 0, 82],
    leftRider: [7, 5, 82],
    both: [7, 0, 82],
    bothRider: [7, 5, 82],
  });
});

test("a led move, a plain one, a mixed one, and a push off a bare surface or where the GM wants it are only asked about", async () => {
  const names = ["led", "charged", "plain", "mixed", "roofer", "asked"];
  const table = await seat({
    generation: 14,
    areas: [{ ...CLIFF, rect: [0, 0, 5, 8] }],
    surfaces: [{ rect: [0, 20, 5, 5], elevation: 30 }],
    tokens: [...names, "off", "control"].map((name, row) => onCliff(name, name === "roofer" ? 22 : row)),
  });
  const moves = [
    shove("led", 7, "", "{ midiDrag: true }"),
    // Draw Steel: Combat Tools sets the token's action, and then its elevation with no option (forced-movement-engine.mjs).
    `await token("charged").update({ x: 700, movementAction: "forced" }, { dsMovement: true });`,
    `await token("plain").update({ x: 700 });`,
    `await token("mixed").move([{ x: 400, action: "walk" }, { x: 700, action: "forced" }]);`,
    ...[shove("roofer", 7), shove("control", 7)],
  ];
  await table.play({ macro: moves.join("") }, { set: { edgeTrigger: "ask" } }, { macro: shove("asked", 7) });
  const kinds = await table.gm.evaluate(
    (ids) => ids.map((id) => host.token(id).flags["hard-landing"]?.pending.whole[0].kind),
    names,
  );
  expect(kinds).toEqual(names.map(() => "question"));
  await table.play({ macro: `await token("charged").update({ elevation: 0 });` });
  await table.play({ set: { edgeTrigger: "off" } }, { macro: shove("off", 7) });
  const ends = { asked: [7, 30, 100], roofer: [7, 30, 100], charged: [7, 0, 100], off: [7, 0, 100] };
  expect(await survey(table)).toMatchObject({ ...ends, control: [7, 0, 82] });
  expect((await table.observe()).cards).toBe(1);
});

test("a rider that is pushed off its mount steps down, though its grapple ends before the push is judged", async () => {
  const macro = `const { actor } = token("ada");
    await actor.toggleStatusEffect("grappled");
    await token("ada").move({ x: 400, y: 500, action: "forced" });
    await actor.toggleStatusEffect("grappled");`;
  const table = await sit({
    system: "dnd5e",
    modules: ["midi-qol"],
    actions: ["forced"],
    online: ["gm"],
    areas: [{ kind: "ledge", rect: [0, 0, 6, 8], height: 30 }],
    tokens: [
      { id: "ada", at: [1, 1], elevation: 35 },
      { id: "horse", at: [1, 1], size: 2, elevation: 30 },
    ],
    steps: [{ macro }],
  });
  expect(await table.token("ada")).toMatchObject({ at: [4, 5], elevation: 30, hp: 100 });
});

test("a rider that a script pushes off its mount and over a drop falls, and Undo seats it again", async () => {
  const table = await seat({
    areas: [CLIFF],
    tokens: [onCliff("ada", 1, { elevation: 35 }), onCliff("horse", 1, { size: 2 })],
    steps: [{ macro: shove("ada", 6) }],
  });
  expect(await survey(table)).toEqual({ questions: 0, ada: [6, 0, 82], horse: [3, 30, 100] });
  await table.play({ by: "gm", click: "undo" });
  expect(await survey(table)).toEqual({ questions: 0, ada: [3, 35, 100], horse: [3, 30, 100] });
});
