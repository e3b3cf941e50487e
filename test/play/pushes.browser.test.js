import { expect, test } from "vitest";
import { NAMED_DEMO } from "../../host/server/demo.js";
import { labelsOn, sit, traits } from "../at-table.js";
import { ALLOWED, refused, requestFrom } from "../by-socket.js";

const CLIFF = { kind: "ledge", rect: [0, 0, 5, 9], height: 30 };
const monster = (id, at, more) => ({ id, at, elevation: 30, owner: false, ...more });
const WIZARD = { id: "ada", at: [1, 2], elevation: 30 };
const API = 'const { api } = game.modules.get("hard-landing");';
const gm = (click) => ({ by: "gm", click });
const push = (names, options, by = "gm") => ({
  by,
  macro: `${API} await api.push(${JSON.stringify(names)}.map((name) => token(name)), ${options});`,
});
const target = (table, seat, names) =>
  table.run(seat, (ids) => ids.forEach((id) => host.token(id).object.setTarget(true, { releaseOthers: false })), names);

async function placesOf(table, ...names) {
  const { tokens } = await table.observe();
  return names.map((name) => [...tokens[name].at, tokens[name].elevation]);
}
const listButtons = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll(".chat-log .hl-main button")].map((each) => each.textContent.trim()),
  );

test("only a living creature in sight, at its height, stops a push", async () => {
  const blockers = {
    living: {},
    hidden: { hidden: true },
    dead: {},
    invisible: { statuses: ["invisible"] },
    loot: { type: "loot" },
    overhead: { elevation: 10, movementAction: "fly" },
  };
  const names = Object.keys(blockers);
  const table = await sit({
    system: "pf2e",
    online: ["gm"],
    tokens: names.flatMap((id, row) => [
      { id: `at-${id}`, at: [0, row] },
      { id, at: [2, row], ...blockers[id] },
    ]),
    steps: [{ token: "dead", status: { id: "dead" } }],
  });
  const pushed = names.map((name) => `at-${name}`);
  await table.play(push(pushed, '{ distance: 15, direction: "east" }'));
  expect((await placesOf(table, ...pushed)).map(([x]) => x)).toEqual([1, 3, 3, 3, 3, 3]);
  expect((await table.chat("gm")).match(/Another creature stops [\w-]+/g)).toEqual([
    "Another creature stops at-living",
  ]);

  await table.play(gm("undo-all"));
  expect((await placesOf(table, ...pushed)).map(([x]) => x)).toEqual([0, 0, 0, 0, 0, 0]);
});

test("a file moves from the front, whether pushed or pulled, and a pull ends beside the puller or on its point", async () => {
  const table = await sit({
    online: ["gm"],
    ruleset: "sized-5e",
    walls: [[9, 0, 9, 5]],
    tokens: [
      { id: "ada", at: [1, 2] },
      { id: "near", at: [2, 2] },
      { id: "far", at: [3, 2] },
    ],
  });
  const both = ["near", "far"];
  await table.play(push(both, '{ distance: 40, from: token("ada") }'));
  // The first goes 25 ft into the wall, for half of 2d8. The second is stopped by the first, which is no collision.
  expect((await table.observe()).tokens).toMatchObject({ far: { at: [8, 2], hp: 92 }, near: { at: [7, 2], hp: 100 } });
  await table.play(push(both.toReversed(), '{ distance: 60, toward: token("ada") }'));
  expect(await placesOf(table, "ada", ...both)).toEqual([
    [1, 2, 0],
    [2, 2, 0],
    [3, 2, 0],
  ]);
  await table.play(push(["far"], "{ distance: 60, toward: { x: 350, y: 450 } }"));
  expect(await table.chat("gm")).toMatch(/far is pushed\s+Undo$/);
  expect(await placesOf(table, "far")).toEqual([[3, 4, 0]]);
});

test("a player's blast is previewed without secrets, moves the ticked targets, and is one request", async () => {
  const table = await sit({
    areas: [CLIFF, { kind: "pit", rect: [5, 0, 3, 9], height: -40, hidden: true }],
    tokens: [
      { ...WIZARD, at: [3, 2] },
      monster("orc", [4, 1]),
      monster("imp", [4, 2], traits({ featherFall: "always" })),
      monster("ogre", [4, 3]),
    ],
  });
  const names = ["ada", "orc", "imp", "ogre"];
  const start = await placesOf(table, ...names);
  const ask = async () => {
    await table.play({ hud: "push" }, { fill: { "moves-2": false } });
    const labels = await labelsOn(table.player);
    await table.play({ click: "push-away" });
    return labels.filter((text) => text.includes("creature"));
  };
  await target(table, "player", names);
  expect(await ask()).toEqual([expect.stringMatching(/^For an ordinary creature:\n30 ft.*3d6/)]);
  expect([await placesOf(table, ...names), await listButtons(table.gm)]).toEqual([start, ["Allow", "Refuse"]]);
  expect((await labelsOn(table.player)).join()).not.toContain("creature");
  await table.play(gm("undo"));
  expect([await placesOf(table, ...names), await listButtons(table.gm)]).toEqual([start, []]);

  await target(table, "gm", ["imp"]);
  await table.play({ by: "gm", hud: "push" });
  expect((await labelsOn(table.gm)).join()).not.toContain("d6");
  await target(table, "gm", ["orc"]);
  await table.play({ by: "gm", hud: "push" });
  expect((await labelsOn(table.gm)).join()).toMatch(/70 ft.*7d6/);

  await ask();
  await table.play(gm("apply"));
  expect((await table.observe()).tokens).toMatchObject({
    ada: { at: [3, 2], hp: 100 },
    orc: { at: [5, 0], elevation: -40, hp: 58 },
    imp: { at: [5, 2], elevation: -40, hp: 100 },
    ogre: { at: [4, 3], hp: 100 },
  });
});

test("a listener can cancel one token's push, hears of those that are made, and of a fall only if it could harm", async () => {
  const table = await sit({
    online: ["gm"],
    ruleset: "5e",
    areas: [
      { kind: "pit", rect: [2, 4, 1, 1], height: -8 },
      { kind: "pit", rect: [2, 8, 1, 1], height: -8, hidden: true },
      { kind: "pit", rect: [2, 10, 1, 1], height: -8, lid: "chance", lidChance: 6 },
      { kind: "pit", rect: [2, 6, 1, 1], height: -10 },
    ],
    tokens: [
      { id: "ada", at: [1, 2] },
      { id: "dwarf", at: [3, 2] },
      { id: "spared", at: [1, 4] },
      { id: "hurt", at: [1, 6] },
      { id: "surprised", at: [1, 8] },
      { id: "lidded", at: [1, 10] },
    ],
  });
  await table.run("gm", () => {
    globalThis.heard = [];
    globalThis.falls = [];
    for (const hook of ["fall", "undo"])
      Hooks.on(`hard-landing.${hook}`, ({ name }) => globalThis.falls.push(`${hook} ${name}`));
    Hooks.on("hard-landing.prePush", ({ name }) => name !== "dwarf");
    Hooks.on("hard-landing.push", (token, { card, ...push }) => {
      globalThis.heard.push([token.name, token._source.x, push, game.messages.has(card)]);
    });
  });
  await table.play(push(["ada", "dwarf"], '{ distance: 20, direction: "east" }'));
  expect((await placesOf(table, "ada", "dwarf")).map(([x]) => x)).toEqual([2, 3]);
  expect(await table.run("gm", () => globalThis.heard)).toEqual([["ada", 200, { feet: 20, direction: 90 }, true]]);
  const dropped = ["spared", "hurt", "surprised", "lidded"];
  await table.play(push(dropped, '{ distance: 5, direction: "east" }'));
  expect((await placesOf(table, ...dropped)).map(([, , elevation]) => elevation)).toEqual([-8, -10, -8, -8]);
  const countSprung = () =>
    table.run("gm", () => JSON.stringify(canvas.scene.toObject().tiles).split('"sprung":true').length - 1);
  expect(await countSprung()).toBe(1);
  await table.play(gm("undo-all"));
  expect(await countSprung()).toBe(0);
  expect(await table.run("gm", () => globalThis.falls)).toEqual(["fall hurt", "undo hurt"]);
});

test("the preview rings the spaces where a file lands, side by side", async () => {
  const table = await sit({
    online: ["gm"],
    areas: [CLIFF],
    tokens: [{ ...WIZARD, at: [2, 2] }, monster("orc", [3, 2]), monster("imp", [4, 2])],
  });
  await target(table, "gm", ["orc", "imp"]);
  await table.run("gm", () => {
    globalThis.rings = [];
    const { drawCircle } = PIXI.Graphics.prototype;
    PIXI.Graphics.prototype.drawCircle = function (x, y, radius) {
      if (this.name === "hard-landing-preview") globalThis.rings.push([Math.floor(x / 100), Math.floor(y / 100), 0]);
      return drawCircle.call(this, x, y, radius);
    };
  });
  await table.play({ by: "gm", hud: "push" });
  const rings = await table.run("gm", () => globalThis.rings.slice(-2));
  await table.play(gm("push-away"));
  expect(rings[0]).not.toEqual(rings[1]);
  expect(await placesOf(table, "imp", "orc")).toEqual(rings);
});

test("an offer is taken once for each target, whoever asks, and is free again after Refuse, Undo or a lapse", async () => {
  const table = await sit({
    online: ["gm", "gm2", "player"],
    tokens: [monster("orc", [1, 1], { elevation: 0 }), monster("imp", [1, 3], { elevation: 0 })],
  });
  const [orc, imp] = await table.run("gm", () => [host.token("orc").uuid, host.token("imp").uuid]);
  const take = (seat, tokens, more) =>
    requestFrom(table, seat, "push", { tokens, feet: 5, direction: 90, mode: "public", offer: "blast", ...more });
  const columns = async () => (await placesOf(table, "orc", "imp")).map(([x]) => x);

  expect([await take("player", [orc]), await take("gm2", [orc])]).toEqual([ALLOWED, refused("pushTaken")]);
  await table.play(gm("undo"));
  const atOnce = await Promise.all([take("player", [orc]), take("player", [orc])]);
  expect(atOnce.filter(({ refusal }) => refusal)).toHaveLength(1);
  await table.play(gm("apply"));
  expect(await take("gm2", [orc, imp], { feetEach: [5, 15] })).toEqual(ALLOWED);
  expect([await columns(), await take("player", [orc, imp])]).toEqual([[2, 4], refused("pushTaken")]);
  await table.play(gm("undo"));
  expect([await take("gm2", [orc, imp]), await columns()]).toEqual([ALLOWED, [2, 2]]);

  // A request that has lapsed frees its offer, and cannot take it again when the token is back where it was.
  const again = { offer: "shove" };
  expect(await take("player", [orc], again)).toEqual(ALLOWED);
  await table.play({ by: "gm", token: "orc", drag: [[1, 1]] });
  expect([await take("gm2", [orc], again), await columns()]).toEqual([ALLOWED, [2, 2]]);
  await table.play(gm("apply"));
  expect([await columns(), await table.told("gm")]).toEqual([[2, 2], expect.stringContaining("already")]);
});

test("the demo's shove and blast go as their hints say", async () => {
  const table = await sit({ ...NAMED_DEMO, online: ["gm"] });
  const pushAway = async (token, names) => {
    await table.run("gm", () => [...game.user.targets].forEach((each) => each.setTarget(false)));
    await target(table, "gm", names);
    await table.play({ by: "gm", token, hud: "push" }, gm("push-away"));
    return (await placesOf(table, token, ...names)).map(([, , elevation]) => elevation);
  };
  expect(await pushAway("Fighter", ["Goblin"])).toEqual([25, 0]);
  expect(await pushAway("Wizard", ["Orc A", "Orc B", "Orc C"])).toEqual([30, 0, 0, 0]);
});
