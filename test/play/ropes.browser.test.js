import { expect, test } from "vitest";
import { labelsOn, sit, traits } from "../at-table.js";
import { IS_RELEASE, sample } from "../run-size.js";

const CLIFF = { kind: "ledge", rect: [0, 0, 6, 8], height: 100 };
/** A file whose first is at the edge. */
const file = (...names) => names.map((id, index) => ({ id, at: [5 - index, 1], elevation: 100 }));
const OVER = { drag: [[6, 1]] };
const FAILS = { 6: 6, 20: 1 };
const call = (code, by = "gm") => ({ by, macro: `const { api } = game.modules.get("hard-landing"); ${code}` });
const rope = (names, length = 20, by = "gm") =>
  call(`await api.rope(${JSON.stringify(names)}.map(token), { length: ${JSON.stringify(length)} })`, by);
const gm = (click, more) => ({ by: "gm", click, ...more });
const LEAD_ON = call(`const shapes = [{ type: "polygon", points: [700, 700, 1400, 700, 1400, 1400, 700, 1400] }];
  const [foot] = await game.scenes.getName("other").createEmbeddedDocuments("Region", [{ name: "foot", shapes }]);
  await api.mark(canvas.scene.tiles.contents[0], { landsIn: foot });`);
const sitDown = (scenario) => sit({ ruleset: "5e", ...scenario });
const sitAlone = (scenario) => sitDown({ online: ["gm"], ...scenario });
/** A test of other ground or another way to fall, which only a release plays. */
const variant = test.runIf(IS_RELEASE);
const unhurt = (at, elevation) => ({ at, elevation, hp: 100 });

async function expectAt(table, expected) {
  expect(await table.observe()).toMatchObject({ questions: 0, ...expected });
}

/** Has the GM's next d20s or d100s show these faces, and rerolls the check of the holder with this name. */
async function rerollCheck(table, name, dice) {
  await table.play({ dice });
  await table.run(
    "gm",
    (id) => document.querySelector(`[data-hl-action="reroll-one"][data-purpose="${host.token(id).id}/rope"]`).click(),
    name,
  );
}

/** Rerolls the first faller on the card who has a check, with these faces. */
async function rerollFirst(table, dice) {
  await table.play({ dice });
  await table.run("gm", () => {
    const check = [...document.querySelectorAll(".hl-line")].find(({ textContent }) =>
      textContent.includes("holds on"),
    );
    check.closest("[data-incident]").querySelector('[data-hl-action="reroll"]').click();
  });
}

test.each(sample([14, 13], 0))(
  "one who hangs climbs its rope, is hauled up, and is cut loose (v%i)",
  async (generation) => {
    const areas = [{ ...CLIFF, climbDc: 30 }];
    const table = await sitDown({
      generation,
      areas,
      tokens: file("ada", "bo"),
      steps: [rope(["ada", "bo"], "20 ft")],
    });
    await table.play({ ...OVER, drop: false });
    expect((await labelsOn(table.player)).join()).toContain("30% that the rope holds with nobody pulled over");
    await table.play(OVER);
    await expectAt(table, { cards: 1, tokens: { ada: unhurt([6, 1], 90), bo: unhurt([4, 1], 100) } });
    expect(await table.chat("player")).toContain("ada hangs on the rope, 10 ft down");
    expect(await table.player.evaluate(() => document.querySelectorAll(".hl-view .hl-rope").length)).toBe(1);
    // It has not fallen the cliff's height, so the picture does not give that.
    expect(await table.player.evaluate(() => document.querySelector(".hl-view").textContent)).not.toContain("100 ft");
    await table.play({ reload: "gm" }, { elevation: 95 }, { elevation: 90 }, { drag: [[5, 1]] });
    await expectAt(table, { cards: 1, tokens: { ada: unhurt([5, 1], 100) } });

    await table.play(OVER, { hud: "haul" });
    await expectAt(table, { cards: 2, tokens: { ada: unhurt([5, 1], 100) } });
    await table.play(OVER, { click: "cut" });
    await expectAt(table, { cards: 4, tokens: { ada: { elevation: 0, hp: 46 }, bo: unhurt([4, 1], 100) } });
    await table.play(gm("undo"));
    await expectAt(table, { tokens: { ada: unhurt([6, 1], 90) } });
    await table.play({ click: "haul" }, OVER, { token: "bo", drag: [[1, 1]] });
    await expectAt(table, { questions: 1, tokens: { ada: unhurt([6, 1], 90) } });
  },
);

test("a party goes over one by one, a reroll or an amendment reaches all after it, and Undo all puts it back", async () => {
  const tokens = file("ada", "bo", "cy");
  const steps = [rope(["ada", "bo", "cy"]), OVER];
  const table = await sitAlone({ areas: [CLIFF], tokens, dice: FAILS, steps });
  const fallen = { elevation: 0, hp: 40 };
  await expectAt(table, { cards: 1, tokens: { ada: fallen, bo: fallen, cy: fallen } });
  expect(await table.chat("gm")).toMatch(/bo holds on.*15.*cy holds on.*17/s);

  // cy is 15 ft from the edge, which leaves 5 ft for bo, and ada is a whole length below bo.
  await rerollCheck(table, "cy", { 20: 20 });
  await expectAt(table, { tokens: { ada: unhurt([6, 1], 75), bo: unhurt([6, 1], 95), cy: unhurt([3, 1], 100) } });
  await rerollCheck(table, "bo", { 20: 20 });
  await expectAt(table, { tokens: { ada: unhurt([6, 1], 90), bo: unhurt([4, 1], 100), cy: unhurt([3, 1], 100) } });
  await table.play({ dice: FAILS }, gm("reroll"));
  await expectAt(table, { cards: 1, tokens: { ada: fallen, bo: fallen, cy: fallen } });

  // An amendment reaches those who have been pulled over, and those whom a reroll pulls over later.
  const amend = async (height) => {
    await table.run("gm", () => document.querySelector('.hl-card [data-hl-action="amend"]').click());
    await table.play({ by: "gm", fill: { height } }, gm("save"));
  };
  await amend("50 ft");
  await expectAt(table, { tokens: { ada: { hp: 70 }, bo: { hp: 70 }, cy: { hp: 70 } } });
  await rerollCheck(table, "bo", { 20: 20 });
  await amend("30 ft");
  await rerollFirst(table, FAILS);
  await expectAt(table, { tokens: { ada: { hp: 82 }, bo: { hp: 82 }, cy: { hp: 82 } } });
  await table.play(gm("undo-all"));
  await expectAt(table, { tokens: { ada: unhurt([5, 1], 100), bo: unhurt([4, 1], 100), cy: unhurt([3, 1], 100) } });
});

test("two who go over in one drag are a harder load in AD&D, and a holder who is down lets go", async () => {
  const tokens = [...file("ada", "cy"), { id: "bo", at: [5, 2], elevation: 100 }];
  const both = { token: ["ada", "bo"], ...OVER };
  const steps = [rope(["cy", "ada", "bo"]), { ...both, drop: false }];
  const table = await sitAlone({ ruleset: "adnd", areas: [CLIFF], tokens, dice: { 6: 1, 100: 30 }, steps });
  expect((await labelsOn(table.gm)).join()).not.toContain("that the rope holds");
  await table.play(both);
  const hanging = { ada: unhurt([6, 1], 90), bo: unhurt([6, 2], 75) };
  await expectAt(table, { cards: 1, tokens: hanging });
  await table.play({ hud: "haul" });
  await expectAt(table, { tokens: { ada: unhurt([5, 1], 100), bo: unhurt([5, 2], 100) } });
  await rerollFirst(table, { 6: 1, 100: 31 });
  expect(await table.told("gm")).toContain("since the rope held");
  await table.play(both);
  await expectAt(table, { cards: 2, tokens: { ada: { elevation: 0 }, bo: { elevation: 0 }, cy: { elevation: 0 } } });
  await rerollCheck(table, "cy", { 100: 30 });
  await expectAt(table, { tokens: hanging });
  await table.play({ by: "gm", macro: `await token("cy").actor.toggleStatusEffect("unconscious")` });
  expect((await table.observe()).questions).toBeGreaterThan(0);
});

test("nobody hangs by accident: a stretched rope, a script's move, a deleted holder, an untied anchor", async () => {
  const steps = [rope(["ada", "bo"], 5), OVER];
  const table = await sitAlone({ areas: [CLIFF], tokens: file("ada", "bo"), steps });
  await expectAt(table, { cards: 1, tokens: { ada: { elevation: 0, hp: 40 }, bo: unhurt([4, 1], 100) } });
  const drawn = () => canvas.interface.children.filter(({ name }) => name === "hard-landing-ties").length;
  expect(await table.gm.evaluate(drawn)).toBe(1);
  await table.play(gm("undo"), rope(["bo", "ada"]), { by: "gm", macro: `await token("ada").update({ x: 600 })` });
  await expectAt(table, { questions: 1 });
  await table.play(gm("fell"));
  await expectAt(table, { tokens: { ada: unhurt([6, 1], 90) } });
  await table.play({ by: "gm", macro: `await token("bo").delete()` });
  await expectAt(table, { questions: 1 });
  expect(await table.gm.evaluate(drawn)).toBe(0);
  await table.play(gm("fell"), gm("undo"), {
    by: "gm",
    macro: `await token("ada").update({ x: 500, elevation: 100 })`,
  });
  await table.play({ hud: "anchor" }, OVER);
  await expectAt(table, { tokens: { ada: unhurt([6, 1], 80) } });
  await table.play(call(`await api.untie(token("ada"))`));
  await expectAt(table, { questions: 1 });
});

variant("a tumbler stops on a hill, at the last space within the length", async () => {
  const hill = { kind: "ledge", rect: [0, 0, 6, 8], height: 40, sides: "slope", run: 60, footing: "always" };
  const tokens = [
    { id: "ada", at: [5, 1], elevation: 40 },
    { id: "bo", at: [4, 1], elevation: 40 },
  ];
  const table = await sitAlone({ areas: [hill], tokens, steps: [rope(["ada", "bo"]), OVER] });
  await expectAt(table, { cards: 1, tokens: { ada: { at: [7, 1], hp: 100 }, bo: unhurt([4, 1], 40) } });
});

variant("a holder is dragged only as far as the next one lets it go, and feather fall pulls nobody", async () => {
  const tokens = [...file("ada"), { id: "bo", at: [3, 1], elevation: 100 }, { id: "cy", at: [0, 1], elevation: 100 }];
  const steps = [rope(["ada", "bo", "cy"]), OVER];
  const table = await sitAlone({ areas: [CLIFF], tokens, dice: FAILS, steps });
  await rerollCheck(table, "cy", { 20: 20 });
  await expectAt(table, { tokens: { ada: unhurt([6, 1], 90), bo: unhurt([4, 1], 100), cy: unhurt([0, 1], 100) } });
  await rerollCheck(table, "cy", FAILS);
  await table.run("gm", () => document.querySelector('.hl-card [data-hl-action="feather-fall"]').click());
  await expectAt(table, { tokens: { ada: unhurt([6, 1], 95), bo: unhurt([3, 1], 100), cy: unhurt([0, 1], 100) } });
});

variant("two on a lid make their own saves before the holder's player is asked to roll", async () => {
  const pit = { kind: "pit", rect: [5, 1, 1, 2], depth: 50, lid: "gm", lidSave: true };
  const tokens = [
    { id: "ada", at: [5, 1] },
    { id: "bo", at: [5, 2] },
    { id: "cy", at: [3, 2] },
  ];
  const spring = call(`await api.spring([...canvas.scene.tiles, ...canvas.scene.regions])`);
  const steps = [rope(["ada", "bo", "cy"]), spring];
  const table = await sitDown({ areas: [pit], tokens, dice: FAILS, settings: { playersRoll: true }, steps });
  await table.play({ click: "roll" }, { click: "roll" });
  expect(await table.chat("player")).toMatch(/Waiting for cy to roll .* to hold the rope/);
  await table.play({ dice: { 20: 17 } }, { click: "roll" });
  await expectAt(table, { cards: 1, tokens: { ada: unhurt([5, 1], -25), bo: unhurt([5, 2], -10), cy: { hp: 100 } } });
});

test("a hidden holder is on no player's preview or card, and a rope of 21 is refused", async () => {
  const crowd = Array.from({ length: 19 }, (_, index) => ({ id: `n${index}`, at: [10 + index, 9] }));
  const tokens = [...file("ada"), { id: "lurker", at: [4, 1], elevation: 100, hidden: true, owner: false }, ...crowd];
  const table = await sitDown({ areas: [CLIFF], tokens, steps: [rope(["ada", "lurker"]), { ...OVER, drop: false }] });
  expect((await labelsOn(table.player)).join()).not.toContain("rope");
  await table.play(OVER);
  await expectAt(table, { tokens: { ada: unhurt([6, 1], 90) } });
  expect(await table.chat("player")).not.toMatch(/lurker|hidden/);
  const join = (names) =>
    table.run("gm", (ids) => game.modules.get("hard-landing").api.rope(ids.map(host.token)).catch(String), names);
  const names = crowd.map(({ id }) => id);
  expect(await join(["ada", ...names])).toContain("At most 20");
  expect(await join(["ada", ...names.slice(1)])).toBe("tied");
});

variant("a rider is spared while its mount holds, and a party that has gone down a chute can be rerolled", async () => {
  const areas = [{ kind: "pit", rect: [6, 0, 3, 4], depth: 60 }];
  const tokens = [
    { id: "ada", at: [5, 1] },
    { id: "horse", at: [3, 1], size: 2 },
    { id: "bo", at: [3, 1], elevation: 5 },
  ];
  const table = await sitAlone({ areas, tokens, steps: [LEAD_ON, rope(["ada", "horse"]), OVER] });
  const held = { ada: { at: [6, 1], hp: 100 }, horse: unhurt([3, 1], 0), bo: unhurt([3, 1], 5) };
  await expectAt(table, { cards: 1, tokens: held });
  expect(await table.chat("gm")).not.toMatch(/\bbo\b/);
  const id = await table.gm.evaluate(() => host.token("horse").id);
  await table.play({ dice: FAILS }, gm("reroll"));
  const below = () => game.scenes.getName("other").tokens.map(({ actor }) => host.system.hitPoints(actor).hp);
  expect(await table.gm.evaluate(below)).toEqual([64, 64, 64]);
  await table.play({ dice: { 20: 20 } });
  await table.run("gm", (holder) => document.querySelector(`[data-purpose="${holder}/rope"]`).click(), id);
  await expectAt(table, { cards: 1, tokens: held });
});

test("one click ropes a file, which holds through a push and a failed climb, and only its owners can cut it", async () => {
  const [ada, bo, cy] = file("ada", "bo", "cy").map((token) => ({ ...token, owner: false }));
  const table = await sitDown({ areas: [{ ...CLIFF, climbDc: 25 }], tokens: [ada, cy, bo] });
  await table.run("gm", async () => {
    await host.openHud("ada");
    for (const name of ["cy", "bo"]) host.token(name).object.control({ releaseOthers: false });
    await canvas.tokens.hud.render();
  });
  await table.play(
    gm("rope"),
    { by: "gm", macro: `token("ada").object.setTarget(true)` },
    { by: "gm", token: "bo", hud: "push" },
  );
  expect((await labelsOn(table.gm)).join()).toContain("30% that the rope holds with nobody pulled over");
  await table.play({ by: "gm", api: ["push", { distance: 5, direction: "east" }] });
  await expectAt(table, { cards: 1, tokens: { ada: unhurt([6, 1], 90) } });
  const countButtons = (page) => page.locator('.hl-card :is([data-hl-action="haul"], [data-hl-action="cut"])').count();
  expect([await countButtons(table.player), await countButtons(table.gm)]).toEqual([0, 2]);

  // A slip from halfway down is out of a short rope's reach. With 70 ft, bo holds it 60 ft down.
  await table.play(gm("haul"), rope(["ada", "bo"], 70), { by: "gm", drag: [[8, 1]], action: "climb" });
  await expectAt(table, { cards: 2, tokens: { ada: unhurt([6, 1], 40), bo: unhurt([4, 1], 100) } });

  // The holder walks over the edge too. cy has 5 ft to spare for bo, and bo has 65 ft for ada.
  await table.play({ by: "gm", token: "bo", drag: [[6, 2]] });
  await expectAt(table, { cards: 3, tokens: { ada: unhurt([6, 1], 30), bo: unhurt([6, 2], 95) } });
});

test("two riders on one rope are both held when their mounts fall, and both follow a reroll", async () => {
  const tokens = [
    { id: "mare", at: [4, 0], size: 2, elevation: 100 },
    { id: "colt", at: [4, 2], size: 2, elevation: 100 },
    { id: "ada", at: [5, 1], elevation: 105 },
    { id: "bo", at: [5, 2], elevation: 105 },
    { id: "cy", at: [3, 1], elevation: 100 },
  ];
  const push = call(`await api.push(["mare", "colt"].map(token), { distance: 10, direction: "east" })`);
  const table = await sitAlone({ areas: [CLIFF], tokens, steps: [rope(["ada", "cy", "bo"], 30), push] });
  const held = { ada: unhurt([7, 1], 90), bo: unhurt([7, 2], 90), cy: unhurt([3, 1], 100), colt: { hp: 40 } };
  await expectAt(table, { cards: 1, tokens: held });
  await rerollFirst(table, FAILS);
  await expectAt(table, { tokens: { ada: { hp: 40 }, bo: { hp: 40 }, cy: { hp: 40 } } });
  await rerollCheck(table, "cy", { 20: 20 });
  await expectAt(table, { cards: 1, tokens: held });
});

test("a rope stops one who is knocked over an edge, or pulls its holder after it", async () => {
  const tokens = file("ada", "bo").map((token) => ({ ...token, ...traits({ toughness: 10 }) }));
  const knock = { by: "gm", api: ["hit", { bonus: 6, direction: "east" }], dice: 19 };
  const steps = [rope(["ada", "bo"], 40), knock];
  const table = await sitAlone({
    ruleset: "d20-advanced",
    settings: { knockback: true },
    areas: [CLIFF],
    tokens,
    steps,
  });
  const { at } = await table.token();
  const held = { ada: { elevation: 100 - (40 - 5 * (at[0] - 4)) }, bo: { at: [4, 1], elevation: 100 } };
  expect(at[0]).toBeGreaterThan(5);
  await expectAt(table, { cards: 1, tokens: held });
  const reroll = async (dice) => {
    await table.play({ dice });
    await table.run("gm", () => document.querySelector('[data-purpose$="/rope"]').click());
  };
  await reroll(1);
  await expectAt(table, { tokens: { ada: { elevation: 0 }, bo: { elevation: 0 } } });
  await reroll(20);
  await expectAt(table, { tokens: held });
  await table.play({ hud: "cut" });
  await reroll(1);
  expect(await table.told("gm")).toContain("since the rope held");
  await expectAt(table, { cards: 2, tokens: { ada: { elevation: 0 }, bo: held.bo } });
});

test("with no GM a player ropes, is held in a failed jump, and cuts the rope", async () => {
  const areas = [{ kind: "pit", rect: [4, 0, 4, 8], height: -100 }];
  const tokens = [
    { id: "ada", at: [0, 1], ...traits({ str: 10 }) },
    { id: "bo", at: [3, 2] },
  ];
  const steps = [rope(["ada", "bo"], 40, "player"), { drag: [[9, 1]] }, { click: "try" }];
  const table = await sitDown({ online: ["player"], ruleset: "3.5e", areas, tokens, dice: { 6: 6, 20: 17 }, steps });
  // The jump ends in the gap's fourth space, 20 ft across from bo.
  await expectAt(table, { cards: 1, tokens: { ada: unhurt([7, 1], -20), bo: unhurt([3, 2], 0) } });
  await table.play({ click: "cut" });
  await expectAt(table, { cards: 2, tokens: { ada: { elevation: -100, hp: 52 }, bo: unhurt([3, 2], 0) } });
});
