import { describe, expect, test } from "vitest";
import { labelsOn, LEDGE, sit } from "../at-table.js";
import { coveredAt, handAt, markingsAt, wallsThrough } from "./hand.js";
import { sample } from "../run-size.js";

async function sitDown(scenario, view = [12, 8, 0.2]) {
  const table = await sit({ online: ["gm"], ...scenario });
  const hand = handAt(table);
  await hand.lookAt(...view);
  return { table, hand };
}
const ring = ([x, y], radius) =>
  Array.from({ length: 14 }, (_, index) => [x + radius * Math.cos(index * 0.5), y + radius * Math.sin(index * 0.5)]);

/** Whether these columns are on the screen, and the form is wholly to one side of them. */
const isFormBeside = (table, columns) =>
  table.gm.evaluate((given) => {
    const [from, to] = given.map((x) => canvas.clientCoordinatesFromCanvas({ x: x * 100, y: 0 }).x);
    const { left, right } = document.querySelector(".application:has(.hl-marking)").getBoundingClientRect();
    return from >= 100 && to <= innerWidth && (left >= to || right <= from);
  }, columns);

/** Two cliffs from one edge of the map to the other, with a gap in the tracing, a tree and a crag between them. */
const RAVINE = [
  ...wallsThrough([0.2, 4], [6, 5.3], [11, 4.2]),
  ...wallsThrough([11.4, 4.2], [17, 3.1], [23.7, 5]),
  ...wallsThrough([0, 12], [8, 13.4], [15, 11.6], [24, 12.5]),
  ...wallsThrough([4, 8], [5, 7.5], [5.5, 9], [4, 8]),
  ...wallsThrough([15, 6], [19, 6], [19, 9], [15, 9], [15, 6]),
];

describe("from the token tools", () => {
  test("a ravine takes 4 actions, and its form leaves it in sight", async () => {
    const tokens = [{ id: "ada", at: [8, 2] }];
    const { table, hand } = await sitDown({ size: [24, 16], walls: RAVINE, tokens }, [8, 8, 0.45]);
    await table.run(
      "gm",
      () =>
        void canvas.scene.updateEmbeddedDocuments(
          "Wall",
          canvas.scene.walls.map(({ id }) => ({ _id: id, move: 0 })),
        ),
    );
    await hand.takeUp("fill");
    await hand.click([10, 8]);
    expect(await isFormBeside(table, [0, 24])).toBe(true);
    await hand.type("40\n");
    expect(hand.actions).toBe(4);
    const [floor, tree, crag, north] = await coveredAt(table, [
      [23, 8],
      [5, 8],
      [17, 7],
      [11, 2],
    ]);
    expect({ floor, tree, crag, north }).toEqual({ floor: true, tree: true, crag: false, north: false });
    await table.play({ drag: [[8, 9]] });
    expect(await table.token()).toMatchObject({ elevation: -40, hp: 76 });
  });

  test("a hidden, lidded, spiked pit takes 5, each that is drawn with it 1, and a later one 3", async () => {
    const { table, hand } = await sitDown({ tokens: [{ id: "ada", at: [4, 4] }] });
    await hand.takeUp("edit");
    for (const x of [4, 8, 12, 16]) await hand.drag([x, 4], [x + 2, 6]);
    await hand.type("15");
    await hand.preset("spiked");
    await hand.key("Enter");
    expect(hand.actions).toBe(5 + 3);
    const pit = { kind: "pit", depth: 15, spikes: 1, hidden: true, lid: "always" };
    expect(await markingsAt(table)).toMatchObject(Array(4).fill(pit));
    expect(await table.observe()).toMatchObject({ cards: 0, tokens: { ada: { elevation: 0 } } });

    await hand.drag([4, 10], [6, 12]);
    await hand.press('[data-hl-action="like-last"]');
    expect(await table.gm.locator(".hl-marking summary").innerText()).toBe("More (set: Spikes, Hidden, and Lid)");
    await hand.key("Enter");
    expect([(await markingsAt(table))[4], hand.actions]).toMatchObject([pit, 8 + 3]);

    await hand.drag([8, 10], [10, 12]);
    const places = await hand.row("landsIn").locator("option").allTextContents();
    expect([new Set(places).size, places[2]]).toEqual([6, expect.stringContaining("Pit 2, at column 10, row 6")]);
  });

  test("three contours, the sea, a trail and a bridge take at most 25", async () => {
    const { table, hand } = await sitDown({ tokens: [{ id: "ada", at: [8, 8] }] });
    await hand.takeUp("lasso");
    await hand.drag(...ring([8, 8], 7));
    await hand.set("kind", "ledge");
    await hand.set("height", "20\n");
    for (const [radius, height] of [
      [5, "40\n"],
      [2, "60\n"],
    ]) {
      await hand.drag(...ring([8, 8], radius));
      await hand.type(height);
    }
    await hand.tool("edit");
    await hand.draw("patch", [20, 0], [24, 16]);
    expect(await hand.row("spikes").isVisible()).toBe(true);
    await hand.set("surface", "water");
    await hand.save();
    await hand.draw("stairs", [14.5, 7], [19, 9]);
    await hand.save();
    await hand.draw("floor", [10, 2], [23, 3]);
    await hand.type("20\n");
    expect(hand.actions).toBeLessThanOrEqual(25);
    expect(await markingsAt(table)).toMatchObject([
      ...[20, 40, 60].map((height) => ({ kind: "ledge", height })),
      { kind: "patch", surface: "water" },
      { kind: "stairs", top: 20, bottom: 0, downhill: 90 },
      { kind: "floor", height: 20 },
    ]);
    expect((await table.token()).elevation).toBe(60);
  });

  test("a slope tile takes 6 with a typed rating, which moves no ground, and a second, icy one 7", async () => {
    const { table, hand } = await sitDown({ generation: 13 });
    await table.run(
      "gm",
      () =>
        void canvas.scene.createEmbeddedDocuments(
          "Tile",
          [400, 900].map((y) => ({ x: 800, y, width: 1000, height: 400 })),
        ),
    );
    await hand.press('[data-control="tiles"]');
    await hand.click([12, 6], "right");
    await hand.press('[data-hl-action="mark"]');
    await hand.set("kind", "slope");
    await hand.press('[data-bearing="90"]');
    await hand.set("rating", "40' / D3 / 20'\n");
    expect(hand.actions).toBe(6);
    await hand.click([12, 11], "right");
    await hand.press('[data-hl-action="mark"]');
    await hand.type("30");
    await hand.set("bottom", "0");
    await hand.press('[data-bearing="90"]');
    await hand.preset("ice");
    // Smooth, slippery and moderate, in Table 18.
    expect(await hand.row("rating").getAttribute("placeholder")).toBe("50/d3/20");
    await hand.key("Enter");
    expect(hand.actions).toBe(6 + 7);
    // 50 ft at 40°.
    expect(await markingsAt(table)).toMatchObject([
      { kind: "slope", downhill: 90, rating: "40/d3/20", top: 42, bottom: 0 },
      { kind: "slope", top: 30, texture: "smooth", grip: "slippery" },
    ]);
  });
});

test("Fill shows its size, or that it leaks, before the click, and heeds new walls and the viewed level", async () => {
  const levels = [
    { id: "ground", bottom: 0, top: 20 },
    { id: "upper", bottom: 20, top: 40 },
  ];
  const { table, hand } = await sitDown({
    size: [24, 16],
    levels,
    walls: wallsThrough([8, 4], [12, 4], [12, 9], [8, 9], [8, 4.6]),
  });
  const shownAt = (spot) => hand.hover(spot).then(() => labelsOn(table.gm));
  const addWall = (level) =>
    table.run(
      "gm",
      (index) =>
        void canvas.scene.createEmbeddedDocuments("Wall", [
          { c: [800, 400, 800, 460], levels: [canvas.scene.levels.contents[index].id] },
        ]),
      level,
    );
  await hand.takeUp("fill");
  await addWall(1);
  expect(await shownAt([10, 6])).toEqual([expect.stringContaining("nearly the whole scene")]);
  await addWall(0);
  expect(await shownAt([10, 7])).toEqual(["Spaces: 20"]);
  await hand.click([10, 6]);
  await hand.click([10, 6]);
  await hand.key("Enter");
  expect(await markingsAt(table)).toHaveLength(1);
});

test.each(sample([1, 2, 0], 1))(
  "the brush paints, erases and reshapes by space, on a grid of type %i",
  async (type) => {
    const { table, hand } = await sitDown({ grid: { type: ["gridless", "square", "hex"][type] } });
    await hand.takeUp("brush");
    await hand.drag([4.5, 4.1], [12.5, 4.1]);
    await hand.click([8.5, 4.1]);
    await hand.click([14.5, 10.1]);
    await hand.key("Control+z");
    await hand.type("20\n");
    const spots = [
      [4.5, 4.1],
      [7.4, 4.1],
      [8.5, 4.1],
      [12.5, 4.1],
      [6, 6.5],
      [14.5, 10.1],
    ];
    expect(await coveredAt(table, spots)).toEqual([true, true, false, true, false, false]);

    await hand.tool("edit");
    await hand.click([4.5, 4.1]);
    await hand.tool("brush");
    await hand.click([8.5, 4.1]);
    await hand.save();
    expect([await coveredAt(table, [[8.5, 4.1]]), await markingsAt(table)]).toMatchObject([[true], [{ depth: 20 }]]);
  },
);

test("nothing is left by Escape, a bow tie, Cancel, Delete or Ctrl+Z, and nobody moves before Save", async () => {
  const { table, hand } = await sitDown({ tokens: [{ id: "ada", at: [5, 5] }] });
  const draw = () => hand.draw("ledge", [4, 4], [8, 8]);
  await hand.takeUp("edit");
  table.writes.length = 0;
  await hand.hover([4, 4]);
  await table.gm.mouse.down();
  await hand.hover([8, 8]);
  await hand.key("Escape");
  await table.gm.mouse.up();
  await hand.tool("lasso");
  for (const spot of [
    [4, 4],
    [8, 8],
    [8, 4],
    [4, 9],
    [4, 4],
  ])
    await hand.click(spot);
  expect([await hand.forms(), await table.told("gm")]).toEqual([0, expect.stringContaining("crosses itself")]);
  await hand.tool("edit");
  for (const end of [
    () => hand.key("Escape").then(() => hand.press('[data-hl-action="discard"]')),
    () => hand.key("Control+z"),
    () => hand.press('[data-hl-action="delete"]'),
  ]) {
    await hand.drag([4, 4], [8, 8]);
    expect(await hand.forms()).toBe(1);
    await end();
    expect(await hand.forms()).toBe(0);
  }
  expect(table.writes).toEqual([]);

  await draw().then(hand.save);
  expect((await table.token()).elevation).toBe(10);
  await hand.key("Control+z");
  expect([await markingsAt(table), (await table.token()).elevation]).toEqual([[], 0]);
  await draw().then(hand.save);
  await hand.tool("edit");
  await hand.click([7, 7]);
  await hand.press('[data-hl-action="delete"]');
  expect(await markingsAt(table)).toEqual([]);
});

test("a mistake keeps the form open, at that field", async () => {
  const { table, hand } = await sitDown({ areas: [{ kind: "pit", rect: [4, 4, 3, 3], lid: "gm", lidSave: true }] });
  await hand.takeUp("edit");
  await hand.click([5, 5]);
  table.writes.length = 0;
  for (const [name, text, message] of [
    ["depth", "2o", "Depth: "],
    ["depth", "0", "Depth: "],
    ["extraDamage", "2d4 + @str", "Extra damage: "],
    ["lidDc", "1,5", "DC of the save: "],
  ]) {
    if (!(await hand.row("lidDc").isVisible())) await hand.unfold();
    await hand.set(name, text);
    await hand.unfold();
    await hand.save();
    expect([await hand.problem(), await hand.row(name).inputValue(), table.writes]).toEqual([
      expect.stringContaining(message),
      text,
      [],
    ]);
    expect(await hand.row(name).evaluate((input) => input === document.activeElement)).toBe(true);
    await hand.set(name, "");
  }
});

test("in a 1280 × 620 window, the tools and a slope's form fit, and the keyboard alone draws and edits", async () => {
  const { table, hand } = await sitDown({ ruleset: "5e" });
  await table.gm.setViewportSize({ width: 1280, height: 620 });
  await table.run("gm", () => canvas.pan({ x: 1000, y: 800, scale: 0.3 }));
  const keys = async (...names) => {
    for (const name of names) await hand.key(name);
  };
  const tools = () => table.gm.locator("[data-tool]").evaluateAll((all) => all.map(({ dataset }) => dataset.tool));
  await table.gm.locator('[data-control="hard-landing"]').press("Enter");
  await table.quiet();
  expect(await tools()).toEqual(["edit", "lasso", "fill", "brush", "overlay", "check"]);
  await table.play({ set: { atZero: "fallen" } });
  expect((await tools()).slice(6)).toEqual(["casualties", "nextRound"]);

  await keys("ArrowUp", "Space", "Shift+ArrowRight", "ArrowDown", "ArrowDown", "Space");
  expect(await isFormBeside(table, [10, 13])).toBe(true);
  await hand.type("25");
  await keys("Shift+Tab", "Shift+Tab", "Shift+Tab", "Shift+Tab", "Enter");
  expect([await hand.row("kind").inputValue(), await hand.row("top").inputValue()]).toEqual(["slope", "25"]);
  const fits = await table.gm.evaluate(() => {
    const body = document.querySelector(".hl-body");
    const { bottom } = body.closest(".application").getBoundingClientRect();
    return [body.scrollHeight <= body.clientHeight, bottom <= innerHeight];
  });
  expect(fits).toEqual([true, true]);
  await keys("Control+z");
  expect([await hand.row("kind").inputValue(), await hand.row("depth").inputValue()]).toEqual(["pit", "25"]);
  await keys("Enter", "ArrowLeft", "ArrowUp", "Space", "Space");
  await hand.type("40\n");
  expect(table.world.data.scenes[0].regions).toMatchObject([
    { shapes: [{ points: [1000, 800, 1300, 800, 1300, 900, 1000, 900] }], behaviors: [{ system: { depth: 40 } }] },
  ]);
});

test("a click picks the next of stacked areas, or an unmarked tile, and a form closes when its area is deleted", async () => {
  const { table, hand } = await sitDown(
    { areas: [LEDGE, { kind: "pit", rect: [1, 1, 2, 2], height: 15 }] },
    [6, 4, 0.3],
  );
  await hand.takeUp("edit");
  const kinds = [];
  for (let click = 0; click < 3; click++)
    kinds.push(await hand.click([2, 2]).then(() => hand.row("kind").inputValue()));
  expect([kinds, await hand.row("depth").inputValue()]).toEqual([["pit", "ledge", "pit"], "15"]);
  await table.run("gm", () => void canvas.scene.tiles.contents[1].delete());
  expect(await hand.forms()).toBe(0);

  await table.play({
    macro: "await canvas.scene.createEmbeddedDocuments('Tile', [{ x: 700, y: 600, width: 200, height: 200 }])",
  });
  await hand.click([7.2, 6.2]);
  await hand.type("15\n");
  expect(await markingsAt(table)).toMatchObject([{ height: 30 }, { kind: "ledge", height: 15 }]);
});

test("Delete does not reach what was selected before our control was picked", async () => {
  const { table, hand } = await sitDown({ areas: [LEDGE] }, [6, 4, 0.3]);
  const selectTile = () => hand.press('[data-control="tiles"]').then(() => hand.click([2, 2]));
  await selectTile();
  await hand.takeUp("edit");
  await hand.key("Delete");
  expect(await markingsAt(table)).toHaveLength(1);
  await selectTile();
  await hand.key("Delete");
  expect(await markingsAt(table)).toEqual([]);
});

test("tiles of different kinds that are edited together keep their kinds", async () => {
  const pit = { kind: "pit", height: -30, lid: "always" };
  const { table } = await sitDown({ areas: [LEDGE, { ...pit, rect: [9, 0, 2, 2] }] });
  await table.run("gm", () => {
    canvas.tiles.activate();
    for (const tile of canvas.tiles.placeables) tile.control({ releaseOthers: false });
    void canvas.tiles.hud.bind(canvas.tiles.placeables[0]);
  });
  await table.play(
    { by: "gm", click: "mark" },
    { by: "gm", fill: { height: 40, surface: "water" } },
    { by: "gm", click: "save" },
  );
  expect(await markingsAt(table)).toMatchObject([
    { kind: "ledge", height: 40, surface: "water" },
    { ...pit, surface: "water" },
  ]);
});

test("a length that is typed before the scene's unit is known keeps its meaning", async () => {
  const { table, hand } = await sitDown({ grid: { distance: 1, units: "sq" }, tokens: [{ id: "ada", at: [7, 5] }] });
  await hand.takeUp("edit");
  await hand.draw("ledge", [4, 4], [8, 8]);
  await hand.type("20 ft\n");
  await table.play({
    macro:
      "await canvas.scene.setFlag('hard-landing', 'scene', { unitFeet: 5 }); await token('ada').update({ elevation: 4 })",
  });
  await table.play({ keys: "e" });
  expect(await table.token()).toMatchObject({ elevation: 0, hp: 88 });
  await hand.takeUp("edit");
  await hand.click([5, 5]);
  expect(await hand.row("height").inputValue()).toBe("4");
});

test("the overlay's labels cover neither each other nor tokens", async () => {
  const areas = [4, 5, 6].map((x) => ({ kind: "pit", rect: [x, 4, 1, 1], height: -20, hidden: true, lid: "gm" }));
  const { table } = await sitDown({ areas, tokens: [{ id: "ada", at: [5, 4] }] });
  const countOverlaps = () =>
    table.gm.evaluate(() => {
      const texts = (node) => (node.text ? [node] : node.visible ? node.children.flatMap(texts) : []);
      const labels = canvas.interface.children.filter(({ zIndex }) => zIndex >= 900).flatMap(texts);
      const boxes = [
        ...labels.map(
          ({ x, y, width, height, parent }) => new PIXI.Rectangle(x + parent.x, y + parent.y, width, height),
        ),
        host.token("ada").object.bounds,
      ];
      return [labels.length, boxes.flatMap((a, index) => boxes.slice(index + 1).filter((b) => a.intersects(b))).length];
    });
  expect(await countOverlaps()).toEqual([3, 0]);
  for (const keys of ["n", "w", "ss"])
    await table.play({ keys }).then(async () => expect(await countOverlaps()).toEqual([3, 0]));
});
