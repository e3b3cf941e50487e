// A house as Levels keeps one: a cellar, an upper storey and a roof that are tiles, with stairs and a lift in it.
import { expect, test } from "vitest";
import { sit } from "../at-table.js";
import { sample } from "../run-size.js";
import { handAt } from "../ui/hand.js";

const box = ([x, y, width, height]) => ({ x: x * 100, y: y * 100, width: width * 100, height: height * 100 });
const tile = (rect, elevation, levels = {}) => ({ ...box(rect), elevation, flags: { levels } });
const HOUSE = [0, 0, 10, 12];

const scripted = ([x, y], bottom, top, call, behavior) => ({
  shapes: [{ type: "rectangle", ...box([x, y, 1, 1]) }],
  elevation: { bottom, top },
  behaviors: [{ type: "executeScript", system: { events: ["tokenEnter"], source: call }, ...behavior }],
});
const calling = (handler, more = "") => `CONFIG.Levels.handlers.RegionHandler.${handler}(region,event${more});`;

function drawn([x, y], elevation, levels) {
  const { width, height, ...corner } = box([x, y, 1, 1]);
  return { ...corner, shape: { type: "r", width, height }, elevation, flags: { levels } };
}

const sceneWith = (parts) => ({
  ...{ width: 3000, height: 3000, padding: 0, grid: { type: 1, size: 100, distance: 5, units: "ft" } },
  ...parts,
});

/** Each flight is in column 4, in a row of its own. */
const HOME = sceneWith({
  flags: {
    levels: {
      sceneLevels: [
        ["0", "9", "Hall"],
        ["10", "19", "Loft"],
      ],
    },
  },
  tiles: [tile(HOUSE, -10, { rangeTop: -1 }), tile(HOUSE, 10, { rangeTop: "19" }), tile(HOUSE, 20)],
  regions: [
    scripted([4, 0], 0, 10, calling("stair")),
    scripted([4, 1], -10, 0, calling("stair")),
    scripted([4, 2], 0, 10, calling("stairUp")),
    scripted([4, 3], 0, 10, calling("stairDown")),
    scripted([4, 4], 0, 20, calling("elevator", `,"0,Hall|20,Roof"`)),
  ],
  drawings: [drawn([4, 6], 0, { drawingMode: 2, rangeTop: 9 })],
});

const PIT = { kind: "pit", rect: [7, 0, 2, 12], height: -40 };
const floor = (rect, height, more) => ({ kind: "floor", rect, height, markAs: "region", ...more });
const MARKINGS = {
  "a pit in the yard": [{ ...PIT, rect: [10, 0, 4, 12] }],
  "all floors": [-10, 10, 20].map((height) => floor(HOUSE, height, { holes: [[4, 0, 1, 7]] })),
  nothing: [],
};

const atLevels = (scenario) => sit({ generation: 13, online: ["gm"], modules: ["levels"], scene: HOME, ...scenario });
const listWaiting = (table) =>
  table.gm.evaluate(() =>
    canvas.scene.tokens.filter(({ flags }) => flags["hard-landing"]?.pending?.whole.length).map(({ name }) => name),
  );

async function listFindings(table) {
  await handAt(table).takeUp("check");
  return table.gm.locator(".hl-finding > span").allInnerTexts();
}

test.each(sample(Object.keys(MARKINGS), 0))("with %s marked, stairs, lift and storeys are safe", async (name) => {
  const table = await atLevels({
    online: ["gm", "player"],
    areas: MARKINGS[name],
    tokens: [{ id: "ada", at: [3, 0] }],
  });
  const choose = (elevation) => ({ by: "player", macro: `await CONFIG.Levels.chooseFloor(${elevation})` });
  const tour = [
    [{ drag: [[6, 0]] }, [6, 0], 10],
    [
      {
        drag: [
          [9, 9],
          [1, 9],
          [5, 9],
          [5, 0],
        ],
      },
      [5, 0],
      10,
    ],
    [{ keys: "ww" }, [3, 0], 0],
    [{ keys: "se" }, [4, 1], -10],
    [
      {
        drag: [
          [6, 1],
          [6, 9],
          [2, 9],
          [2, 1],
        ],
      },
      [2, 1],
      -10,
    ],
    [{ drag: [[5, 1]] }, [5, 1], 0],
    [{ keys: "sww" }, [3, 2], 10],
    [
      {
        drag: [
          [3, 3],
          [5, 3],
        ],
      },
      [5, 3],
      0,
    ],
    [{ keys: "sw" }, [4, 4], 0],
    [choose(20), [4, 4], 20],
    [
      {
        drag: [
          [9, 4],
          [4, 4],
        ],
      },
      [4, 4],
      20,
    ],
    [choose(0), [4, 4], 0],
    [{ keys: "ss" }, [4, 6], 10],
    [{ drag: [[2, 6]] }, [2, 6], 10],
    [{ drag: [[4, 6]] }, [4, 6], 0],
  ];
  for (const [step, at, elevation] of tour) {
    await table.play(step);
    const tokens = { ada: { at, elevation, hp: 100 } };
    expect(await table.observe(), JSON.stringify(step)).toMatchObject({ cards: 0, questions: 0, tokens });
  }
});

test("a drag through stairs meets nothing more on the storey that it left, and is checked where it ends", async () => {
  const table = await atLevels({
    areas: [{ kind: "pit", rect: [7, 0, 1, 12], height: -5, hidden: true }],
    tokens: [
      { id: "ada", at: [3, 0] },
      { id: "bo", at: [3, 8] },
      { id: "cy", at: [3, 3], elevation: 10 },
      { id: "di", at: [3, 2] },
    ],
    steps: [{ drag: [[9, 0]] }, { token: "cy", drag: [[12, 3]] }, { token: "di", drag: [[12, 2]] }],
  });
  const tokens = { ada: { at: [9, 0], elevation: 10, hp: 100 }, cy: { at: [12, 3], elevation: 0, hp: 100 } };
  expect(await table.observe()).toMatchObject({ cards: 0, questions: 0, tokens });
  expect(await listWaiting(table)).toEqual([]);

  // The stairs have left di beside the loft, and then bring cy down onto the pit.
  await table.play({ token: "di", drag: [[13, 2]] });
  expect(await listWaiting(table)).toEqual(["di"]);
  await table.play({ macro: `await token("cy").update({ x: 300, elevation: 10 }, { isPaste: true })` });
  await table.play({ token: "cy", drag: [[7, 3]] });
  expect(await listWaiting(table)).toEqual(["cy", "di"]);
  await table.play({ token: "bo", drag: [[12, 8]] });
  expect(await table.token("bo")).toMatchObject({ at: [7, 8], elevation: -5 });
});

// A marked gallery runs down column 0, with one thing beside it in each of several rows.
test.each([
  ["on", ["levels"], ["comment", "disabled", "locked", "passes"]],
  ["off", [], ["stairs", "drawing", "tile", "comment", "disabled", "locked", "passes"]],
])("with Levels %s, a step off a marked floor falls unless something of Levels holds it", async (_, modules, fall) => {
  const rows = ["stairs", "drawing", "tile", "comment", "disabled", "locked", "passes"];
  const at = (name) => [1, rows.indexOf(name) * 5];
  const scene = sceneWith({
    height: 4000,
    tiles: [
      tile([...at("tile"), 1, 1], 10, { rangeTop: 19 }),
      tile([...at("passes"), 1, 1], 10, { noCollision: true }),
    ],
    regions: [
      scripted(at("stairs"), 0, 10, calling("stairUp")),
      scripted(at("comment"), 0, 10, `// ${calling("stairUp")}`),
      scripted(at("disabled"), 0, 10, calling("stairUp"), { disabled: true }),
    ],
    drawings: [
      drawn(at("drawing"), 0, { drawingMode: 22, rangeTop: 9 }),
      drawn(at("locked"), 0, { drawingMode: 22, rangeTop: 9, stairLocked: true }),
    ],
  });
  const table = await atLevels({
    ...{ modules, scene, areas: [floor([0, 0, 1, 40], 10)] },
    tokens: rows.map((id) => ({ id, at: [0, at(id)[1]], elevation: 10 })),
    steps: rows.map((token) => ({ token, drag: [at(token)] })),
  });
  const { tokens } = await table.observe();
  expect(rows.filter((id) => tokens[id].elevation === 0)).toEqual(fall);
});

test("a tile's floor ends at its edge, takes an opening, follows edits, and is no surprise to Check this scene", async () => {
  const upstairs = (id, at, elevation = 10) => ({ id, at, elevation });
  const table = await atLevels({
    areas: [floor([1, 8, 2, 2], 10, { hidden: true }), { kind: "opening", rect: [8, 10, 1, 1], height: 10 }],
    tokens: [upstairs("ada", [9, 7]), upstairs("bo", [7, 10]), upstairs("cy", [1, 1], -10), upstairs("di", [20, 20])],
  });
  expect(await listFindings(table)).toEqual([expect.stringMatching(/^di /)]);
  await table.play({ token: "bo", keys: "e" });
  expect(await table.token("bo")).toMatchObject({ elevation: 0 });
  await table.play({ macro: `await canvas.scene.tiles.contents[1].update({ width: 1100 })` }, { keys: "e" });
  expect(await table.observe()).toMatchObject({ questions: 0, tokens: { ada: { at: [10, 7], elevation: 10 } } });
  await table.play({ keys: "e" });
  expect(await listWaiting(table)).toEqual(["ada"]);
  expect(await table.token()).toMatchObject({ elevation: 10, hp: 100 });
});

test("a floor that is traced on a tile takes its place, and asks where the tile goes on", async () => {
  const table = await atLevels({
    areas: [10, -10].map((height) => floor([0, 0, 3, 12], height)),
    tokens: [
      { id: "ada", at: [2, 10], elevation: 10 },
      { id: "bo", at: [2, 11], elevation: 10 },
      { id: "cy", at: [1, 10], elevation: -10 },
    ],
    steps: [{ keys: "e" }, { token: "bo", keys: "s" }, { token: "cy", drag: [[8, 10]] }],
  });
  expect(await table.token("cy")).toMatchObject({ at: [8, 10], elevation: -10 });
  expect(await listWaiting(table)).toEqual(["ada"]);
  expect(await table.token("bo")).toMatchObject({ elevation: 0, hp: 94 });
  await table.play({ click: "fell" });
  expect(await table.token()).toMatchObject({ at: [3, 10], elevation: 0, hp: 94 });
});

test("on v14 a tile that blocks movement is floor, and leaves a level the floor that it had", async () => {
  const levels = [0, 10, 20].map((bottom) => ({
    _id: `level000000000${bottom + 10}`,
    elevation: { bottom, top: bottom + 10 },
  }));
  const blocking = (elevation) => ({ ...tile([2, 1, 2, 2], elevation, { blockSightMovement: true }) });
  const table = await atLevels({
    generation: 14,
    scene: sceneWith({ levels, tiles: [blocking(10), blocking(20)] }),
    areas: [floor([0, 0, 1, 9], 10, { level: levels[1]._id })],
    tokens: [
      { id: "ada", at: [0, 1], elevation: 10 },
      { id: "bo", at: [2, 1], elevation: 20 },
      { id: "cy", at: [0, 6], elevation: 10 },
    ],
    steps: [{ drag: [[2, 1]] }, { token: "bo", drag: [[8, 1]] }],
  });
  const tokens = { ada: { at: [2, 1], elevation: 10 }, bo: { at: [8, 1], elevation: 20 } };
  expect(await table.observe()).toMatchObject({ cards: 0, questions: 0, tokens });
  await table.play({ token: "cy", drag: [[2, 6]] });
  expect(await table.token("cy")).toMatchObject({ elevation: 0 });
});
