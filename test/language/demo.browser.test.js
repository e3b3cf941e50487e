import { expect, test } from "vitest";
import { sit } from "../at-table.js";
import { handAt } from "../ui/hand.js";
import { findFaults, MADE_UP, reveal, translate } from "./made-up.js";
import { readScreen } from "./screen.js";

const { Demo: NAMES } = MADE_UP.translations.HARDLANDING;

/** Keeps all that the table's windows have shown. */
function watch(table) {
  const seen = new Set();
  const faults = new Set();
  async function look() {
    for (const seat of table.seats) {
      const { texts, clipped } = await table.page(seat).evaluate(readScreen);
      for (const text of texts.filter((each) => !seen.has(each))) {
        seen.add(text);
        for (const fault of findFaults(text)) faults.add(`${fault}: ${reveal(text).trim()}`);
      }
      for (const text of clipped) faults.add(`clipped: ${reveal(text).trim()}`);
    }
  }
  async function play(...steps) {
    for (const step of steps) {
      await table.step({ by: "gm", ...step, token: NAMES[step.token ?? "hero"] });
      await look();
    }
  }
  async function closeWindows() {
    for (const seat of table.seats)
      await table.run(seat, () =>
        [...foundry.applications.instances.values()].forEach((window) => void window.close()),
      );
    if (await table.gm.locator("[data-hl-action=discard]").count()) await play({ click: "discard" });
  }
  /** Plays steps that open windows, and closes them. */
  async function visit(...steps) {
    await play(...steps);
    await closeWindows();
  }
  return { seen, faults, look, play, visit, closeWindows };
}

const api = (call) => ({ macro: `void game.modules.get("hard-landing").api.${call}` });
const drag = (token, to, more) => ({ by: "player", token, drag: [to], ...more });

/** Opens the demo, gives its creatures to the player, and has it count in metres, so that heights have decimals. */
async function openDemo(table) {
  await table.play(
    { by: "gm", click: "open-demo" },
    {
      macro: `for (const user of game.users) await user.update({ name: "Ю" });
        for (const { actor } of canvas.scene.tokens) await actor.update({ ownership: { default: 3 } });
        await canvas.scene.update({ active: true, grid: { distance: 1.5, units: "м" } });`,
    },
  );
  // The notice of that names the scene's former unit.
  await table.run("gm", () => document.getElementById("notifications").replaceChildren());
}

async function readHints({ play }, { gm }) {
  while (await gm.locator("[data-hl-action=next]:enabled").count()) await play({ click: "next" });
}

async function followHints({ play, visit }) {
  await play(drag("hero", [9, 3], { drop: false }), drag("hero", [9, 3]), { click: "reroll" });
  await visit({ click: "amend" });
  await play({ click: "undo" });
  await play(drag("scout", [19, 3], { drop: false }), drag("scout", [19, 3]));
  await play(drag("ranger", [7, 18], { drop: false }), drag("bard", [16, 17]), { click: "cross" });
  await play(drag("thief", [10, 12], { dice: 1 }), { dice: "top" });
  await play(drag("hero", [7, 5]), { click: "stay" });
  await play(drag("monk", [9, 0]), { by: "player", click: "slow-fall" });
  await play({ token: "griffon", hud: "fall" });
}

async function shoveAndBlast({ play }, table) {
  const target = (...ids) =>
    table.run(
      "player",
      (names) => names.forEach((name, index) => host.token(name).object.setTarget(true, { releaseOthers: !index })),
      ids.map((id) => NAMES[id]),
    );
  await play({ macro: `await token("${NAMES.orc1}").actor.update({ ownership: { default: 0 } })` });
  await target("goblin");
  await play(
    { by: "player", token: "fighter", hud: "push" },
    { by: "player", click: "push-toward" },
    { click: "undo" },
  );
  await target("orc1", "orc2", "orc3");
  await play({ by: "player", token: "caster", hud: "push" }, { by: "player", click: "push-away" }, { click: "apply" });
  await table.run("player", () => [...game.user.targets].forEach((each) => each.setTarget(false)));
}

async function carryPrey({ play }, table) {
  await play({ macro: `await token("${NAMES.goat}").actor.update({ ownership: { default: 0 } })` });
  await table.run("player", (name) => host.token(name).object.setTarget(true), NAMES.goat);
  await play({ by: "player", token: "eagle", hud: "carry" }, { click: "allow" }, { token: "eagle", elevation: 60 });
  await play({ token: "eagle", hud: "let-go" }, { click: "undo" }, { token: "eagle", hud: "fall" });
}

async function hangOnRope({ play }) {
  const anchor = `await game.modules.get("hard-landing").api.anchor(token("${NAMES.hero}"), { length: "15 ft" })`;
  await play({ macro: anchor }, drag("hero", [9, 3]), { click: "cut" }, { click: "undo" }, { click: "haul" });
  await play({ token: "hero", hud: "untie" });
}

async function waitOnCards({ play }) {
  await play({ set: { pace: "land", playersRoll: true } }, drag("hero", [9, 3]));
  await play({ click: "catch" }, { click: "roll" }, { click: "undo" });
  await play({ set: { pace: "apply" } }, drag("hero", [9, 3]), { click: "apply" }, { click: "undo" });
  await play({ set: { pace: "automatic", playersRoll: false, edgeTrigger: "ask" } }, drag("hero", [9, 3]));
  await play({ click: "stay" }, { set: { edgeTrigger: "auto" } });
}

async function climbAndJump({ play }) {
  const climb = (more) => drag("hero", [9, 3], { action: "climb", ...more });
  await play({ set: { climbCheck: true } }, climb({ drop: false }), climb(), { click: "undo" });
  await play({ set: { ruleset: "adnd", edgeTrigger: "ask" } }, drag("hero", [9, 3]), { click: "stay" });
  await play({ set: { ruleset: "3.5e", climbCheck: false, edgeTrigger: "auto" } });
  await play(drag("bard", [11, 17], { drop: false }), drag("bard", [11, 17]), { click: "try", dice: 1 });
  await play({ set: { ruleset: "5e" } });
}

async function searchCorridor({ play }) {
  await play({ by: "player", token: "delver", hud: "search" }, drag("delver", [21, 13]));
  await play({ by: "gm", click: "noticed" }, { by: "player", token: "delver", hud: "stop-search" });
  await play({ set: { playersRoll: true } }, drag("delver", [21, 13]), { by: "player", click: "try-disarm" });
  await play({ by: "player", click: "roll", dice: 6 }, { set: { playersRoll: false } });
  await play({ click: "reroll", dice: 1 }, { click: "reroll", dice: "top" });
}

async function bleedAndTend({ play, visit }) {
  await play({ set: { injuries: "matrix", atZero: "fallen" }, dice: { 6: 6, 100: 1, 20: 15, 12: 3 } });
  await play({ hurt: 30 }, drag("hero", [9, 3]));
  await play(api("openCasualties()"), { time: 6 }, { time: 12 }, { click: "first-aid" });
  await visit({ click: "override" });
  await visit({ hud: "health" });
}

async function openSheets({ visit }) {
  for (const document of ["", ".tiles.contents[0]", ".regions.contents[0].behaviors.contents[0]"])
    await visit({ macro: `await canvas.scene${document}.sheet.render({ force: true })` });
}

async function strikeAndPush({ play, visit }) {
  await play({ set: { ruleset: "sized-5e", injuries: "off" }, dice: 1 });
  await play({
    token: "ogre",
    api: ["collide", { kind: "falling", mover: { name: "Ю", size: "huge" }, distance: 40 }],
  });
  await play({ by: "player", token: "scout", api: ["push", { distance: 3, direction: "south" }] });
  await play(
    { set: { ruleset: "adnd" } },
    { token: "scout", api: ["fall", { feet: 30, surface: "water", spikes: 2 }] },
  );
  await visit({ token: "ogre", hud: "push" }, { fill: { distance: "?" } }, { click: "push-north" });
}

/** Gives an item a push, and posts a card that names it. */
async function offerPush({ play }) {
  const item = `token("${NAMES.ogre}").actor.items.getName("Ю")`;
  await play(
    { macro: `await token("${NAMES.ogre}").actor.createEmbeddedDocuments("Item", [{ name: "Ю", type: "item" }])` },
    { macro: `await ${item}.sheet.render(true); document.querySelector("[data-action=hl-item-push]").click()` },
    { fill: { pushes: "toward" } },
    { click: "save" },
    {
      macro: `await ${item}.sheet.close(); await ChatMessage.create({ content: '<p data-item-uuid="' + ${item}.uuid + '"></p>' })`,
    },
    { click: "push-offer" },
  );
}

/** Gives the scene a plateau of Terrain Mapper's, whose gravity is on. */
async function offerGravity({ play }) {
  const plateau = `{ name: "Ю", shapes: [{ type: "rectangle", x: 0, y: 0, width: 50, height: 50 }],
    flags: { terrainmapper: { elevationAlgorithm: "plateau", plateauElevation: 1 } } }`;
  await play(
    {
      macro: `game.modules.get("terrainmapper").title = "Ю"; await canvas.scene.createEmbeddedDocuments("Region", [${plateau}])`,
    },
    { click: "switch-off-gravity" },
  );
}

/** Presses each button of a token's HUD. */
async function pressHud({ look, visit }, table, by, token) {
  await table.run(by, (name) => host.openHud(name), NAMES[token]);
  await look();
  const buttons = table.page(by).locator(".hl-hud [data-hl-action]");
  const actions = await buttons.evaluateAll((all) => all.map(({ dataset }) => dataset.hlAction));
  for (const hud of actions) await visit({ by, token, hud });
}

async function markGround({ look, play, closeWindows }, table) {
  const hand = handAt(table);
  await hand.takeUp("fill");
  await hand.hover([17.5, 10]);
  await look();
  await hand.click([17.5, 10]);
  for (const kind of ["ledge", "hill", "hollow", "patch", "pit", "slope", "stairs", "ladder"])
    await play({ fill: { kind } });
  await closeWindows();
  await hand.tool("edit");
  await hand.click([18, 5]);
  await look();
  await closeWindows();
  await hand.tool("check");
  await look();
  await closeWindows();
}

test("the demo shows no English, no glued sentence and no clipped label in a made-up language", async () => {
  const table = await sit(
    { settings: { welcomed: false }, ruleset: "5e", modules: ["terrainmapper"] },
    { language: MADE_UP, screen: true },
  );
  for (const seat of table.seats) await table.page(seat).setViewportSize({ width: 1280, height: 620 });
  const watcher = watch(table);
  const { seen, faults, look, play, visit, closeWindows } = watcher;
  await openDemo(table);
  await readHints(watcher, table);
  await closeWindows();
  await followHints(watcher);
  await shoveAndBlast(watcher, table);
  await hangOnRope(watcher);
  await waitOnCards(watcher);
  await climbAndJump(watcher);
  await searchCorridor(watcher);
  await bleedAndTend(watcher);
  await markGround(watcher, table);
  await openSheets(watcher);
  await strikeAndPush(watcher);
  await offerPush(watcher);
  await pressHud(watcher, table, "player", "thief");
  await visit(api("openRules()"), { click: "house-rule" }, { fill: { start: "1" } });
  await play({ set: { ruleset: "d20-advanced", knockback: true } }, { token: "ogre", api: ["hit", { bonus: 9 }] });
  await pressHud(watcher, table, "gm", "ogre");
  await play(
    { token: "ogre", hud: "tracks" },
    { click: "up" },
    { fill: { track: "check", margin: 6 } },
    { click: "inflict" },
  );
  await closeWindows();
  await carryPrey(watcher, table);
  await offerGravity(watcher);
  await play({ macro: `await canvas.scene.update({ "grid.units": "ярд" })` }, { click: "convert" });

  expect([...faults].sort()).toEqual([]);
  // The play has reached what the checks are for.
  expect(seen.size).toBeGreaterThan(400);
  expect(["7,5", "①", "②", "⑤"].filter((wanted) => ![...seen].join().includes(wanted))).toEqual([]);

  const word = translate("Fall");
  await table.gm
    .locator(".hl-card")
    .last()
    .evaluate(
      (card, html) => card.insertAdjacentHTML("beforeend", html),
      `<p>Ouch</p><p>${word} <span>${word}</span></p><p>2.5</p><p>⑤2</p><button style="width: 20px; overflow: hidden; white-space: nowrap">${word}</button>`,
    );
  await look();
  expect([...faults].map((fault) => fault.split(":")[0]).sort()).toEqual([
    "English",
    "clipped",
    "decimal point",
    "glued",
    "plural",
  ]);
}, 180_000);
