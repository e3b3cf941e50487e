import { expect, test } from "vitest";
import { sample } from "../../run-size.js";
import { fallen, openSaved, unhurt } from "../open.js";
import { shownAt, withoutLoneReroll } from "../shown.js";
import { surveyGround } from "../survey.js";

/** Opens a saved world, and checks that it is as the release left it. */
async function open(name, seats = ["gm"]) {
  const { table, data, shown: before, survey } = await openSaved("format-2", name, seats);
  const now = await shownAt(table);
  expect(table.world.data.messages).toHaveLength(data.messages.length);
  expect(now).toMatchObject({ cards: before.cards, tokens: before.tokens, effects: before.effects });
  expect(now.questions).toEqual(before.questions);
  for (const [message, buttons] of Object.entries(before.buttons))
    expect(now.buttons[message], message).toEqual(expect.arrayContaining(withoutLoneReroll(buttons)));
  return Object.assign(table, {
    /** Every probe must fall as it did in the release: as far, onto the same thing, to the same place, for as much. */
    async survey() {
      expect(await surveyGround(table, survey.probes)).toMatchObject(survey.landings);
      expect(await table.warnings()).toEqual([]);
    },
  });
}

test.each([
  ["ground-13", 50],
  ["ground-14", 97],
])("every way of marking in %s keeps its heights", async (name, row) => {
  const table = await open(name);
  await table.survey();
  for (const token of ["Ada", "Bram"]) {
    await table.play({ token, keys: "w" });
    await table.answer(token, "up");
  }
  await table.has({ Ada: unhurt([2, row + 1], 27), Bram: unhurt([2, row + 4], 27) });
});

test("a metric scene keeps its heights, those typed in feet too, and its house rule", async () => {
  const table = await open("metric");
  await table.survey();
  // 9 m is four steps of 1d8.
  await table.press("Ada", "reroll", { dice: 2 });
  await table.play({ token: "Bram", keys: "e", dice: 3 });
  await table.has({ Ada: fallen([5, 1], 92), Bram: fallen([5, 3], 88) });
  await table.press("Ada", "undo");
  await table.has({ Ada: unhurt([4, 1], 9) });
});

test.each(sample(["traps-13", "traps-14"], 0))(
  "the open lids, fallen floor and chutes of %s are as they were",
  async (name) => {
    const table = await open(name);
    await table.survey();
  },
);

test.each(sample(["traps-13", "traps-14"], 1))(
  "the cards of %s shut their traps, and bring back from chutes",
  async (name) => {
    const table = await open(name, ["gm", "player"]);
    const finnAway = () =>
      table.gm.evaluate(() =>
        game.scenes.getName("other").tokens.map(({ name, actor }) => [name, actor.system.health.value]),
      );

    expect(await finnAway()).toEqual([["Finn", 82]]);
    await table.press("Finn", "reroll", { dice: 1 });
    expect(await finnAway()).toEqual([["Finn", 97]]);
    for (const token of ["Finn", "Edda", "Dov", "Cyd", "Ada"]) await table.press(token, "undo");
    await table.press("Horse", "undo-all");
    expect(await finnAway()).toEqual([]);
    await table.has({
      Ada: unhurt([19, 0], 0),
      Cyd: unhurt([20, 8], 0),
      Dov: unhurt([20, 12], 15),
      Edda: unhurt([19, 16], 0),
      Finn: unhurt([19, 20], 0),
      Horse: unhurt([19, 28], 0),
      Knight: unhurt([19, 28], 5),
    });

    // The GM's lid and the floor hold again. The hidden lids ask nothing, and no d20 reaches Bram's DC of 25.
    await table.play({ token: "Cyd", keys: "e" }, { token: "Dov", keys: "e" }, { token: "Bram", keys: "e" });
    // Ada meets one spike.
    await table.play({ token: "Ada", drag: [[26, 0]], dice: "ones" }, { token: "Edda", keys: "e" });
    await table.has({
      Ada: fallen([20, 0], 97, -20),
      Bram: fallen([20, 4], 88, -20),
      Cyd: unhurt([21, 8], 0),
      Dov: unhurt([21, 12], 15),
      Edda: fallen([41, 17], 98),
    });
    expect(await table.warnings()).toEqual([]);
  },
);

test("half-made Undos finish, questions are answered, and a rider and a long fall land", async () => {
  const table = await open("midway", ["gm", "player"]);

  // Finn had got his hit points back and Gus had not. Neither had been moved.
  await table.press("Finn", "finish");
  await table.press("Gus", "finish");
  await table.has({ Finn: { ...unhurt([4, 10]), temp: 5 }, Gus: unhurt([4, 12]) });

  await table.answer("Ada", "cross", "player");
  await table.answer("Bram", "climb", "player");
  await table.answer("Cyd", "fell", "player");
  await table.answer("Dov", "up", "player");
  await table.answer("Orc", "fell");
  await table.press("Horse", "land-all");
  await table.play({ token: "Hugo", drag: [[34, 10]] });
  await table.has({
    Ada: unhurt([24, 1], 0),
    Bram: unhurt([2, 8]),
    Cyd: fallen([15, 15], 82),
    Dov: unhurt([4, 20]),
    Orc: fallen([20, 6], 88, -20),
    Horse: fallen([5, 24], 82),
    Knight: fallen([5, 24], 82, 5),
    Hugo: unhurt([34, 10]),
  });

  // 1,200 ft at 500 ft a round, for 20d6.
  await table.play({ combat: "next-round" });
  await table.has({ Edda: { elevation: 200, hp: 400 } });
  await table.play({ combat: "next-round" });
  await table.has({ Edda: fallen([30, 30], 280) });
  expect([(await table.observe()).questions, await table.warnings()]).toEqual([0, []]);
});

const woundsOf = (table, name) => table.gm.evaluate((id) => host.token(id).actor.system.status.wounds.value, name);

test.each(["chosen", "unchosen"])("a known system's card is rerolled and undone, with its ruleset %s", async (name) => {
  const table = await open(name);
  // 10 yd was 3d6, off 30 wounds.
  expect(await woundsOf(table, "Ada")).toBe(12);
  await table.press("Ada", "reroll", { dice: 2 });
  expect(await woundsOf(table, "Ada")).toBe(24);
  await table.press("Ada", "undo");
  expect(await woundsOf(table, "Ada")).toBe(30);

  await table.play({ token: "Bram", keys: "e" });
  await table.has({ Ada: { at: [4, 0], elevation: 10, statuses: [] }, Bram: { at: [5, 1], elevation: 0 } });
  if (name === "chosen") expect(await woundsOf(table, "Bram")).toBe(12);
});
