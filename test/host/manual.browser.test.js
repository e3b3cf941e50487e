import { expect, test } from "vitest";
import { PLAYGROUND, readerAt } from "../../tools/manual/reader.js";
import { WALKS } from "../../tools/manual/walks.js";
import { sit } from "../at-table.js";
import { sample } from "../run-size.js";

/** What the card says at the end of each, when every die shows its top but the d20, which shows 2. */
const ENDINGS = {
  "first-fall": /Hiker 1 falls 30 ft onto hard ground.* 18 damage/,
  "pit-trap": /falls 20 ft onto hard ground with spikes.* 48 damage/,
  bridge: /falls 30 ft into water/,
  "icy-slope": /tumbles 42 ft/,
  hill: /tumbles \d+ ft/,
  tower: /falls 20 ft onto hard ground.* 12 damage/,
  chute: /falls 20 ft.*into a chute.* 12 damage/,
  "house-rule": /Failure.*\(Gritty falls\) 3d10.* 30 damage/,
};

test.each(sample(Object.keys(WALKS), 0, 6))("the manual's steps for %s end in one fall", async (name) => {
  const dice = { 3: 3, 6: 6, 10: 10, 20: 2, 100: 100 };
  const table = await sit({ ...PLAYGROUND[0], dice, online: ["gm"] }, { playground: true });
  await WALKS[name](readerAt(table), () => {});
  expect(await table.observe()).toMatchObject({ cards: 1, questions: 0 });
  expect(await table.chat("gm")).toMatch(ENDINGS[name]);
});
