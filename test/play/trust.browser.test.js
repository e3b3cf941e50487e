import { describe, expect, test } from "vitest";
import { LEDGE, OFF, ON_LEDGE, sit } from "../at-table.js";
import { sample } from "../run-size.js";

const gm = (click, more) => ({ by: "gm", click, ...more });
const ledge = (more, options) => sit({ areas: [LEDGE], tokens: [ON_LEDGE], ...more }, options);
const ours = ({ writes }) => writes.filter(({ type }) => type !== "User");

describe("writes", () => {
  test("a move that changes nothing is Foundry's alone", async () => {
    const table = await ledge();
    table.writes.length = table.socketMessages.length = 0;
    await table.play({ drag: [[1, 1]] });
    expect([table.writes.length, table.socketMessages.length]).toEqual([1, 0]);
    expect(table.writes[0].options["hard-landing"]).toBeUndefined();
  });

  test("a plain fall takes six", async () => {
    const table = await ledge();
    table.writes.length = 0;
    await table.play(OFF);
    expect(ours(table).map(({ type }) => type)).toEqual([
      "Token",
      "ChatMessage",
      "Token",
      "Actor",
      "ActiveEffect",
      "ChatMessage",
    ]);
  });
});

describe.each([
  ["the card", 2],
  ["the drop", 3],
  ["the damage", 4],
  ["the status", 5],
  ["the card's last update", 6],
])("when the write of %s fails", (_, nth) => {
  async function broken() {
    const table = await ledge({ system: "dnd5e" });
    let count = 0;
    table.failWrites(() => ++count === nth);
    await table.play(OFF);
    table.failWrites(null);
    expect(await table.chat("gm")).toMatch(/only partly applied|still being applied/);
    // Foundry reports a refused write in the console.
    table.errors.length = 0;
    return table;
  }

  test("it can be finished, and is charged once", async () => {
    const table = await broken();
    await table.play(gm("finish"), { reload: "gm" });
    expect(await table.observe()).toMatchObject({
      cards: 1,
      tokens: { ada: { at: [5, 2], elevation: 0, hp: 82, statuses: ["prone"] } },
    });
    expect(await table.chat("gm")).not.toContain("applied");
  });

  test("it can be undone", async () => {
    const table = await broken();
    await table.play(gm("undo"), { keys: "w" });
    expect(await table.observe()).toMatchObject({
      cards: 1,
      tokens: { ada: { at: [3, 2], elevation: 30, hp: 100, statuses: [] } },
    });
  });
});

test("an Undo that fails halfway is finished without healing twice", async () => {
  const table = await ledge({ tokens: [{ ...ON_LEDGE, hp: 60 }], steps: [OFF] });
  table.failWrites(({ type }) => type === "Token");
  await table.play(gm("undo"));
  table.failWrites(null);
  table.errors.length = 0;
  await table.play(gm("finish"));
  expect(await table.token()).toMatchObject({ at: [4, 2], hp: 60 });
});

test.each(sample([1, 2, 3, 4, 5], 0, 2, 4))(
  "a GM who drops out after write %i of a fall is followed by one who finishes it",
  async (nth) => {
    const table = await ledge({ online: ["gm", "gm2", "player"] });
    let count = 0;
    table.failWrites(({ user }) => ++count > nth && user.startsWith("gm0"));
    await table.play(OFF);
    table.errors.length = 0;
    await table.play({ disconnect: "gm" });
    expect(await table.observe()).toMatchObject({ cards: 1, tokens: { ada: { elevation: 0, hp: 82 } } });
  },
);

test("a held arrow key falls once", async () => {
  const table = await ledge({}, { writeDelay: 30 });
  await table.run("player", () => host.select(["ada"]));
  for (let presses = 0; presses < 12; presses++) await table.player.keyboard.press("ArrowRight");
  await table.quiet();
  expect(await table.observe()).toMatchObject({ cards: 1, tokens: { ada: { elevation: 0, hp: 82 } } });
});

test("two people who drag it off at once make one fall", async () => {
  const table = await ledge({}, { writeDelay: 30 });
  await Promise.all(
    [table.gm, table.player].map((page, row) => page.evaluate((y) => host.drag(["ada"], [[9, y]]), row + 2)),
  );
  await table.quiet();
  expect(await table.observe()).toMatchObject({ cards: 1, tokens: { ada: { elevation: 0, hp: 82 } } });
});

test("two people who click at once are obeyed once", async () => {
  const table = await ledge({ online: ["gm", "gm2", "player"], settings: { pace: "apply" }, steps: [OFF] });
  await Promise.all(
    table.seats.map((seat) =>
      table.page(seat).evaluate(() => document.querySelector('[data-hl-action="apply"]').click()),
    ),
  );
  await table.quiet();
  expect((await table.token()).hp).toBe(82);
});

test("two falls share a status, which goes with the last of them", async () => {
  const fall = { api: ["fall", { feet: 10 }] };
  const table = await ledge({ steps: [fall, fall] });
  await table.gm.locator('[data-hl-action="undo"]').first().click();
  await table.quiet();
  expect(await table.token()).toMatchObject({ hp: 94, statuses: ["prone"] });
  await table.play(gm("undo"));
  expect(await table.token()).toMatchObject({ hp: 100, statuses: [] });
});

test("deleting a waiting card leaves a question", async () => {
  const table = await ledge({ settings: { pace: "land" }, steps: [OFF] });
  await table.run("gm", () => void game.messages.contents[0].delete());
  expect(await table.observe()).toMatchObject({ cards: 0, questions: 1 });
  await table.play({ keys: "w" });
  expect(await table.token()).toMatchObject({ at: [4, 2], hp: 100 });
});

test("a long fall outlives its card", async () => {
  const table = await ledge({
    ruleset: "5e",
    dice: "ones",
    tokens: [{ id: "ada", at: [9, 9], elevation: 1200 }],
    steps: [{ combat: "start" }, { hud: "fall" }],
  });
  await table.run("gm", () => void game.messages.contents[0].delete());
  await table.play({ combat: "end" });
  expect(await table.observe()).toMatchObject({ cards: 1, tokens: { ada: { elevation: 0, hp: 80 } } });
});

test("a fault while a move is judged lets it go ahead, changes no HP, and has the token asked about", async () => {
  const table = await ledge();
  await table.run("player", () => {
    host.token("ada").getCompleteMovementPath = () => {
      throw new Error("broken by another module");
    };
  });
  await table.play(OFF);
  expect(await table.observe()).toMatchObject({
    cards: 0,
    questions: 1,
    tokens: { ada: { at: [9, 2], elevation: 30, hp: 100 } },
  });
  expect(await table.told("player")).toContain("broken by another module");
  // Both the preview and the move log it.
  expect(table.errors.splice(0)).toEqual(Array(2).fill(expect.stringContaining("broken by another module")));
});

test("another module's changes make no fall, and lose nothing to one", async () => {
  const table = await ledge({ generation: 13, tokens: [{ ...ON_LEDGE, elevation: 80 }] });
  await table.run("gm", () => void host.token("ada").update({ elevation: 30 }));
  await table.run("gm", () => void host.token("ada").update({ x: 2000 }, { isPaste: true }));
  await table.run("gm", () => void host.token("ada").update({ x: 400 }, { isPaste: true }));
  expect(await table.observe()).toMatchObject({ cards: 0, questions: 0 });
  await table.run("gm", () => void host.token("ada").update({ x: 900, rotation: 90 }));
  expect(await table.gm.evaluate(() => host.token("ada").rotation)).toBe(90);
  expect(await table.observe()).toMatchObject({ cards: 0, questions: 1, tokens: { ada: { at: [9, 2], hp: 100 } } });
});

describe("a player", () => {
  const tokens = [ON_LEDGE, { id: "ogre", at: [4, 3], elevation: 30, owner: false, hp: 50 }];

  test("who pushes somebody else's creature changes nothing until the GM applies it", async () => {
    const table = await ledge({
      tokens,
      steps: [{ token: "ogre", by: "player", api: ["push", { distance: 5, direction: "east" }] }],
    });
    expect(await table.token("ogre")).toMatchObject({ at: [4, 3], hp: 50 });
    expect(await table.player.locator('[data-hl-action="apply"], [data-hl-action="land"]').count()).toBe(0);
    await table.play({ by: "gm", click: "apply" });
    expect(await table.token("ogre")).toMatchObject({ at: [5, 3], elevation: 0, hp: 32 });
  });

  test("who edits a card of their own cannot turn it on anybody else", async () => {
    const table = await ledge({ tokens, online: ["player"], steps: [OFF] });
    await table.run("player", async () => {
      const [message] = game.messages.contents;
      const [mine, theirs] = [host.token("ada"), host.token("ogre")];
      const text = JSON.stringify(message.flags["hard-landing"].card)
        .replaceAll(mine.actor.uuid, theirs.actor.uuid)
        .replaceAll(mine.uuid, theirs.uuid);
      await message.setFlag("hard-landing", "card", JSON.parse(text.replaceAll('"done"', '"due"')));
    });
    await table.play({ connect: "gm" }, gm("reroll"), gm("undo"));
    expect(await table.token("ogre")).toMatchObject({ at: [4, 3], hp: 50, statuses: [] });
  });

  test("who mangles a card breaks nothing", async () => {
    const table = await ledge({ tokens });
    await table.run("player", async () => {
      const incidents = [
        null,
        { entries: [null], cause: { victim: {} } },
        { id: "x", entries: [{ state: "due", kind: "damage" }], cause: { victim: {} } },
      ];
      for (const incident of incidents)
        await ChatMessage.create({
          content: '<div class="hl-card">x</div>',
          flags: { "hard-landing": { card: { format: 1, incidents: [incident] } } },
        });
    });
    await table.play({ reload: "gm" }, OFF, gm("undo"));
    expect(await table.token()).toMatchObject({ at: [4, 2], hp: 100 });
  });

  test("cannot spring a trap by claiming to have fallen through it", async () => {
    const table = await ledge({
      areas: [LEDGE, { kind: "pit", rect: [20, 0, 2, 2], height: -10, hidden: true, lid: "always" }],
      tokens: [{ id: "ada", at: [9, 9], elevation: 20 }],
    });
    await table.run("player", () => {
      const at = { x: 900, y: 900, elevation: 20 };
      const claim = {
        kind: "fall",
        id: "forged",
        at,
        safe: at,
        head: 0,
        opened: [canvas.scene.tiles.contents[1].uuid],
        rolls: [],
        after: "",
        mover: game.user.id,
        batch: "x",
      };
      void host.token("ada").setFlag("hard-landing", "pending", { format: 1, whole: [claim] });
    });
    expect((await table.token()).hp).toBe(88);
    expect(await table.gm.evaluate(() => canvas.scene.tiles.contents[1].flags["hard-landing"].area)).not.toMatchObject({
      sprung: true,
    });
  });
});

test.each(["<img src=x onerror=alert(1)>", "[[1d6]]", "@abilities.str", "{name} $& {{x}}"])(
  "the name %s stays text",
  async (name) => {
    const token = { id: name, at: [4, 2], elevation: 30, items: [{ name, type: "item", system: { quantity: 1 } }] };
    const table = await ledge({
      settings: { injuries: "matrix" },
      dice: { 6: 6, 100: 1, 20: 19 },
      tokens: [token],
      steps: [OFF, gm("item-saves"), { time: 6 }],
    });
    await table.play({ by: "gm", api: ["openCasualties"] }, gm("materials"), { drag: [[1, 1]] });
    expect(await table.chat("player")).toContain(`${name} falls 30 ft`);
    expect(await table.gm.locator("[data-hl-question]").innerText()).toContain(name);
    for (const page of [table.gm, table.player])
      expect(await page.locator(".hard-landing img, .inline-roll").count()).toBe(0);
    for (const { content } of table.world.data.messages) expect(content).not.toMatch(/<img|\[\[|@\w/);
  },
);

test("an Undo that is finished late leaves the token where a later fall has put it", async () => {
  const table = await ledge({ steps: [OFF] });
  let saves = 0;
  table.failWrites(({ type }) => type === "ChatMessage" && ++saves === 2);
  await table.play({ by: "gm", click: "undo" }, OFF, { reload: "player" });
  expect(await table.token()).toMatchObject({ at: [5, 2], elevation: 0, hp: 82, statuses: ["prone"] });
});
