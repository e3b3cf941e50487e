/** `api.groundAt` and `api.registerGround`. */
import { expect, test } from "vitest";
import { LEDGE, sit } from "../at-table.js";

const readAll = (points) =>
  Promise.all(
    points.map((point) =>
      game.modules
        .get("hard-landing")
        .api.groundAt(typeof point === "string" ? host.token(point) : point)
        .then(
          ({ elevation, kind }) => `${kind} ${elevation}`,
          ({ message }) => message,
        ),
    ),
  );

test("groundAt gives what its caller may see, in the scene's units", async () => {
  const areas = [
    { ...LEDGE, height: 9 },
    { kind: "floor", rect: [5, 0, 2, 1], height: 9 },
    { kind: "pit", rect: [8, 0, 2, 2], height: -6, hidden: true },
    { kind: "ledge", rect: [12, 0, 5, 5], height: 9, hidden: true },
    { kind: "pit", rect: [14, 2, 1, 1], depth: 3 },
  ];
  const table = await sit({ grid: { distance: 1.5, units: "m" }, areas, tokens: [{ id: "ada", at: [5, 0] }] });
  const bridge = { x: 550, y: 50 };
  const points = [{ x: 50, y: 50 }, bridge, { ...bridge, elevation: 3 }, "ada", { x: 850, y: 50 }, { x: 1450, y: 250 }];
  const open = ["ledge 9", "floor 9", "null 0", "null 0"];
  expect(await table.run("gm", readAll, points)).toEqual([...open, "pit -6", "pit 6"]);
  expect(await table.run("player", readAll, points)).toEqual([...open, "null 0", "pit -3"]);
  expect(await table.run("gm", readAll, [{ x: 50 }, null, { ...bridge, elevation: "high" }])).toEqual([
    expect.stringContaining("“y”"),
    expect.stringContaining("“x”"),
    expect.stringContaining("“elevation”"),
  ]);
});

/** Two sources: a crag whose height is kept outside the scene and which may throw, and one with bad blocks. */
async function registerSources(throws = false) {
  const { api } = game.modules.get("hard-landing");
  const square = (x, size) => [
    [0, 1, 2, 3].map((corner) => ({ x: x + (corner % 3 ? size : 0), y: corner > 1 ? size : 0 })),
  ];
  const state = (globalThis.state = { top: 30, throws });
  const good = { outlines: square(1000, 100), top: 20 };
  const blocks = [{ ...good, hieght: 5 }, { ...good, top: 1e9 }, { ...good, outlines: [[]] }, null, good];
  const readCrag = () => {
    if (state.throws) throw new Error("Lost <b>map</b>");
    return [{ outlines: square(0, 500), top: state.top }];
  };
  state.broken = await api.registerGround({ id: "broken", read: () => blocks });
  state.crag = await api.registerGround({ id: "crag", read: readCrag });
}

function refresh(changes) {
  Object.assign(globalThis.state, changes);
  for (const source of ["crag", "broken"]) globalThis.state[source].refresh();
}

test("a registered source is ground, is followed when it changes, and spoils only itself", async () => {
  const table = await sit({ tokens: [{ id: "ada", at: [4, 2], elevation: 30 }] });
  const inBoth = (script, value) => Promise.all(table.seats.map((seat) => table.run(seat, script, value)));
  const points = [50, 1050].map((x) => ({ x, y: 50 }));
  await inBoth(registerSources);
  expect(await table.run("player", readAll, points)).toEqual(["ledge 30", "ledge 20"]);

  await inBoth(refresh, { top: 40 });
  expect(await table.token()).toMatchObject({ elevation: 40 });
  expect((await table.told("gm")).split("\n")).toEqual([expect.stringMatching(/from broken .* index 0, “hieght”/)]);

  await inBoth(refresh, { throws: true });
  expect(await table.run("gm", readAll, points)).toEqual(["ledge 40", "ledge 20"]);
  await table.play({ keys: "e" });
  expect(await table.observe()).toMatchObject({ questions: 1, cards: 0 });
  await table.play({ click: "fell" });
  // 4d6, each a 6.
  expect(await table.token()).toMatchObject({ elevation: 0, hp: 76 });
  expect((await table.told("gm")).match(/Lost &#60;b&#62;map/g)).toHaveLength(1);
  expect(await table.told("player")).toBe("");

  const register = (source) =>
    game.modules
      .get("hard-landing")
      .api.registerGround(source)
      .catch(({ message }) => message);
  expect(await table.run("gm", register, { id: "crag" })).toContain("“read”");
  expect(await table.run("gm", readAll, points)).toEqual(["ledge 40", "ledge 20"]);

  // A source that is registered again is followed too, and one that has only ever thrown has no ground.
  await table.play({ by: "gm", click: "undo" });
  await inBoth(registerSources);
  expect(await table.token()).toMatchObject({ elevation: 30, hp: 100 });
  await inBoth(registerSources, true);
  expect(await table.run("gm", readAll, points)).toEqual(["null 0", "ledge 20"]);
});
