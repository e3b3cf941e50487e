import { describe, expect, test } from "vitest";
import { LEDGE, OFF, ON_LEDGE, sit } from "../at-table.js";
import { sample } from "../run-size.js";

const gm = (click, more) => ({ by: "gm", click, ...more });
const ledge = (more) => sit({ areas: [LEDGE], tokens: [ON_LEDGE], online: ["gm"], ...more });
const BACK = { at: [4, 2], elevation: 30, hp: 100, statuses: [] };
const OGRE = { id: "ogre", at: [4, 4], elevation: 30, owner: false };
const incidentsAt = ({ world }) =>
  world.data.messages.flatMap(({ flags }) => flags["hard-landing"]?.card?.incidents ?? []);
const leftoversAt = (table) =>
  incidentsAt(table).flatMap(({ leftovers = [] }) => leftovers.map(({ kind, why }) => `${kind} ${why}`));
const DISOWN = { macro: `await token("ada").actor.update({ ["ownership." + game.users.getName("player").id]: 0 })` };
const remove = (user) => ({ macro: `await game.users.getName("${user}").delete()` });

describe("a card whose author has no right to its creature", () => {
  const fallenAlone = (more) => ledge({ online: ["player"], steps: [OFF, { connect: "gm" }], ...more });

  test.each([
    ["has lost it", [DISOWN]],
    ["has lost it, and is deleted", [DISOWN, { disconnect: "player" }, remove("player")]],
  ])("is rerolled and undone by the GM, when that player %s", async (_, steps) => {
    const table = await fallenAlone();
    await table.play(...steps, gm("reroll", { dice: 1 }));
    expect((await table.token()).hp).toBe(97);
    await table.play(gm("undo"));
    expect([await table.token(), leftoversAt(table)]).toMatchObject([BACK, []]);
    expect(await table.chat("gm")).toContain("Undone.");
  });

  test("is undone when it was a deleted GM's, an earlier fall included", async () => {
    const fall = { by: "gm2", api: ["fall", { feet: 10 }] };
    const table = await ledge({ tokens: [OGRE], online: ["gm2"], steps: [{ drag: [[9, 4]] }, fall] });
    await table.play({ connect: "gm" }, { disconnect: "gm2" }, remove("gm2"), gm("undo"), gm("undo"));
    expect(await table.token("ogre")).toMatchObject({ ...BACK, at: [4, 4] });
  });

  test("resets the trap that a deleted GM's card sprang", async () => {
    const trap = { kind: "pit", rect: [5, 2, 1, 1], height: -20, hidden: true, lid: "always" };
    const table = await sit({ markAs: "tile", areas: [trap], tokens: [{ id: "ada", at: [4, 2] }], online: ["gm2"] });
    const area = () => table.world.data.scenes[0].tiles[0].flags["hard-landing"].area;
    await table.play({ by: "gm2", drag: [[5, 2]] }, { connect: "gm" }, { disconnect: "gm2" }, remove("gm2"));
    expect(area()).toMatchObject({ sprung: true, hidden: false });
    await table.play(gm("undo"));
    expect([area(), leftoversAt(table)]).toMatchObject([{ sprung: false, hidden: true }, []]);
  });

  test("is not rerolled from a fall that its author has since edited, and takes off no condition of theirs", async () => {
    const table = await fallenAlone();
    await table.play(DISOWN, { macro: `await token("ada").actor.toggleStatusEffect("dead")` });
    await table.run("player", async () => {
      const [message] = game.messages.contents;
      const card = structuredClone(message.flags["hard-landing"].card);
      const [{ id, cause, entries }] = card.incidents;
      cause.route.legs = [{ kind: "drop", feet: 100 }];
      const { uuid } = host.token("ada").actor;
      const change = { condition: "dead" };
      entries.push({ kind: "condition", uuid, step: `${id}.0.9`, state: "done", change, difference: { had: false } });
      await message.setFlag("hard-landing", "card", card);
    });
    await table.play(gm("reroll", { dice: 6 }));
    expect((await table.token()).hp).toBe(82);
    expect(await table.told("gm")).toContain("can only be undone");
    await table.play(gm("undo"));
    expect(await table.token()).toMatchObject({ ...BACK, statuses: ["dead"] });
  });

  test("is not believed where its author has since edited it", async () => {
    const table = await fallenAlone({ tokens: [{ ...ON_LEDGE, hp: 50 }] });
    await table.play(DISOWN);
    await table.run("player", async () => {
      const [message] = game.messages.contents;
      const card = structuredClone(message.flags["hard-landing"].card);
      const entry = (wanted) => card.incidents[0].entries.find(({ kind }) => kind === wanted);
      entry("damage").difference.dealt[0].by = -68;
      entry("move").change.safe.x = 0;
      await message.setFlag("hard-landing", "card", card);
    });
    await table.play(gm("undo"));
    expect(await table.token()).toMatchObject({ at: [5, 2], hp: 32 });
    expect(leftoversAt(table)).toEqual(["damage unowned", "move unowned"]);
    expect(await table.chat("gm")).toMatch(/only in part.*Give ada its hit points back/);
  });

  test("is not finished with changes that its author has since added", async () => {
    const table = await fallenAlone();
    await table.play(DISOWN);
    await table.run("player", async () => {
      const [message] = game.messages.contents;
      const card = structuredClone(message.flags["hard-landing"].card);
      const [{ id, entries }] = card.incidents;
      const { uuid } = host.token("ada").actor;
      const change = { condition: "dead" };
      entries.push({ kind: "condition", uuid, step: `${id}.9.9`, state: "due", change, difference: {} });
      await message.setFlag("hard-landing", "card", card);
    });
    await table.play(gm("finish"));
    expect((await table.token()).statuses).toEqual(["prone"]);
  });

  test("changes nothing as a player's copy of the GM's deleted card, even once that player is deleted", async () => {
    const table = await ledge({ tokens: [OGRE], online: ["gm", "player"], steps: [{ by: "gm", drag: [[9, 4]] }] });
    const [{ _id, content, flags }] = structuredClone(table.world.data.messages);
    await table.play({ macro: "await game.messages.contents[0].delete()" });
    await table.run("player", async (data) => void (await ChatMessage.create(data, { keepId: true })), {
      _id,
      content,
      flags,
    });
    await table.play(gm("reroll", { dice: 1 }), { disconnect: "player" }, remove("player"), gm("undo"));
    expect(await table.token("ogre")).toMatchObject({ at: [5, 4], hp: 82, statuses: ["prone"] });
    expect(await table.chat("gm")).not.toContain("Undone.");
  });
});

test("what cannot be taken back is named: a token that has moved on, and one that is deleted", async () => {
  const tokens = [ON_LEDGE, { id: "bo", at: [4, 3], elevation: 30, linked: false }];
  const table = await ledge({ tokens, steps: [{ token: ["ada", "bo"], ...OFF }, { drag: [[9, 9]] }] });
  await table.play({ macro: `await token("bo").delete()` }, gm("undo-all"));
  expect(await table.token()).toMatchObject({ at: [9, 9], hp: 100 });
  expect(leftoversAt(table)).toEqual(["move movedOn", "condition gone", "damage gone", "move gone"]);
  const chat = await table.chat("gm");
  expect(chat).toMatch(/ada has moved on.*bo, which has been deleted/);
  expect(chat).not.toContain("Undone.");
});

test.each(["gm", "player"])("Ctrl+Z after Undo takes back the %s's drag, and never leads into the fall", async (by) => {
  const slope = { kind: "slope", rect: [5, 0, 6, 5], top: 30, bottom: 0, downhill: "east", grip: "slippery" };
  const table = await ledge({
    online: [...new Set(["gm", by])],
    areas: [LEDGE, slope],
    tokens: [{ ...ON_LEDGE, at: [1, 2] }],
    steps: [{ ...OFF, by }],
  });
  expect((await table.token()).elevation).toBe(0);
  await table.play(gm("undo"), { by: "gm", ctrlZ: true }, { by, ctrlZ: true });
  expect(await table.observe()).toMatchObject({
    questions: 0,
    tokens: { ada: { at: [1, 2], elevation: 30, hp: 100 } },
  });
});

test("Undo is offered after Ctrl+Z only until the token moves on", async () => {
  const table = await ledge({
    online: ["gm"],
    steps: [
      { ...OFF, by: "gm" },
      { by: "gm", ctrlZ: true },
    ],
  });
  const countOffers = () => table.gm.locator('[data-hl-action="keep"]').count();
  expect(await countOffers()).toBe(1);
  await table.play({ by: "gm", keys: "w" });
  expect(await countOffers()).toBe(0);
});

test.each([
  ["at once", "auto", [gm("undo-all")]],
  ["after a question, which halts all but the first", "ask", [gm("fell"), gm("undo")]],
])("a file that is dragged over an edge returns in its order: %s", async (_, edgeTrigger, clicks) => {
  const columns = { ada: 3, bo: 4, cy: 2 };
  const tokens = Object.entries(columns).map(([id, column]) => ({ id, at: [column, 2], elevation: 30 }));
  const steps = [{ token: Object.keys(columns), ...OFF }, ...clicks];
  const table = await ledge({ tokens, settings: { edgeTrigger }, steps });
  for (const { id, at } of tokens) expect(await table.token(id), id).toMatchObject({ at, elevation: 30, hp: 100 });
});

test("a rider returns to its seat, though its mount has to stand further back", async () => {
  const mounted = [
    { id: "horse", at: [3, 1], size: 2, elevation: 30 },
    { id: "ada", at: [3, 1], elevation: 35 },
    { id: "bo", at: [0, 1], elevation: 30 },
  ];
  const stable = await ledge({ tokens: mounted, steps: [{ token: ["horse", "ada"], drag: [[9, 1]] }] });
  await stable.play({ token: "bo", drag: [[4, 1]] }, gm("undo-all"));
  // The horse last stood at 4, 1, and the space behind that would take in bo too.
  const after = await stable.observe();
  expect(after).toMatchObject({ questions: 0, tokens: { horse: { at: [2, 1] }, ada: { at: [2, 1], elevation: 35 } } });
});

test.each([
  ["square", 15],
  ["gridless", 17.5],
])("Undo gives back the step over the edge, on a %s scene", async (type, feet) => {
  const table = await ledge({
    grid: { type },
    tokens: [{ ...ON_LEDGE, at: [1, 2] }],
    steps: [{ combat: "start" }, OFF],
  });
  const spent = () => table.run("gm", () => host.token("ada").movementHistory.reduce((sum, { cost }) => sum + cost, 0));
  expect(await spent()).toBe(20);
  await table.play(gm("undo"));
  expect(await table.token()).toMatchObject({ elevation: 30, hp: 100 });
  expect(await spent()).toBeCloseTo(feet);
});

test("a rule of a player's own reaches that player's rider, and not the GM's", async () => {
  const tokens = [
    { id: "horse", at: [9, 9], size: 2, elevation: 30, movementAction: "fly" },
    { id: "orc", at: [9, 9], elevation: 35, owner: false },
    { id: "ada", at: [10, 10], elevation: 35 },
  ];
  const ruleset = { name: "mine", bands: [{ from: 0, damage: "50" }] };
  const table = await sit({ tokens, steps: [{ api: ["fall", { ruleset }] }] });
  expect((await table.observe()).tokens).toMatchObject({ horse: { hp: 50 }, ada: { hp: 50 }, orc: { hp: 82 } });
});

describe("stored places", () => {
  // Half the size, with 6 spaces of padding.
  const RESIZE = { resize: { scale: 0.5, padding: 0.1 } };
  const LEVELS = [
    { id: "ground", bottom: 0, top: 20 },
    { id: "upper", bottom: 20, top: 40 },
  ];
  const DELETE_UPPER = { macro: `await canvas.scene.levels.getName("upper").delete()` };
  const METRIC = { macro: `await canvas.scene.update({ grid: { distance: 1.5, units: "m" } })` };

  test.each(sample([13, 14], 0))(
    "follow a resize and a change of unit, for a catch and an Undo (v%i)",
    async (generation) => {
      const tokens = [ON_LEDGE, { id: "bo", at: [4, 4], elevation: 30 }];
      const table = await ledge({
        generation,
        tokens,
        steps: [OFF, RESIZE, { token: "bo", drag: [[15, 10]] }, METRIC],
      });
      await table.play(gm("undo"), gm("catch", { dice: 1 }));
      expect((await table.observe()).tokens).toMatchObject({
        ada: { at: [10, 8], elevation: 9, hp: 100 },
        bo: { at: [10, 10], elevation: 9, hp: 100 },
      });
      await table.play(gm("undo"));
      expect(leftoversAt(table)).toEqual([]);
    },
  );

  test("follow them in a long fall and in an open question", async () => {
    const table = await ledge({
      ruleset: "5e",
      dice: "ones",
      areas: [
        { ...LEDGE, height: 1200 },
        { kind: "pit", rect: [12, 10, 2, 4], height: -20 },
      ],
      tokens: [
        { ...ON_LEDGE, elevation: 1200 },
        { id: "bo", at: [10, 11] },
      ],
      steps: [{ combat: "start" }, OFF, { token: "bo", drag: [[16, 11]] }, RESIZE, METRIC],
    });
    expect(await table.observe()).toMatchObject({ questions: 1, tokens: { ada: { elevation: 210 } } });
    await table.play(gm("cross"), { combat: "end" });
    expect(await table.observe()).toMatchObject({
      cards: 1,
      questions: 0,
      tokens: { ada: { at: [11, 8], elevation: 0, hp: 80 }, bo: { at: [22, 17], elevation: 0 } },
    });
  });

  test("outlive their level in an open question", async () => {
    const table = await ledge({
      levels: LEVELS,
      areas: [0, 7].map((x) => ({ kind: "floor", rect: [x, 0, 5, 5], height: 20, level: "upper" })),
      tokens: [{ ...ON_LEDGE, elevation: 20 }],
      steps: [OFF, DELETE_UPPER, gm("cross")],
    });
    expect(await table.token()).toMatchObject({ at: [9, 2], elevation: 20, hp: 100 });
    const [{ levels, tokens }] = table.world.data.scenes;
    expect(tokens[0].level).toBe(levels[0]._id);
  });

  test("stay when Foundry leaves everything at its pixels", async () => {
    const table = await ledge({ steps: [OFF, { resize: { padding: 0.1, reposition: false } }, gm("undo")] });
    expect(await table.token()).toMatchObject(BACK);
  });

  test.each([
    ["undo", [], 20],
    ["catch", [], 20],
    ["undo", ["levelTakesItsContents"], 0],
    ["catch", ["levelTakesItsContents"], 0],
  ])("outlive their level, for %s with the quirks %j", async (button, quirks, elevation) => {
    const table = await ledge({
      quirks,
      levels: LEVELS,
      areas: [{ kind: "floor", rect: LEDGE.rect, height: 20, level: "upper" }],
      tokens: [{ ...ON_LEDGE, elevation: 20 }],
      steps: [OFF, DELETE_UPPER, gm(button, { dice: 1 })],
    });
    expect(await table.observe()).toMatchObject({ questions: 0, tokens: { ada: { at: [4, 2], elevation, hp: 100 } } });
    const [{ levels, tokens }] = table.world.data.scenes;
    expect(tokens[0].level).toBe(levels[0]._id);
  });
});

test("a Shadowdark character who is rerolled from 0 HP is still prone, and a rerolled check posts nothing", async () => {
  const table = await ledge({
    system: "shadowdark",
    areas: [LEDGE, { kind: "patch", rect: [5, 0, 5, 5], surface: "very-soft" }],
    tokens: [{ ...ON_LEDGE, hp: 5 }],
    steps: [{ combat: "start" }, { ...OFF, dice: 6 }],
  });
  expect(await table.token()).toMatchObject({ hp: 0, statuses: ["prone", "unconscious"] });
  const posted = table.world.data.messages.length;
  // The save fails again, so 3d6 of 2s are halved.
  await table.play(gm("reroll", { dice: 2 }));
  expect(await table.token()).toMatchObject({ hp: 2, statuses: ["prone"] });
  expect(table.world.data.messages).toHaveLength(posted);
  await table.play(gm("undo"));
  expect(await table.token()).toMatchObject({ hp: 5, statuses: [] });
});

test.each(sample(["dnd5e", "pf2e", "ose", "shadowdark"], 0, 1))(
  "a blow that %s stopped at 0 HP counts in full after Undo",
  async (system) => {
    const table = await ledge({
      system,
      ruleset: "classic",
      tokens: [{ ...ON_LEDGE, hp: 20 }],
      steps: [OFF, { hurt: 7 }],
    });
    expect((await table.token()).hp).toBe(0);
    await table.play(gm("undo"));
    expect((await table.token()).hp).toBe(13);
  },
);

test("an Undo that gave way to somebody, and whose card was then not saved, is finished with nothing left over", async () => {
  const table = await ledge({ tokens: [ON_LEDGE, OGRE] });
  await table.play({ by: "gm", token: "ada", ...OFF }, { by: "gm", token: "ogre", drag: [ON_LEDGE.at] });
  let saves = 0;
  table.failWrites(({ type }) => type === "ChatMessage" && ++saves === 2);
  await table.play(gm("undo"));
  table.errors.length = 0;
  await table.play(gm("finish"));
  expect(await table.token("ada")).toMatchObject({ ...BACK, at: [3, 2] });
  expect(leftoversAt(table)).toEqual([]);
});
