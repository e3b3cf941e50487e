import { describe, expect, test } from "vitest";
import { LEDGE, OFF, ON_LEDGE, sit, traits } from "../at-table.js";
import { sample } from "../run-size.js";

const gm = (click, more) => ({ by: "gm", click, ...more });
const casualties = { by: "gm", api: ["openCasualties"] };
const at = (token, more) =>
  sit({ settings: { atZero: "fallen" }, areas: [LEDGE], tokens: [{ ...ON_LEDGE, hp: 10, ...token }], ...more });
const down = (table, name = "ada") =>
  table
    .page(table.seats[0])
    .evaluate((id) => host.token(id).actor.flags["hard-landing"]?.lasting?.whole[0]?.down?.state ?? null, name);

test("the worked example, from the blow to Dead", async () => {
  const classOf = (name, denomination) => ({ name, type: "class", system: { levels: 1, hd: { denomination } } });
  const cedric = {
    hp: 30,
    system: { "abilities.con.value": 18 },
    items: [classOf("Wizard", "d4"), classOf("Fighter", "d10")],
  };
  const table = await at(cedric, { system: "dnd5e" });
  await table.play({ by: "player", hurt: 32 });
  expect(await table.effects()).toContain("Fallen: 11 rounds, DC 16");
  expect(await table.token()).toMatchObject({
    hp: 0,
    statuses: expect.arrayContaining(["hard-landing-fallen", "unconscious"]),
  });

  await table.play({ time: 12 }, { hurt: 35 });
  await table.gm.locator('.hl-notice [data-amount="10"]').click();
  await table.play({ by: "player", heal: 40 });
  expect(await table.effects()).toContain("Fallen: 9 rounds, DC 26");
  expect((await table.token()).hp).toBe(0);

  await table.play({ time: 54 });
  expect(await table.effects()).toContain("Stable: 18 minutes");
  await table.play(casualties, gm("care"));
  expect(await table.effects()).toContain("Recovering: 2 days");
  await table.play(gm("coup-de-grace"), { by: "gm", fill: { amount: 58 } }, gm("save", { dice: 19 }));
  expect(await table.chat("player")).toMatch(/needing 29 or more Failure 58 damage\. Now Dead\./);
  expect((await table.effects()).filter((name) => /dead/i.test(name))).toHaveLength(1);
  await table.play(gm("undo"));
  expect(await table.effects()).toContain("Recovering: 2 days");
});

describe.each(sample(["worldbuilding", "ose", "ars", "D35E", "pf1", "pf2e", "dcc", "shadowdark"], 0, 3, 5, 6))(
  "in %s",
  (system) => {
    test("a fall fells it at 0, healing is blocked, and Undo stands it up", async () => {
      const table = await at({}, { system, ruleset: "classic", steps: [OFF, { heal: 5 }] });
      expect(await down(table)).toMatchObject({ stage: "fallen", dc: 9 });
      expect((await table.token()).hp).toBe(0);
      expect((await table.token()).statuses).not.toEqual(
        expect.arrayContaining([expect.stringMatching(/^(dead|dying)$/)]),
      );
      await table.play(gm("undo"));
      expect(await down(table)).toBe(null);
      // Had it never fallen, the healing would have counted.
      expect(await table.token()).toMatchObject({ hp: 15, statuses: [] });
    });
  },
);

test("a fall's damage, broken leg and dying all go with Undo", async () => {
  const table = await at(
    {},
    { settings: { atZero: "fallen", injuries: "matrix" }, dice: { 6: 6, 100: 1, 20: 14, 12: 11 }, steps: [OFF] },
  );
  expect(await table.effects()).toEqual(
    expect.arrayContaining(["Broken bone (right thigh)", "Fallen: 8 rounds, DC 9"]),
  );
  await table.play({ time: 60, dice: "ones" }, gm("let-pass"));
  expect((await table.token()).statuses).toContain("dead");
  await table.play(gm("undo"));
  expect(await table.token()).toMatchObject({ hp: 10, statuses: [] });
});

test("a reroll that leaves it standing ends Fallen, and one that does not sets a new DC", async () => {
  const table = await at({}, { steps: [OFF, gm("reroll", { dice: 4 })] });
  expect(await down(table)).toMatchObject({ stage: "fallen", dc: 6 });
  expect(await table.chat("player")).toMatch(/12 damage\. Prone\. Now Fallen\..*DC 6/);
  await table.play(gm("reroll", { dice: "ones" }));
  expect(await table.token()).toMatchObject({ hp: 7, statuses: ["prone"] });
});

test("a fall adds its dice to one who is already Fallen, and Undo takes them off", async () => {
  const table = await at({}, { steps: [{ hurt: 20 }, OFF] });
  expect((await down(table)).dc).toBe(13);
  await table.play(gm("undo"));
  expect(await down(table)).toMatchObject({ stage: "fallen", dc: 10 });
});

test("bleeding fells it, and first aid stops the bleeding", async () => {
  const table = await at(
    { hp: 20 },
    {
      settings: { atZero: "fallen", injuries: "matrix" },
      dice: { 6: 6, 100: 1, 20: 19 },
      steps: [OFF, { time: 6 }, { time: 6 }],
    },
  );
  expect(await down(table)).toMatchObject({ stage: "fallen", dc: 5 });
  await table.play(casualties, gm("first-aid"), { time: 60 });
  expect(await table.effects()).not.toContain("Ruptured organ");
  expect((await down(table)).stage).toBe("stable");
});

test("a killing injury is a death effect", async () => {
  const table = await at(
    { hp: 90, elevation: 50 },
    {
      areas: [{ ...LEDGE, height: 50 }],
      settings: { atZero: "fallen", injuries: "matrix" },
      dice: { 6: 6, 100: 1, 20: 20 },
      steps: [OFF],
    },
  );
  expect(await table.effects()).toContain("Fallen: 1 round, DC 30");
  await table.play(gm("undo"));
  expect(await table.token()).toMatchObject({ hp: 90, statuses: [] });
});

test("a death effect's save comes on its next turn", async () => {
  const table = await at(
    {},
    {
      tokens: [
        { id: "bo", at: [0, 0], elevation: 30 },
        { ...ON_LEDGE, hp: 10 },
      ],
      steps: [{ combat: "start" }],
    },
  );
  await table.run("gm", () => host.select(["ada"]));
  await table.play(casualties, gm("death-effect"));
  expect(await down(table)).toMatchObject({ stage: "fallen", dc: 5 });
  await table.play({ combat: "next-turn" });
  expect((await down(table)).stage).toBe("stable");
});

describe("in recovery", () => {
  const recovering = () => at({}, { steps: [{ hurt: 20 }, casualties, gm("first-aid"), gm("care")] });

  test("the GM says with one click that blocked healing was a spell", async () => {
    const table = await recovering();
    const { until } = await down(table);
    await table.play({ heal: 29 }, gm("was-spell"));
    expect((await down(table)).until).toBe(until - 2 * 3600);
    expect((await table.token()).hp).toBe(0);
  });

  test("the GM can let healing through", async () => {
    const table = await recovering();
    await table.play({ heal: 29 }, gm("allow-healing"));
    expect(await table.token()).toMatchObject({ hp: 29, statuses: [] });
  });

  test("it wakes at 1 HP after ten days", async () => {
    const table = await recovering();
    await table.play({ time: 10 * 86_400 }, { heal: 4 });
    expect(await table.token()).toMatchObject({ hp: 5, statuses: [] });
  });
});

test("Diehard acts while Fallen, and fast healing is Stable at once", async () => {
  const tokens = [
    { ...ON_LEDGE, hp: 5, ...traits({ diehard: true }) },
    { id: "bo", at: [9, 9], hp: 5, ...traits({ fastHealing: 2 }) },
  ];
  const table = await at({}, { tokens, steps: [{ hurt: 8, token: ["ada", "bo"] }] });
  expect((await table.token()).statuses).toEqual(["hard-landing-fallen"]);
  expect((await down(table, "bo")).stage).toBe("stable");
  await table.run("gm", () => host.select(["ada"]));
  await table.play(casualties);
  expect(await table.gm.locator(".application").textContent()).toContain("ada can still tend others, but not itself.");
});

test("stone stops the clock", async () => {
  const table = await at(
    {},
    {
      system: "dnd5e",
      steps: [
        { hurt: 20 },
        { status: { id: "petrified" } },
        { time: 9999 },
        { status: { id: "petrified", active: false } },
      ],
    },
  );
  expect(await table.effects()).toContain("Fallen: 8 rounds, DC 10");
});

test("monsters are left to the system unless the rule covers all", async () => {
  const table = await at({ owner: false }, { steps: [{ hurt: 15 }] });
  expect([await down(table), (await table.token()).hp]).toEqual([null, -5]);
});

test("switching the rule off leaves nobody stuck", async () => {
  const table = await at({}, { steps: [{ hurt: 20 }, { set: { atZero: "system" } }, { heal: 3 }] });
  expect(await table.token()).toMatchObject({ hp: 3, statuses: [] });
});

test("with no GM a player's own character still falls Fallen", async () => {
  const table = await at({}, { online: ["player"], steps: [{ hurt: 20 }] });
  expect(await down(table)).toMatchObject({ stage: "fallen", dc: 10 });
});

describe("Undo and reroll leave later damage", () => {
  const fall = (feet) => ({ api: ["fall", { feet }] });
  const first = (table, action) =>
    table.gm
      .locator(`[data-hl-action="${action}"]`)
      .first()
      .click()
      .then(() => table.quiet());

  test("when a second fall would have felled it anyway", async () => {
    const table = await at({}, { steps: [fall(30), fall(50)] });
    await first(table, "undo");
    expect([await down(table), (await table.token()).hp]).toMatchObject([{ stage: "fallen", dc: 15 }, 0]);
    await table.play(gm("undo"));
    expect(await table.token()).toMatchObject({ hp: 10, statuses: [] });
  });

  test("when the fall came before the blow that felled it", async () => {
    const table = await at({ hp: 20 }, { steps: [fall(30), { hurt: 40 }, gm("reroll", { dice: 5 })] });
    expect([await down(table), (await table.token()).hp]).toMatchObject([{ stage: "fallen", dc: 20 }, 0]);
  });

  test("when a later blow takes only some of what comes back", async () => {
    const table = await at({}, { steps: [fall(30), { hurt: 4 }, gm("undo")] });
    expect(await table.token()).toMatchObject({ hp: 6, statuses: [] });
  });

  test("when a death effect came after", async () => {
    const table = await at({ hp: 100 }, { steps: [fall(30)] });
    await table.run("gm", () => host.select(["ada"]));
    await table.play(casualties, gm("death-effect"));
    await first(table, "undo");
    expect([await down(table), (await table.token()).hp]).toMatchObject([{ stage: "fallen", dc: 50 }, 0]);
  });

  test("and its save counts against the DC that is left", async () => {
    const table = await at({}, { steps: [{ hurt: 20 }, fall(200), { time: 48, dice: 15 }, gm("let-pass")] });
    expect((await down(table)).stage).toBe("dead");
    await table.play(gm("undo"));
    expect((await down(table)).stage).toBe("stable");
  });
});

test("treating a character while a jump in time is in question holds its clock", async () => {
  const table = await at({}, { steps: [{ hurt: 20 }, { time: 3600 }, casualties, gm("first-aid")] });
  expect([(await down(table)).stage, (await table.observe()).questions]).toEqual(["stable", 0]);
});

test("each step from Fallen to waking says who did what, and what comes next", async () => {
  const tokens = [
    { ...ON_LEDGE, hp: 10 },
    { id: "bo", at: [9, 9] },
    { id: "cy", at: [9, 7], hp: 1 },
  ];
  const table = await at({}, { tokens, steps: [OFF, { token: "cy", hurt: 5 }, casualties] });
  const tend = async (healer, action) => {
    await table.run("gm", (name) => host.select([name]), healer);
    await table.gm.locator(`.hl-casualty [data-hl-action="${action}"]`).first().click();
    await table.quiet();
  };
  expect(await table.chat("player")).toMatch(
    /18 damage\. Prone\. Now Fallen\..*In 8 rounds: a Fortitude save against DC 9,.*First aid/,
  );
  await tend("cy", "first-aid");
  expect(await table.told("gm")).toContain("cy is in no state to help");
  await tend("bo", "first-aid");
  expect(await table.chat("player")).toMatch(
    /18 damage\. Prone\. Now Stable\..*bo gives first aid\. Heal check: 20.*Dies in 10 minutes without long-term care/,
  );
  await tend("bo", "care");
  await table.play({ time: 10 * 86_400 }, gm("hold-clock"));
  expect(await table.chat("player")).toMatch(/bo gives long-term care.*Wakes with 1 HP in 10 days.*Is awake/);
  await table.play(gm("undo"));
  expect(await table.token()).toMatchObject({ hp: 10, statuses: [] });
});

test.each(["fallen", "dead"])("Undo stands it up, though the GM has since set it to %s", async (stage) => {
  const fill = stage === "fallen" ? { stage, amount: 20 } : { stage };
  const override = [casualties, gm("override"), { by: "gm", fill }, gm("save")];
  const table = await at({}, { steps: [OFF, ...override, gm("undo")] });
  expect(await table.token()).toMatchObject({ hp: 10, statuses: [] });
});

describe("a change to a card, long after", () => {
  const alone = { online: ["gm"] };
  const off = { ...OFF, by: "gm" };
  const lastMessage = (table) => table.gm.evaluate(() => game.messages.contents.at(-1).content);

  test("shows the save that it leaves owed, and asks before that kills", async () => {
    const table = await at({}, { ...alone, steps: [off, gm("reroll", { dice: 1 }), { time: 3600 }] });
    await table.play(gm("reroll", { dice: { 6: 6, 20: 2 } }));
    expect([(await down(table)).stage, (await table.observe()).questions]).toEqual(["fallen", 1]);
    await table.play(gm("hold-clock"));
    expect(await table.effects()).toContain("Fallen: 1 round, DC 9");

    await table.play(gm("reroll", { dice: { 6: 5, 20: 2 } }), gm("let-pass"));
    expect(await lastMessage(table)).toMatch(/2 against DC 7\. Failure.*Dies/s);
    await table.play(gm("reroll", { dice: 1 }));
    expect(await lastMessage(table)).toContain("not struck down after all");
    await table.play(gm("reroll", { dice: 6 }));
    expect([(await down(table)).stage, await lastMessage(table)]).toEqual(["dead", expect.stringContaining("Is dead")]);
  });

  test("leaves one who makes that save Stable from now", async () => {
    const table = await at({}, { ...alone, steps: [off, gm("reroll", { dice: 1 }), { time: 3600 }] });
    await table.play(gm("reroll", { dice: { 6: 6, 20: 15 } }));
    expect(await lastMessage(table)).toContain("15 against DC 9. Success");
    await table.play(gm("reroll", { dice: { 6: 5, 20: 1 } }));
    expect(await table.effects()).toContain("Stable: 10 minutes");
  });
});

test("a combat that ends in mid-round adds no round to being Fallen", async () => {
  const tokens = [
    { ...ON_LEDGE, hp: 10 },
    { id: "bo", at: [9, 9] },
  ];
  const steps = [{ combat: "start" }, { combat: "next-turn" }, { hurt: 20 }, { combat: "end" }];
  const table = await at({}, { online: ["gm"], tokens, steps });
  expect(await table.effects()).toContain("Fallen: 8 rounds, DC 10");
  expect(await table.chat("gm")).not.toContain("weaker");
  await table.play({ time: 48 });
  expect((await down(table)).stage).toBe("stable");
});

describe("temporary hit points that an Undo frees", () => {
  const fall = (height) => ({ by: "gm", api: ["fall", { height }] });
  const start = (settings, steps) =>
    sit({
      system: "dnd5e",
      ruleset: "5e",
      online: ["gm"],
      settings,
      tokens: [{ id: "ada", at: [9, 9], system: { "attributes.hp": { value: 20, max: 20, temp: 10 } } }],
      steps,
    });
  const points = (table) =>
    table.gm.evaluate(() => ["value", "temp"].map((key) => host.token("ada").actor.system.attributes.hp[key] ?? 0));
  const undoFirst = async (table) => {
    await table.gm.locator('[data-hl-action="undo"]').first().click();
    await table.quiet();
  };

  test("go to a later blow, and come back when that is a fall that is undone too", async () => {
    const table = await start({}, [fall(30), { hurt: 3 }, fall(10)]);
    expect(await points(table)).toEqual([3, 0]);
    await undoFirst(table);
    expect(await points(table)).toEqual([20, 1]);
    await table.play(gm("reroll", { dice: 2 }));
    expect(await points(table)).toEqual([20, 5]);
    await undoFirst(table);
    expect(await points(table)).toEqual([20, 7]);
    await table.play(fall(10), gm("undo"));
    expect(await points(table)).toEqual([20, 7]);
  });

  test("do not add to new ones, which a reroll leaves alone", async () => {
    const renew = (temp) => ({ macro: `await token("ada").actor.update({ "system.attributes.hp.temp": ${temp} })` });
    const table = await start({}, [fall(30), renew(8)]);
    expect(await points(table)).toEqual([12, 8]);
    await table.play(gm("reroll", { dice: 2 }));
    expect(await points(table)).toEqual([20, 8]);
    await table.play(gm("reroll", { dice: 5 }));
    expect(await points(table)).toEqual([15, 8]);
    await table.play(gm("undo"));
    expect(await points(table)).toEqual([20, 10]);
    await table.play({ ...fall(30), dice: "top" }, renew(15), gm("reroll", { dice: 4 }));
    expect(await points(table)).toEqual([18, 15]);
    await table.play(gm("undo"));
    expect(await points(table)).toEqual([20, 15]);
  });

  test("go to a later blow that has been healed since", async () => {
    const table = await start({}, [fall(30), { hurt: 3 }, { heal: 20 }, gm("undo")]);
    expect(await points(table)).toEqual([20, 7]);
  });

  test.each(["first", "last"])("are whole once two healed falls are undone, the %s one first", async (which) => {
    const table = await start({}, [fall(20), fall(10), { heal: 20 }]);
    await table.gm.locator('[data-hl-action="undo"]')[which]().click();
    await table.quiet();
    expect(await points(table)).toEqual([20, which === "first" ? 4 : 0]);
    await undoFirst(table);
    expect(await points(table)).toEqual([20, 10]);
  });

  test("go to a blow that was healed after the creature had been down", async () => {
    const table = await start({}, [fall(30), fall(30), { heal: 10 }, gm("undo"), { hurt: 4 }, { heal: 4 }]);
    await undoFirst(table);
    expect(await points(table)).toEqual([20, 6]);
  });

  test("keep a later blow from felling it", async () => {
    const table = await start({ atZero: "fallen" }, [fall(30), { hurt: 25 }]);
    expect((await down(table)).stage).toBe("fallen");
    await undoFirst(table);
    expect([await down(table), await points(table)]).toEqual([null, [5, 0]]);
  });
});
