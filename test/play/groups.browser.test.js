import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { sit, traits } from "../at-table.js";
import { sample } from "../run-size.js";

const trap = (more) => ({ kind: "pit", rect: [10, 0, 3, 8], height: -10, hidden: true, lid: "always", ...more });
const GAP = { kind: "pit", rect: [10, 0, 2, 8], height: -20 };
const FILE = ["ada", "bo", "cy"];
const file = (more = {}) => FILE.map((id, index) => ({ id, at: [7 - index, 2], ...more[id] }));
const MARCH = { token: FILE, drag: [[18, 2]] };

/** How far along the corridor each token is. One that is in a pit is "down". */
async function placesOf(table, names = FILE) {
  const { tokens } = await table.observe();
  return names.map((name) => (tokens[name].elevation < 0 ? "down" : tokens[name].at[0]));
}

/** Puts tokens somewhere, with no walk. */
const arrange = (table, tokens) =>
  table.run(
    "gm",
    async (list) => {
      const { size } = canvas.grid;
      const updates = list.map(({ id, at, elevation = 0 }) => ({
        _id: host.token(id).id,
        x: at[0] * size,
        y: at[1] * size,
        elevation,
      }));
      await canvas.scene.updateEmbeddedDocuments("Token", updates, { isPaste: true });
    },
    tokens,
  );

/** Ada, Bo, Cy, an ogre, and a horse with its rider, each in a space of its own and in any order of selection. */
function drawFormation(random) {
  const upTo = (most) => Math.floor(random() * most);
  const placed = [];
  for (const [id, size] of Object.entries({ horse: 2, ogre: 2, ada: 1, bo: 1, cy: 1 })) {
    const meets = (at) =>
      placed.some((other) => at.every((n, axis) => n < other.at[axis] + other.size && other.at[axis] < n + size));
    let at;
    do at = [3 + upTo(6 - size), 1 + upTo(5 - size)];
    while (meets(at));
    placed.push({ id, size, at });
  }
  placed.push({ id: "rider", size: 1, at: placed[0].at, elevation: 5 });
  return placed.map((each) => ({ ...each, order: random() })).sort((a, b) => a.order - b.order);
}

const WAYS = {
  drag: (table, [first], token) =>
    table.play({
      token,
      drag: [
        [first.at[0] + 4, first.at[1]],
        [first.at[0] + 12, first.at[1]],
      ],
    }),
  /** The key is still down well after the fall. */
  async heldKey(table, _formation, token) {
    await table.player.evaluate((names) => host.select(names), token);
    for (let after = 0; after < 6; after += (await table.observe()).cards > table.cardsBefore ? 1 : 0) {
      await table.player.keyboard.down("ArrowRight");
      await sleep(25);
    }
    await table.quiet();
    await table.player.keyboard.down("ArrowRight");
    await table.player.keyboard.up("ArrowRight");
    await table.quiet();
  },
};

const hasMovedOnFromFall = ({ elevation, flags: { "hard-landing": ours } }) =>
  elevation < 0 && ours.movedOn?.incident === ours.landed.whole[0].incident;

const BRISK = { msPerSpace: 20, writeDelay: 25 };
/** Six spaces a second, on a slow server. */
const SLOW = { msPerSpace: 167, writeDelay: 200 };
const QUIRKS = [
  "updateHookFirst",
  "passedIncludesOrigin",
  "tileCheckpoints",
  "refusedMoveKeepsRest",
  "moveAwaitsAnimation",
];
const TABLES = [
  [1, 14, BRISK, []],
  [2, 13, SLOW, []],
  [3, 14, BRISK, QUIRKS],
  [4, 13, BRISK, QUIRKS],
];

test.each(sample(TABLES, 0))(
  "any formation keeps its order at a trap, and Undo restores it (seed %i, v%i)",
  async (seed, generation, pace, quirks) => {
    let state = seed;
    const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
    const table = await sit(
      {
        generation,
        quirks,
        areas: [trap()],
        tokens: drawFormation(random).map(({ id, at, size, elevation }) => ({ id, at, size, elevation })),
      },
      pace,
    );
    for (const way of ["drag", "heldKey", "drag", "heldKey"]) {
      const formation = drawFormation(random);
      const names = formation.map(({ id }) => id);
      await arrange(table, formation);
      table.cardsBefore = (await table.observe()).cards;
      await WAYS[way](table, formation, names);

      // A token falls when its last column is over the pit, and a rider is in its mount's.
      const steps = 9 - Math.max(...formation.map(({ at }) => at[0]));
      const kept = formation.map(({ at }) => at[0] + steps);
      expect(await placesOf(table, names), way).toEqual(kept.map((x) => (x === 9 ? "down" : x)));
      expect(table.world.data.scenes[0].tokens.filter(hasMovedOnFromFall), way).toEqual([]);
      await table.play({ click: kept.filter((x) => x === 9).length > 1 ? "undo-all" : "undo", by: "gm" });
      const { tokens, cards } = await table.observe();
      expect(cards).toBe(table.cardsBefore + 1);
      expect(
        names.map((name) => [tokens[name].at, tokens[name].hp]),
        way,
      ).toEqual(formation.map(({ at }) => [[at[0] + steps, at[1]], 100]));
    }
  },
  60_000,
);

test("a question halts a file, and its answer takes them on together, as far as a trap", async () => {
  const table = await sit({ areas: [GAP, trap({ rect: [22, 0, 2, 8] })], tokens: file() });
  const written = table.writes.length;
  await table.play({ token: FILE, drag: [[8, 2]] });
  expect(table.writes.length - written).toBe(1);

  await table.play(MARCH);
  expect(await placesOf(table)).toEqual([9, 8, 7]);
  await table.play({ click: "stay" });
  expect(await placesOf(table)).toEqual([9, 8, 7]);
  await table.play(MARCH, { click: "cross" });
  expect(await placesOf(table)).toEqual([18, 17, 16]);

  await arrange(table, file());
  await table.play({ token: FILE, drag: [[26, 2]] }, { click: "cross" });
  expect(await placesOf(table)).toEqual(["down", 20, 19]);
  await arrange(table, file());
  await table.play(MARCH, { click: "fell" });
  expect(await placesOf(table)).toEqual(["down", 8, 7]);
  expect((await table.observe()).questions).toBe(0);
});

test("nobody halts over a gap, or takes an answer that is beyond its jump", async () => {
  const strengths = { ada: traits({ str: 15 }), bo: traits({ str: 15 }), cy: traits({ str: 8 }) };
  const table = await sit({ ruleset: "5e", areas: [GAP], tokens: file(strengths), steps: [MARCH, { click: "cross" }] });
  expect(await placesOf(table)).toEqual([13, 12, 9]);
  await table.play({ click: "cross", by: "gm" });
  expect(await placesOf(table)).toEqual([18, 17, 16]);
});

test("a file follows down a ladder on one answer, and all fall over an edge in plain sight", async () => {
  const up = Object.fromEntries(FILE.map((id) => [id, { elevation: 30 }]));
  const areas = [
    { kind: "ledge", rect: [0, 0, 10, 8], height: 30 },
    { kind: "ladder", rect: [9, 2, 2, 1] },
  ];
  const table = await sit({ areas, tokens: file(up), steps: [MARCH] });
  expect(await placesOf(table)).toEqual([9, 8, 7]);
  await table.play({ click: "down" });
  expect(await placesOf(table)).toEqual([18, 17, 16]);

  await arrange(
    table,
    file(up).map((token) => ({ ...token, at: [token.at[0], 5] })),
  );
  await table.play({ token: FILE, drag: [[18, 5]] });
  const { tokens } = await table.observe();
  expect(FILE.map((name) => tokens[name].hp)).toEqual([82, 82, 82]);
});

test("a lid gets a roll for each who steps on it, and only the GM hears that it was crossed", async () => {
  const table = await sit({ areas: [trap({ lid: "chance" })], tokens: file() });
  await table.play({ ...MARCH, dice: 6 });
  expect(await placesOf(table)).toEqual([18, 17, 16]);
  expect(await table.told("gm")).toMatch(/^ada, bo,? and cy have been moved over an armed trap[^\n]*$/);
  expect([await table.told("player"), await table.chat("player")]).toEqual(["", ""]);

  await arrange(table, file());
  await table.play({ ...MARCH, dice: "ones" });
  expect(await placesOf(table)).toEqual(["down", 8, 7]);
  await table.play({ click: "undo", by: "gm" });
  // This seed rolls a 6 and then a 1. Ada is not left on the lid when it opens under Bo.
  await arrange(table, file());
  await table.play({ ...MARCH, dice: { seed: 62 } });
  expect(await placesOf(table)).toEqual([13, "down", 8]);
  // A revealed lid is jumped, and not walked over.
  await arrange(table, file());
  await table.play(
    {
      macro: `const { api } = game.modules.get("hard-landing"); await api.reset(canvas.scene.tiles.contents[0]); await api.reveal(canvas.scene.tiles.contents[0]);`,
    },
    MARCH,
    { click: "cross" },
  );
  expect(await placesOf(table)).toEqual([18, 17, 16]);
  expect((await table.told("gm")).match(/armed trap/g)).toHaveLength(2);
});

test.each(sample(["hex", "gridless"], 0))("a file keeps its spacing on a %s scene", async (type) => {
  const table = await sit({ online: ["gm"], grid: { type }, areas: [trap()], tokens: file(), steps: [MARCH] });
  expect((await placesOf(table)).filter((x) => x === "down")).toHaveLength(1);
  await table.play({ click: "undo" });
  const [ada, bo, cy] = await placesOf(table);
  expect(ada).toBeGreaterThan(8);
  expect([ada - bo, bo - cy]).toEqual([1, 1]);
});

test("a file follows one who makes its jump, and stays behind one who does not", async () => {
  const athletes = Object.fromEntries(FILE.map((id) => [id, traits({ str: 10 })]));
  const table = await sit({
    online: ["gm"],
    ruleset: "3.5e",
    areas: [{ ...GAP, rect: [10, 0, 3, 8] }],
    tokens: file(athletes),
  });
  await table.play(MARCH, { click: "try", dice: { 20: 20 } });
  expect(await placesOf(table)).toEqual([18, 9, 8]);
  await table.play({ click: "try", dice: "ones" });
  expect(await placesOf(table)).toEqual([18, "down", 8]);
  expect((await table.observe()).questions).toBe(0);
});

test("a held key keeps a file in step on stairs, where only some of its moves are made again", async () => {
  const areas = [
    { kind: "ledge", rect: [0, 0, 8, 8], height: 20 },
    { kind: "stairs", rect: [8, 0, 4, 8], top: 20, bottom: 0, downhill: "east" },
  ];
  const tokens = file().map((token) => ({ ...token, elevation: 20 }));
  const table = await sit({ online: ["gm"], areas, tokens }, BRISK);
  await table.gm.evaluate((names) => host.select(names), FILE);
  while ((await placesOf(table))[0] < 15) {
    await table.gm.keyboard.down("ArrowRight");
    await sleep(10);
  }
  await table.gm.keyboard.up("ArrowRight");
  await table.quiet();
  const [ada, bo, cy] = await placesOf(table);
  expect([ada - bo, bo - cy]).toEqual([1, 1]);
});

test("a refused move does not end a faller's time to be saved, whichever hook comes first", async () => {
  const quirks = ["updateHookFirst", "refusedMoveKeepsRest"];
  const table = await sit({ quirks, areas: [trap()], tokens: file(), steps: [MARCH, { token: "ada", keys: "w" }] });
  const countMovedOn = () => table.world.data.scenes[0].tokens.filter(hasMovedOnFromFall).length;
  expect([(await table.token()).at, countMovedOn()]).toEqual([[10, 2], 0]);
  await table.play({ click: "stay" }, { token: "ada", keys: "e" });
  expect([(await table.token()).at, countMovedOn()]).toEqual([[11, 2], 1]);
});

test("only the GM is told, once, that a party's token has crossed a hidden lid or a bare pit", async () => {
  const table = await sit({
    system: "dnd5e",
    areas: [trap({ rect: [10, 0, 2, 2] }), trap({ rect: [10, 4, 2, 2], lid: "none" }), { ...GAP, rect: [10, 8, 2, 2] }],
    tokens: [0, 4, 8].map((y) => ({ id: `party${y}`, type: "group", at: [8, y], owner: y > 0 })),
  });
  const cross = (y, x, by = "player") => ({ by, token: `party${y}`, drag: [[x, y]] });
  await table.play(cross(0, 14, "gm"), cross(8, 14), cross(4, 14), cross(4, 11), cross(4, 10));
  expect((await table.told("gm")).match(/party\d(?= has been moved)/g)).toEqual(["party0", "party4", "party4"]);
  // One that stops on the bare pit stays where players see ground, by hand or by a script.
  await table.play({ macro: `await token("party0").update({ x: 1000, y: 500 })` });
  expect((await table.observe()).tokens).toMatchObject({ party0: { elevation: 0 }, party4: { elevation: 0 } });
  expect([await table.told("player"), (await table.observe()).cards]).toEqual(["", 0]);
});
