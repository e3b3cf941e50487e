import { expect, test } from "vitest";
import { sit } from "../at-table.js";

const ID = "terrain-height-tools";
const TYPES = [{ id: "rock" }, { id: "smoke", isSolid: false }, { id: "zone", usesHeight: false }];
const WORLD = {
  generation: 13,
  online: ["gm"],
  modules: [ID],
  settings: { [`${ID}.terrainTypes`]: TYPES },
  tokens: [{ id: "ada", at: [3, 1], hp: 50 }],
};

const ring = (x, y, width, height) =>
  [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ].map(([across, down]) => ({ x: across * 100, y: down * 100 }));
const layer = (height, more) => ({ terrainTypeId: "rock", height, elevation: 0, ...more });
const shape = (rect, height, more) => ({ polygon: ring(...rect), holes: [], ...layer(height, more) });
const painted = (...shapes) => ({ v: 3, data: { shapes } });
/** Six spaces of 5 ft. */
const ROCK = shape([0, 0, 4, 4], 6);

const paint = (table, data) =>
  table.run("gm", ([id, map]) => canvas.scene.update({ [`flags.${id}.heightData`]: map }).then(() => {}), [ID, data]);
const setTheirs = (table, key, value) =>
  table.run("gm", (args) => game.settings.set(...args).then(() => {}), [ID, key, value]);
const readHeights = (table, ...spaces) =>
  table.run(
    "gm",
    async (all) => {
      const { api } = game.modules.get("hard-landing");
      const found = await Promise.all(all.map(([j, i]) => api.groundAt(canvas.grid.getCenterPoint({ i, j }))));
      return found.map(({ elevation }) => elevation);
    },
    spaces,
  );
const awaitElevation = (table, elevation) =>
  expect.poll(async () => (await table.token()).elevation, { timeout: 10_000 }).toBe(elevation);

test("each format gives the same ground, of solid types alone, and what is damaged spoils only itself", async () => {
  const table = await sit({ ...WORLD, tokens: [] });
  const others = ["smoke", "zone", "deleted"].map((terrainTypeId) => layer(3, { terrainTypeId }));
  // The row comes first.
  const cells = [
    ["0|1", [layer(6)]],
    ["0|2", [layer(1, { elevation: 3 })]],
    ...others.map((other, index) => [`0|${3 + index}`, [other]]),
    ["0|6", [layer("high")]],
  ];
  const placeOf = (key) => key.split("|").map(Number);
  const formats = [
    cells.map(([key, [only]]) => ({ ...only, elevation: only.elevation || undefined, position: placeOf(key) })),
    { v: 1, data: Object.fromEntries(cells) },
    { v: 2, data: [...cells, ["nowhere", [layer(2)]]] },
    painted(null, ...cells.map(([key, [only]]) => shape([placeOf(key)[1], 0, 1, 1], only.height, only))),
  ];
  const spaces = [[0, 1], ...[1, 2, 3, 4, 5, 6].map((column) => [column, 0])];
  for (const data of formats) {
    await paint(table, data);
    expect(await readHeights(table, ...spaces)).toEqual([0, 30, 20, 0, 0, 0, 0]);
    await paint(table, null);
    expect(await readHeights(table, [1, 0])).toEqual([0]);
  }
  await paint(table, painted(shape([0, 0, 3, 3], 2, { holes: [ring(1, 1, 1, 1)] }), shape([5, 0, 1, 1], -1)));
  expect(await readHeights(table, [0, 1], [1, 1], [5, 0])).toEqual([10, 0, 0]);
  await expect.poll(() => table.told("gm")).toContain("is damaged");
  await paint(table, { v: 4 });
  expect(await readHeights(table, [0, 1])).toEqual([0]);
  await expect.poll(() => table.told("gm"), { timeout: 10_000 }).toContain("does not know");
});

test("a token follows a stroke, a change of the types and a change of the grid, and falls only off the edge", async () => {
  const table = await sit(WORLD);
  await paint(table, painted(ROCK));
  await awaitElevation(table, 30);
  await setTheirs(table, "terrainTypes", [{ id: "rock", isSolid: false }]);
  await awaitElevation(table, 0);
  await setTheirs(table, "terrainTypes", TYPES);
  await awaitElevation(table, 30);
  const setDistance = (distance) =>
    table.run("gm", (feet) => canvas.scene.update({ "grid.distance": feet }).then(() => {}), distance);
  await setDistance(10);
  await awaitElevation(table, 60);
  await setDistance(5);
  await awaitElevation(table, 30);
  expect(await table.chat("gm")).toBe("");
  await table.play({ drag: [[4, 1]] }, { click: "fell", dice: 2 });
  expect(await table.token()).toMatchObject({ at: [4, 1], elevation: 0, hp: 44 });
});

test("a change of the types is followed on a scene that nobody views", async () => {
  const table = await sit(WORLD);
  const id = await table.run(
    "gm",
    async (flags) => {
      const tokens = [{ ...host.token("ada").toObject(), elevation: 30 }];
      return (await Scene.create({ name: "far", grid: canvas.scene._source.grid, flags, tokens })).id;
    },
    { [ID]: { heightData: painted(ROCK) } },
  );
  const readElevation = () => table.run("gm", (far) => game.scenes.get(far).tokens.contents[0]._source.elevation, id);
  await table.reload("gm");
  expect(await readElevation()).toBe(30);
  await setTheirs(table, "terrainTypes", []);
  await expect.poll(readElevation, { timeout: 10_000 }).toBe(0);
});

test("old cells on hexes are walked across with no question, and their edge asks", async () => {
  const table = await sit({ ...WORLD, grid: { type: "hex" }, tokens: [{ id: "ada", at: [1, 1] }] });
  // Cells of two kinds take turns, so that they cannot all be joined. Both reach 30 ft.
  const data = Array.from({ length: 48 }, (_, index) => [
    `${index >> 3}|${index % 8}`,
    index % 3 ? [layer(6)] : [layer(2), layer(4, { elevation: 2 })],
  ]);
  await paint(table, { v: 2, data });
  await awaitElevation(table, 30);
  await table.play({
    drag: [
      [6, 4],
      [1, 3],
      [6, 1],
    ],
  });
  expect(await table.observe()).toMatchObject({ questions: 0, tokens: { ada: { at: [6, 0.87], elevation: 30 } } });
  await table.play({ drag: [[9, 1]] });
  expect(await table.observe()).toMatchObject({ questions: 1, cards: 0 });
});

test("a token is set down when a resize takes it off the shapes, which stay at their pixels", async () => {
  const table = await sit(WORLD);
  await paint(table, painted(ROCK));
  await awaitElevation(table, 30);
  await table.run("gm", async () => {
    const { id, x } = host.token("ada");
    await canvas.scene.update({ width: canvas.scene.width * 2, tokens: [{ _id: id, x: x * 2 }] });
  });
  await awaitElevation(table, 0);
  expect(await table.token()).toMatchObject({ at: [6, 1], hp: 50 });
});

test("its gravity charges nobody for its own lowering, and hides no edge from a level move", async () => {
  const table = await sit({ ...WORLD, settings: { ...WORLD.settings, loweredTrigger: "auto" } });
  await table.run("gm", () =>
    canvas.scene.setFlag("hard-landing", "scene", { format: 1, mode: "auto" }).then(() => {}),
  );
  await paint(table, painted(ROCK));
  await awaitElevation(table, 30);
  const drag = (x, elevation) =>
    table.run(
      "gm",
      (to) => {
        CONFIG.Dice.randomUniform = () => 0.5;
        return host.token("ada").move(to, { method: "dragging" });
      },
      { x: x * 100, elevation },
    );
  const putBack = () => table.run("gm", () => host.token("ada").move({ x: 100, elevation: 30, action: "displace" }));

  await setTheirs(table, "tokenElevationChange", true);
  await drag(8, 0);
  expect(await table.token()).toMatchObject({ at: [8, 1], elevation: 0, hp: 50 });
  expect((await table.observe()).questions).toBe(1);

  // It leaves a new token 6 ft up, inside the rock.
  const placed = await table.run("gm", async () => {
    const data = { ...host.token("ada").toObject(), name: "new", x: 100, y: 300, elevation: 0, flags: {} };
    return (await canvas.scene.createEmbeddedDocuments("Token", [data]))[0].id;
  });
  expect(await table.run("gm", (id) => canvas.scene.tokens.get(id)._source.elevation, placed)).toBe(30);

  await setTheirs(table, "tokenElevationChangeInsertClimbWaypoints", true);
  await putBack();
  await drag(8, 30);
  // Three dice of 3.
  expect(await table.token()).toMatchObject({ at: [4, 1], elevation: 0, hp: 41 });

  // With its gravity off, the same lowering is a hand's, and this world charges for that.
  await table.play({ by: "gm", click: "switch-off-gravity" });
  expect(await table.run("gm", (id) => game.settings.get(id, "tokenElevationChange"), ID)).toBe(false);
  await putBack();
  await drag(8, 0);
  expect(await table.token()).toMatchObject({ at: [8, 1], elevation: 0, hp: 32 });
});

test("where it is active and has not started, there is no ground and no error", async () => {
  const table = await sit({ ...WORLD, generation: 14, tokens: [] });
  await paint(table, painted(ROCK));
  expect(await readHeights(table, [1, 1])).toEqual([0]);
});

test.each([
  ["switched off", [], 0, 0],
  ["active", [ID], 1, 30],
])("its source is fetched and its ground read only if it is active: %s", async (_state, modules, fetches, height) => {
  const table = await sit({ ...WORLD, tokens: [], modules }, { screen: true });
  await paint(table, painted(ROCK));
  const asked = [];
  table.gm.on("request", (request) => request.url().includes(`/scripts/${ID}-`) && asked.push(request));
  await table.watchRequests("gm");
  await table.reload("gm");
  expect(asked).toHaveLength(fetches);
  expect(await readHeights(table, [1, 1])).toEqual([height]);
});
