import { describe, expect, test } from "vitest";
import { LEDGE, OFF, ON_LEDGE, sit } from "../at-table.js";

const gm = (click) => ({ by: "gm", click });
const ledge = (more, options) => sit({ areas: [LEDGE], tokens: [ON_LEDGE], ...more }, options);
const count = (text, part) => text.split(part).length - 1;

describe.each(["worldbuilding", "dnd5e"])("in %s, 10 damage that crosses with a fall's 18", (system) => {
  test.each(["before", "after"])("and is stored %s it counts too, and outlasts Undo", async (order) => {
    const table = await ledge({ system, settings: { pace: "apply" }, steps: [OFF] });
    await table.run(
      "gm",
      (first) => {
        const { actor } = host.token("ada");
        const path = game.system.id === "dnd5e" ? "system.attributes.hp.value" : "system.health.value";
        const hit = () => void actor.update({ [path]: 90 });
        // The card is saved just before the damage is sent.
        if (first) Hooks.once("updateChatMessage", hit);
        else Hooks.once("preUpdateActor", () => void setTimeout(hit, 20));
      },
      order === "before",
    );
    table.world.config.writeDelay = 200;
    await table.play(gm("apply"));
    expect((await table.token()).hp).toBe(72);
    expect(await table.told("gm")).toContain("Both now count");
    table.world.config.writeDelay = 4;
    await table.play(gm("undo"));
    expect((await table.token()).hp).toBe(90);
  });
});

test("two falls of one actor that cross, with no GM online, count once each", async () => {
  const table = await sit({ online: ["gm", "player", "player2"], dice: 2, tokens: [{ id: "ada", at: [1, 1] }] });
  await table.run("gm", () => void host.token("ada").actor.update({ "ownership.default": 3 }));
  await table.play({ disconnect: "gm" });
  const fall = (feet) => void game.modules.get("hard-landing").api.fall(host.token("ada"), { feet });
  // Each window has been elected, so that neither waits.
  for (const seat of table.seats) await table.run(seat, fall, 10);
  table.world.config.writeDelay = 60;
  await Promise.all(table.seats.map((seat) => table.page(seat).evaluate(fall, 20)));
  await table.quiet();
  expect((await table.token()).hp).toBe(100 - 2 * 2 - 2 * 4);
  expect((await table.told("player")) + (await table.told("player2"))).toContain("Both now count");
});

test("a sheet that is saved with its old hit points as a fall lands does not deal the fall twice", async () => {
  const table = await ledge({ settings: { pace: "apply" }, steps: [OFF] });
  await table.run("gm", () => {
    const save = () => void host.token("ada").actor.update({ name: "Ada B", "system.health.value": 100 });
    Hooks.once("preUpdateActor", () => void setTimeout(save, 20));
  });
  table.world.config.writeDelay = 200;
  await table.play(gm("apply"));
  expect((await table.token()).hp).toBe(82);
});

test("one update of several actors just after a fall gives each what it says", async () => {
  const tokens = [ON_LEDGE, { id: "bob", at: [9, 9], hp: 60 }].map((token) => ({ ...token, linked: true }));
  const table = await ledge({ tokens, steps: [OFF] });
  await table.run("gm", () => {
    const edits = ["ada", "bob"].map((id) => ({ _id: host.token(id).actor.id, "system.health.value": 50 }));
    void Actor.updateDocuments(edits);
  });
  expect((await table.observe()).tokens).toMatchObject({ ada: { hp: 50 }, bob: { hp: 50 } });
});

test.each([
  ["sent twice", [72, 72]],
  ["corrected at once", [7, 72]],
])("hit points that are typed just after a fall, and %s, are what was typed", async (_, values) => {
  const table = await ledge({ steps: [OFF] });
  await table.run(
    "player",
    (typed) => typed.forEach((value) => void host.token("ada").actor.update({ "system.health.value": value })),
    values,
  );
  expect((await table.token()).hp).toBe(72);
});

test("an edit that follows a fall is left as it was made", async () => {
  const table = await ledge({ steps: [OFF, { hurt: 10 }, { heal: 3, by: "gm" }] });
  expect((await table.token()).hp).toBe(75);
  expect(await table.told("gm")).toBe("");
});

test("a request ends when the GM who took it up reloads", async () => {
  const table = await ledge();
  table.world.config.writeDelay = 1500;
  await table.player.evaluate(() => {
    const { api } = game.modules.get("hard-landing");
    window.outcome = api.fall(host.token("ada"), { feet: 10 }).then(
      () => "carried out",
      ({ message }) => message,
    );
  });
  await expect.poll(() => table.socketMessages.some(({ data }) => JSON.stringify(data).includes("taken"))).toBe(true);
  table.world.config.writeDelay = 4;
  await table.reload("gm");
  expect(await table.player.evaluate(() => window.outcome)).toContain("has not answered");
});

test.each([
  ["a question open", { settings: { edgeTrigger: "ask" }, steps: [OFF] }],
  ["a fall waiting", { settings: { pace: "land" }, steps: [OFF] }],
  [
    "a fall in mid-air",
    {
      ruleset: "5e",
      tokens: [{ id: "ada", at: [9, 9], elevation: 1200 }],
      steps: [{ combat: "start" }, { hud: "fall" }],
    },
  ],
])("the copy of a scene with %s has no fall", async (_, scenario) => {
  const table = await ledge(scenario);
  await table.run("gm", async () => {
    const data = { ...canvas.scene.toObject(), name: "Copy", active: false };
    delete data._id;
    await Scene.create(data);
  });
  const held = table.world.data.scenes.flatMap(({ tokens }) =>
    tokens.map(({ flags }) => flags["hard-landing"].pending.whole.length),
  );
  expect(held).toEqual([1, 0]);
});

describe("damaged data", () => {
  test("on one token is reported, and the others fall", async () => {
    const pending = { format: 1, whole: [{ kind: "question", id: "q", at: { x: 900, y: 900, elevation: 0 } }] };
    const table = await ledge({ tokens: [ON_LEDGE, { id: "bob", at: [9, 9] }] });
    await table.run("gm", (flag) => void host.token("bob").setFlag("hard-landing", "pending", flag), pending);
    await table.play({ reload: "gm" }, OFF);
    expect((await table.token()).hp).toBe(82);
    expect(count(await table.told("gm"), "“pending” data on “bob”")).toBe(1);
  });

  test("on an actor is reported once, however often the clock runs", async () => {
    const table = await ledge({
      tokens: [{ ...ON_LEDGE, actorFlags: { lasting: { format: 1, whole: [{ wounds: null }] } } }],
    });
    await table.play({ time: 6 }, { time: 6 });
    expect(count(await table.told("gm"), "“lasting” data")).toBe(1);
  });
});

describe("data from a later release", () => {
  const later = { format: 99, mode: "off", unknown: [1] };

  test("on a scene stops its falls, and outlasts a write", async () => {
    const table = await ledge({ sceneFlags: { scene: later }, steps: [OFF] });
    await table.run("gm", () => void canvas.scene.setFlag("hard-landing", "scene", { format: 1, mode: "auto" }));
    expect(await table.observe()).toMatchObject({ cards: 0, questions: 0 });
    expect(await table.gm.evaluate(() => canvas.scene.flags["hard-landing"].scene)).toEqual(later);
    expect(count(await table.told("gm"), "It is kept")).toBe(1);
  });

  test.each(["lasting", "receipts"])("in %s is kept, and the damage is left to the GM", async (name) => {
    const table = await ledge({
      settings: { injuries: "matrix" },
      tokens: [{ ...ON_LEDGE, actorFlags: { [name]: later } }],
    });
    await table.play(OFF, { time: 6 });
    expect(await table.token()).toMatchObject({ elevation: 0, hp: 100 });
    expect(await table.gm.evaluate(() => host.token("ada").actor.flags["hard-landing"])).toEqual({ [name]: later });
    expect(await table.chat("gm")).toContain("by hand");
    expect(count(await table.told("gm"), "It is kept")).toBe(1);
  });
});

test("the API refuses what it cannot use, by name, and changes nothing", async () => {
  const table = await ledge({ tokens: [ON_LEDGE, { id: "bob", at: [9, 9] }] });
  const reasons = await table.run("player", async () => {
    const { api } = game.modules.get("hard-landing");
    const [ada, bob] = [host.token("ada"), host.token("bob")];
    const calls = [
      api.fall(ada, 30),
      api.fall(ada, { height: 10, feet: 20 }),
      api.fall(ada, { legs: [{ kind: "drop", feet: 10, surface: "water" }] }),
      api.fall(ada, { feet: 10, spikes: NaN }),
      api.fall(ada, { feet: 10, spikes: "3" }),
      api.fall(ada, { height: "10²" }),
      api.fall(ada.id),
      api.collide([ada, bob], { kind: "falling", mover: { size: "large" }, distance: 10 }),
      api.collide(ada, { kind: "falling", mover: "boulder", distance: 10 }),
    ];
    return (await Promise.allSettled(calls)).map(({ reason }) => reason?.message);
  });
  const causes = [
    "must be an object",
    "not both",
    "“surface” is not a known key",
    "not NaN",
    "not the text “3”",
    "“10²” is not a number",
    "not its id",
    "one token",
    "“boulder”",
  ];
  expect(reasons).toEqual(causes.map((cause) => expect.stringContaining(cause)));
  expect((await table.observe()).cards).toBe(0);
});
