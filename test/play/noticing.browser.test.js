import { expect, test } from "vitest";
import { sit } from "../at-table.js";
import { sample } from "../run-size.js";

const TRAP = { kind: "pit", rect: [10, 1, 2, 2], height: -10, hidden: true, lid: "always", noticeDc: 15 };
/** A passive Perception of 15. */
const SHARP = { system: { abilities: { wis: { value: 20 } } } };
const ADA = { id: "ada", at: [5, 1], ...SHARP };
const DND5E = { system: "dnd5e", ruleset: "5e", areas: [TRAP] };
const ACROSS = { drag: [[14, 1]] };
const AREA = "[...canvas.scene.tiles, ...canvas.scene.regions][0]";
const RESET = { macro: `await game.modules.get("hard-landing").api.reset(${AREA})` };
const SHORT = { at: [9, 1], elevation: 0 };

const put = (name, [x, y], elevation = 0) => ({
  macro: `await token("${name}").update({ x: ${x * 100}, y: ${y * 100}, elevation: ${elevation} })`,
});
const askedOf = (table, seat) =>
  table.run(seat, () => [...document.querySelectorAll(".hl-question")].map(({ textContent }) => textContent).join());
const isHidden = (table) => table.run("gm", () => canvas.scene.tiles.contents[0].flags["hard-landing"].area.hidden);

test("only the GM is asked, keys go no further, and Walks on holds for that creature until Reset", async () => {
  const tokens = [ADA, { ...ADA, id: "bo", at: [8, 2] }];
  const table = await sit({ ...DND5E, areas: [{ ...TRAP, lid: "gm" }], tokens, steps: [ACROSS, { keys: "ee" }] });
  expect(await table.token()).toMatchObject(SHORT);
  expect(await askedOf(table, "gm")).toMatch(/ada has a passive Perception of 15, against DC 15/);
  expect(await askedOf(table, "player")).toBe("");

  await table.play(ACROSS, { by: "gm", click: "walks-on" });
  expect((await table.token()).at).toEqual([14, 1]);
  await table.play({ drag: [[5, 1]] }, { token: "bo", keys: "eee" });
  expect([(await table.token()).at, (await table.token("bo")).at]).toEqual([
    [5, 1],
    [9, 2],
  ]);
  await table.play({ token: "bo", keys: "w" }, RESET, ACROSS);
  expect([await table.token(), await isHidden(table)]).toMatchObject([SHORT, true]);
  await table.play({ by: "gm", click: "noticed" });
  expect([await table.token(), await isHidden(table), await askedOf(table, "gm")]).toMatchObject([SHORT, false, ""]);
});

test("a rider stops its mount, and nothing is noticed from the air, a bridge, or with no GM", async () => {
  const table = await sit({
    ...DND5E,
    areas: [TRAP, { ...TRAP, rect: [10, 6, 2, 2] }, { kind: "floor", rect: [4, 6, 12, 1], height: 8 }],
    tokens: [
      ADA,
      { id: "horse", at: [5, 1], size: 2 },
      { ...ADA, id: "bo", at: [5, 6], elevation: 8 },
      { ...ADA, id: "cy", at: [5, 7], elevation: 5, statuses: ["flying"] },
      { ...ADA, id: "di", at: [8, 7] },
    ],
  });
  await table.play({ token: ["ada", "horse"], ...ACROSS });
  expect([await table.token(), await table.token("horse")]).toMatchObject([{ at: [8, 1] }, { at: [8, 1] }]);
  await table.play({ by: "gm", click: "walks-on" });
  expect([(await table.token()).elevation, (await table.token("horse")).elevation]).toEqual([-10, -10]);

  await table.play({ token: "bo", drag: [[14, 6]] }, { token: "cy", drag: [[14, 7]], action: "fly" });
  expect([await table.token("bo"), await table.token("cy")]).toMatchObject([{ at: [14, 6] }, { at: [14, 7] }]);
  await table.disconnect("gm");
  await table.play({ token: "di", drag: [[13, 7]] });
  expect(await table.token("di")).toMatchObject({ at: [10, 7], elevation: -10 });
});

test("a question that a player writes is shown only if the map bears it out, and is never theirs to answer", async () => {
  const table = await sit({ ...DND5E, tokens: [ADA] });
  const forge = (x) => ({
    by: "player",
    macro: `const at = { x: ${x}, y: 100, elevation: 0 };
      const question = { kind: "question", id: "forged${x}", at, mover: game.user.id, mode: "public", batch: "", opened: [],
        about: "notice", choices: ["noticed", "walks-on"], feet: 0, from: 0, rest: [{ ...at, x: 1400, action: "walk" }] };
      await token("ada").update({ "flags.hard-landing.pending": { format: 2, whole: [question] } });`,
  });
  await table.play(forge(500));
  expect([await askedOf(table, "gm"), await askedOf(table, "player")]).toEqual(["", ""]);
  await table.play(put("ada", [9, 1]), forge(900));
  expect([await askedOf(table, "gm"), await askedOf(table, "player")]).toEqual([expect.stringMatching(/ada/), ""]);

  await table.run("player", () => {
    const payload = { token: host.token("ada").uuid, question: "forged900", choice: "noticed" };
    game.socket.emit("module.hard-landing", { type: "request", id: "request", name: "answer", payload });
  });
  expect(await isHidden(table)).toBe(true);
  await table.play({ by: "gm", click: "noticed" });
  expect(await isHidden(table)).toBe(false);
});

test("in OSE only a searcher notices, by the chance on its sheet, and Check this scene says so", async () => {
  const tokens = [{ id: "ada", at: [5, 1], system: { exploration: { ft: 6 } } }];
  const table = await sit({ system: "ose", ruleset: "classic", areas: [TRAP], tokens, steps: [ACROSS] });
  expect((await table.token()).elevation).toBe(-10);
  await table.run("gm", () => {
    host.select(["ada"]);
    return ui.controls.controls["hard-landing"].tools.check.onChange();
  });
  expect(await table.gm.locator(".application.hard-landing").innerText()).toMatch(/ada is not searching/);

  await table.play({ by: "gm", click: "undo" }, { hud: "search" }, ACROSS);
  expect([await table.token(), await table.effects()]).toMatchObject([SHORT, expect.arrayContaining(["Searching"])]);
  expect(await askedOf(table, "gm")).toMatch(/a chance of 6 in 6/);
  await table.play({ hud: "stop-search" }, ACROSS);
  expect((await table.token()).elevation).toBe(-10);
});

test.each(
  sample(
    [
      // D35E deletes an actor's effects whenever it is updated.
      ["D35E", { "abilities.int.value": 16 }, 3],
      ["pf1", { "abilities.wis.value": 18 }, 4],
      ["dcc", { "abilities.int.value": 13, "skills.findTrap.value": "+3" }, 4],
      ["shadowdark", { "abilities.wis.value": 14 }, 2],
    ],
    0,
  ),
)("in %s only a searcher notices, by a secret check with the bonus on its sheet", async (system, sheet, bonus) => {
  const areas = [{ ...TRAP, lid: "gm", noticeDc: 1 }];
  const table = await sit({ system, online: ["gm"], areas, tokens: [{ id: "ada", at: [5, 1] }], steps: [ACROSS] });
  expect((await table.token()).at).toEqual([14, 1]);
  const total = async (...steps) => {
    await table.play(...steps, put("ada", [5, 1]), ACROSS);
    expect(await table.token()).toMatchObject(SHORT);
    return Number(/is (\d+), against DC 1\./.exec(await askedOf(table, "gm"))[1]);
  };
  const plain = await total({ hud: "search" });
  const train = `await token("ada").actor.update({ system: foundry.utils.expandObject(${JSON.stringify(sheet)}) })`;
  expect(await total({ macro: train })).toBe(plain + bonus);
  await table.play({ hud: "stop-search" }, ACROSS);
  expect((await table.token()).at).toEqual([14, 1]);
});

test.each(sample(["ars"]))("in %s a searcher has a chance of 2 in 6, whatever the DC", async (system) => {
  const areas = [{ ...TRAP, lid: "gm", noticeDc: 40 }];
  const table = await sit({ system, online: ["gm"], areas, tokens: [{ id: "ada", at: [9, 1] }] });
  await table.play({ hud: "search" });
  for (let tries = 0; tries < 50 && !(await askedOf(table, "gm")); tries++)
    await table.play(RESET, put("ada", [9, 1]), ACROSS);
  expect(await table.token()).toMatchObject(SHORT);
  expect(await askedOf(table, "gm")).toMatch(/a chance of 2 in 6/);
});

test("in pf2e one secret check serves a creature until Reset, whatever its token", async () => {
  const tokens = [{ id: "ada", at: [9, 1], system: { statistics: { perception: 50 } } }];
  const table = await sit({ system: "pf2e", ruleset: "pf2e", areas: [TRAP], tokens }, { dice3d: true });
  const roll = async (...steps) => {
    await table.play(...steps, ACROSS);
    return Number(/is (\d+), against DC 15/.exec(await askedOf(table, "gm"))[1]) - 50;
  };
  const first = await roll();
  const copy = `const data = token("ada").toObject(); await token("ada").delete(); delete data._id;
    await canvas.scene.createEmbeddedDocuments("Token", [data]);`;
  expect([await roll(), await roll({ macro: copy })]).toEqual([first, first]);
  let next = first;
  for (let resets = 0; next === first && resets < 8; resets++) next = await roll(RESET);
  expect(next).not.toBe(first);
  expect([first, next].every((face) => face >= 1 && face <= 20)).toBe(true);
  expect([(await table.shown("player")).dice3d, table.world.data.messages.flatMap(({ rolls }) => rolls)]).toEqual([
    [],
    [],
  ]);
});

test("a party halts behind the one who notices, and keeps its order whichever the GM answers", async () => {
  const tokens = [ADA, { id: "bo", at: [5, 2] }, { id: "cy", at: [4, 1] }];
  const table = await sit({ ...DND5E, areas: [{ ...TRAP, lid: "gm" }], tokens });
  const party = ["ada", "bo", "cy"];
  const columns = async () => Object.values((await table.observe()).tokens).map(({ at }) => at[0]);
  await table.play({ token: party, ...ACROSS });
  expect(await columns()).toEqual([9, 9, 8]);
  await table.play({ by: "gm", click: "walks-on" });
  expect(await columns()).toEqual([14, 14, 13]);
  await table.play(RESET, { token: party, drag: [[5, 1]] }, { by: "gm", click: "noticed" });
  expect([await columns(), await isHidden(table)]).toEqual([[12, 12, 11], false]);
});

test("one who is abreast of the one who notices halts too, and falls only if they walk on", async () => {
  const tokens = [{ id: "bo", at: [5, 2] }, ADA, { id: "cy", at: [4, 1] }];
  const table = await sit({ ...DND5E, areas: [{ ...TRAP, disarmDc: 10 }], tokens, dice: 10 });
  const march = { token: ["bo", "ada", "cy"], drag: [[14, 2]] };
  const places = async () =>
    Object.values((await table.observe()).tokens).map(({ at, elevation }) => [at[0], elevation]);
  await table.play(march, march);
  expect((await places()).join(" ")).toBe("9,0 9,0 8,0");
  await table.play({ by: "gm", click: "walks-on" });
  expect((await places()).join(" ")).toBe("10,-10 10,-10 8,0");

  await table.play({ by: "gm", click: "undo-all" }, RESET, march, { by: "gm", click: "noticed" });
  expect((await places()).join(" ")).toBe("9,0 9,0 8,0");
  // Either of the front rank may be the one to try.
  await table.play(march, { click: "try-disarm-1" }, march);
  expect(await table.chat("player")).toMatch(/ada disarms the trap/);
  expect((await places()).join(" ")).toBe("14,0 14,0 13,0");
});

test.each([13, 14])(
  "in v%i Searching is a status with no icon to pick, and a copied trap is a new one",
  async (generation) => {
    const tokens = [{ id: "ada", at: [5, 1], system: { exploration: { ft: 6 } } }];
    const table = await sit({ generation, system: "ose", online: ["gm"], areas: [{ ...TRAP, lid: "gm" }], tokens });
    await table.play({ status: { id: "searching", active: true } }, ACROSS, { click: "walks-on" });
    const copy = `const { _id, x, ...data } = canvas.scene.tiles.contents[0].toObject();
    await canvas.scene.createEmbeddedDocuments("Tile", [{ ...data, x: x + 800 }]);`;
    await table.play({ macro: copy }, { drag: [[22, 1]] });
    expect((await table.token()).at).toEqual([17, 1]);
    await table.play({ hud: "stop-search" });
    expect(await table.effects()).toEqual([]);
    const listPicked = () => Object.values(CONFIG.statusEffects).flatMap(({ id, hud }) => (hud === false ? [] : id));
    expect(await table.run("gm", listPicked)).not.toContain("searching");
  },
);
