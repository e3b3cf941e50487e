// Plays random falls and all that can follow them, on a character and on a twin who is spared one of the falls.
// RUNS plays more of them, and SEED others.
import fc from "fast-check";
import { expect, test } from "vitest";
import { sit, traits } from "../at-table.js";
import { IS_RELEASE } from "../run-size.js";

const RUNS = Number(process.env.RUNS ?? (IS_RELEASE ? 60 : 2));
const SEED = Number(process.env.SEED ?? 13);
const STAGES = ["fallen", "stable", "recovering", "dead"];
/** The characters resist poison, and are immune to fire. */
const EXTRA = ["", "1d6 piercing, 2d6 poison DC 13 Con half", "1d6, 1d6 fire, 1d6 poison"];
const RESISTANT = { traits: { dr: { value: ["poison"] }, di: { value: ["fire"] } } };

const whole = (min, max) => fc.integer({ min, max });
const stepOf = (kinds) =>
  fc.record(
    { kind: fc.constantFrom(...kinds), size: whole(1, 6), die: whole(1, 6), pick: whole(0, 999) },
    { noNullPrototype: true },
  );
const gameOf = (kinds) =>
  fc.record({
    hp: whole(4, 45),
    d20: fc.constantFrom(2, 9, 16, 19),
    before: fc.array(stepOf(kinds), { maxLength: 2 }),
    spared: stepOf(["fall"]),
    after: fc.array(stepOf(kinds), { minLength: 6, maxLength: 10 }),
  });

/** One game's two characters, and the ways in which the table can act on them. */
class Game {
  /** The ids of each pair of cards. The twin has none for the fall that it is spared. */
  cards = [];
  /** The pair that the last step made or changed. */
  latest = null;

  constructor(table, names, d20) {
    Object.assign(this, { table, names, d20 });
  }

  stateOf(name) {
    return this.table.gm.evaluate((id) => {
      const { actor } = host.token(id);
      const { down, wounds = [] } = actor.flags["hard-landing"]?.lasting?.whole[0] ?? {};
      const { stage, until, dc } = down?.state ?? {};
      const injuries = wounds.filter(({ over }) => !over).length;
      return { ...host.system.hitPoints(actor), stage, until, dc, injuries, statuses: [...actor.statuses].sort() };
    }, name);
  }

  footOf(card, seat = "player") {
    return this.table.page(seat).evaluate((id) => {
      const foot = document.querySelector(
        `.chat-log [data-message-id="${id}"] :not(.hl-undone) > .hl-result > .hl-results`,
      );
      return foot?.innerText ?? "";
    }, card);
  }

  async totalOn(card) {
    return Number(/(\d+) damage/.exec(await this.footOf(card))?.[1] ?? 0);
  }

  buttonsIn(seat, place) {
    return this.table
      .page(seat)
      .evaluate(
        (at) => [...document.querySelectorAll(`${at} [data-hl-action]`)].map(({ dataset }) => dataset.hlAction),
        place,
      );
  }

  /** Presses a button, and fills in the form that it may open. */
  async press(seat, place, action, { size, pick }) {
    const page = this.table.page(seat);
    await page.evaluate((at) => document.querySelector(at).click(), `${place} [data-hl-action="${action}"]`);
    await this.table.quiet();
    const stage = [...STAGES, "up"][pick % 5];
    const fields = {
      amend: { height: size * 10 },
      dice: { amount: size },
      "coup-de-grace": { amount: size * 7 },
      override: stage === "fallen" ? { stage, amount: size * 3 } : { stage },
    }[action];
    if (fields) await this.table.play({ by: seat, fill: fields, click: "save" });
  }

  async fall({ size, pick }, names = this.names) {
    const { hp } = await this.stateOf(names[0]);
    const fall = ([name, options]) => game.modules.get("hard-landing").api.fall(host.token(name), options);
    const options = { feet: size * 10, extraDamage: EXTRA[pick % EXTRA.length] };
    const pair = [];
    for (const name of names) pair.push((await this.table.run("player", fall, [name, options])).card);
    this.cards.push(pair);
    const [total, after] = [await this.totalOn(pair[0]), await this.stateOf(names[0])];
    expect(total).toBeGreaterThan(0);
    if (!after.injuries && !/mortal/.test(await this.footOf(pair[0]))) expect(after.hp).toBe(Math.max(0, hp - total));
    if (after.stage) expect((await this.footOf(pair[0])).toLowerCase()).toContain(after.stage);
    return pair;
  }

  /** The spared fall may be changed at any time. Any other is changed for both, while nothing has come after it. */
  async button(step) {
    const spared = this.cards.find((pair) => pair.length === 1);
    const pair = step.pick % 2 && this.latest ? this.latest : spared;
    if (!pair) return null;
    const seat = step.pick % 3 ? "gm" : "player";
    const places = pair.map((id) => `.chat-log [data-message-id="${id}"]`);
    const shown = await Promise.all(places.map((place) => this.buttonsIn(seat, place)));
    const choices = shown[0].filter((action) => !["undo", "health"].includes(action) && shown.at(-1).includes(action));
    if (choices.length === 0) return null;
    const foot = await this.footOf(pair[0]);
    const wasTold = /Now (Fallen|Stable|Recovering|Dead)/.test(foot);
    const [before, total] = [await this.stateOf(this.names[0]), await this.totalOn(pair[0])];
    for (const place of places) await this.press(seat, place, choices[(step.pick >> 3) % choices.length], step);
    const after = await this.stateOf(this.names[0]);
    if ([before, after].every(({ hp, injuries }) => hp > 0 && !injuries) && !this.wasDown)
      expect(before.hp - after.hp).toBe((await this.totalOn(pair[0])) - total);
    if (wasTold && after.stage && (await this.totalOn(pair[0])) >= total && !/mortal/.test(foot))
      expect((await this.footOf(pair[0])).toLowerCase()).toContain(after.stage);
    return pair === spared ? null : pair;
  }

  async blow({ size, die }) {
    await this.table.play({ token: this.names, hurt: size * die });
  }

  async heal({ size }) {
    await this.table.play({ token: this.names, heal: size });
  }

  /** Whatever Casualties offers for the character. The twin gets it too, if it is in a state to. */
  async treat(step) {
    await this.table.run("gm", (names) => host.select(names), this.names);
    const uuids = await this.table.gm.evaluate((names) => names.map((name) => host.token(name).actor.uuid), this.names);
    const places = uuids.map((uuid) => `[data-actor="${uuid}"].hl-casualty > .hl-chips`);
    const shown = await Promise.all(places.map((place) => this.buttonsIn("gm", place)));
    const action = shown[0][(step.pick >> 3) % shown[0].length];
    // A wish would raise the twin who is down too, but is offered only for the dead.
    if (action === "wish" && !shown[1].includes(action) && (await this.stateOf(this.names[1])).stage) return;
    // With nobody selected, neither is the other's healer.
    if (!["death-effect", "coup-de-grace"].includes(action)) await this.table.run("gm", () => host.select([]));
    for (const [index, place] of places.entries())
      if (shown[index].includes(action)) await this.press("gm", place, action, step);
  }

  async time({ size, pick }) {
    await this.table.play({ time: size * [6, 6, 30, 200, 3 * 86_400][pick % 5] });
    while ((await this.table.observe()).questions) await this.table.play({ by: "gm", click: "let-pass" });
  }

  async take(step, names) {
    // Only the spared fall injures, so that the twin's injuries need no modelling.
    const injures = names?.length === 1 || (step.kind === "button" && !(step.pick % 2 && this.latest));
    await this.table.dice({ 6: step.die, 20: this.d20, 100: injures && step.size % 2 ? 1 : 100 });
    this.latest = (await this[step.kind](step, names)) ?? null;
    if (this.latest?.length === 1) this.latest = null;
    await this.check();
  }

  /** No card claims what the actor does not show, and nobody has been refused. */
  async check() {
    const state = await this.stateOf(this.names[0]);
    this.wasDown ||= state.hp <= 0;
    this.twinWasDown ||= Boolean((await this.stateOf(this.names[1])).stage);
    for (const [card] of this.cards) {
      const foot = await this.footOf(card);
      const stage = STAGES.find((each) => new RegExp(`${each}\\.`, "i").test(foot));
      if (stage) expect(state.stage ?? state.statuses.find((id) => id === "dead"), foot).toBe(stage);
      if (/at 0 HP/.test(foot)) expect(state.hp).toBe(0);
      if (/\d damage/.test(foot)) expect(foot.includes("Prone"), foot).toBe(state.statuses.includes("prone"));
      if (/Injury: (?!.*now over)/.test(foot)) expect(state.injuries, foot).toBeGreaterThan(0);
    }
    for (const seat of this.table.seats)
      expect((await this.table.shown(seat)).notifications.filter(({ type }) => type !== "info")).toEqual([]);
  }
}

const UNDER_FALLEN = ["fall", "button", "button", "blow", "heal", "treat", "treat", "time", "time"];

test.each([
  ["dnd5e", "fallen", UNDER_FALLEN],
  // A system that stops at 0 tells nobody how far beyond it a blow went, so here the later blows are falls.
  ["dnd5e", "system", ["fall", "fall", "button", "heal", "time"]],
])(
  "in %s, with %s at 0 HP, cards tell the truth and Undo leaves no trace",
  async (system, atZero, kinds) => {
    for (const { hp, d20, before, spared, after } of fc.sample(gameOf(kinds), {
      seed: SEED,
      numRuns: RUNS,
      unbiased: true,
    })) {
      const names = ["ada", "twin"];
      const own = traits({ slowFallPoints: 4, featherFall: "none" });
      const table = await sit({
        system,
        ruleset: "5e",
        settings: { atZero, injuries: atZero === "fallen" ? "matrix" : "off", ownersMayUndo: true },
        tokens: names.map((id, index) => ({ id, at: [index * 3, 0], hp, max: 200, system: RESISTANT, ...own })),
        steps: [{ by: "gm", api: ["openCasualties"] }],
      });
      const played = new Game(table, names, d20);
      const story = JSON.stringify({ hp, d20, before, spared, after });
      for (const step of before) await played.take(step);
      await played.take(spared, ["ada"]);
      for (const step of after) await played.take(step);

      const [card] = played.cards.find((pair) => pair.length === 1);
      await played.press("gm", `.chat-log [data-message-id="${card}"]`, "undo", {});
      await played.check();
      const [ada, twin] = await Promise.all(names.map((name) => played.stateOf(name)));
      // dnd5e makes whoever loses consciousness prone, unless a fall has done so already.
      if (played.twinWasDown)
        for (const state of [ada, twin]) state.statuses = state.statuses.filter((id) => id !== "prone");
      expect(ada, story).toEqual(twin);
      await table.close();
    }
  },
  RUNS * 60_000,
);
