// Nobody hangs in the air by accident: moves that cross, writes that fail, and other modules that interfere.
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { LEDGE, OFF, ON_LEDGE, sit } from "../at-table.js";
import { sample } from "../run-size.js";

const SLOW = { writeDelay: 200 };
const ledge = (more, options) => sit({ areas: [LEDGE], tokens: [ON_LEDGE], ...more }, options);
const startDrag = (table, seat, ...spots) => table.page(seat).evaluate((to) => host.drag(["ada"], to), spots);
const questionsOf = (table, seat) => table.page(seat).locator("[data-hl-question]").allInnerTexts();
const shove = (x) => ({ macro: `await token("ada").update({ x: ${x} });`, by: "player" });
const failNext = (table, matches) => {
  let left = 1;
  table.failWrites((write) => matches(write) && left-- > 0);
};

test.each(["ChatMessage", "Token"])(
  "two drags off a ledge are one fall, though its first %s write fails",
  async (type) => {
    const table = await ledge({}, SLOW);
    failNext(table, (write) => write.type === type && (type !== "Token" || write.data[0].elevation === 0));
    await Promise.all([startDrag(table, "player", [8, 2]), sleep(100).then(() => startDrag(table, "gm", [6, 4]))]);
    await table.quiet();
    await table.play({ by: "gm", click: "finish" });
    expect(await table.observe()).toMatchObject({ cards: 1, questions: 0, tokens: { ada: { elevation: 0, hp: 82 } } });
    table.errors.length = 0;
  },
);

test("in v13, a script's move is not taken for the elevation that was just typed in a HUD", async () => {
  const tokens = ["ada", "bob", "cy"].map((id, row) => ({ ...ON_LEDGE, id, at: [4, 1 + row] }));
  const table = await ledge({ generation: 13, tokens });
  const runWhileTyping = async (selected, name, changes) => {
    await table.player.evaluate(
      async (given) => {
        await host.openHud(given.selected);
        document.querySelector("#token-hud [name=elevation]").dispatchEvent(new Event("keydown"));
        await host.token(given.name).update(given.changes);
      },
      { selected, name, changes },
    );
    await table.quiet();
    return table.observe();
  };

  const shoved = await runWhileTyping("ada", "ada", { x: 800 });
  expect(shoved).toMatchObject({ cards: 0, questions: 1, tokens: { ada: { at: [8, 1], hp: 100 } } });

  // A script's elevation says where a token belongs, whereas a hand that raises one is remembered.
  const raisedOver = (name) =>
    table.player.evaluate((id) => host.token(id).flags["hard-landing"]?.stance?.raisedOver ?? null, name);
  await runWhileTyping("cy", "bob", { elevation: 50 });
  expect(await raisedOver("bob")).toBeNull();
  await table.play({ by: "player", token: "cy", elevation: 50 });
  expect(await raisedOver("cy")).toBe(ON_LEDGE.elevation);
});

describe.each(sample([13, 14], 1))("moves that cross, in v%i", (generation) => {
  test("two arrow keys at an edge, the second before the first is stored", async () => {
    const table = await ledge({ generation }, SLOW);
    await table.player.evaluate(() => host.select(["ada"]));
    await table.player.keyboard.press("ArrowUp");
    await sleep(100);
    await table.player.keyboard.press("ArrowRight");
    await table.quiet();
    if ((await table.observe()).questions) await table.play({ click: "fell" });
    expect(await table.observe()).toMatchObject({ cards: 1, questions: 0, tokens: { ada: { elevation: 0, hp: 82 } } });
  });

  test("two steps that are each safe, and together end in the air", async () => {
    const areas = [LEDGE, { kind: "pit", rect: [3, 1, 1, 1], height: 0 }];
    const table = await ledge({ generation, areas }, SLOW);
    await Promise.all([startDrag(table, "gm", [3, 2]), startDrag(table, "player", [4, 1])]);
    await table.quiet();
    expect(await table.observe()).toMatchObject({ cards: 0, questions: 1, tokens: { ada: { at: [3, 1], hp: 100 } } });
  });

  test.each([
    ["at once", 0, "automatic"],
    ["one a little later", 150, "automatic"],
    ["while the card waits", 150, "land"],
  ])("two drags off a ledge in different directions, %s", async (_, gap, pace) => {
    const table = await ledge({ generation, settings: { pace }, tokens: [{ ...ON_LEDGE, at: [4, 4] }] }, SLOW);
    await Promise.all([startDrag(table, "player", [8, 4]), sleep(gap).then(() => startDrag(table, "gm", [4, 8]))]);
    await table.quiet();
    if (pace === "land") await table.play({ click: "land" });
    expect(await table.observe()).toMatchObject({ cards: 1, questions: 0, tokens: { ada: { elevation: 0, hp: 82 } } });
  });

  test("a script's steps down stairs, each sent before the last is put right", async () => {
    const stairs = { kind: "stairs", rect: [5, 2, 6, 1], top: 30, bottom: 0, downhill: "east" };
    const table = await ledge({ generation, areas: [LEDGE, stairs] }, SLOW);
    await table.play({
      by: "player",
      macro: 'for (let x = 500; x <= 1200; x += 100) await token("ada").update({ x });',
    });
    expect(await table.observe()).toMatchObject({
      cards: 0,
      questions: 0,
      tokens: { ada: { at: [12, 2], elevation: 0 } },
    });
  });

  test("an arrow key that is held while a mount and its rider go over", async () => {
    const horse = { id: "horse", at: [3, 1], size: 2, elevation: 30 };
    const table = await ledge({ generation, tokens: [horse, { ...ON_LEDGE, elevation: 35 }] }, { writeDelay: 60 });
    await table.player.evaluate(() => host.select(["horse", "ada"]));
    for (let presses = 0; presses < 20; presses++) await table.player.keyboard.press("ArrowRight", { delay: 50 });
    await table.quiet();
    const { cards, questions, tokens } = await table.observe();
    expect([cards, questions, tokens.horse.hp, tokens.ada.hp]).toEqual([1, 0, 82, 82]);
    expect(tokens.ada.elevation).toBeLessThanOrEqual(5);
  });

  test("a script's second move, sent before its first is put right", async () => {
    const table = await ledge({ generation, tokens: [{ id: "ada", at: [9, 2] }] });
    await table.play({
      by: "player",
      macro: 'await token("ada").update({ x: 300 }); await token("ada").update({ y: 700 });',
    });
    expect(await table.observe()).toMatchObject({ cards: 0, tokens: { ada: { at: [3, 7], hp: 100 } } });
  });

  test("a second drag that arrives after the first has landed", async () => {
    const table = await ledge({ generation, tokens: [{ ...ON_LEDGE, at: [4, 4] }] });
    table.world.config.writeDelay = 1500;
    await startDrag(table, "gm", [4, 8]);
    await expect.poll(() => table.world.waiting).toBe(1);
    table.world.config.writeDelay = 4;
    await table.play({ drag: [[8, 4]] });
    expect(await table.observe()).toMatchObject({ cards: 1, questions: 0, tokens: { ada: { elevation: 0, hp: 82 } } });
  });
});

describe("a write that fails", () => {
  test("leaves a dragged token standing", async () => {
    const table = await ledge();
    failNext(table, () => true);
    await table.play(OFF);
    expect(await table.observe()).toMatchObject({ cards: 0, tokens: { ada: { at: [4, 2], elevation: 30 } } });
    await table.play(OFF);
    expect(await table.token()).toMatchObject({ elevation: 0, hp: 82 });
  });

  test("is tried again if it was the referee's question", async () => {
    const table = await ledge();
    failNext(table, ({ user }) => user === "gm");
    await table.play(shove(900));
    expect(table.writes.filter(({ refused }) => refused)).toHaveLength(1);
    expect(await table.observe()).toMatchObject({ cards: 0, questions: 1 });
  });

  test("turns a fall that can have no card into a question", async () => {
    const table = await ledge();
    table.failWrites(({ type }) => type === "ChatMessage");
    await table.play(OFF);
    expect(await table.observe()).toMatchObject({ cards: 0, questions: 1, tokens: { ada: { hp: 100 } } });
    table.failWrites(null);
    await table.play({ click: "fell" });
    expect(await table.observe()).toMatchObject({ cards: 1, questions: 0, tokens: { ada: { elevation: 0, hp: 82 } } });
  });

  test("still sets down a token whose ground was taken away", async () => {
    const table = await ledge();
    failNext(table, ({ type }) => type === "Token");
    await table.play({ macro: "await canvas.scene.tiles.contents[0].delete();" });
    expect(await table.observe()).toMatchObject({ cards: 0, questions: 0, tokens: { ada: { elevation: 0, hp: 100 } } });
  });

  test("has a rider asked about if its mount could not follow", async () => {
    const horse = { id: "horse", at: [3, 1], size: 2, elevation: 30 };
    const table = await ledge({ tokens: [horse, ON_LEDGE] });
    failNext(table, ({ data }) => data[0]._id === table.world.data.scenes[0].tokens[0]._id);
    await table.play({ token: ["horse", "ada"], drag: [[9, 1]] });
    expect(await table.observe()).toMatchObject({ cards: 0, questions: 1, tokens: { horse: { at: [3, 1] } } });
  });
});

describe("the referee", () => {
  test("who goes away before asking leaves that to the next", async () => {
    const table = await ledge({ online: ["gm", "gm2", "player"] });
    table.failWrites(({ user, type }) => user === "gm" && type === "Token");
    await table.play(shove(900), { disconnect: "gm" });
    expect(await table.observe()).toMatchObject({ cards: 0, questions: 1 });
  });

  test("who takes over after a failed write knows a move that crossed with that fall", async () => {
    const table = await ledge({ online: ["gm", "gm2"] });
    failNext(table, ({ type, data }) => type === "Token" && data[0].elevation === 0);
    const arrivesLate = `const [fall] = token("ada").flags["hard-landing"].pending.whole;
      await token("ada").update({ "flags.hard-landing.pending.whole": [{ ...fall, id: "late", batch: "late" }] })`;
    await table.play({ ...OFF, by: "gm" }, { disconnect: "gm" }, { by: "gm2", macro: arrivesLate });
    await table.play({ by: "gm2", click: "finish" });
    expect(await table.observe()).toMatchObject({ cards: 1, questions: 0, tokens: { ada: { elevation: 0, hp: 82 } } });
    table.errors.length = 0;
  });

  test("asks about a fall that claims to have crossed with one that no card shows", async () => {
    const table = await ledge({ tokens: [{ ...ON_LEDGE, at: [5, 2] }] });
    const claimFall = (after) => {
      const at = { x: 500, y: 200, elevation: 30 };
      const fall = { kind: "fall", id: `after${after}`, at, safe: at, after, mover: game.user.id, batch: "claim" };
      const whole = [{ ...fall, opened: [], head: 0, rolls: [] }];
      void host.token("ada").setFlag("hard-landing", "pending", { format: 2, whole });
    };
    await table.run("player", claimFall, "other");
    expect(await table.observe()).toMatchObject({ cards: 0, questions: 1, tokens: { ada: { elevation: 30 } } });
    await table.run("player", claimFall, "");
    expect(await table.observe()).toMatchObject({ cards: 1, questions: 0, tokens: { ada: { elevation: 0, hp: 82 } } });
  });

  test("charges the next fall of a token whose last card could not be saved", async () => {
    const table = await ledge({ online: ["gm"], areas: [LEDGE, { kind: "pit", rect: [7, 0, 5, 5], height: -20 }] });
    let isHurt = false;
    failNext(table, ({ type }) => (isHurt ||= type === "Actor") && type === "ChatMessage");
    await table.play(OFF, OFF);
    expect(await table.token()).toMatchObject({ elevation: -20, hp: 100 - 18 - 12 });
    table.errors.length = 0;
  });

  test("asks about a drag that a pause has ended over a gap", async () => {
    const table = await sit({
      areas: [{ kind: "pit", rect: [6, 0, 3, 5], height: -20 }],
      tokens: [{ id: "ada", at: [2, 2] }],
      settings: { gapTrigger: "off" },
    });
    await table.play({ by: "player", macro: 'Hooks.once("moveToken", () => (game.paused = true));' });
    await table.play({
      drag: [
        [7, 2],
        [11, 2],
      ],
    });
    expect(await table.observe()).toMatchObject({ cards: 0, questions: 1, tokens: { ada: { at: [7, 2] } } });
  });

  test("drops the fall of a drag that never reached the edge", async () => {
    const table = await ledge({ tokens: [{ ...ON_LEDGE, at: [1, 1] }] });
    await table.play({ by: "player", macro: 'Hooks.once("moveToken", () => (game.paused = true));' });
    await table.play(
      {
        drag: [
          [1, 2],
          [9, 2],
        ],
      },
      { macro: 'await token("ada").update({ x: 500 }, { isPaste: true });' },
    );
    expect(await table.observe()).toMatchObject({ cards: 0, questions: 0, tokens: { ada: { at: [5, 2], hp: 100 } } });
  });

  // Monk's TokenBar does this to a player who may not move.
  test("puts back a token whose move another module has stripped of all but its elevation", async () => {
    const table = await ledge({ areas: [{ ...LEDGE, height: 8 }], tokens: [{ ...ON_LEDGE, elevation: 8 }] });
    const strip = 'Hooks.on("preUpdateToken", (_, changes) => { delete changes.x; delete changes.y; });';
    await table.play({ by: "player", macro: strip }, OFF);
    expect(await table.observe()).toMatchObject({ questions: 0, tokens: { ada: { at: [4, 2], elevation: 8 } } });
  });

  test("keeps the mover's roll mode for a fall that it asked about", async () => {
    const table = await ledge({ generation: 14 });
    await table.play({ by: "player", set: { "core.messageMode": "gm" } }, shove(900), { by: "gm", click: "fell" });
    expect(table.world.data.messages[0].whisper).not.toEqual([]);
  });
});

describe("who is asked", () => {
  const hidden = { kind: "pit", rect: [6, 0, 2, 5], height: -20, hidden: true };
  const slope = {
    kind: "slope",
    rect: [6, 0, 6, 5],
    top: 0,
    bottom: -30,
    downhill: "east",
    hidden: true,
    footing: "always",
  };
  test.each([
    ["a script's move over a hidden pit", hidden, [shove(600)]],
    ["a raised token over a hidden pit", hidden, [{ elevation: 5 }, { drag: [[6, 2]] }]],
    ["a flier who walks over a hidden pit", hidden, [{ drag: [[6, 2]], action: "fly" }, { keys: "e" }]],
    ["a step into a hidden ledge", { ...hidden, kind: "ledge", height: 30 }, [{ drag: [[6, 2]] }]],
    ["a step onto a hidden slope", slope, [{ set: { slopeTrigger: "ask" } }, { drag: [[7, 2]] }]],
  ])("only the GM, about %s", async (_, area, steps) => {
    const table = await sit({ areas: [area], tokens: [{ id: "ada", at: [2, 2] }], steps });
    expect(await questionsOf(table, "gm")).toHaveLength(1);
    expect(await questionsOf(table, "player")).toEqual([]);
  });

  test("the player too about a plain drop, but not of the hidden pit at its foot", async () => {
    const table = await ledge({ areas: [LEDGE, hidden], steps: [shove(600)] });
    expect(await questionsOf(table, "player")).toEqual([expect.stringContaining("30 ft")]);
  });

  test("each once about a drag of several tokens, by name", async () => {
    const tokens = ["ada", "bo", "cy"].map((id, row) => ({ id, at: [2, row] }));
    const table = await sit({ areas: [{ ...hidden, hidden: false }], tokens });
    await table.play({ token: ["ada", "bo", "cy"], drag: [[11, 0]] });
    for (const seat of table.seats)
      expect(await questionsOf(table, seat)).toEqual([expect.stringContaining("ada, bo, and cy")]);
    await table.play({ token: "bo", drag: [[2, 1]] });
    expect(await questionsOf(table, "gm")).toEqual([expect.stringContaining("ada and cy")]);
  });
});

test("Ctrl+Z back into mid-air asks, but does not offer the same fall twice", async () => {
  const table = await ledge({ steps: [shove(900), { by: "gm", click: "fell" }, { by: "gm", ctrlZ: true }] });
  expect(await table.observe()).toMatchObject({ questions: 1, tokens: { ada: { elevation: 30, hp: 82 } } });
  expect(await table.gm.locator("[data-hl-action=fell]").count()).toBe(0);
  await table.play({ by: "gm", click: "undo" });
  expect(await table.observe()).toMatchObject({ questions: 1, tokens: { ada: { elevation: 30, hp: 100 } } });
  expect(await table.gm.locator("[data-hl-action=fell]").count()).toBe(1);
});

describe("other modules", () => {
  test("Rideable lets our moves of a rider through", async () => {
    const horse = { id: "horse", at: [3, 1], size: 2, elevation: 30 };
    const table = await ledge({ online: ["gm"], tokens: [horse, { ...ON_LEDGE, elevation: 35 }] });
    await table.play({
      macro: `await token("ada").update({ "flags.Rideable.RidingFlag": true });
        await token("horse").update({ "flags.Rideable.RidersFlag": [token("ada").id] });
        Hooks.on("preUpdateToken", ({ name }, changes, { RidingMovement }) => {
          if (name === "ada" && !RidingMovement) for (const key of ["x", "y", "elevation"]) delete changes[key];
        });`,
    });
    await table.play({ api: ["push", { distance: 15, direction: "east" }] });
    expect(await table.token()).toMatchObject({ at: [6, 2], elevation: 5, hp: 82 });
  });

  test.each([
    [{ bottom: null, top: 10 }, [5, 2]],
    [{ bottom: "35", top: null }, [5, 2]],
    [{ bottom: "20", top: "40" }, [4, 2]],
    [{ bottom: null, top: null }, [4, 2]],
  ])("a wall that Wall Height gives %j leaves a token pushed at 30 ft on %j", async (range, at) => {
    const table = await ledge({ generation: 13, walls: [[5, 0, 5, 5]] });
    await table.run("gm", (flags) => void canvas.scene.walls.contents[0].update({ "flags.wall-height": flags }), range);
    await table.play({ api: ["push", { distance: 5, direction: "east" }] });
    expect((await table.token()).at).toEqual(at);
  });

  test("a reissued move keeps how it is measured", async () => {
    const table = await ledge({ generation: 14 });
    const options = { measureOptions: { preview: false }, terrainOptions: { ignored: true } };
    await table.run(
      "player",
      (more) => void host.token("ada").move({ x: 900 }, { method: "dragging", ...more }),
      options,
    );
    expect(Object.values(table.writes.find(({ type }) => type === "Token").options.movement)).toMatchObject([options]);
  });
});

test.each([
  ["A wall stops ada.", { walls: [[3, 0, 3, 9]] }],
  ["Higher ground stops ada.", { areas: [{ kind: "ledge", rect: [0, 0, 2, 9], height: 20 }] }],
  ["Something stops ada.", { areas: [{ kind: "ledge", rect: [0, 0, 2, 9], height: 20, hidden: true }] }],
  ["The edge of the map stops ada.", {}],
])("a push says: %s", async (message, map) => {
  const table = await sit({ tokens: [{ id: "ada", at: [3, 2] }], ...map });
  await table.play({ api: ["push", { distance: 30, direction: "west" }] });
  // It is on the card of one who has moved, and otherwise in a notice.
  const countSaid = async () => `${await table.told("player")} ${await table.chat("player")}`.split(message).length - 1;
  expect(await countSaid()).toBe(1);
  await table.play({ api: ["push", { distance: 5, direction: "south" }] });
  expect(await countSaid()).toBe(1);
});

test.each([
  ["a ledge", LEDGE],
  ["the side of a slope", { kind: "slope", rect: [0, 0, 5, 5], top: 60, bottom: 0, downhill: "south" }],
])("a large token that is knocked into %s stops at its foot", async (_, area) => {
  const tokens = [{ id: "ada", at: [8, 1], size: 2 }];
  const table = await sit({ ruleset: "d20-advanced", settings: { knockback: true }, dice: 10, areas: [area], tokens });
  await table.play({ by: "gm", api: ["hit", { bonus: 8, direction: "west" }] });
  expect(await table.token()).toMatchObject({ at: [5, 1], elevation: 0 });
});

test.each([[], ["refusedMoveKeepsRest"]].map((quirks) => [quirks]))(
  "Ctrl+Z does not free a token whose card waits (quirks: %j)",
  async (quirks) => {
    const table = await ledge({
      quirks,
      settings: { pace: "land" },
      steps: [OFF, { ctrlZ: true }, { drag: [[9, 4]] }],
    });
    expect(await table.token()).toMatchObject({ at: [5, 2], elevation: 30 });
    await table.play({ click: "land" });
    expect(await table.token()).toMatchObject({ at: [5, 2], elevation: 0, hp: 82 });
  },
);

describe.each(sample(["tile", "region"], 0))("a trap marked on a %s, and sprung with no GM online", (markAs) => {
  const trap = { kind: "pit", rect: [6, 0, 2, 5], height: -20, hidden: true, lid: "always" };
  const spring = () =>
    sit({ markAs, online: ["player"], areas: [trap], tokens: [{ id: "ada", at: [2, 2] }], steps: [OFF] });
  const markingOf = ({ world }) => {
    const { tiles, regions } = world.data.scenes[0];
    const { sprung = false, hidden } = tiles[0]?.flags["hard-landing"].area ?? regions[0].behaviors[0].system;
    return { sprung, hidden };
  };

  test("opens when a GM joins, and Undo shuts it", async () => {
    const table = await spring();
    await table.connect("gm");
    expect(markingOf(table)).toEqual({ sprung: true, hidden: false });
    expect(await table.chat("gm")).not.toContain("left to the GM");
    expect(await table.token()).toMatchObject({ elevation: -20, hp: 88 });
    await table.play({ by: "gm", click: "undo" });
    expect(markingOf(table)).toEqual({ sprung: false, hidden: true });
  });

  test("is left to the GM if the map does not bear the player's card out", async () => {
    const table = await spring();
    await table.play(
      { by: "player", macro: 'await token("ada").update({ x: 2000, elevation: 0 });' },
      { connect: "gm" },
    );
    expect(markingOf(table)).toEqual({ sprung: false, hidden: true });
    expect(await table.chat("gm")).toContain("left to the GM");
  });
});

describe("a region that cannot be read", () => {
  const line = [
    [20, 20],
    [22, 20],
    [24, 20],
  ];
  test.each([
    ["a surface", "surface", { surfaces: [{ polygon: line, elevation: 20 }] }],
    ["a passage", "passage", { passages: [{ polygon: line, type: "teleportToken" }] }],
  ])("is ignored if it is %s, and the GM is told once", async (_, name, broken) => {
    const table = await ledge({ generation: 14, ...broken });
    await table.play({ keys: "wee" });
    expect(await table.token()).toMatchObject({ at: [5, 2], elevation: 0, hp: 82 });
    expect((await table.told("gm")).split("\n")).toEqual([expect.stringContaining(`ignores the region “${name}”`)]);
    expect(await table.told("player")).toBe("");
  });
});

test("a new token on an upper level stays there, whatever is marked below", async () => {
  const table = await sit({
    generation: 14,
    levels: [
      { id: "ground", bottom: 0, top: 20 },
      { id: "upper", bottom: 20, top: 40 },
    ],
    surfaces: [{ rect: [0, 0, 5, 5], elevation: 20 }],
    areas: [{ kind: "pit", rect: [8, 0, 4, 4], height: -10 }],
  });
  const data = '{ name: "ada", x: 900, y: 100, elevation: 20, level: canvas.scene.levels.getName("upper").id }';
  await table.play({ macro: `await canvas.scene.createEmbeddedDocuments("Token", [${data}]);` });
  expect(await table.token()).toMatchObject({ elevation: 20, level: "upper" });
});
