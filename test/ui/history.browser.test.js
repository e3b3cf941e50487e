import { describe, expect, test } from "vitest";
import { LEDGE } from "../at-table.js";
import { coveredAt, markingsAt, sitDown } from "./hand.js";
import { sample } from "../run-size.js";
import { needNoScreen } from "../windows.js";

const UNDO = "Control+z";
const REDO = "Control+Shift+z";

describe("Ctrl+Z", () => {
  test("takes back strokes and typing in the order that they came, and all of it can be redone", async () => {
    const { table, hand, press } = await sitDown({});
    const depth = () => hand.row("depth").inputValue();
    await hand.takeUp("brush");
    await hand.click([4.5, 4.5]);
    await hand.type("35");
    await hand.click([5.5, 4.5]);
    expect([await press(UNDO), await depth()]).toEqual(["Took back the last stroke.", "35"]);
    expect([await press(UNDO), await depth()]).toEqual(["Took back the change to “Depth”.", ""]);
    expect([await press(UNDO), await hand.forms()]).toEqual(["Took back the last stroke.", 0]);
    expect(await press(UNDO)).toContain("nothing to take back");
    expect(await table.gm.locator(".notification").count()).toBe(1);

    await press(REDO);
    await press("Control+y");
    await hand.key("Enter");
    expect(await markingsAt(table)).toMatchObject([{ kind: "pit", depth: 35 }]);
    const spots = [4.5, 5.5].map((x) => [x, 4.5]);
    expect(await coveredAt(table, spots)).toEqual([true, false]);
    expect(await press(REDO)).toContain("nothing to redo");
  });

  test("takes back a token's move before the ledge that it walked off", async () => {
    const { table, hand, press, stored } = await sitDown({ tokens: [{ id: "ada", at: [7, 5] }] });
    await hand.takeUp("edit");
    await hand.draw("ledge", [4, 4], [8, 8]);
    await hand.type("5\n");
    const drawn = stored();
    await table.play({ by: "gm", drag: [[8, 5]] });
    expect(await table.token()).toMatchObject({ at: [8, 5], elevation: 0 });

    await hand.takeUp("edit");
    expect(await press(UNDO)).toBe("Took back the last change to ada.");
    expect([await table.token(), stored()]).toMatchObject([{ at: [7, 5], elevation: 5 }, drawn]);
    expect(await press(UNDO)).toContain("Took back the marking of the region “Ledge”.");
    expect([(await table.token()).elevation, stored()]).toEqual([0, []]);
    expect(await press(REDO)).toBe("Redid the marking of the region “Ledge”.");
    expect([(await table.token()).elevation, stored()]).toEqual([5, drawn]);
  });

  test("takes back a deletion and an edit whole, and a chute finds its region again", async () => {
    const { table, hand, press, stored } = await sitDown({
      markAs: "region",
      areas: [
        { ...LEDGE, rect: [10, 4, 3, 3] },
        { kind: "pit", rect: [5, 4, 1, 1], height: -10 },
      ],
      tokens: [{ id: "ada", at: [4, 4] }],
    });
    await table.run("gm", () => {
      const [ledge, pit] = canvas.scene.regions;
      return game.modules.get("hard-landing").api.mark(pit, { landsIn: ledge });
    });
    const byId = () => Object.fromEntries(stored().map((source) => [source._id, source]));
    const built = byId();
    await hand.takeUp("edit");
    await hand.click([11, 5]);
    await hand.set("kind", "floor");
    await hand.tool("brush");
    await hand.click([13.5, 4.5]);
    await hand.save();
    const edited = byId();
    expect(edited).not.toEqual(built);
    await hand.tool("edit");
    await hand.click([11, 5]);
    await hand.press('[data-hl-action="delete"]');

    expect([await press(UNDO), byId()]).toEqual([expect.stringContaining("Took back the deletion of"), edited]);
    expect([await press(UNDO), byId()]).toEqual([expect.stringContaining("Took back the change to"), built]);
    await table.play({ by: "gm", keys: "e" });
    expect(await table.token()).toMatchObject({ elevation: 30, hp: 94 });
  });

  test.each(sample([13, 14], 0))(
    "takes back a tile's marking, its raising and its Delete, in v%i",
    async (generation) => {
      const { table, hand, press, stored } = await sitDown({ generation, tokens: [{ id: "ada", at: [5, 5] }] });
      const tile = "canvas.scene.tiles.contents[0]";
      const heights = [];
      await table.play(
        { macro: "await canvas.scene.createEmbeddedDocuments('Tile', [{ x: 500, y: 500, width: 400, height: 400 }])" },
        { macro: `await game.modules.get('hard-landing').api.mark(${tile}, { kind: 'ledge', height: 20 })` },
        { macro: `await ${tile}.update({ elevation: 15 })` },
        { macro: `await ${tile}.setFlag('world', 'note', 'kept')` },
      );
      await hand.takeUp("edit");
      await hand.click([6, 6]);
      await hand.press('[data-hl-action="delete"]');
      for (const key of [UNDO, UNDO, UNDO, REDO, REDO, REDO, UNDO, UNDO, UNDO])
        heights.push(await press(key).then(async () => (await table.token()).elevation));
      expect(heights).toEqual([35, 20, 0, 20, 35, 0, 35, 20, 0]);
      expect(stored()[0].flags).toEqual({ "hard-landing": {}, world: { note: "kept" } });
    },
  );

  test("leaves another GM's work alone, and can be pressed again after a write that failed", async () => {
    needNoScreen();
    const { table, hand, press } = await sitDown({ online: ["gm", "gm2"], markAs: "region", areas: [LEDGE] });
    const mark = (by, fields) =>
      table.run(by, (given) => game.modules.get("hard-landing").api.mark([...canvas.scene.regions], given), fields);
    await mark("gm", { surface: "soft" });
    await mark("gm", { height: 40 });
    await mark("gm2", { height: 50, spikes: 1 });
    await hand.takeUp("edit");
    expect(await press(UNDO)).toContain("Something else has changed");
    table.failWrites(() => true);
    await press(UNDO);
    table.failWrites(null);
    expect(await markingsAt(table)).toMatchObject([{ height: 50, spikes: 1, surface: "soft" }]);
    await press(UNDO);
    const [{ height, spikes, surface }] = await markingsAt(table);
    expect([height, spikes, surface || "hard"]).toEqual([50, 1, "hard"]);
    expect(await press(UNDO)).toContain("nothing to take back");
  });

  test.each(sample(["Region", "Tile"], 0))(
    "takes no marking off a %s that another GM has edited since",
    async (type) => {
      const { table, hand, press } = await sitDown({ online: ["gm", "gm2"] });
      const mark = (by, fields) => ({
        by,
        macro: `const place = [...canvas.scene.tiles, ...canvas.scene.regions].at(-1);
        await game.modules.get("hard-landing").api.mark(place, ${JSON.stringify(fields)});`,
      });
      const addTile =
        "await canvas.scene.createEmbeddedDocuments('Tile', [{ x: 500, y: 500, width: 200, height: 200 }])";
      await hand.takeUp("edit");
      for (const x of [4, 8]) {
        if (type === "Tile") await table.play({ by: "gm2", macro: addTile }, mark("gm", { kind: "ledge" }));
        else await hand.draw("ledge", [x, 4], [x + 2, 6]).then(() => hand.key("Enter"));
        if (x === 4) await table.play(mark("gm", { spikes: 1 }), mark("gm2", { spikes: 2 }));
      }
      expect(await press(UNDO)).toContain("Took back");
      await hand.key(UNDO);
      await hand.key(UNDO);
      expect((await markingsAt(table)).filter(Boolean)).toMatchObject([{ kind: "ledge", spikes: 2 }]);
      expect(await press(UNDO)).toContain("nothing to take back");
    },
  );

  test("brings back a drawing that was cancelled, and leaves the one before", async () => {
    const { table, hand, press } = await sitDown({});
    await hand.takeUp("edit");
    await hand.draw("pit", [4, 4], [6, 6]);
    await hand.type("20\n");
    await hand.drag([8, 4], [10, 6]);
    await hand.type("35");
    await hand.press('[data-hl-action="delete"]');
    expect([await press(UNDO), await hand.forms()]).toEqual(["Brought back the drawing.", 1]);
    expect([await press(REDO), await hand.forms()]).toEqual(["Dropped the drawing again.", 0]);
    await press(UNDO);
    await hand.save();
    expect(await markingsAt(table)).toMatchObject([{ depth: 20 }, { depth: 35 }]);
  });
});

describe("an open form", () => {
  test("saves its own strokes onto the outline that its region has by then", async () => {
    const areas = [{ ...LEDGE, rect: [4, 4, 4, 4] }];
    const { table, hand, press } = await sitDown({ online: ["gm", "gm2"], markAs: "region", areas });
    const shapes = [{ type: "polygon", points: [400, 400, 1200, 400, 1200, 800, 400, 800] }];
    const added = [4.5, 8.5];
    const erased = [5.5, 5.5];
    const theirs = [10.5, 5.5];
    const later = [6.5, 8.5];
    await hand.takeUp("edit");
    await hand.click([7, 7]);
    await hand.tool("brush");
    for (const spot of [added, erased, later]) await hand.click(spot);
    await table.run("gm2", (data) => void canvas.scene.regions.contents[0].update(data), { shapes });
    await press(UNDO);
    await hand.save();
    expect(await coveredAt(table, [added, erased, theirs, later])).toEqual([true, false, true, false]);

    await hand.tool("edit");
    await hand.click([7, 7]);
    await press(UNDO);
    await hand.tool("brush");
    await hand.click(later);
    await hand.save();
    expect(await coveredAt(table, [added, erased, theirs, later])).toEqual([false, true, true, true]);
  });

  test("keeps its drawing's place and depth when the scene's size, unit and levels change", async () => {
    const levels = [
      { id: "ground", bottom: 0, top: 20 },
      { id: "upper", bottom: 20, top: 40 },
    ];
    const { table, hand, stored } = await sitDown({ generation: 14, levels, markAs: "region", areas: [LEDGE] });
    await table.play({ macro: "await canvas.scene.view({ level: canvas.scene.levels.contents[1].id })" });
    await hand.lookAt(10, 7, 0.25);
    await hand.takeUp("edit");
    await hand.draw("pit", [8, 4], [10, 6]);
    await hand.type("30");
    await table.play(
      { resize: { scale: 2, padding: 0, reposition: true } },
      { macro: "await canvas.scene.update({ grid: { distance: 1.5, units: 'm' } })" },
      { macro: "await canvas.scene.levels.contents[1].delete()" },
    );
    expect(await table.gm.innerText('[data-field="depth"] label')).toBe("Depth (m)");
    await hand.save();
    expect(stored().at(-1)).toMatchObject({
      shapes: [{ points: [1600, 800, 2000, 800, 2000, 1200, 1600, 1200] }],
      levels: [table.world.data.scenes[0].levels[0]._id],
      behaviors: [{ system: { depth: 9 } }],
    });
  });
});

test("unsaved work is dropped only after a question", async () => {
  const { table, hand } = await sitDown({ areas: [LEDGE, { ...LEDGE, rect: [8, 0, 3, 3], height: 20 }] });
  const answer = (action) => hand.press(`dialog [data-hl-action="${action}"]`);
  const questions = () => table.gm.locator("dialog").count();
  const height = () => hand.row("height").inputValue();
  await hand.takeUp("edit");
  await hand.click([9, 1]);
  await hand.click([2, 2]);
  expect([await questions(), await height()]).toEqual([0, "30"]);
  await hand.type("45");
  await hand.click([9, 1]);
  await answer("keep-editing");
  expect(await height()).toBe("45");
  await hand.press('.application [data-action="close"]');
  await hand.key("Escape");
  expect([await questions(), await height()]).toEqual([0, "45"]);
  await hand.click([9, 1]);
  await answer("discard");
  expect(await height()).toBe("20");
  await hand.key("Escape");
  expect([await questions(), await hand.forms()]).toEqual([0, 0]);

  await hand.draw("pit", [8, 6], [10, 8]);
  await hand.click([2, 2]);
  await hand.type("45");
  await table.run("gm", () => document.activeElement.blur());
  await hand.key("Escape");
  expect([await questions(), await hand.forms()]).toEqual([1, 2]);
  await answer("discard");
  await hand.save();
  expect(await markingsAt(table)).toMatchObject([{ height: 30 }, { height: 20 }, { kind: "pit" }]);
});
