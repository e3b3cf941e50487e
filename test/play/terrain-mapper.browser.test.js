import { expect, test } from "vitest";
import { sit } from "../at-table.js";
import { handAt } from "../ui/hand.js";

const MODULES = ["terrainmapper"];
const shape = ([x, y, width, height], hole = false) => ({
  type: "polygon",
  points: [x, y, x + width, y, x + width, y + height, x, y + height].map((spaces) => spaces * 100),
  hole,
});
const region = (name, rects, terrainmapper, more) => ({
  name,
  shapes: rects.map((rect) => shape(rect, rect[4])),
  flags: { terrainmapper },
  ...more,
});
const plateau = (name, rects, plateauElevation, more) =>
  region(name, rects, { elevationAlgorithm: "plateau", plateauElevation }, more);
const ramp = (name, rects, flags) => region(name, rects, { elevationAlgorithm: "ramp", ...flags });

const HIGH = plateau("high", [[0, 0, 4, 8]], 30);
/** It runs down eastwards from the plateau, by 5 ft a space. */
const WAY_DOWN = ramp("way down", [[4, 0, 6, 1]], { plateauElevation: 30, rampDirection: 90 });

const create = (table, type, list) =>
  table.run("gm", ([kind, data]) => canvas.scene.createEmbeddedDocuments(kind, data).then(() => {}), [type, list]);
const updateScene = (table, changes) => table.run("gm", (data) => canvas.scene.update(data).then(() => {}), changes);
const place = (table, [x, y], elevation) =>
  table.run(
    "gm",
    (to) =>
      host
        .token("ada")
        .update(to, { isPaste: true })
        .then(() => {}),
    { x: x * 100, y: y * 100, elevation },
  );
/** The ground at each space's centre: the highest, or that beneath a third number. */
const heightsAt = (table, ...spaces) =>
  table.run(
    "gm",
    async (list) => {
      const { api } = game.modules.get("hard-landing");
      const points = list.map(([x, y, elevation]) => ({ x: x * 100 + 50, y: y * 100 + 50, elevation }));
      return (await Promise.all(points.map((point) => api.groundAt(point)))).map(({ elevation }) => elevation);
    },
    spaces,
  );
const questions = (table) => table.gm.locator("[data-hl-question]").allInnerTexts();
const offers = (table, seat = "gm") => table.page(seat).locator('[data-hl-action="switch-off-gravity"]').count();
const gravity = (table) => table.run("gm", () => canvas.scene.flags.terrainmapper.constrainElevation);

test("Terrain Mapper's ground is read as it lays it, and what is damaged spoils only itself", async () => {
  const table = await sit({ online: ["gm"], modules: MODULES, tokens: [{ id: "ada", at: [2, 6] }] });
  const twoPieces = (x) => [
    [x, 10, 1, 2],
    [x, 14, 1, 2],
  ];
  await create(table, "Region", [
    plateau(
      "high",
      [
        [0, 0, 4, 8],
        [1, 1, 1, 1, true],
      ],
      "30",
    ),
    plateau("low", [[3, 6, 2, 1]], 10),
    plateau("bridge", [[4, 4, 3, 1]], 30, { elevation: { bottom: 25 } }),
    plateau("buried", [[8, 4, 1, 1]], -10),
    plateau("blank", [[9, 4, 1, 1]], null),
    plateau("damaged", [[10, 4, 1, 1]], "tall"),
    region("plain", [[11, 4, 1, 1]], { elevationAlgorithm: "none", plateauElevation: 30 }),
    WAY_DOWN,
    ramp("whole", twoPieces(0), { plateauElevation: 60, rampFloor: "" }),
    ramp("split", twoPieces(2), { plateauElevation: 60, splitPolygons: true }),
    ramp("backwards", [[4, 10, 1, 2]], { plateauElevation: 0, rampFloor: 20 }),
    ramp("steps", [[6, 10, 4, 1]], { plateauElevation: 25, rampFloor: 10, rampStepSize: 6, rampDirection: 270 }),
  ]);
  const tile = { y: 2000, width: 200, height: 200, elevation: 20, texture: { anchorX: 0, anchorY: 0 } };
  await create(
    table,
    "Tile",
    [true, false].map((isFloor, index) => ({ ...tile, x: index * 300, flags: { terrainmapper: { isFloor } } })),
  );

  expect(await heightsAt(table, [0, 0], [1, 1], [3, 6], [4, 6])).toEqual([30, 0, 30, 10]);
  expect(await heightsAt(table, [5, 4], [5, 4, 10])).toEqual([30, 0]);
  expect(await heightsAt(table, [8, 4], [9, 4], [10, 4], [11, 4])).toEqual([0, 0, 0, 0]);
  expect(await heightsAt(table, [4, 0], [9, 0], [4, 10], [4, 11])).toEqual([27.5, 2.5, 15, 5]);
  expect(await heightsAt(table, [0, 10], [0, 14], [2, 10], [2, 14])).toEqual([5, 45, 15, 15]);
  expect(await heightsAt(table, [6, 10], [7, 10], [8, 10], [9, 10])).toEqual([10, 16, 22, 28]);
  expect(await heightsAt(table, [1, 21], [1, 21, 10], [4, 21])).toEqual([20, 0, 0]);
  await expect.poll(() => table.told("gm")).toMatch(/ignores the region “damaged”.*“tall” is not a number/);

  // Its floor sinks, which bares what was buried. A token follows its plateau.
  await updateScene(table, { "flags.terrainmapper.backgroundElevation": -20 });
  expect(await heightsAt(table, [20, 20], [8, 4], [9, 4], [5, 4, 10], [0, 0])).toEqual([-20, -10, 0, -20, 30]);
  await table.run("gm", () =>
    canvas.scene.regions
      .getName("high")
      .update({ "flags.terrainmapper.plateauElevation": 40 })
      .then(() => {}),
  );
  await expect.poll(async () => (await table.token()).elevation).toBe(40);
  await updateScene(table, { "flags.terrainmapper.backgroundElevation": 15 });
  expect(await heightsAt(table, [20, 20], [4, 6], [0, 0])).toEqual([15, 15, 40]);
});

test("nothing of Terrain Mapper's is read while it is switched off", async () => {
  const table = await sit({ online: ["gm"], areas: [{ kind: "ledge", rect: [20, 0, 2, 2], height: 10 }] });
  await create(table, "Region", [HIGH]);
  await updateScene(table, { "flags.terrainmapper": { backgroundElevation: -20, constrainElevation: true } });
  expect(await heightsAt(table, [0, 0], [9, 9], [20, 0])).toEqual([0, 0, 10]);
  expect(await offers(table)).toBe(0);
});

test("its gravity charges no wrong fall, and a GM switches it off with one click", async () => {
  const areas = [{ kind: "ledge", rect: [20, 0, 2, 2], height: 10 }];
  const table = await sit({ generation: 13, modules: MODULES, areas, tokens: [{ id: "ada", at: [3, 0] }] });
  expect([await gravity(table), await offers(table)]).toEqual([true, 0]);
  await create(table, "Region", [HIGH, WAY_DOWN]);
  await updateScene(table, { "flags.hard-landing.scene": { format: 1, mode: "auto" } });
  await place(table, [3, 0], 30);
  expect([await offers(table), await offers(table, "player")]).toEqual([1, 0]);

  // It writes the ramp's descent into the drag, and a cliff's too, which is only asked about.
  await table.play({ drag: [[10, 0]] });
  expect(await table.token()).toMatchObject({ at: [10, 0], elevation: 0, hp: 100 });
  expect(await questions(table)).toEqual([]);
  await place(table, [3, 3], 30);
  await table.play({ drag: [[4, 3]] });
  expect(await table.token()).toMatchObject({ elevation: 0, hp: 100 });
  await table.play({ click: "fell" });
  expect(await table.token()).toMatchObject({ at: [4, 3], elevation: 0, hp: 82 });
  await table.play({ by: "gm", click: "undo" });
  expect((await table.token()).hp).toBe(100);

  await table.play({ by: "gm", click: "switch-off-gravity" }, { macro: "await canvas.draw()" });
  expect([await gravity(table), await offers(table)]).toEqual([false, 0]);
  await place(table, [10, 0], 0);
  await table.play({ drag: [[3, 0]] });
  expect(await table.token()).toMatchObject({ at: [3, 0], elevation: 30 });
  await table.play({ drag: [[10, 0]] });
  expect(await table.token()).toMatchObject({ at: [10, 0], elevation: 0, hp: 100 });
});

test("a GM who keeps its gravity is not asked again, and Check this scene still has the mend", async () => {
  const table = await sit({ online: ["gm"], modules: MODULES });
  await create(table, "Region", [HIGH]);
  await table.play({ by: "gm", click: "keep-gravity" }, { reload: "gm" });
  expect([await gravity(table), await offers(table)]).toEqual([true, 0]);
  await handAt(table).takeUp("check");
  await table.gm
    .locator(".hl-finding", { hasText: "Terrain Mapper lowers" })
    .locator('[data-hl-action="mend"]')
    .click();
  await table.quiet();
  expect(await gravity(table)).toBe(false);
});

test("its low steps are walked and its tall ones are edges, and its stairs and hills drop nobody", async () => {
  const table = await sit({ online: ["gm"], modules: MODULES, tokens: [{ id: "ada", at: [3, 0] }] });
  await updateScene(table, { "flags.terrainmapper.constrainElevation": false });
  const steps = { plateauElevation: 30, rampDirection: 90 };
  const lift = { type: "terrainmapper.elevator", system: { floors: ["0|Foot", "30|Top"] } };
  await create(table, "Region", [
    HIGH,
    ramp("low steps", [[4, 0, 3, 1]], { ...steps, rampStepSize: 5 }),
    ramp("tall steps", [[4, 2, 3, 1]], { ...steps, rampStepSize: 15 }),
    region("lift", [[4, 4, 1, 1]], {}, { elevation: { bottom: 0, top: 10 }, behaviors: [lift] }),
    region("stairs", [[4, 5, 1, 1]], {}, { behaviors: [{ type: "terrainmapper.setElevation" }] }),
    region("hill", [[4, 6, 1, 1]], { elevationAlgorithm: "hill", plateauElevation: 30 }),
  ]);
  const walk = async (from, to) => {
    await place(table, from, 30);
    await table.play({ by: "gm", drag: [to] });
    const { at, elevation } = await table.token();
    return [...at, elevation, (await questions(table)).length];
  };
  expect(await walk([3, 0], [8, 0])).toEqual([8, 0, 0, 0]);
  await table.play({ by: "gm", drag: [[3, 0]] });
  expect(await table.token()).toMatchObject({ at: [3, 0], elevation: 30 });
  expect(await walk([3, 2], [8, 2])).toEqual([4, 2, 30, 1]);
  for (const y of [4, 5, 6]) expect(await walk([3, y], [4, y])).toEqual([4, y, 30, 0]);
  expect(await walk([3, 7], [4, 7])).toEqual([3, 7, 30, 1]);
  expect(await table.told("gm")).toMatch(/ignores the region “hill”.*nobody falls there/);
});

test("its ground belongs to the level that it is drawn on, and takes no floor from that", async () => {
  const levels = [
    { id: "ground", bottom: 0, top: 20 },
    { id: "upper", bottom: 20, top: 40 },
  ];
  const table = await sit({ generation: 14, online: ["gm"], modules: MODULES, levels });
  const upper = await table.run("gm", () => [canvas.scene.levels.find(({ elevation }) => elevation.base === 20).id]);
  await create(table, "Region", [plateau("dais", [[0, 0, 2, 2]], 25, { levels: upper })]);
  const floor = { x: 500, y: 0, width: 100, height: 100, elevation: 22, texture: { anchorX: 0, anchorY: 0 } };
  await create(table, "Tile", [{ ...floor, levels: upper, flags: { terrainmapper: { isFloor: true } } }]);
  expect(await heightsAt(table, [0, 0, 30], [0, 0, 10], [5, 0, 30], [9, 9, 30])).toEqual([25, 0, 22, 20]);
});

test("a token that it has rounded to a whole metre stands on its ramp, and a damaged plateau drops nobody", async () => {
  // The ramp is at 6.5 m under ada and at 5.5 m under bo.
  const table = await sit({
    online: ["gm"],
    modules: MODULES,
    areas: [{ kind: "ledge", rect: [20, 0, 2, 2], height: 9 }],
    tokens: [
      { id: "ada", at: [6, 0], elevation: 7 },
      { id: "bo", at: [7, 1], elevation: 5 },
      { id: "cy", at: [21, 0], elevation: 9 },
    ],
    scene: {
      ...{ width: 3000, height: 3000, padding: 0, grid: { type: 1, size: 100, distance: 1.5, units: "m" } },
      flags: { terrainmapper: { constrainElevation: false } },
      regions: [
        plateau("high", [[0, 0, 4, 8]], 9),
        ramp("way down", [[4, 0, 9, 2]], { plateauElevation: 9, rampDirection: 90 }),
        plateau("damaged", [[22, 0, 2, 1]], "tall"),
      ],
    },
  });
  const drag = (token, to) => ({ by: "gm", token, drag: [to] });
  await table.play(drag("ada", [14, 0]), drag("bo", [2, 1]), drag("cy", [22, 0]));
  const tokens = { ada: { at: [14, 0], elevation: 0 }, bo: { at: [2, 1], elevation: 9 }, cy: { hp: 100 } };
  expect(await table.observe()).toMatchObject({ cards: 0, questions: 0, tokens });
  await table.play(drag("cy", [21, 0]), drag("cy", [21, 2]));
  expect(await table.token("cy")).toMatchObject({ elevation: 0, hp: 82 });
});

test("whoever stands on its plateau stays there when the scene's own heights are converted", async () => {
  const table = await sit({
    online: ["gm"],
    modules: MODULES,
    tokens: [
      { id: "ada", at: [1, 1] },
      { id: "bat", at: [9, 1], elevation: 30 },
    ],
  });
  await create(table, "Region", [HIGH]);
  await updateScene(table, { grid: { distance: 1.5, units: "m" } });
  await table.play({ by: "gm", click: "convert" });
  expect((await table.observe()).tokens).toMatchObject({ ada: { elevation: 30 }, bat: { elevation: 9 } });
});
