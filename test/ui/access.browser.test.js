import axe from "axe-core";
import { describe, expect, test } from "vitest";
import { LEDGE, OFF, ON_LEDGE, sit } from "../at-table.js";
import { handAt } from "./hand.js";
import { sample } from "../run-size.js";

const gm = (click) => ({ by: "gm", click });
const hud = (action) => ({ by: "gm", hud: action });
const api = (name) => ({ by: "gm", api: [name] });
const tool = (name) => ({ macro: `document.querySelector('[data-tool=${name}]').click()` });

const MIRROR = `token("ada").actor.items.contents[0]`;
const OWN_PUSH = [
  { macro: `await ${MIRROR}.sheet.render(true); document.querySelector("[data-action=hl-item-push]").click()` },
  { by: "gm", fill: { pushes: "away" } },
];

async function findings(page, selector) {
  expect(await page.locator(selector).count()).toBeGreaterThan(0);
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    (include) => globalThis.axe.run(include, { resultTypes: ["violations"] }),
    selector,
  );
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

/** What keeps the newest of our windows from being worked by keyboard in a small browser window. */
const obstaclesIn = (page, takesFocus = true) =>
  page.evaluate((needsFocus) => {
    const frame = [...document.querySelectorAll(".application.hard-landing")].at(-1);
    const { left, top, right, bottom } = frame.getBoundingClientRect();
    const submit = frame.querySelector("[type=submit]")?.getBoundingClientRect();
    const all = (selector) => [...frame.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    // A row of the rulesets does what the menu beside it does.
    const unreachable = all("[data-action]:not(tr), input, select").filter(({ tabIndex }) => tabIndex < 0);
    const clipped = all(".window-content, .hl-body, button").filter((each) => each.scrollWidth > each.clientWidth + 1);
    return [
      (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) && "it is off the screen",
      submit?.bottom > bottom && "its main button is out of sight",
      needsFocus && !frame.contains(document.activeElement) && "it has not taken the focus",
      ...unreachable.map(({ outerHTML }) => `Tab misses ${outerHTML}`),
      ...clipped.map(({ className }) => `${className} is too narrow`),
    ].filter(Boolean);
  }, takesFocus);

test("a token's HUD and a tile's are opened and worked by keyboard", async () => {
  const table = await sit({ online: ["gm"], areas: [LEDGE], tokens: [ON_LEDGE] });
  const press = async (...keys) => {
    for (const key of keys) await table.gm.keyboard.press(key).then(() => table.quiet());
  };
  const focused = () => table.gm.evaluate(() => document.activeElement.dataset.hlAction);
  await press("Shift+KeyH");
  expect(await table.told("gm")).toContain("Select a token or a tile");
  await table.run("gm", () => host.select(["ada"]));
  await press("Shift+KeyH");
  expect(await focused()).toBe("fall");
  await press("Enter", "2", "0", "Enter");
  expect((await table.token()).hp).toBe(100 - 12);

  await table.run("gm", () => {
    canvas.tiles.activate();
    canvas.tiles.placeables[0].control();
  });
  await press("Shift+KeyH");
  expect(await focused()).toBe("mark");
});

describe.each(sample(["light", "dark"], 1))("in the %s theme, axe-core finds nothing serious in", (theme) => {
  const table = (more) =>
    sit(
      {
        quirks: ["darkChat"],
        settings: { injuries: "matrix", atZero: "fallen", knockback: true, welcomed: false },
        dice: { 6: 6, 100: 1, 20: 19 },
        areas: [LEDGE],
        tokens: [
          { ...ON_LEDGE, hp: 10, items: [{ name: "Mirror", type: "item", system: { quantity: 1 } }] },
          { ...ON_LEDGE, id: "bo", at: [4, 3] },
          { ...ON_LEDGE, id: "cy", at: [4, 1] },
          { id: "di", at: [19, 1] },
        ],
        ...more,
      },
      { theme },
    );

  test("cards and notices", async () => {
    const { gm: page } = await table({
      areas: [LEDGE, { kind: "pit", rect: [20, 0, 2, 2], height: -10, lid: "always", found: true, disarmDc: 10 }],
      steps: [
        { ...OFF, token: ["ada", "bo"] },
        gm("undo"),
        { api: ["fall", { feet: 30, spikes: 1 }] },
        gm("item-saves"),
        { hurt: 4 },
        ...OWN_PUSH,
        gm("save"),
        { macro: `await ChatMessage.create({ content: '<p data-item-uuid="' + ${MIRROR}.uuid + '">Mirror</p>' })` },
        { set: { climbCheck: true } },
        { ...OFF, token: "cy", action: "climb" },
        { token: "di", hud: "try-disarm" },
      ],
    });
    expect(await page.locator(".chat-log").innerText()).toMatch(/di disarms the trap/);
    expect(await page.locator(".chat-log [data-hl-action=push-offer]").count()).toBe(1);
    expect(await findings(page, ".chat-log .hard-landing")).toEqual([]);
  });

  test("the card and the HUD of one who hangs on a rope", async () => {
    const seated = await table({ online: ["gm"], areas: [{ kind: "ledge", rect: [0, 0, 5, 5], height: 30 }] });
    await seated.play(hud("anchor"), { ...OFF, by: "gm" });
    await seated.run("gm", () => host.openHud("ada"));
    expect(await seated.gm.locator("[data-hl-action=haul]").count()).toBe(2);
    for (const part of [".chat-log .hard-landing", ".hl-hud"]) expect(await findings(seated.gm, part)).toEqual([]);
  });

  test("the windows, which take the focus and fit 1280 × 620", async () => {
    const seated = await table({ ruleset: "classic", online: ["gm"] });
    await seated.gm.setViewportSize({ width: 1280, height: 620 });
    const unfold = { macro: "for (const each of document.querySelectorAll('.hl-subject')) each.open = true" };
    // A question and the demo's hints come unasked, and so leave the focus where it is.
    const question = [{ set: { edgeTrigger: "ask", climbCheck: true } }, { by: "gm", token: "bo", drag: [[9, 3]] }];
    const hints = [api("openDemo")];
    const asked = `{ id: "x", kind: "carry", tokens: [token("ada").id, token("cy").id] }`;
    const request = [
      { macro: `await token("ada").update({ "flags.hard-landing.tieRequest": { format: 1, whole: [${asked}] } })` },
    ];
    for (const steps of [
      [api("openRules"), unfold],
      [hud("fall")],
      [hud("push")],
      [hud("collide")],
      OWN_PUSH,
      [hud("creature"), unfold],
      [{ ...OFF, by: "gm" }, gm("amend")],
      [api("openCasualties")],
      [api("openCasualties"), gm("override")],
      [api("openRules"), gm("house-rule"), { by: "gm", fill: { start: "1" } }],
      [hud("health")],
      [{ macro: "document.querySelector('[data-control=hard-landing]').click()" }, tool("check")],
      [{ set: { ruleset: "d20-advanced" } }, hud("hit")],
      [{ by: "gm", api: ["hit", { bonus: 3 }] }, hud("tracks")],
      [hud("object")],
      request,
      question,
      hints,
    ]) {
      await seated.play(...steps);
      const obstacles = await obstaclesIn(seated.gm, ![request, question, hints].includes(steps));
      const problems = [...(await findings(seated.gm, ".application.hard-landing")), ...obstacles];
      expect.soft(problems, JSON.stringify(steps)).toEqual([]);
      if (steps === OWN_PUSH) await seated.play(gm("save"));
      await seated.run("gm", () => [...foundry.applications.instances.values()].forEach((window) => window.close()));
    }
  });

  test("the offers to switch off two modules' gravity, which come one at a time", async () => {
    const seated = await table({
      generation: 13,
      online: ["gm"],
      modules: ["terrainmapper", "terrain-height-tools"],
      settings: { "terrain-height-tools.tokenElevationChange": true },
    });
    const flags = { terrainmapper: { elevationAlgorithm: "plateau" } };
    await seated.play(
      { macro: `await canvas.scene.update({ "flags.terrain-height-tools.heightData": [] })` },
      { macro: `await canvas.scene.createEmbeddedDocuments("Region", [${JSON.stringify({ name: "high", flags })}])` },
    );
    await seated.gm.setViewportSize({ width: 1280, height: 620 });
    const listOffers = () => seated.gm.locator(".hl-aside").allInnerTexts();
    expect(await listOffers()).toEqual([expect.stringContaining("Terrain Height Tools")]);
    expect(await obstaclesIn(seated.gm, false)).toEqual([]);
    expect(await findings(seated.gm, ".hl-aside")).toEqual([]);
    await seated.play(gm("keep-gravity"));
    expect(await listOffers()).toEqual([expect.stringContaining("Terrain Mapper")]);
  });

  test("the question of which bar is health", async () => {
    const tokens = [{ ...ON_LEDGE, system: { vigour: { value: 30, max: 30 } } }];
    const seated = await table({ system: "unknown", plain: {}, tokens, online: ["gm"] });
    await seated.gm.setViewportSize({ width: 1280, height: 620 });
    await seated.play({ ...OFF, by: "gm" }, gm("choose-bar"));
    expect(await obstaclesIn(seated.gm)).toEqual([]);
    expect(await findings(seated.gm, ".application.hard-landing")).toEqual([]);
  });

  test("the marking form, our parts of Foundry's sheets and HUDs, and a confirmation", async () => {
    const seated = await table({
      online: ["gm"],
      ruleset: "d20-advanced",
      walls: [[0, 9, 5, 9]],
      areas: [{ kind: "slope", rect: [9, 0, 4, 4] }],
    });
    await seated.run("gm", () => host.openHud("ada"));
    expect(await findings(seated.gm, ".hl-hud")).toEqual([]);
    await seated.run("gm", () => void canvas.tiles.hud.bind(canvas.tiles.placeables[0]));
    expect(await findings(seated.gm, "#tile-hud .hl-hud")).toEqual([]);
    for (const place of ["scene.tiles.contents[0]", "scene.walls.contents[0]", "scene"]) {
      await seated.play({ macro: `await canvas.${place}.sheet.render({ force: true })` });
      if (place === "scene") await seated.run("gm", () => canvas.scene.sheet.changeTab("grid", "sheet"));
      expect(await findings(seated.gm, ".sheet .hard-landing"), place).toEqual([]);
      await seated.play({ macro: `await canvas.${place}.sheet.close()` });
    }
    await seated.play(hud("object"), { by: "gm", fill: { substance: "wood" } });
    await seated.gm.keyboard.press("Escape");
    await seated.quiet();
    expect(await findings(seated.gm, "dialog.hard-landing")).toEqual([]);
    await seated.play(gm("discard"));
    const hand = handAt(seated);
    await hand.takeUp("edit");
    await hand.drag([14, 8], [16, 10]);
    await hand.unfold();
    expect(await findings(seated.gm, ".application.hard-landing")).toEqual([]);
  });
});
