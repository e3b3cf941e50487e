import { expect, test } from "vitest";
import { sit } from "../at-table.js";
import { sample } from "../run-size.js";

const MONKS = "monks-active-tiles";
/** Every die is a 2, so each 10 ft costs 2 hit points. */
const WORLD = { modules: [MONKS], ruleset: "5e", dice: 2 };
/** The tables spend most of their time on timers, so they are played side by side. */
const sitWithMonks = (context, scenario) => sit({ ...WORLD, ...scenario }, {}, context);
const ours = (name, data = {}) => ({ action: `hard-landing.${name}`, data });
const FALL = ours("fall", { height: "20 ft" });
const walker = (id, row, more) => ({ id, at: [3, row], hp: 50, ...more });
const pit = (row, more) => ({ kind: "pit", rect: [5, row, 1, 1], height: -30, ...more });
const across = (token, row, by) => ({ token, by, drag: [[7, row]] });

/** Gives actions to the tile on each space, which is made if there is none. */
const arm = (table, ...tiles) =>
  table.run(
    "gm",
    async (given) => {
      const { size } = canvas.grid;
      const { sceneX, sceneY } = canvas.scene.dimensions;
      const anchor = game.release.generation >= 14 ? size / 2 : 0;
      for (const [[column, row], actions, trigger = ["enter"], more] of given) {
        const corner = { x: sceneX + column * size, y: sceneY + row * size };
        const data = { x: corner.x + anchor, y: corner.y + anchor, width: size, height: size };
        const tile =
          canvas.scene.tiles.find((each) => each.pointWithin({ x: corner.x + 9, y: corner.y + 9 })) ??
          (await canvas.scene.createEmbeddedDocuments("Tile", [data]))[0];
        const numbered = actions.map((action, index) => ({ id: `action${index}`, ...action }));
        await tile.update({
          "flags.monks-active-tiles": { trigger, actions: numbered, active: true, chance: 100, ...more },
        });
      }
    },
    tiles,
  );

async function after(table, step) {
  await table.play(step);
  const { at, elevation, hp } = await table.token([step.token].flat()[0]);
  return [...at, elevation, hp];
}

test.concurrent.for(sample([{}, { generation: 13, quirks: ["updateHookFirst"] }], 1))(
  "Fall charges a walker once, where it entered, and only if it did: %j",
  async (variant, context) => {
    const table = await sitWithMonks(context, {
      ...variant,
      areas: [pit(4, { hidden: true }), { ...pit(8, { hidden: true }), rect: [4, 8, 1, 1] }],
      tokens: [walker("ada", 2), walker("bo", 4), walker("cy", 6), walker("di", 8)],
    });
    await arm(table, ...[2, 4, 6, 8].map((row) => [[5, row], [FALL], ["enter", "elevation"]]));
    expect(await after(table, across("ada", 2))).toEqual([5, 2, 0, 46]);
    expect(await after(table, { token: "ada", by: "gm", click: "undo" })).toEqual([5, 2, 0, 50]);
    // The tile is a pit too, whose own 30 ft are all that is charged.
    expect(await after(table, across("bo", 4))).toEqual([5, 4, -30, 44]);
    expect(await after(table, { token: "bo", by: "gm", click: "undo" })).toEqual([4, 4, 0, 50]);
    // Monk's draws a straight line, over the tile, for a move that goes round it.
    const macro = `const { x, y } = token("cy"), { size } = canvas.grid;
      await token("cy").move([[0, 1], [4, 1], [4, 0]].map(([right, down]) => ({ x: x + right * size, y: y + down * size })))`;
    expect(await after(table, { token: "cy", macro })).toEqual([7, 6, 0, 50]);
    await table.play({ token: "ada", drag: [[6, 2]] });
    expect(await after(table, { token: "ada", ctrlZ: true })).toEqual([5, 2, 0, 50]);
    // A pit before the tile ends the drag.
    expect(await after(table, across("di", 8))).toEqual([4, 8, -30, 44]);
  },
);

test.concurrent("Spring catches those who walk over it, and the other trap actions work", async (context) => {
  const lid = { hidden: true, lid: "gm" };
  const table = await sitWithMonks(context, {
    online: ["gm"],
    areas: [
      { ...pit(2, lid), rect: [5, 2, 1, 2] },
      pit(6, lid),
      pit(8, { ...lid, markAs: "region" }),
      pit(8, { hidden: true, rect: [6, 8, 1, 1] }),
    ],
    tokens: [walker("ada", 2), walker("bo", 3), { ...walker("cy", 2), at: [2, 2] }, walker("di", 6), walker("ed", 8)],
  });
  const region = await table.run("gm", () => canvas.scene.regions.contents[0].uuid);
  const onRegion = (name) => ours(name, { entity: { id: region } });
  const delay = { action: "delay", data: { delay: 0.01 } };
  await arm(
    table,
    [[5, 2], [ours("spring")]],
    [
      [5, 6],
      [delay, ours("spring")],
    ],
    [[4, 8], [onRegion("spring")]],
  );
  expect(await after(table, across(["ada", "bo", "cy"], 2))).toEqual([5, 2, -30, 44]);
  expect(await table.token("bo")).toMatchObject({ at: [5, 3], hp: 44 });
  expect(await table.token("cy")).toMatchObject({ at: [4, 2], hp: 50 });
  // After a Delay the lid opens behind the walker, and a plate stops it short of the pit that it opens, and of one beyond.
  expect(await after(table, across("di", 6))).toEqual([7, 6, 0, 50]);
  expect(await after(table, across("ed", 8))).toEqual([4, 8, 0, 50]);

  const work = async (...names) => {
    await arm(table, [[9, 9], names.map(onRegion), ["click"]]);
    await table.run("gm", () => canvas.scene.tiles.contents.at(-1).trigger({ method: "click" }));
    return table.run("gm", () => canvas.scene.regions.contents[0].behaviors.contents[0].toObject().system);
  };
  expect(await work()).toMatchObject({ sprung: true, hidden: false });
  expect(await work("reset")).toMatchObject({ sprung: false, hidden: true });
  expect(await work("reveal", "disarm", "spring")).toMatchObject({ sprung: false, hidden: false, disarmed: true });
});

test.concurrent(
  "a tile does nothing to a token that an earlier one has stopped, or that flies over",
  async (context) => {
    const table = await sitWithMonks(context, {
      online: ["gm"],
      areas: [
        pit(4, { hidden: true, lid: "gm", rect: [8, 4, 1, 1] }),
        pit(1, { hidden: true, lid: "gm", rect: [9, 9, 1, 1] }),
      ],
      tokens: [2, 4, 6, 8]
        .map((row) => walker(`t${row}`, row))
        .concat(walker("bird", 10, { elevation: 30, movementAction: "fly" })),
    });
    const far = await table.run("gm", () => canvas.scene.tiles.contents[1].uuid);
    const north = ours("push", { direction: "north", distance: "5" });
    await arm(
      table,
      [
        [4, 2],
        [ours("reveal", { entity: { id: far } }), north],
      ],
      [[4, 4], [FALL]],
      [[8, 4], [ours("spring")]],
      [[4, 6], [north]],
      [[4, 8], [{ action: "teleport", data: { x: 2000 } }]],
      [[9, 8], [FALL]],
      ...[2, 6, 10].map((row) => [[5, row], [FALL]]),
    );
    // Monk's reports are kept back until the last key has been pressed, however slowly that is.
    const keys = `const pressed = Promise.withResolvers();
      for (const name of ["hard-landing.push", "hard-landing.fall"]) {
        const action = game.MonksActiveTiles.triggerActions[name], { fn } = action;
        action.fn = (run) => pressed.promise.then(() => fn(run));
      }
      for (const step of [1, 2, 3]) await token("t6").move({ x: token("t6")._source.x + canvas.grid.size });
      pressed.resolve()`;
    await table.play({ token: ["t2", "t4", "t8"], drag: [[9, 2]], by: "gm" });
    expect(await table.token("t2")).toMatchObject({ at: [4, 1], hp: 50 });
    expect(await table.token("t4")).toMatchObject({ at: [4, 4], hp: 46 });
    expect(await table.token("t8")).toMatchObject({ at: [20, 8], hp: 50 });
    expect(table.world.data.scenes[0].tiles[0].flags["hard-landing"].area.sprung).toBeFalsy();
    expect(await after(table, { token: "t6", macro: keys })).toEqual([4, 5, 0, 50]);
    expect(await after(table, { ...across("bird", 10), action: "fly" })).toEqual([7, 10, 30, 50]);
  },
);

test.concurrent.for(sample([{ gm: true }, { gm: false }], 1))(
  "a tile comes before a fall further along the drag, which goes ahead if the tile does not fire: %j",
  async ({ gm }, context) => {
    const later = (row, more) => pit(row, { hidden: true, rect: [6, row, 1, 1], ...more });
    const table = await sitWithMonks(context, {
      online: ["gm", "player"],
      areas: [later(2, { lid: "always" }), later(4), later(6)],
      tokens: [2, 4, 6].map((row) => walker(`t${row}`, row)),
    });
    const pits = () => JSON.stringify(table.world.data.scenes[0].tiles.slice(0, 2));
    await arm(
      table,
      [[4, 2], [FALL]],
      [[4, 4], [ours("push", { direction: "north", distance: "5" })]],
      [[4, 6], [FALL], ["enter"], { chance: 0 }],
      [[6, 6], [FALL]],
    );
    if (!gm) await table.play({ disconnect: "gm" });
    const before = pits();
    expect(await after(table, across("t2", 2, "player"))).toEqual([4, 2, 0, 46]);
    expect(await after(table, across("t4", 4, "player"))).toEqual([4, 3, 0, 50]);
    expect(pits()).toBe(before);
    expect(await after(table, across("t6", 6, "player"))).toEqual([6, 6, -30, 44]);
    expect((await table.observe()).cards).toBe(3);
  },
);

test.concurrent("a tile comes before a climb from its own space, and before a companion's fall", async (context) => {
  const table = await sitWithMonks(context, {
    online: ["gm"],
    areas: [
      pit(2, { hidden: true, lid: "gm", rect: [5, 2, 1, 2] }),
      pit(2, { hidden: true, rect: [6, 2, 1, 1] }),
      { kind: "ledge", rect: [5, 6, 5, 1], height: 20, climbDc: 15 },
    ],
    tokens: [walker("ada", 2), walker("bo", 3), walker("cy", 6)],
  });
  const lid = await table.run("gm", () => canvas.scene.tiles.contents[0].uuid);
  await arm(table, [[4, 3], [ours("spring", { entity: { id: lid } })]], [[4, 6], [FALL]]);
  expect.soft(await after(table, across(["ada", "bo"], 2))).toEqual([4, 2, 0, 50]);
  expect(await after(table, { ...across("cy", 6), action: "climb" })).toEqual([4, 6, 0, 46]);
  expect((await table.observe()).cards).toBe(1);
});

test.concurrent("tiles act in the order of the drag, however slow the actions before ours", async (context) => {
  const table = await sitWithMonks(context, { online: ["gm"], tokens: [walker("ada", 2)] });
  // The first tile's own action lasts until the second has been reported.
  await table.run("gm", () => {
    const { triggerActions } = game.MonksActiveTiles;
    const reported = Promise.withResolvers();
    const { fn } = triggerActions["hard-landing.fall"];
    triggerActions["hard-landing.fall"].fn = (run) => Promise.all([fn(run), reported.resolve()]).then(() => {});
    triggerActions.slow = { fn: () => reported.promise };
  });
  const north = ours("push", { direction: "north", distance: "5" });
  await arm(
    table,
    [
      [4, 2],
      [{ action: "slow" }, north],
    ],
    [[5, 2], [FALL]],
  );
  expect(await after(table, across("ada", 2))).toEqual([4, 1, 0, 50]);
});

test.concurrent("a mount and its rider are taken back together, and each is charged once", async (context) => {
  const tokens = [walker("horse", 2, { size: 2 }), walker("ada", 2, { elevation: 5 })];
  const table = await sitWithMonks(context, { online: ["gm"], tokens });
  await arm(table, [[6, 2], [ours("fall", { height: "20 ft", entity: { id: "within" } })]]);
  await table.play({ token: ["horse", "ada"], drag: [[9, 2]] });
  expect(await table.token("horse")).toMatchObject({ at: [5, 2], hp: 46 });
  expect(await table.token("ada")).toMatchObject({ at: [5, 2], hp: 46 });
});

test.concurrent(
  "a push sets off the next tile, but no ring goes round twice, and Undo sets off nothing",
  async (context) => {
    const table = await sitWithMonks(context, {
      online: ["gm"],
      tokens: [2, 4, 6, 8].map((row) => walker(`t${row}`, row)),
    });
    const push = (direction, distance = "10") => ours("push", { direction, distance });
    await arm(
      table,
      [[5, 2], [push("east")]],
      [[7, 2], [push("west")]],
      [[5, 4], [push("east", "3 m")]],
      [[7, 4], [FALL]],
      [
        [5, 6],
        [{ action: "movement" }, ours("push")],
      ],
      [[5, 8], [{ action: "delay", data: { delay: 0 } }], ["enter"]],
    );
    expect(await after(table, { token: "t2", drag: [[6, 2]] })).toEqual([5, 2, 0, 50]);
    expect((await table.observe()).cards).toBe(2);
    expect(await after(table, { token: "t4", drag: [[5, 4]] })).toEqual([7, 4, 0, 46]);
    expect(await after(table, across("t6", 6))).toEqual([3, 6, 0, 50]);

    // Monk's own actions are not set off by an Undo either.
    await table.run("gm", () => {
      globalThis.runs = 0;
      game.MonksActiveTiles.triggerActions.delay.fn = () => void globalThis.runs++;
    });
    const runsAfter = (step) => table.play({ token: "t8", ...step }).then(() => table.run("gm", () => globalThis.runs));
    expect(await runsAfter({ api: ["push", { distance: 15, direction: "east" }] })).toBe(1);
    expect(await runsAfter({ click: "undo" })).toBe(1);
    expect(await table.token("t8")).toMatchObject({ at: [3, 8] });
  },
);

test.concurrent(
  "a trigger that several windows report is charged once, to its own token, with or without a GM",
  async (context) => {
    const table = await sitWithMonks(context, {
      online: ["gm", "gm", "player", "player2"],
      tokens: [walker("ada", 2), walker("bo", 4), walker("cy", 6)],
    });
    await arm(
      table,
      [
        [5, 2],
        [FALL, ours("reset")],
      ],
      [[9, 9], [FALL], []],
    );
    expect(await after(table, across("ada", 2, "player"))).toEqual([5, 2, 0, 46]);
    // Monk's region behaviour runs in every window, with the tokens that are selected there (`_handleRegionEvent`).
    const report = () => {
      const value = { regionData: { token: host.token("bo").toObject() } };
      void canvas.scene.tiles.contents[1].trigger({ tokens: [host.token("cy")], method: "turn", options: { value } });
    };
    await Promise.all(table.seats.map((seat) => table.page(seat).evaluate(report)));
    await table.quiet();
    expect([(await table.token("bo")).hp, (await table.token("cy")).hp]).toEqual([46, 50]);

    await table.run("gm", () => void host.token("bo").actor.update({ "ownership.default": 3 }));
    await table.play({ disconnect: "gm#2" }, { disconnect: "gm" }, { drag: [[4, 2]] });
    expect(await after(table, across("ada", 2, "player"))).toEqual([5, 2, 0, 42]);
    expect(await table.told("player")).toBe("");
    // Each of a token's two owners hears of the region's event.
    await Promise.all(table.seats.map((seat) => table.page(seat).evaluate(report)));
    await table.quiet();
    expect((await table.token("bo")).hp).toBe(42);
  },
);

test.concurrent("bad input changes nothing and is named, and names stay text", async (context) => {
  const table = await sitWithMonks(context, { online: ["gm"], tokens: [walker("ada", 2), walker("<b>bo</b>", 4)] });
  const bad = [ours("fall", { height: "20 cubits" }), ours("push", { distance: "-5" }), ours("fall"), ours("spring")];
  const nobody = ours("fall", { height: 20, entity: { id: "tagger:none" } });
  await arm(table, [
    [5, 2],
    [...bad, nobody],
  ]);
  expect(await after(table, across("ada", 2))).toEqual([7, 2, 0, 50]);
  expect((await table.told("gm")).split("\n")).toEqual(
    ["cubits", "at least a foot", "is on the ground", "is not marked"].map((text) => expect.stringContaining(text)),
  );
  const summaries = await table.run(
    "gm",
    (given) => {
      const named = { action: "hard-landing.fall", data: { entity: { id: host.token("<b>bo</b>").uuid } } };
      const { triggerActions } = game.MonksActiveTiles;
      return Promise.all([named, ...given].map((action) => triggerActions[action.action].content(null, action)));
    },
    [ours("reveal", { entity: { id: "tagger:<i>" } }), ours("fall", { height: "2<x" }), ours("push")],
  );
  expect(summaries).toEqual([
    "Fall to the ground beneath: &#60;b&#62;bo&#60;/b&#62;",
    "Reveal: whatever is tagged “&#60;i&#62;”",
    expect.stringMatching(/^Fall will do nothing\..*&#60;x/),
    "Push 10 ft (Away from the tile): Triggering Token",
  ]);
});
