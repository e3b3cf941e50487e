// npm run screenshots -- [FOLDER] [THEME] [WALK...]: takes the manual's pictures in the stand-in.
import { mkdirSync } from "node:fs";
import { closeBrowser, openTable } from "../../host/table.js";
import { PLAYGROUND, readerAt } from "./reader.js";
import { WALKS } from "./walks.js";

const [folder = "docs/images", theme = "dark", ...wanted] = process.argv.slice(2);
const [DEMO, OPTIONS] = PLAYGROUND;

const ROPE_UP = `await game.modules.get("hard-landing").api.rope(["Climber", "Guide", "Porter"].map(token))`;

/** The pictures that are of the demo itself, and belong to no walk-through. */
const DEMO_PICTURES = {
  async playground(gm, take) {
    await gm.openTab("Scene");
    await take("playground");
  },
  async tumble(gm, take, table) {
    const player = readerAt(table, "player");
    await player.press("Close");
    await player.lookAt([19.5, 3.7], 0.85);
    await player.drag([21.5, 3.5], [19.5, 3.5]);
    await table.step({ macro: "await token('Goblin').delete()" });
    await table.step({ macro: ROPE_UP, dice: { 100: 12 } });
    await player.drag([21.5, 1.5], [19.5, 1.5]);
    await player.hold([21.5, 5.5], [19.5, 5.5]);
    await take("tumble", { seat: "player" });
  },
  async overlay(gm, take) {
    await gm.press("Close");
    await take("overlay");
    await gm.takeUp("Hard Landing", "Fill");
    await gm.lookAt([18.5, 9.5], 0.8);
    await gm.hover([16.5, 9.5]);
    await take("fill");
    await gm.takeUp("Tokens", /^Select/);
    await gm.drag([17.5, 9.5], [17.5, 13.5]);
    await gm.takeUp("Hard Landing", "Check this scene");
    await take("check", { windows: true });
  },
  async casualties(gm, take, table) {
    await table.step({ set: { injuries: "matrix", atZero: "fallen" }, dice: { 100: 1, 20: 19, 6: 4 } });
    await gm.drag([6.5, 3.5], [9.5, 3.5]);
    await table.step({ token: "Scout", hurt: 44 });
    await gm.takeUp("Hard Landing", "Casualties");
    await take("casualties", { windows: true });
  },
};

/** Takes a seat's screen, or with `windows` only its newest window, given the room to show all of itself. */
async function takePicture(table, name, { seat = "gm", windows = false } = {}) {
  const page = table.page(seat);
  const usual = page.viewportSize();
  if (windows) await page.setViewportSize({ ...usual, height: 1200 });
  await table.quiet();
  const clip = windows ? await page.locator(".application").last().boundingBox() : undefined;
  await table.screenshot(seat, { path: `${folder}/${name}.png`, clip, style: "#notifications { display: none }" });
  if (windows) await page.setViewportSize(usual);
}

mkdirSync(folder, { recursive: true });
for (const [name, walk] of Object.entries({ ...WALKS, ...DEMO_PICTURES })) {
  if (wanted.length && !wanted.includes(name)) continue;
  const table = await openTable(DEMO, { ...OPTIONS, theme });
  await walk(readerAt(table), (...picture) => takePicture(table, ...picture), table);
  await table.close();
}
await closeBrowser();
