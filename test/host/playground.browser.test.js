import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { DEMO } from "../../src/scenario/demo.ts";
import { PLAYGROUND, readerAt } from "../../tools/manual/reader.js";
import { sit } from "../at-table.js";
import { openInChromium } from "../chromium-page.js";
import { sample } from "../run-size.js";

test("the playground prints its address, and seats a player in the demo", async () => {
  const script = fileURLToPath(new URL("../../host/playground.js", import.meta.url));
  const server = spawn(process.execPath, [script, "--port", "0", "--generation", "13"]);
  onTestFinished(() => void server.kill());
  const [address] = String(await once(server.stdout, "data")).match(/http\S+/);
  const lobby = await openInChromium(address);
  const [page] = await Promise.all([lobby.waitForEvent("popup"), lobby.getByText("Join as a player").click()]);
  await page.waitForFunction(() => globalThis.host);
  expect(await page.innerText("#banner")).toMatch(/not Foundry.*player · v13/s);
  expect(await page.evaluate(() => canvas.tokens.placeables.filter(({ isOwner }) => isOwner).length)).toBe(
    DEMO.tokens.filter(({ owner }) => owner !== false).length,
  );
  // Next stays under the pointer, however long each hint is.
  const next = page.getByRole("button", { name: "Next" });
  const { x, y, width, height } = await next.boundingBox();
  for (let hint = 2; await next.isEnabled(); hint++) {
    await page.mouse.click(x + width / 2, y + height / 2);
    await page.getByText(new RegExp(`^${hint} of `)).waitFor({ timeout: 10_000 });
  }
  expect((await fetch(`${address}join?system=nothing`)).status).toBe(400);
});

const EMPTY = [{ online: ["gm"], size: [20, 12] }, { playground: true }];
const count = (table) =>
  table.gm.evaluate(() => ["tokens", "tiles", "regions", "walls"].map((name) => canvas.scene[name].size));

test("each of the demo's hints does what it says", async () => {
  const table = await sit({ ...PLAYGROUND[0], dice: "top" }, { playground: true });
  const [gm, player] = [readerAt(table), readerAt(table, "player")];
  const hp = async (name) => (await table.token(name)).hp;
  // A box selects the player's own tokens in it, and so not the Goblin.
  await player.drag([20.5, 4.5], [22.5, 7.5]);
  expect(await table.player.evaluate(() => canvas.tokens.controlled.map(({ document }) => document.name))).toEqual([
    "Fighter",
  ]);
  await player.drag([6.5, 3.5], [9.5, 3.5]);
  expect(await hp("Hero")).toBe(45 - 18);
  // 35 ft at 10/d6/30 is 2d6 of abrasion, and 2d6 of impact.
  await player.drag([21.5, 3.5], [19.5, 3.5]);
  expect(await hp("Scout")).toBe(38 - 24);
  await player.drag([5.5, 12.5], [11.5, 12.5]);
  expect(await table.token("Thief")).toMatchObject({ elevation: -10 });
  await player.drag([7.5, 3.5], [7.5, 5.5]);
  await player.press("Up");
  expect(await table.token("Hero")).toMatchObject({ elevation: 30, hp: 27 });
  await player.drag([6.5, 0.5], [9.5, 0.5]);
  await player.press("Slow fall");
  expect(await hp("Monk")).toBe(36);
  await table.play({ token: ["Griffon", "Rider"], drag: [[12, 8]] }, { token: "Griffon", hud: "fall" });
  expect(await table.chat("player")).toMatch(/Griffon falls 70 ft into water.*Rider falls 70 ft into water/);
  await gm.takeUp("Hard Landing", "Fill");
  await gm.click([16.5, 9.5]);
  await gm.makeIt("Ledge");
  await gm.set({ Height: "20" });
  await gm.key("Enter");
  expect(await table.token("Ogre")).toMatchObject({ elevation: 20, hp: 59 });
});

test.each(sample([13, 14], 1))(
  "in v%i, tokens, tiles, regions and walls are added, moved and deleted",
  async (generation) => {
    const table = await sit({ ...EMPTY[0], generation }, EMPTY[1]);
    const gm = readerAt(table);
    for (const layer of ["Tokens", "Tiles", "Regions", "Walls"]) {
      await gm.takeUp(layer, /^Add/);
      await (layer === "Tokens" ? gm.click([4.5, 4.5]) : gm.drag([4, 4], [5, 5]));
      await gm.takeUp(layer, /^Select/);
      await gm.drag([4.5, 4.5], [7.5, 6.5]);
    }
    expect(await count(table)).toEqual([1, 1, 1, 1]);
    const corners = await table.gm.evaluate(() =>
      ["tokens", "tiles", "regions", "walls"]
        .map((name) => canvas[name].placeables[0].bounds)
        .map(({ x, y }) => [x, y]),
    );
    expect(corners).toEqual(Array(4).fill([700, 600]));
    for (const layer of ["Tokens", "Tiles", "Regions", "Walls"]) {
      await gm.takeUp(layer, /^Select/);
      await gm.click([7.5, 6.5]);
      await gm.key("Delete");
    }
    expect(await count(table)).toEqual([0, 0, 0, 0]);
  },
);

test("an actor's sheet shows a fall's damage and injury, and takes an item", async () => {
  const settings = { injuries: "matrix" };
  const table = await sit({ ...PLAYGROUND[0], settings, dice: { 100: 1, 20: 10, 6: 4 }, online: ["gm"] }, EMPTY[1]);
  const gm = readerAt(table);
  await gm.doubleClick([6.5, 3.5]);
  await table.play({ by: "gm", token: "Hero", keys: "e" });
  await gm.set({ "A new item's name": "<b>Mirror" });
  await gm.key("Enter");
  const sheet = table.gm.locator(".actor-sheet");
  expect(await sheet.getByLabel("Hit points").inputValue()).toBe("33");
  // The severity is 10, less 2 for a drop of 30 ft.
  expect(await sheet.innerText()).toMatch(/Effects.*Stunned.*Items.*<b>Mirror/s);
});

test.each([
  ["dnd5e", [/Slow Fall: .*20/, /\nFeather Fall: /, /Ring of Feather Falling: .*no damage/]],
  ["pf2e", [/Cat Fall: .*10 ft/, /Unbreakable Goblin: /, /Gentle Landing: /]],
  ["pf1", [/Slow Fall: .*20 ft/]],
  ["D35E", [/Slow Fall: .*20 ft/, /Ring of Feather Falling: .*no damage/]],
  ["shadowdark", [/Feather Fall: /]],
  ["ose", [/87%/]],
])("in %s, the module finds each feature that the sheet gives, and a token shows its health", async (system, lines) => {
  const tokens = [{ id: "ada", at: [3, 3], hp: 7, max: 9 }];
  const table = await sit({ system, tokens, online: ["gm"] }, { playground: true, screen: false });
  await table.run("gm", () => void host.token("ada").actor.sheet.render({ force: true }));
  for (const index of lines.keys()) {
    await table.run(
      "gm",
      (place) => {
        document.querySelector("[name=feature]").selectedIndex = place;
        document.querySelector("[data-action=feature]").click();
      },
      index,
    );
  }
  await table.play({ by: "gm", hud: "creature" }, { status: { id: "prone" } });
  const found = (await table.gm.locator(".hl-penalties li").allInnerTexts()).join("\n");
  for (const line of lines) expect(found).toMatch(line);
  const captions = await table.gm.evaluate(() => host.token("ada").object.children.map(({ text }) => text));
  expect(captions).toContain("ada\n7/9\nProne");
});

const asFile = (name, content, mimeType = "application/json") => ({ name, mimeType, buffer: Buffer.from(content) });
const EXPORTED = {
  ...{ name: "Keep", width: 2000, height: 1200, padding: 0, future: { kept: [1, null] } },
  grid: { type: 1, size: 100, distance: 5, units: "ft", style: "dashedLines" },
  flags: { "other-module": { "odd key": "é" } },
  levels: [{ _id: "defaultLevel0000", name: "Ground", background: { src: "maps/keep.webp" } }],
  tokens: [{ name: "Guard", x: 100, y: 100, actorId: "elsewhere0000000" }],
  lights: [{ x: 5, y: 5 }],
  walls: [{ _id: "wall000000000001", c: [0, 0, 0, 500], doorSound: "woodCreaky" }],
  tiles: [{ _id: "tile000000000001", x: 1500, y: 500, width: 200, height: 200, texture: { src: "rug.webp" } }],
  regions: [
    { _id: "region0000000001", name: "Cone", shapes: [{ type: "cone", x: 1, y: 1 }] },
    { _id: "region0000000002", name: "Shapeless", shapes: null },
    { _id: "region0000000003", name: "Torn", shapes: [null], behaviors: null },
  ],
};

test("an exported scene comes back as it was, with its marking", async () => {
  const table = await sit(...EMPTY);
  const gm = readerAt(table);
  async function exportScene() {
    const [download] = await Promise.all([table.gm.waitForEvent("download"), gm.press("Export this scene")]);
    return JSON.parse(readFileSync(await download.path(), "utf8"));
  }
  await gm.openTab("Scene");
  await gm.chooseFile("Open a picture or a scene", asFile("keep.json", `\uFEFF${JSON.stringify(EXPORTED)}`));
  expect(await exportScene()).toEqual(EXPORTED);

  await gm.takeUp("Hard Landing", "Drag a rectangle");
  await gm.drag([8, 2], [10, 4]);
  await gm.makeIt("Pit");
  await gm.set({ Depth: "20" });
  await gm.key("Enter");
  await gm.takeUp("Tiles", /^Select/);
  await gm.rightClick([15, 5]);
  await gm.press("Mark ground");
  await gm.makeIt("Ledge");
  await gm.set({ Height: "15" });
  await gm.press("Save");
  await gm.takeUp("Tokens", "Add a token");
  await gm.click([3.5, 3.5]);
  const pit = { type: "hard-landing.area", system: expect.objectContaining({ kind: "pit", depth: 20 }) };
  const area = expect.objectContaining({ kind: "ledge", height: 15 });
  expect(await exportScene()).toEqual({
    ...EXPORTED,
    tiles: [{ ...EXPORTED.tiles[0], flags: { "hard-landing": { area } } }],
    regions: [...EXPORTED.regions, expect.objectContaining({ behaviors: [expect.objectContaining(pit)] })],
  });
});

test("a file that is no scene is refused by name and changes nothing, and scenes and levels can be deleted", async () => {
  const table = await sit(...EMPTY);
  const gm = readerAt(table);
  await gm.openTab("Scene");
  const scene = (more) => JSON.stringify({ ...EXPORTED, ...more });
  const before = table.writes.length;
  for (const [file, why] of [
    [asFile("notes.json", "pits!"), /notes.json.*not a scene/],
    [asFile("actor.json", '{"name":"Ada","type":"character"}'), /not a scene/],
    [asFile("holes.json", scene({ walls: [null] })), /not a scene/],
    [asFile("vast.json", scene({ width: 100_001 })), /over 100000 pixels/],
    [asFile("heavy.json", scene({ notes: "x".repeat(10e6) })), /limit of 10 MB/],
    [asFile("old.json", scene({ levels: undefined })), /Switch to v13/],
    [asFile("torn.png", "PNG", "image/png"), /not a picture/],
  ]) {
    await gm.chooseFile("Open a picture or a scene", file);
    expect((await table.told("gm")).split("\n").at(-1)).toMatch(why);
  }
  expect(table.writes).toHaveLength(before);

  const sizes = () => table.gm.evaluate(() => [game.scenes.size, canvas.scene.levels.size]);
  const [scenes] = await sizes();
  for (const name of ["Add a scene", "Add a level", "Close", "Delete this level", /^No$/]) await gm.press(name);
  expect(await sizes()).toEqual([scenes + 1, 2]);
  for (const name of ["Delete this level", "Yes"]) await gm.press(name);
  expect([await sizes(), await table.gm.getByText("Delete this level").count()]).toEqual([[scenes + 1, 1], 0]);
  for (const name of ["Delete this scene", "Yes"]) await gm.press(name);
  expect(await sizes()).toEqual([scenes, 1]);
});
