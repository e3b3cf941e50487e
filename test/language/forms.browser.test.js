import { expect, test } from "vitest";
import { LEDGE, OFF, ON_LEDGE, sit } from "../at-table.js";

test("a translation's plural forms and decimal comma are used, and what it lacks is English with English plurals", async () => {
  const damage = { one: "{damage} рана.", few: "{damage} рани.", other: "{damage} ран." };
  const table = await sit(
    {
      grid: { distance: 1.5, units: "m" },
      online: ["gm"],
      dice: 3,
      areas: [{ ...LEDGE, height: 7.5 }],
      tokens: [{ ...ON_LEDGE, elevation: 7.5 }],
      steps: [OFF],
    },
    { language: { lang: "uk", translations: { HARDLANDING: { Card: { damage } } } } },
  );
  // 25 ft deal 2d6. Ukrainian has `many` for 6, which this translation leaves to `other`.
  expect(await table.chat("gm")).toMatch(/ada falls 7,5 m.* 6 ран\./);
  await table.play({ click: "reroll", dice: 1 });
  expect(await table.chat("gm")).toContain("2 рани.");

  await table.play({ click: "amend" });
  expect(await table.gm.locator(".application input").first().inputValue()).toBe("7,5");
  // Seven threes are 21 spikes, which is `one` in Ukrainian.
  await table.play({ fill: { spikes: 7 }, dice: 3 }, { click: "save" });
  expect(await table.chat("gm")).toMatch(/ada falls 7,5 m.*Damage from 21 spikes/);
});

test("Foundry's code for Chinese gets Chinese plurals, whatever the browser's language", async () => {
  const damage = { one: "{damage} wrong.", other: "{damage}点伤害。" };
  const table = await sit(
    {
      online: ["gm"],
      dice: 1,
      areas: [{ ...LEDGE, height: 10 }],
      tokens: [{ ...ON_LEDGE, elevation: 10 }],
      steps: [OFF],
    },
    { language: { lang: "cn", translations: { HARDLANDING: { Card: { damage } } } } },
  );
  expect(await table.chat("gm")).toContain("1点伤害。");
});
