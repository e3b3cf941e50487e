import { describe, expect, test } from "vitest";
import { LEDGE, OFF, ON_LEDGE, sit } from "../at-table.js";
import { needNoScreen } from "../windows.js";
import { handAt, kindButton, markingsAt, openSheet } from "./hand.js";
import { sample } from "../run-size.js";

const gm = (click, more) => ({ by: "gm", click, ...more });
const SLOPE = {
  kind: "slope",
  rect: [5, 0, 8, 5],
  top: 30,
  bottom: 0,
  downhill: "east",
  texture: "smooth",
  grip: "slick",
};
const field = (table, name) => table.gm.locator(`[data-field="${name}"] :is(input, select)`);
const summary = (table) => table.gm.locator(".hl-summary").innerText();
const save = (table) =>
  table.gm
    .locator(".sheet button[type=submit]")
    .click()
    .then(() => table.quiet());
const addTiles = (table, tiles) =>
  table.run("gm", (data) => void canvas.scene.createEmbeddedDocuments("Tile", data), tiles);
const type = async (table, name, text) => {
  await field(table, name).fill(text);
  await field(table, name).blur();
};

test.each([
  ["a severe slope by its height", { top: 87, texture: "normal" }, {}, /Severe.*87 ft/],
  ["no rating under the Slide rule", {}, { slopeRule: "slide" }, /^Moderate\. Worst/],
])("a slope's summary gives %s", async (_, slope, settings, text) => {
  const table = await sit({ online: ["gm"], settings, areas: [{ ...SLOPE, ...slope }] });
  await openSheet(table);
  expect(await summary(table)).toMatch(text);
});

describe.each(sample(["tile", "region"], 0))("the sheet of a %s", (markAs) => {
  test("fills in the rating, takes one typed over it, and keeps nonsense from being saved", async () => {
    const table = await sit({ online: ["gm"], markAs, areas: [SLOPE] });
    await openSheet(table);
    expect(await field(table, "rating").getAttribute("placeholder")).toBe("40/d3/20");
    expect(await summary(table)).toContain("50 ft · 1d3 + 3d6 · 12.5 on average");
    await type(table, "rating", "10 / 2d6 / 25");
    await save(table);
    expect(await table.gm.locator(".hl-problem").innerText()).toContain("Damage die");
    await type(table, "rating", "t10 d4 i25");
    await type(table, "top", "9 m");
    await save(table);
    expect(await markingsAt(table)).toMatchObject([
      { format: 3, kind: "slope", rating: "10/d4/25", top: 30, bottom: 0, downhill: 90 },
    ]);
  });

  test("is not saved with its top below its bottom", async () => {
    const table = await sit({ online: ["gm"], markAs, areas: [SLOPE] });
    await openSheet(table);
    await type(table, "bottom", "40");
    await save(table);
    expect(await table.told("gm")).toContain("top must be higher");
    expect(await markingsAt(table)).toMatchObject([{ bottom: 0 }]);
  });

  test("sets those who stood there on the new ground, with no fall", async () => {
    needNoScreen();
    const table = await sit({
      online: ["gm"],
      markAs,
      areas: [LEDGE],
      tokens: [ON_LEDGE, { id: "bat", at: [1, 1], elevation: 80 }],
    });
    await openSheet(table);
    await type(table, "height", "12,5");
    await save(table);
    expect((await table.observe()).tokens).toMatchObject({ ada: { elevation: 12.5 }, bat: { elevation: 80 } });
    await table.run("gm", () => void (canvas.scene.tiles.contents[0] ?? canvas.scene.regions.contents[0]).delete());
    expect(await table.observe()).toMatchObject({ cards: 0, questions: 0, tokens: { ada: { elevation: 0, hp: 100 } } });
  });
});

test("a tile is left unmarked unless a kind is picked, and a kind is enough", async () => {
  needNoScreen();
  const table = await sit({ online: ["gm"], generation: 13, tokens: [{ id: "ada", at: [4, 2] }] });
  await addTiles(table, [{ x: 0, y: 0, width: 500, height: 500 }]);
  await openSheet(table);
  await save(table);
  expect(await markingsAt(table)).toEqual([undefined]);
  await openSheet(table);
  await kindButton(table.gm, "ledge").click();
  await save(table);
  await table.play(OFF);
  expect(await table.token()).toMatchObject({ at: [5, 2], hp: 94 });
});

test("a new floor moves nobody, and a new token is set on the ground", async () => {
  needNoScreen();
  const table = await sit({ online: ["gm"], generation: 13, areas: [LEDGE], tokens: [{ id: "ada", at: [9, 9] }] });
  await addTiles(table, [
    { x: 800, y: 800, width: 300, height: 300, flags: { "hard-landing": { area: { kind: "floor", height: 20 } } } },
  ]);
  await table.run(
    "gm",
    () =>
      void canvas.scene.createEmbeddedDocuments("Token", [
        { name: "new", x: 100, y: 100 },
        { name: "given", x: 100, y: 100, elevation: 55 },
      ]),
  );
  expect((await table.observe()).tokens).toMatchObject({
    ada: { elevation: 0 },
    new: { elevation: 30 },
    given: { elevation: 55 },
  });
});

test("the tile HUD marks several tiles at once, and springs, resets and reveals", async () => {
  needNoScreen();
  const table = await sit({
    generation: 13,
    tokens: [
      { id: "ada", at: [3, 3] },
      { id: "bo", at: [6, 3] },
    ],
  });
  await addTiles(
    table,
    [300, 600].map((x) => ({ x, y: 300, width: 100, height: 100 })),
  );
  const hud = () =>
    table.run("gm", () => {
      canvas.tiles.activate();
      for (const tile of canvas.tiles.placeables) tile.control({ releaseOthers: false });
      void canvas.tiles.hud.bind(canvas.tiles.placeables[0]);
    });
  await hud();
  await table.play(gm("mark"), { by: "gm", fill: { kind: "pit", depth: "-20'", lid: "gm", hidden: true } }, gm("save"));
  expect(await table.observe()).toMatchObject({ cards: 0, tokens: { ada: { elevation: 0 } } });
  await hud();
  await table.play(gm("spring"));
  expect(await table.observe()).toMatchObject({
    cards: 1,
    tokens: { ada: { elevation: -20, hp: 88 }, bo: { hp: 88 } },
  });
  expect(await markingsAt(table)).toMatchObject(Array(2).fill({ sprung: true, hidden: false }));
  await hud();
  await table.play(gm("reset"));
  expect(await markingsAt(table)).toMatchObject(Array(2).fill({ sprung: false, hidden: true }));
  await hud();
  await table.play(gm("reveal"));
  expect(await markingsAt(table)).toMatchObject(Array(2).fill({ hidden: false }));
  expect((await table.token()).elevation).toBe(-20);
});

test("a floor that is sprung collapses, and Undo puts it back under the last to be undone", async () => {
  needNoScreen();
  const table = await sit({ markAs: "region", areas: [{ ...LEDGE, kind: "floor" }], tokens: [ON_LEDGE] });
  await table.run("gm", () => game.modules.get("hard-landing").api.spring(canvas.scene.regions.contents[0]));
  expect(await table.token()).toMatchObject({ elevation: 0, hp: 82 });
  await table.play(gm("undo"), OFF);
  expect(await table.token()).toMatchObject({ at: [5, 2], hp: 82 });
});

test("a region that is named for its kind follows a change of kind in its sheet, and keeps a name of its own", async () => {
  needNoScreen();
  const table = await sit({ online: ["gm"], markAs: "region", areas: [{ ...LEDGE, id: "Ledge" }] });
  const makeIt = async (kind) => {
    await openSheet(table);
    await kindButton(table.gm, kind).click();
    await save(table);
    return [table.world.data.scenes[0].regions[0].name, (await markingsAt(table))[0]];
  };
  expect(await makeIt("pit")).toMatchObject(["Pit", { kind: "pit", depth: 30 }]);
  await table.play({ macro: "await canvas.scene.regions.contents[0].update({ name: 'Keep' })" });
  expect(await makeIt("ledge")).toMatchObject(["Keep", { kind: "ledge", height: 30 }]);
});

test("a ladder that a macro has hidden is offered to nobody until it is revealed", async () => {
  const areas = [LEDGE, { kind: "ladder", rect: [5, 2, 1, 1] }];
  const table = await sit({ online: ["gm"], areas, tokens: [{ id: "ada", at: [6, 2] }] }, { screen: false });
  const hide = (hidden) => ({
    macro: `await game.modules.get("hard-landing").api.mark(canvas.scene.tiles.contents[1], { hidden: ${hidden} })`,
  });
  await table.play(hide(true), { keys: "w" });
  expect(await table.observe()).toMatchObject({ questions: 0, tokens: { ada: { at: [5, 2] } } });
  await table.play({ keys: "e" }, hide(false), { keys: "w" });
  expect(await table.observe()).toMatchObject({ questions: 1 });
});

describe("the drawing tools", () => {
  async function draw(tool, gesture) {
    const table = await sit({ online: ["gm"], tokens: [{ id: "ada", at: [2, 8] }] });
    await table.gm.locator('[data-control="hard-landing"]').click();
    await table.gm.locator(`[data-tool="${tool}"]`).click();
    await table.quiet();
    const to = async (spot) => {
      const { x, y } = await table.gm.evaluate((given) => host.screenPoint(given), spot);
      await table.gm.mouse.move(x, y, { steps: 2 });
    };
    await gesture(to, table.gm.mouse);
    await table.quiet();
    return table;
  }
  const outline = (table) => table.gm.evaluate(() => canvas.scene.regions.contents[0].shapes[0].points);

  test("a drag makes a slope that runs downhill that way, and works by itself", async () => {
    const table = await draw("edit", async (to, mouse) => {
      await to([3.1, 6.9]).then(() => mouse.down());
      await to([11, 10.1]).then(() => mouse.up());
    });
    await table.play({ by: "gm", fill: { kind: "slope", rating: "40/3/20" } }, gm("save"), { keys: "e" });
    expect(await outline(table)).toEqual([300, 700, 1100, 700, 1100, 1000, 300, 1000]);
    expect(await table.gm.evaluate(() => canvas.scene.tiles.size)).toBe(0);
    expect(await table.observe()).toMatchObject({ cards: 0, tokens: { ada: { at: [3, 8] } } });
    expect((await table.token()).elevation).toBeGreaterThan(10);
    expect(await markingsAt(table)).toMatchObject([{ downhill: 90, rating: "40/d3/20" }]);
  });

  test("a drawing takes only its height from the last of its kind, and the rest, as it was built, if asked", async () => {
    const trap = { kind: "pit", rect: [0, 0, 1, 1], height: -20, spikes: 1, hidden: true, lid: "always" };
    const table = await sit({ online: ["gm"], areas: [trap] });
    await table.run("gm", () => game.modules.get("hard-landing").api.spring(canvas.scene.tiles.contents[0]));
    const hand = handAt(table);
    const notes = () => table.gm.locator(".hl-last:visible span").allInnerTexts();
    await hand.lookAt(6, 6, 0.4);
    await hand.takeUp("edit");
    await hand.draw("pit", [4, 4], [6, 6]);
    expect(await notes()).toEqual(["The last one also has: Spikes, Hidden, and Lid."]);
    await hand.press('[data-hl-action="like-last"]');
    expect(await notes()).toEqual(["Copied from the last one: Spikes, Hidden, and Lid."]);
    await hand.save();
    await hand.drag([8, 4], [10, 6]);
    await hand.press('[data-hl-action="like-last"]');
    await hand.press('[data-hl-action="start-plain"]');
    await hand.save();
    await hand.drag([8, 8], [10, 10]);
    expect(await notes()).toEqual([]);
    const [sprung, alike, plain] = await markingsAt(table);
    expect(sprung).toMatchObject({ hidden: false, sprung: true });
    const filled = (marking) => Object.fromEntries(Object.entries(marking).filter(([, value]) => value));
    expect(filled(plain)).toEqual({ format: 3, kind: "pit", depth: 20 });
    expect(filled(alike)).toEqual({ ...filled(plain), spikes: 1, hidden: true, lid: "always" });
  });

  test("clicks make a polygon", async () => {
    const table = await draw("lasso", async (to, mouse) => {
      for (const spot of [
        [14, 6],
        [18, 6],
        [16, 10],
        [14, 6],
      ])
        await to(spot)
          .then(() => mouse.down())
          .then(() => mouse.up());
    });
    expect(await summary(table)).toContain("10 ft · 1d6");
    await table.play(gm("save"));
    expect(await outline(table)).toEqual([1400, 600, 1800, 600, 1600, 1000]);
  });
});

describe("a tile's area is where it is drawn", () => {
  const tileOf = (table, tile, area) =>
    addTiles(table, [{ width: 400, height: 200, ...tile, flags: { "hard-landing": { area } } }]);

  test("turned 45° about an off-centre anchor, in v14", async () => {
    needNoScreen();
    // From its corner at 5, 5 it runs four spaces south-east, and two south-west.
    const tokens = [
      [6, 7],
      [7, 5],
      [4, 6],
    ].map((at, index) => ({ id: `t${index}`, at }));
    const table = await sit({ online: ["gm"], generation: 14, tokens });
    await tileOf(
      table,
      { x: 500, y: 500, rotation: 45, texture: { anchorX: 0, anchorY: 0 } },
      { kind: "ledge", height: 20 },
    );
    expect(Object.values((await table.observe()).tokens).map(({ elevation }) => elevation)).toEqual([20, 0, 20]);
  });

  test("mirrored, with its arrow", async () => {
    needNoScreen();
    const table = await sit({ online: ["gm"], generation: 13, tokens: [{ id: "ada", at: [5, 5] }] });
    await tileOf(
      table,
      { x: 500, y: 500, texture: { scaleX: -1 } },
      { kind: "stairs", top: 40, bottom: 0, downhill: 90 },
    );
    expect((await table.token()).elevation).toBe(5);
  });
});

test("the GM, and only the GM, is told once which area is malformed and why", async () => {
  needNoScreen();
  const table = await sit({
    markAs: "region",
    areas: [{ id: "Well", kind: "pit", rect: [5, 0, 2, 4], height: 20 }],
    tokens: [{ id: "ada", at: [4, 2] }],
    steps: [{ keys: "ee" }],
  });
  expect((await table.told("gm")).split("\n")).toEqual([expect.stringMatching(/the region “Well”.*give its depth/)]);
  expect(await table.told("player")).toBe("");
});

test("an unknown unit is reported once, and its length is given on the scene's sheet", async () => {
  needNoScreen();
  const table = await sit({
    grid: { distance: 1, units: "hexes" },
    areas: [{ ...LEDGE, height: 6 }],
    tokens: [{ ...ON_LEDGE, at: [2, 2], elevation: 6 }],
    steps: [{ keys: "ee" }],
  });
  expect((await table.told("gm")).split("\n")).toEqual([expect.stringMatching(/“hexes”.*Configure Scene/)]);
  await table.run("gm", () => void canvas.scene.sheet.render({ force: true }));
  await table.gm.locator('.sheet button[data-tab="grid"]').click();
  await type(table, "unitFeet", "1,5 m");
  await save(table);
  await table.play(OFF);
  expect((await table.token()).hp).toBe(82);
});

test("one who saves against a sprung lid springs to firm ground", async () => {
  needNoScreen();
  const table = await sit({
    areas: [{ kind: "pit", rect: [5, 0, 3, 9], height: -20, lid: "gm", lidSave: true }],
    tokens: [{ id: "ada", at: [5, 4] }],
  });
  await table.run("gm", () => game.modules.get("hard-landing").api.spring(canvas.scene.tiles.contents[0]));
  expect(await table.token()).toMatchObject({ at: [4, 4], elevation: 0, hp: 100 });
});

test("Undo does not shut a pit over somebody who fell in later", async () => {
  needNoScreen();
  const tokens = [
    { id: "ada", at: [4, 1] },
    { id: "bo", at: [4, 3] },
  ];
  const table = await sit({
    areas: [{ kind: "pit", rect: [5, 0, 3, 5], height: -20, lid: "always", hidden: true }],
    tokens,
    steps: [{ keys: "e" }, { keys: "e", token: "bo" }],
  });
  await table.gm.locator('[data-hl-action="undo"]').first().click();
  await table.quiet();
  expect(await markingsAt(table)).toMatchObject([{ sprung: true, hidden: false }]);
  await table.play(gm("undo"));
  expect(await markingsAt(table)).toMatchObject([{ sprung: false, hidden: true }]);
});
