import { describe, expect, test } from "vitest";
import { labelsOn, LEDGE, OFF, ON_LEDGE, sit, traits } from "../at-table.js";
import { handAt } from "./hand.js";

const gm = (click, more) => ({ by: "gm", click, ...more });
const ledge = (more, options) => sit({ areas: [LEDGE], tokens: [ON_LEDGE], ...more }, { screen: false, ...options });
const actions = (page) =>
  page.locator(".hl-card [data-hl-action]").evaluateAll((buttons) => buttons.map(({ dataset }) => dataset.hlAction));

test("what is stored is plain, and each user's buttons and the side view are added on render", async () => {
  const table = await ledge({ online: ["gm", "player", "player2"], steps: [OFF] });
  const [{ content }] = table.world.data.messages;
  expect(content).toContain("18 damage");
  expect(content).not.toMatch(/<button|<svg/);
  expect(await table.player.evaluate(() => document.querySelector(".hl-card svg").getAttribute("aria-label"))).toBe(
    "A side view of a drop of 30 ft. The creature lands.",
  );
  expect(await actions(table.gm)).toEqual(expect.arrayContaining(["reroll", "amend", "undo"]));
  expect(await actions(table.player)).toEqual(["climb-down", "catch", "offer"]);
  expect(await actions(table.page("player2"))).toEqual(["offer"]);
  await table.play(gm("undo"));
  expect(await actions(table.gm)).toEqual([]);
});

test("a climb with no check has nothing to reroll", async () => {
  const table = await ledge({ online: ["gm"], steps: [{ ...OFF, by: "gm" }] });
  expect(await actions(table.gm)).toContain("reroll");
  await table.play(gm("climb-down"));
  expect(await actions(table.gm)).toContain("undo");
  expect(await actions(table.gm)).not.toContain("reroll");
});

test("there is no edge to catch in open sky", async () => {
  const table = await ledge({
    tokens: [{ id: "ada", at: [20, 20], elevation: 30, ...traits({ catches: true }) }],
    dice: "ones",
    steps: [{ hud: "fall" }],
  });
  expect([(await table.token()).hp, await actions(table.player)]).toEqual([97, ["offer"]]);
});

test("questions tell a player nothing of what is hidden", async () => {
  const pit = { kind: "pit", rect: [5, 0, 3, 5], height: -10 };
  const table = await sit({
    areas: [pit, { ...pit, rect: [5, 2, 1, 1], height: -60, hidden: true }],
    tokens: [{ id: "ada", at: [4, 2] }],
    steps: [OFF],
  });
  expect(await table.player.locator("[data-hl-question]").innerText()).toContain("a drop of 10 ft");
  const asking = await sit({
    sceneFlags: { scene: { mode: "ask" } },
    areas: [{ ...pit, hidden: true }],
    tokens: [{ id: "ada", at: [4, 2] }],
    steps: [OFF],
  });
  expect(
    await Promise.all([asking.gm, asking.player].map((page) => page.locator("[data-hl-question]").count())),
  ).toEqual([1, 0]);
});

test("a card does not betray what a monster had left", async () => {
  const table = await ledge({
    system: "ose",
    tokens: [{ ...ON_LEDGE, hp: 7, owner: false }],
    steps: [{ ...OFF, by: "gm" }],
  });
  expect(await table.chat("player")).toContain("18 damage");
  expect(await table.chat("player")).not.toMatch(/\b7\b/);
});

describe.each([13, 14])("roll modes in v%i", (generation) => {
  test.each([
    [1, { gm: true, player: true, player2: false }],
    [2, { gm: true, player: false, player2: false }],
  ])("mode %i of the mover's chat is honoured", async (index, readers) => {
    const table = await ledge({ generation, online: ["gm", "player", "player2"] });
    await table.player.locator('[aria-label="Roll mode"]').selectOption({ index });
    await table.play(OFF, gm("reroll"));
    for (const [seat, reads] of Object.entries(readers))
      expect((await table.chat(seat)).includes("3d6"), seat).toBe(reads);
  });
});

test("only Reroll throws dice again, and only for those who may see them", async () => {
  const tokens = [ON_LEDGE, { ...ON_LEDGE, id: "shade", at: [4, 3], hidden: true }];
  const table = await ledge({ tokens, settings: { pace: "apply" }, steps: [OFF] }, { dice3d: true });
  const thrown = async () => (await table.shown("gm")).dice3d;
  await table.play(gm("apply"));
  expect(await thrown()).toHaveLength(1);
  await table.play(gm("reroll", { dice: "ones" }));
  expect(await table.gm.evaluate(() => game.messages.contents[0].rolls.map(({ total }) => total))).toEqual([3]);
  await table.play(gm("undo"));
  expect(await thrown()).toHaveLength(2);
  await table.play({ by: "gm", token: "shade", drag: [[9, 3]] });
  expect((await thrown()).at(-1).whisper).toEqual(["gm00000000000000", "gm20000000000000"]);
});

test("item saves break what fails, take a corrected material, and are mended by Undo", async () => {
  const items = ["Mirror", "Longsword", "Idol"].map((name) => ({ name, type: "item", system: { quantity: 1 } }));
  const table = await ledge({ tokens: [{ ...ON_LEDGE, items }], steps: [OFF, { click: "item-saves", dice: 12 }] });
  const names = () => table.gm.evaluate(() => host.token("ada").actor.items.map(({ name }) => name));
  expect(await names()).toEqual(["Mirror (broken)", "Longsword", "Idol"]);
  await table.play(
    gm("materials"),
    { by: "gm", fill: { item0: "hard-metal", item2: "ceramic" } },
    gm("save", { dice: "top" }),
  );
  expect(await names()).toEqual(["Mirror", "Longsword", "Idol (broken)"]);
  await table.play(gm("undo"));
  expect(await names()).toEqual(["Mirror", "Longsword", "Idol"]);
});

test("a card is worked by keyboard and keeps the focus, and Enter works the Push window", async () => {
  const table = await ledge({ online: ["gm"], steps: [{ ...OFF, by: "gm" }] }, { screen: true });
  await table.gm.locator('[data-hl-action="reroll"]').focus();
  for (const key of ["Enter", "Space", "Tab", "Tab", "Enter", "Tab", "Enter"])
    await table.gm.keyboard.press(key).then(() => table.quiet());
  expect(await table.chat("gm")).toContain("Rerolls: 2");
  await table.gm.keyboard.press("Control+KeyA");
  await table.gm.keyboard.type("10");
  await table.gm.keyboard.press("Enter");
  await table.quiet();
  expect((await table.token()).hp).toBe(94);

  await table.play({ by: "gm", hud: "push" });
  expect(await table.gm.locator(".application").last().innerText()).toMatch(/Who is pushed\s+ada/);
  await table.gm.locator('[name="distance"]').press("Enter");
  await table.quiet();
  expect(await table.told("gm")).toContain("Click the point to push away from.");
  await table.gm.keyboard.press("Escape");
});

test("the Push window previews the arrow under the mouse, and a pull follows the mouse to its point", async () => {
  const table = await ledge({ online: ["gm"], steps: [{ by: "gm", hud: "push" }] }, { screen: true });
  const showsFall = async () => (await labelsOn(table.gm)).some((text) => text.includes("3d6"));
  const hand = handAt(table);
  for (const [way, falls] of Object.entries({ east: true, west: false })) {
    await table.gm.locator(`[data-way="${way}"]`).hover();
    await expect.poll(showsFall).toBe(falls);
  }
  await table.play(gm("push-toward"));
  await hand.hover([7.5, 2.5]);
  await expect.poll(showsFall).toBe(true);
  await hand.click([7.5, 2.5]);
  expect([await table.token(), await showsFall()]).toMatchObject([{ at: [5, 2], hp: 82 }, false]);

  // The window keeps clear of whoever is pushed, on either side of the screen.
  for (const x of [250, table.gm.viewportSize().width - 450]) {
    await table.run(
      "gm",
      (wanted) => {
        const { center } = host.token("ada").object;
        const by = (canvas.clientCoordinatesFromCanvas(center).x - wanted) / canvas.stage.scale.x;
        canvas.pan({ x: canvas.stage.pivot.x + by });
      },
      x,
    );
    await table.play({ by: "gm", hud: "push" });
    const box = await table.gm.locator(".application:has([data-way])").boundingBox();
    expect(Math.max(box.x - x, x - box.x - box.width)).toBeGreaterThan(100);
    await table.play({ by: "gm", macro: "await [...foundry.applications.instances.values()].at(-1).close()" });
  }
});

test("More brings its buttons into view, at the end of a full log", async () => {
  const chatter = { macro: `await ChatMessage.create({ content: "<p>Hello.</p>".repeat(60) })` };
  const table = await ledge({ online: ["gm"], steps: [chatter, { ...OFF, by: "gm" }] }, { screen: true });
  await table.gm.locator(".hl-more summary").click();
  await table.quiet();
  const isInView = (button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  expect(await table.gm.locator(".hl-more button").last().evaluate(isInView)).toBe(true);
});

test("a creature's sheet keeps its standing settings", async () => {
  const table = await ledge({
    steps: [
      { hud: "creature" },
      { fill: { slowFallFeet: "6 m", slowFallAlways: true, climbing: "85 %" } },
      { click: "save" },
      OFF,
    ],
  });
  expect((await table.token()).hp).toBe(94);
  await table.play({ click: "catch" });
  expect(await table.chat("player")).toContain("42% chance");
});

test("a new card pops up for somebody whose chat log is out of sight, though it is updated at once", async () => {
  const table = await sit({ areas: [LEDGE], tokens: [ON_LEDGE] });
  await table.player.locator('#sidebar [value="Settings"]').click();
  await table.play(OFF);
  const popUp = table.player.locator("#chat-notifications .message");
  expect(await popUp.evaluate((element) => getComputedStyle(element).opacity)).toBe("1");
  expect(await popUp.innerText()).toContain("18 damage");
});
