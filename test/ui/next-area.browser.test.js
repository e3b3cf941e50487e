import { expect, test } from "vitest";
import { markingsAt, sitDown } from "./hand.js";

test("the form suits an area that is marked after others", async () => {
  const { table, hand } = await sitDown({
    markAs: "region",
    tokens: [],
    areas: [
      { kind: "floor", rect: [12, 0, 4, 4], height: 20 },
      { kind: "opening", rect: [13, 1, 1, 1], height: 20 },
      { kind: "pit", rect: [4, 4, 4, 4], depth: 30 },
      { kind: "patch", rect: [4, 4, 4, 4], surface: "water", pool: true, height: -20 },
    ],
  });
  await hand.takeUp("edit");

  // The pool was drawn over its pit, and is as large.
  await hand.click([6, 6]);
  expect.soft(await hand.row("kind").inputValue()).toBe("patch");
  await hand.click([6, 6]);
  expect.soft(await hand.row("kind").inputValue()).toBe("pit");
  await hand.key("Escape");

  await table.run("gm", () => void canvas.scene.createEmbeddedDocuments("Region", [{ name: "Midden" }]));
  await hand.draw("floor", [10, 8], [16, 12]);
  expect.soft((await hand.row("landsIn").locator("option").allTextContents())[1]).toContain("Midden");
  expect(await hand.row("height").inputValue()).toBe("20");
  await hand.set("kind", "opening");
  expect.soft(await hand.row("height").inputValue()).toBe("");

  await hand.set("kind", "slope");
  const pressed = () => table.gm.locator('[data-bearing][aria-pressed="true"]').allInnerTexts();
  const { x, y } = await table.gm.evaluate(() => host.screenPoint([12, 9]));
  const picture = async () =>
    (await table.screenshot("gm", { clip: { x, y, width: 50, height: 50 } })).toString("base64");
  expect.soft(await pressed()).toEqual(["→"]);
  const eastward = await picture();
  await hand.set("downhill", "south");
  expect.soft(await pressed()).toEqual(["↓"]);
  expect.soft((await picture()) === eastward).toBe(false);

  // At the pool's height, hay would lie on nothing.
  await hand.set("kind", "patch");
  await hand.set("surface", "soft");
  await hand.save();
  const { kind, surface, height = null } = (await markingsAt(table)).at(-1);
  expect({ kind, surface, height }).toEqual({ kind: "patch", surface: "soft", height: null });
});
