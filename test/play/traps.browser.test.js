import { describe, expect, test } from "vitest";
import { LEDGE, OFF, ON_LEDGE, sit, traits } from "../at-table.js";
import { handAt, markingsAt, openSheet } from "../ui/hand.js";
import { sample } from "../run-size.js";

const gm = (click) => ({ by: "gm", click });
const PIT = { kind: "pit", rect: [5, 0, 2, 5], height: -30 };
const ADA = { id: "ada", at: [4, 2] };
const API = "const { api } = game.modules.get('hard-landing');";
const holesIn = (page) =>
  page.evaluate(() => canvas.primary.children.filter(({ sortLayer }) => sortLayer === 550).length);
const trap = (action) => ({ macro: `${API} await api.${action}([...canvas.scene.tiles, ...canvas.scene.regions])` });

describe("an open trap is plain to players", () => {
  test.each([["always"], ["none"]])("a hole is drawn, with the lid %s, until Reset or Undo", async (lid) => {
    const table = await sit({ markAs: "region", areas: [{ ...PIT, hidden: true, lid }], tokens: [ADA] });
    const holes = [];
    for (const step of [{}, { keys: "e" }, gm("undo"), { keys: "e" }, { reload: "player" }, trap("reset")])
      holes.push(await table.play(step).then(() => holesIn(table.player)));
    expect(holes).toEqual([0, 1, 0, 1, 1, 0]);
    expect(await markingsAt(table)).toMatchObject([{ hidden: true, sprung: false }]);
  });

  test("a revealed lid is outlined, and its hidden tile is shown only while it is open", async () => {
    const table = await sit({
      areas: [{ ...PIT, hidden: true, lid: "gm" }],
      steps: [{ macro: "await canvas.scene.tiles.contents[0].update({ hidden: true })" }],
    });
    const seen = [];
    for (const action of ["reveal", "spring", "reset"]) {
      await table.play(trap(action));
      seen.push([
        await table.player.evaluate(() => canvas.scene.tiles.contents[0].hidden),
        await holesIn(table.player),
      ]);
    }
    expect(seen).toEqual([
      [true, 1],
      [false, 0],
      [true, 0],
    ]);
  });
});

describe.each(sample(["tile", "region"], 1))("the open sheet of a trap that is a %s", (markAs) => {
  test("follows a fall and a Reset, and saves only what was changed", async () => {
    const table = await sit(
      { markAs, areas: [{ ...PIT, hidden: true, lid: "always" }], tokens: [ADA] },
      { screen: true },
    );
    const hand = handAt(table);
    await openSheet(table);
    await hand.set("depth", "-25");
    await table.play({ keys: "e" });
    // Foundry draws a sheet again whenever its document changes.
    await openSheet(table);
    await hand.save();
    expect(await markingsAt(table)).toMatchObject([{ depth: 25, hidden: false, sprung: true }]);
    await openSheet(table);
    await table.play(gm("reset"));
    await hand.save();
    expect(await markingsAt(table)).toMatchObject([{ hidden: true, sprung: false }]);
  });
});

test("a lid's save has its own DC", async () => {
  const table = await sit({
    areas: [{ ...PIT, lid: "always", lidSave: true, lidDc: 12 }],
    tokens: [ADA],
    dice: 12,
    steps: [{ keys: "e" }],
  });
  expect(await table.token()).toMatchObject({ at: [4, 2], hp: 100 });
  await table.play({ keys: "e", dice: { 20: 11, 6: 1 } });
  expect(await table.token()).toMatchObject({ elevation: -30, hp: 97 });
});

test("extra damage gets past the landing, a creature's own halving and the system's resistance, and is undone", async () => {
  const areas = [{ ...PIT, height: -40, surface: "soft", extraDamage: "2d4+1" }];
  const table = await sit({
    system: "dnd5e",
    ruleset: "5e",
    areas,
    tokens: [{ ...ADA, ...traits({ resists: true }) }],
  });
  await table.play(
    { macro: "await token('ada').actor.update({ 'system.traits.dr.value': ['bludgeoning'] })" },
    { keys: "e" },
  );
  // 24 is halved three times, and 9 is not.
  expect((await table.token()).hp).toBe(88);
  expect(await table.chat("player")).toContain("Extra damage");
  await table.play(gm("undo"));
  expect((await table.token()).hp).toBe(100);
});

test("those who fall together land apart, where there is room", async () => {
  const tokens = [ON_LEDGE, { ...ON_LEDGE, id: "bo", at: [3, 2] }, { ...ON_LEDGE, id: "cy", at: [2, 2] }];
  const steps = [{ ...OFF, token: ["ada", "bo", "cy"] }];
  const spacesAt = async (areas) => {
    const { tokens: ended, cards } = await (
      await sit({ areas, tokens, steps, settings: { gapTrigger: "auto" } })
    ).observe();
    expect([cards, ...Object.values(ended).map(({ hp }) => hp)]).toEqual([1, 82, 82, 82]);
    return new Set(Object.values(ended).map(({ at }) => String(at))).size;
  };
  expect(await spacesAt([LEDGE])).toBe(3);
  expect(
    await spacesAt([
      { ...LEDGE, rect: [0, 0, 20, 5] },
      { kind: "pit", rect: [5, 2, 1, 1], height: 0 },
    ]),
  ).toBe(1);
});

describe("api.mark", () => {
  const mark = (table, fields) =>
    table.run(
      "gm",
      (given) =>
        game.modules
          .get("hard-landing")
          .api.mark(canvas.scene.tiles.contents, given)
          .then(
            () => "",
            ({ message }) => message,
          ),
      fields,
    );

  test("reads fields as they are typed, and refuses by name with nothing changed", async () => {
    const table = await sit({ online: ["gm"], areas: [PIT, { ...PIT, rect: [9, 0, 2, 2] }] });
    expect(await mark(table, { depth: "6 m", extraDamage: " 1D10+ 3", lid: "always", lidDc: 12 })).toBe("");
    expect(await markingsAt(table)).toMatchObject(Array(2).fill({ depth: 20, extraDamage: "1d10+3", lidSave: true }));
    table.writes.length = 0;
    for (const fields of [
      { extraDamage: "lots" },
      { lidDc: 0 },
      { landsIn: "Scene.x" },
      { heigth: 3 },
      { top: 10 },
      { hidden: "yes" },
      { kind: "hole" },
    ])
      expect(await mark(table, fields)).toContain(Object.keys(fields)[0]);
    expect(table.writes).toEqual([]);
  });

  test("is the GM's alone", async () => {
    const table = await sit({ areas: [PIT] });
    const refusal = table.player.evaluate(() =>
      game.modules.get("hard-landing").api.mark(canvas.scene.tiles.contents, { height: -5 }),
    );
    await expect(refusal).rejects.toThrow("Only a GM");
  });
});

describe("a chute", () => {
  const lead = (scene) => ({
    macro: `${API} const [foot] = await ${scene}.createEmbeddedDocuments("Region", [{ name: "foot", shapes: [{ type: "polygon", points: [700, 700, 1000, 700, 1000, 1000, 700, 1000] }] }]);
      await api.mark(canvas.scene.tiles.contents[0], { landsIn: foot });`,
  });
  const OTHER = "game.scenes.getName('other')";
  const sitAt = (more, scene = OTHER) =>
    sit({ areas: [PIT], tokens: [{ ...ADA, linked: false }], ...more, steps: [lead(scene), ...(more?.steps ?? [])] });
  /** Every token called ada in the world, and whether its combatant is its own. */
  const findAda = (table) =>
    table.page(table.seats[0]).evaluate(() =>
      game.scenes.contents.flatMap((scene) =>
        scene.tokens
          .filter(({ name }) => name === "ada")
          .map((token) => ({
            away: scene.name === "other",
            elevation: token.elevation,
            hp: token.actor.system.health.value,
            fights: game.combats.some((combat) => combat.combatants.some((each) => each.token === token)),
          })),
      ),
    );
  const AWAY = { away: true, elevation: 0, hp: 82 };
  const HOME = { away: false, elevation: 0, hp: 100 };
  const viewed = (page) => page.evaluate(() => canvas.scene.name === "other");

  test.each(sample([13, 14], 0))(
    "takes an unlinked token, its turn and its owner's view, and a reroll and Undo follow it (v%i)",
    async (generation) => {
      const table = await sitAt({ generation, steps: [{ combat: "start" }, { keys: "e" }] });
      expect([await findAda(table), await viewed(table.player), await viewed(table.gm)]).toEqual([
        [{ ...AWAY, fights: true }],
        true,
        false,
      ]);
      expect(await table.chat("gm")).toContain("The chute led to “foot”, in “other”.");
      expect(await table.chat("player")).not.toContain("The chute led");
      await table.play({ ...gm("reroll"), dice: 1 }, { by: "gm", ctrlZ: true });
      expect(await findAda(table)).toMatchObject([{ ...AWAY, hp: 97 }]);
      await table.play(gm("undo"));
      expect([await findAda(table), await viewed(table.player)]).toEqual([[{ ...HOME, fights: true }], false]);
      expect(await table.observe()).toMatchObject({
        cards: 1,
        questions: 0,
        tokens: { ada: { at: [4, 2], statuses: [] } },
      });
    },
  );

  /** The writes of a transfer, in order. */
  const STEPS = ["update Scene", "create Token", "update Combatant", "delete Token"];
  test.each(
    sample(
      STEPS.flatMap((step) => ["finish", "undo", "reload"].map((then) => [step, then])),
      0,
      4,
      5,
      6,
      10,
      11,
    ),
  )("survives a failed %s, and then %s, on the way there and back", async (step, then) => {
    const table = await sitAt({ steps: [{ combat: "start" }] });
    async function cutShort(start) {
      let failed = false;
      // A window that goes away writes nothing more, so its card does not know that it failed.
      table.failWrites(
        ({ action, type }) => (failed && then === "reload") || (`${action} ${type}` === step && (failed = true)),
      );
      await table.play(start);
      table.failWrites(null);
      expect(failed).toBe(true);
      await table.play(then === "reload" ? { reload: "gm" } : gm(start.keys ? then : "finish"));
    }
    await cutShort({ keys: "e" });
    if (then !== "undo") {
      expect(await findAda(table)).toEqual([{ ...AWAY, fights: true }]);
      await cutShort(gm("undo"));
    }
    expect(await findAda(table)).toEqual([{ ...HOME, fights: true }]);
    expect(await table.token()).toMatchObject({ at: [4, 2] });
  });

  test("cannot be escaped by holding an arrow key", async () => {
    const table = await sit({ areas: [PIT], tokens: [ADA], steps: [lead(OTHER)] }, { writeDelay: 30 });
    await table.player.evaluate(() => host.select(["ada"]));
    for (let press = 0; press < 12; press++) await table.player.keyboard.press("ArrowRight", { delay: 25 });
    await table.quiet();
    expect(await findAda(table)).toMatchObject([AWAY]);
  });

  test("takes a rider in its seat", async () => {
    const tokens = [
      { id: "ada", at: [3, 1], elevation: 5 },
      { id: "horse", at: [3, 1], size: 2 },
    ];
    const table = await sitAt({ tokens, steps: [{ token: ["ada", "horse"], drag: [[5, 1]] }] });
    const places = await table.gm.evaluate(() =>
      game.scenes.getName("other").tokens.map(({ x, y, elevation }) => [x, y, elevation]),
    );
    // The other scene is in metres.
    expect(places).toEqual([places[0].with(2, 0), places[0].with(2, 1.5)]);
  });

  test("is taken back by Ctrl+Z within a scene, and by Undo after a later fall has been undone", async () => {
    const table = await sitAt({ steps: [{ keys: "e" }, { ctrlZ: true }] }, "canvas.scene");
    expect(await table.token()).toMatchObject({ at: [4, 2], elevation: 0 });
    await table.play(gm("keep"), { keys: "e" }, { api: ["fall", { feet: 10 }] }, gm("undo"), gm("undo"));
    expect(await table.token()).toMatchObject({ at: [4, 2], elevation: 0, hp: 82 });
  });

  test("leaves alone a token of the same id in the other scene", async () => {
    const twin = {
      macro: `await ${OTHER}.createEmbeddedDocuments("Token", [{ ...token("ada").toObject(), x: 0, y: 0 }], { keepId: true })`,
    };
    const table = await sitAt({ steps: [twin, { keys: "e" }] });
    expect(await findAda(table)).toMatchObject([{ away: true, hp: 100 }, AWAY]);
    await table.play(gm("undo"));
    expect(await findAda(table)).toMatchObject([HOME, { away: true, hp: 100 }]);
  });

  test("waits at the bottom until a GM joins", async () => {
    const table = await sitAt({
      areas: [{ ...PIT, hidden: true, lid: "always" }],
      steps: [{ disconnect: "gm" }, { keys: "e" }],
    });
    expect([await findAda(table), await table.chat("player")]).toMatchObject([
      [{ away: false, elevation: -30, hp: 82 }],
      expect.stringContaining("until a GM joins"),
    ]);
    await table.play({ connect: "gm" });
    expect(await findAda(table)).toMatchObject([AWAY]);
  });

  test("whose destination is gone ends at its bottom, and the GM is told", async () => {
    const table = await sitAt({ steps: [{ macro: `await ${OTHER}.regions.contents[0].delete()` }, { keys: "e" }] });
    expect(await findAda(table)).toMatchObject([{ away: false, elevation: -30, hp: 82 }]);
    expect([await table.told("gm"), await table.chat("gm")]).toEqual(Array(2).fill(expect.stringContaining("is gone")));
  });

  test.each([
    ["pit", -5, 100],
    ["opening", null, 94],
  ])("that is a shallow %s still leads on, within its scene too", async (kind, height, hp) => {
    const areas = [
      { ...PIT, kind, height },
      { kind: "ledge", rect: [7, 7, 3, 3], height: 15 },
    ];
    const tokens = [ADA, { id: "bo", at: [4, 3] }];
    const table = await sitAt({ areas, tokens, steps: [{ token: ["ada", "bo"], keys: "e" }] }, "canvas.scene");
    const { ada, bo } = (await table.observe()).tokens;
    expect([ada, bo]).toMatchObject([
      { at: [8, 8], elevation: 15, hp },
      { elevation: 15, hp },
    ]);
    expect(bo.at).not.toEqual(ada.at);
    await table.play(gm("undo-all"));
    expect(await table.token()).toMatchObject({ at: [4, 2], elevation: 0, hp: 100 });
  });

  test("that leads to itself, or round a ring, ends", async () => {
    for (const next of [0, 1]) {
      const ring = {
        macro: `${API} const [a, b] = canvas.scene.regions; await api.mark(a, { landsIn: [a, b][${next}] }); await api.mark(b, { landsIn: a });`,
      };
      const table = await sit({
        markAs: "region",
        areas: [PIT, { ...PIT, rect: [9, 0, 2, 2] }],
        tokens: [ADA],
        steps: [ring, { keys: "e" }],
      });
      expect(await table.observe()).toMatchObject({
        cards: 1,
        questions: 0,
        tokens: { ada: { elevation: -30, hp: 82 } },
      });
    }
  });
});
