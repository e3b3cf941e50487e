import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { openTable } from "../host/table.js";

const SEATS = ["gm", "gm2", "player"];
const NAMES = ["ada", "bo", "cy"];
const EDGE = 5;
const HEIGHT = 30;
/** Far from both 0 and the maximum. */
const HP = 20_000;

const scenarioFor = (seed) => ({
  generation: seed % 2 ? 13 : 14,
  markAs: seed % 4 < 2 ? "tile" : "region",
  system: seed % 3 ? "worldbuilding" : "dnd5e",
  ruleset: "classic",
  online: SEATS,
  dice: { seed },
  areas: [{ kind: "ledge", rect: [0, 0, EDGE, 9], height: HEIGHT }],
  tokens: NAMES.map((id, row) => ({ id, at: [2, row * 2], elevation: HEIGHT, hp: HP, max: HP * 2, linked: row > 0 })),
});

const incidentsOf = ({ world }) =>
  world.data.messages.flatMap(({ flags }) => flags["hard-landing"]?.card?.incidents ?? []);
const fallsOf = (table, name) => incidentsOf(table).filter(({ cause }) => cause.party.name === name);
/** Worked out from the dice, and not from what the module says that it dealt. */
const dealtBy = ({ stage, rolls }) => (stage === "applied" ? rolls[0].results.reduce((total, die) => total + die) : 0);

/** Presses the nth of a button, without waiting for what follows. */
const press = (page, action, share) =>
  page.evaluate(
    ([selector, at]) => {
      const buttons = document.querySelectorAll(selector);
      buttons[Math.floor(at * buttons.length)]?.click();
      return buttons.length;
    },
    [`.hl-card [data-hl-action="${action}"]`, share],
  );

/**
 * Plays random moves, rerolls, undos, outside hits, reloads and disconnects over three windows, many of them cut into
 * by another, and throws if a fall is charged twice or lost. Gives how many of each it played.
 */
export async function soak({ seed, steps }) {
  let state = seed;
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const pick = (list) => list[Math.floor(random() * list.length)];
  const table = await openTable(scenarioFor(seed));
  const outside = Object.fromEntries(NAMES.map((name) => [name, 0]));
  const played = { falls: 0 };
  const gms = () => table.seats.filter((seat) => seat !== "player");
  const count = (what) => (played[what] = (played[what] ?? 0) + 1);

  async function upset() {
    const seat = pick(SEATS);
    const action = !table.seats.includes(seat)
      ? "connect"
      : seat === "player" || random() < 0.4
        ? "reload"
        : "disconnect";
    count(action);
    await table[action](seat);
  }

  async function check(when) {
    await table.quiet();
    const { tokens, questions, errors } = await table.observe();
    assert.deepEqual({ questions, errors }, { questions: 0, errors: [] }, when);
    for (const name of NAMES) {
      const { at, elevation, hp } = tokens[name];
      const falls = fallsOf(table, name);
      assert.equal(elevation, at[0] < EDGE ? HEIGHT : 0, `${when}: ${name} is not on the ground`);
      assert.equal(
        hp,
        HP - outside[name] - falls.map(dealtBy).reduce((a, b) => a + b, 0),
        `${when}: ${name}'s hit points`,
      );
    }
    return tokens;
  }

  try {
    let tokens = await check("at the start");
    for (let step = 1; step <= steps; step++) {
      const [name, roll] = [pick(NAMES), random()];
      const [x, y] = tokens[name].at;
      const before = fallsOf(table, name).length;
      const kind = roll < 0.55 ? "move" : roll < 0.67 ? "reroll" : roll < 0.8 ? "undo" : roll < 0.92 ? "hit" : "upset";
      if (kind === "upset") await upset();
      else count(kind);

      if (kind === "hit") {
        const points = 1 + Math.floor(random() * 9);
        await table.step({ by: pick(table.seats), token: name, hurt: points });
        outside[name] += points;
      } else if (kind === "move") {
        const to = x < EDGE ? pick([1, 3, 6, 8, 9]) : pick([2, 4, 4, 7]);
        const action = x >= EDGE && to < EDGE ? "climb" : "walk";
        await table.page(pick(table.seats)).evaluate((values) => host.drag(...values), [[name], [[to, y]], { action }]);
      } else if (kind !== "upset") {
        const share = random();
        await Promise.all(
          gms()
            .filter(() => random() < 0.75)
            .map((seat) => press(table.page(seat), kind, share)),
        );
      }
      if (kind !== "hit" && kind !== "upset" && random() < 0.15) await sleep(random() * 50).then(upset);
      // What a departed GM left undone is finished by the next, so one comes back before the table is judged.
      await table.quiet();
      if (
        gms().length === 0 &&
        incidentsOf(table).some(({ entries }) => entries.some((entry) => entry.state !== "done"))
      )
        await table.connect("gm");

      tokens = await check(`seed ${seed}, step ${step} (${kind})`);
      const fell = kind === "move" && x < EDGE && tokens[name].at[0] >= EDGE;
      played.falls += Number(fell);
      assert.equal(fallsOf(table, name).length - before, Number(fell), `seed ${seed}, step ${step}: ${name}'s falls`);
    }

    if (gms().length === 0) await table.connect("gm");
    for (let left = played.falls; left >= 0 && (await press(table.page(gms()[0]), "undo", random())); left--)
      await table.quiet();
    tokens = await check("after undoing all");
    for (const name of NAMES) assert.deepEqual([tokens[name].hp, tokens[name].statuses], [HP - outside[name], []]);
    return played;
  } finally {
    await table.close();
  }
}
