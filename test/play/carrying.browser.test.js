import { expect, test } from "vitest";
import { labelsOn, sit } from "../at-table.js";
import { sample } from "../run-size.js";

const LEDGE = { kind: "ledge", rect: [0, 0, 5, 12], height: 30 };
const EAGLE = { id: "eagle", at: [8, 1], size: 2, elevation: 60, movementAction: "fly" };
const ADA = { id: "ada", at: [10, 1], elevation: 60 };
const call = (code, by = "gm") => ({ by, macro: `const { api } = game.modules.get("hard-landing"); ${code}` });
const carry = (carrier, carried, by) => call(`await api.carry(token("${carrier}"), token("${carried}"))`, by);
const release = (name, by) => call(`await api.release(token("${name}"))`, by);
const gm = (click, more) => ({ by: "gm", click, ...more });
const target = (name, by) => ({ by, macro: `token("${name}").object.setTarget(true)` });

async function expectAt(table, expected) {
  expect(await table.observe()).toMatchObject({ questions: 0, ...expected });
}

/** The message with which a call of the API is refused. */
const refusalOf = (page, name, ...tokens) =>
  page.evaluate(
    ([run, names]) =>
      game.modules
        .get("hard-landing")
        .api[run](...names.map((each) => host.token(each)))
        .catch(({ message }) => message),
    [name, tokens],
  );

const countCopies = (table) =>
  table.gm.evaluate(
    () => canvas.scene.tokens.contents.flatMap(({ flags }) => flags["hard-landing"]?.ties?.list ?? []).length,
  );

const showsHold = (page) =>
  page.evaluate(() => canvas.interface.children.some(({ name }) => name === "hard-landing-ties"));

test("the map shows a hold to those who see both ends, until it is let go", async () => {
  const table = await sit({ tokens: [{ ...EAGLE, owner: false }, ADA], steps: [carry("eagle", "ada")] });
  const shown = () => Promise.all([table.gm, table.player].map(showsHold));
  expect(await shown()).toEqual([true, true]);
  await table.play({ by: "gm", macro: `await token("eagle").update({ hidden: true })` });
  expect(await shown()).toEqual([true, false]);
  await table.play(release("ada"));
  expect(await shown()).toEqual([false, false]);
});

test.each(sample([14, 13], 0))(
  "the carried keep their offset, are let go, and are held again by Undo (v%i)",
  async (generation) => {
    const table = await sit({ generation, areas: [LEDGE], tokens: [EAGLE, ADA] });
    await table.play(target("ada", "player"), { hud: "carry" }, { drag: [[12, 3]] }, { keys: "es" }, { elevation: 40 });
    await expectAt(table, { cards: 0, tokens: { ada: { at: [15, 4], elevation: 40 } } });
    await table.play(
      { token: ["ada", "eagle"], drag: [[15, 6]] },
      { macro: `await token("eagle").update({ x: 900 })` },
    );
    await table.play({ reload: "gm" }, { resize: { scale: 2, reposition: true } }, { keys: "e" });
    const { eagle } = (await table.observe()).tokens;
    const held = { at: [eagle.at[0] + 2, eagle.at[1]], elevation: 40, hp: 100 };
    await expectAt(table, { cards: 0, tokens: { ada: held } });

    await table.play({ hud: "let-go" });
    await expectAt(table, { cards: 1, tokens: { ada: { elevation: 0, hp: 76 }, eagle: { elevation: 40, hp: 100 } } });
    expect(await countCopies(table)).toBe(0);
    await table.play({ keys: "e" }, gm("undo"), { keys: "w" });
    await expectAt(table, { tokens: { ada: held } });

    // A hold that Undo has given back outlasts a change of referee.
    await table.play({ disconnect: "gm" }, { keys: "e" });
    await expectAt(table, { tokens: { ada: { ...held, at: [held.at[0] + 1, held.at[1]] } } });
  },
);

test("Undo gives back the hold of one whose fall waits for Land, or has waited", async () => {
  const table = await sit({ online: ["gm"], settings: { pace: "land" }, areas: [LEDGE], tokens: [EAGLE, ADA] });
  await table.play(carry("eagle", "ada"));
  for (const clicks of [["undo"], ["land", "undo"]]) {
    await table.play(release("ada"), ...clicks.map((click) => gm(click)));
    await expectAt(table, { tokens: { ada: { elevation: 60, hp: 100 } } });
    expect(await countCopies(table), clicks.join()).toBe(2);
  }
});

test("a chain of carriers falls on one card, follows its first, and cannot be made a circle", async () => {
  const tokens = [
    { id: "ogre", at: [4, 2], elevation: 30 },
    { id: "ada", at: [4, 3], elevation: 30 },
    { id: "cat", at: [3, 3], elevation: 30 },
  ];
  const table = await sit({ areas: [LEDGE], tokens, steps: [carry("ogre", "ada"), carry("ada", "cat")] });
  expect(await refusalOf(table.gm, "carry", "cat", "ogre")).toBe("cat cannot carry ogre, which is carrying it.");
  await table.play({ drag: [[7, 2]], drop: false });
  expect((await labelsOn(table.player)).join()).toContain("ada and cat fall with it");
  await table.play({ drag: [[7, 2]] });
  await expectAt(table, {
    cards: 1,
    tokens: { ogre: { hp: 82 }, ada: { at: [5, 3], elevation: 0, hp: 82 }, cat: { hp: 82 } },
  });
  const pressFirst = async (action) => {
    await table.gm.evaluate((name) => document.querySelector(`.hl-card [data-hl-action="${name}"]`).click(), action);
    await table.quiet();
  };
  await pressFirst("feather-fall");
  await expectAt(table, { tokens: { ogre: { hp: 100 }, ada: { hp: 100 }, cat: { elevation: 0, hp: 100 } } });
  await pressFirst("undo");
  await expectAt(table, {
    tokens: { ogre: { at: [4, 2], elevation: 30 }, ada: { at: [4, 3] }, cat: { at: [3, 3], elevation: 30 } },
  });

  // After a push over the edge the cat would be inside the cliff, so it lands at its foot.
  await table.play({ by: "gm", api: ["push", { distance: 5, direction: "east" }] });
  const { cat } = (await table.observe()).tokens;
  expect([cat.at[0] >= 5, cat.elevation, cat.hp]).toEqual([true, 0, 82]);
  await table.play(gm("undo-all"), { keys: "w" });
  await expectAt(table, { tokens: { cat: { at: [2, 3], elevation: 30, hp: 100 } } });
});

test("a hold that ends in any other way is asked about, and leaves nothing stored", async () => {
  const ways = ["deleted", "freed", "moved", "downed"];
  const tokens = ways.flatMap((way, row) => [
    { ...EAGLE, id: `${way}Eagle`, at: [8, row * 3], statuses: way === "downed" ? ["hovering"] : [] },
    { ...ADA, id: way, at: [10, row * 3], statuses: way === "freed" ? ["grappled"] : [] },
  ]);
  const saddled = [
    { id: "horse", at: [0, 0], size: 2, elevation: 30 },
    { id: "rider", at: [0, 0], elevation: 35 },
  ];
  const table = await sit({
    system: "dnd5e",
    areas: [LEDGE],
    tokens: [...tokens, ...saddled],
    online: ["gm"],
    steps: ways.map((way) => carry(`${way}Eagle`, way)),
  });
  expect(await countCopies(table)).toBe(8);
  await table.play(
    { macro: `await token("deletedEagle").delete()` },
    { token: "freed", status: { id: "grappled", active: false } },
    { macro: `await token("moved").update({ x: 1400 })` },
    { token: "downedEagle", hurt: 100 },
  );
  const asked = await table.gm.evaluate(() =>
    canvas.scene.tokens
      .filter(({ flags }) => flags["hard-landing"]?.pending?.whole[0]?.about === "aloft")
      .map(({ name }) => name),
  );
  expect([asked, await countCopies(table), (await table.observe()).cards]).toEqual([ways, 0, 0]);

  // A rider whose mount leaves it at a harmless height steps down.
  await table.play({ by: "gm", token: "horse", drag: [[0, 6]] });
  expect((await table.token("rider")).elevation).toBe(30);
});

test("a carrier that is shot down takes the carried with it, and one that its fall downs has its hold back on Undo", async () => {
  const tokens = [
    EAGLE,
    ADA,
    { id: "ogre", at: [4, 8], elevation: 30, hp: 10 },
    { id: "bo", at: [4, 9], elevation: 30 },
  ];
  const table = await sit({
    system: "dnd5e",
    ruleset: "5e",
    areas: [LEDGE],
    tokens,
    online: ["gm"],
    steps: [carry("eagle", "ada"), carry("ogre", "bo")],
  });
  await table.play({ token: "eagle", status: { id: "unconscious" } }, gm("fell"));
  await expectAt(table, { cards: 1, tokens: { eagle: { elevation: 0, hp: 64 }, ada: { elevation: 0, hp: 64 } } });
  await table.play({ by: "gm", token: "ogre", keys: "e" });
  expect(await countCopies(table)).toBe(0);
  await table.play(gm("undo-all"), { by: "gm", token: "ogre", keys: "w" });
  await expectAt(table, { tokens: { ogre: { hp: 10 }, bo: { at: [3, 9], elevation: 30, hp: 100 } } });
});

test("another's creature is tied only with leave, whatever a player writes", async () => {
  const tokens = [
    { ...EAGLE, elevation: 0 },
    { id: "orc", at: [10, 1], owner: false },
    { id: "spy", at: [10, 2], hidden: true },
    { id: "bag", at: [7, 1] },
  ];
  const table = await sit({ areas: [LEDGE], tokens });
  const write = (more) => ({
    by: "player",
    macro: `const [own] = token("eagle").flags["hard-landing"]?.ties?.list ?? [];
      const tie = { id: "x", kind: "carry", holder: token("eagle").id, held: token("orc").id, ...own, spot: { across: 2, down: 0, up: ${more} } };
      await token("eagle").update({ "flags.hard-landing.ties": { format: 1, list: [tie] } })`,
  });
  const orcAt = (at, more) => expectAt(table, { cards: 0, tokens: { orc: { at, elevation: 0 } }, ...more });
  await table.play(write(0), { keys: "sn" }, { keys: "s" });
  await orcAt([10, 1]);
  expect(await refusalOf(table.player, "carry", "eagle", "spy")).toBe(await refusalOf(table.player, "fall", "spy"));
  expect(await refusalOf(table.player, "carry", "eagle", "orc")).toBe("asked");
  await table.quiet();
  await table.play(gm("refuse"), { keys: "n" });
  expect(await table.chat("player")).toMatch(/has been refused/);
  await orcAt([10, 1]);
  await table.gm.evaluate(() => void Hooks.once("hard-landing.preTie", () => false));
  await table.play(carry("eagle", "orc", "player"), gm("allow"));
  expect(await table.chat("player")).toMatch(/could not be done/);
  expect(await table.chat("player")).not.toMatch(/has been allowed/);
  await table.play(carry("eagle", "orc", "player"), gm("allow"), { keys: "s" });
  expect(await table.chat("player")).toMatch(/has been allowed/);
  await orcAt([10, 2]);
  await table.play(write(500), { keys: "s" }, write(0), { keys: "s" });
  await orcAt([10, 2]);

  await table.gm.evaluate(() => void Hooks.on("hard-landing.preTie", () => false));
  expect(await refusalOf(table.player, "carry", "eagle", "bag")).toBe("cancelled");
  await table.play({ disconnect: "gm" });
  expect(await refusalOf(table.player, "carry", "eagle", "orc")).toMatch(/GM/);
  await table.play(carry("eagle", "bag", "player"), { elevation: 20 }, release("bag", "player"));
  await expectAt(table, { cards: 1, tokens: { bag: { elevation: 0, hp: 88 } } });
});

test("a hold goes down a chute into a copy of its scene, where it counts too, and back", async () => {
  const tokens = [
    { id: "ogre", at: [4, 2] },
    { id: "ada", at: [3, 2] },
  ];
  const leadOn =
    call(`const copy = await Scene.implementation.create({ ...canvas.scene.toObject(), _id: null, name: "copy", active: false });
    const shapes = [{ type: "polygon", points: [1500, 700, 2000, 700, 2000, 1400, 1500, 1400] }];
    const [foot] = await copy.createEmbeddedDocuments("Region", [{ name: "foot", shapes }]);
    await api.mark(canvas.scene.tiles.contents[0], { landsIn: foot });`);
  const areas = [{ kind: "pit", rect: [5, 0, 4, 5], height: -30 }];
  const table = await sit({
    areas,
    tokens,
    online: ["gm"],
    steps: [carry("ogre", "ada"), leadOn, { by: "gm", keys: "e" }],
  });
  const shift = `for (const each of game.scenes.getName("copy").tokens.filter(({ name }) => name === "ogre")) await each.update({ y: each.y + 100 })`;
  await table.play({ macro: shift });
  const readOffsets = () => {
    const all = game.scenes.getName("copy").tokens.contents;
    const [ogres, adas] = ["ogre", "ada"].map((name) =>
      all.filter((each) => each.name === name).map(({ _source }) => _source),
    );
    return adas.map(({ x, y }, index) => [x - ogres[index].x, y - ogres[index].y]);
  };
  expect(await table.gm.evaluate(readOffsets)).toEqual([
    [-100, 0],
    [-100, 0],
  ]);
  await table.play({ macro: shift.replace("+ 100", "- 100") }, gm("undo-all"), { by: "gm", keys: "s" });
  await expectAt(table, { tokens: { ogre: { at: [4, 3], hp: 100 }, ada: { at: [3, 3], elevation: 0, hp: 100 } } });
});

/** Each writes what its module's source does: Midi-QOL's grapple.ts, Chris's Premades 1.5, and token-attacher.js. Under the second, Ada has a grapple of her own too. */
const OTHERS = {
  "midi-qol": `await token("ada").actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Grappled", flags: { "midi-qol": { grapple: { by: token("eagle").uuid } } } }])`,
  "chris-premades": `await token("ada").actor.createEmbeddedDocuments("ActiveEffect", [["grappling", "rat"], ["grappled", "eagle"]].map(([identifier, other]) => ({ name: identifier, statuses: ["grappled"], flags: { "chris-premades": { info: { identifier }, grapple: { tokenId: token(other).id } } } })))`,
  "token-attacher": `await token("ada").update({ "flags.token-attacher.parent": token("eagle").id })`,
};

test.each(sample(Object.keys(OTHERS), 1))(
  "a hold of %s keeps a token up, and is left to that module to move",
  async (id) => {
    const table = await sit({
      areas: [LEDGE],
      tokens: [
        { ...EAGLE, at: [2, 1], elevation: 30 },
        { ...ADA, at: [4, 1], elevation: 30 },
        { id: "rat", at: [0, 9], elevation: 30 },
      ],
      online: ["gm"],
      modules: [id],
    });
    await table.play({ macro: `${OTHERS[id]}` });
    await table.play({ by: "gm", keys: "e" });
    await expectAt(table, { tokens: { ada: { at: [4, 1] } } });
    await table.play({ macro: `await token("eagle").update({ x: 600 }); await token("ada").update({ x: 800 })` });
    await table.play({ by: "gm", api: ["fall"] });
    await expectAt(table, { cards: 1, tokens: { ada: { at: [8, 1], elevation: 0, hp: 82 } } });
    await table.play(gm("undo-all"));
    await expectAt(table, { tokens: { ada: { elevation: 30, hp: 100 } } });
    const end =
      id === "token-attacher"
        ? `await token("ada").update({ "flags.token-attacher.parent": null })`
        : `await token("ada").actor.effects.getName("${id === "midi-qol" ? "Grappled" : "grappled"}").delete()`;
    await table.play({ macro: end });
    await expectAt(table, { questions: 1 });
  },
);

test("the picture of a fall has a ledge only if the fall began at one", async () => {
  const tokens = [EAGLE, ADA, { id: "bo", at: [4, 8], elevation: 30 }];
  const table = await sit({ online: ["gm"], areas: [LEDGE], tokens });
  await table.play(carry("eagle", "ada"), release("ada"), { by: "gm", token: "bo", drag: [[6, 8]] });
  const startsOnRock = await table.gm.evaluate(() =>
    [...document.querySelectorAll(".chat-log .hl-view")].map((view) => {
      const corners = view.querySelector(".hl-rock").getAttribute("points").split(" ");
      const top = Math.min(...corners.map((corner) => Number(corner.split(",")[1])));
      return top - Number(view.querySelector(".hl-before").getAttribute("cy")) < 10;
    }),
  );
  expect(startsOnRock).toEqual([false, true]);
});
