import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { openTable } from "../../host/table.js";
import { actionsOn, onCard, press } from "./actions.js";
import { Books, incidentsOf } from "./cards.js";
import { areaEditsOn, worldEditsOn } from "./edits.js";
import {
  CISTERN,
  clearance,
  CRAG,
  createMap,
  EYRIES,
  hangs,
  HILLSIDE,
  edgeOf,
  HEIGHT,
  heightAt,
  isSamePlace,
  overlap,
  rides,
  seatOn,
  STAIRHEAD,
  stands,
  topOf,
  TRAPSIDES,
  UPPER,
} from "./map.js";
import { fetchGm, gmsAt, observe } from "./view.js";

/** The tokens that are moved about. */
const WALKERS = [
  { id: "ada", at: [3, 0], linked: false },
  { id: "bob", at: [3, 3] },
  { id: "horse", at: [2, 6], size: 2 },
  { id: "rider", at: [2, 6], elevation: HEIGHT + 5 },
];
/** The diver takes the long falls. The sentry and the swimmer never move, and show what the stairs and the pool do. The shepherd keeps to the hill, and the scout to the trap. The eagle carries the goat, and the ferry the sailor. The leader and the second are roped. */
const BYSTANDERS = [
  { id: "diver", at: [24, 4], elevation: 0 },
  { id: "eagle", at: EYRIES[0], elevation: 0, movementAction: "fly" },
  { id: "goat", at: [EYRIES[0][0] + 1, EYRIES[0][1]], elevation: 0 },
  { id: "sailor", at: seatOn(createMap().ferry), elevation: createMap().ferry.height },
  { id: "leader", at: CRAG.leader, elevation: CRAG.height },
  { id: "second", at: CRAG.second, elevation: CRAG.height },
  { id: "sentry", at: STAIRHEAD, elevation: heightAt(createMap(), STAIRHEAD) },
  { id: "scout", at: TRAPSIDES[0], elevation: 0 },
  { id: "swimmer", at: CISTERN, elevation: heightAt(createMap(), CISTERN) },
  { id: "shepherd", at: HILLSIDE, elevation: heightAt(createMap(), HILLSIDE) },
];
const NAMES = WALKERS.map(({ id }) => id);
const ROPED = ["leader", "second"];
/** Far from both 0 and the maximum. */
const HP = 20_000;

/** How often each step is played in a hundred. Moves and clicks are exposed to slow writes, failures and reloads. */
const MOVES = {
  drag: 6,
  march: 3,
  jump: 3,
  key: 4,
  script: 4,
  force: 3,
  resize: 2,
  ride: 6,
  cross: 4,
  answer: 6,
  push: 4,
};
const CLICKS = { reroll: 2, climbDown: 1, undo: 9 };
const OTHERS = {
  hit: 2,
  carry: 3,
  rope: 4,
  hike: 1,
  scout: 1,
  upset: 3,
  fallAlone: 2,
  plunge: 2,
  nextTurns: 2,
  endCombat: 2,
};
const AREA_EDITS = { copyArea: 2, turnArea: 2, raiseArea: 3, movePlatform: 2, resizeArea: 2, deleteArea: 1 };
const WORLD_EDITS = { resizeScene: 2, changeUnit: 2, toggleLevel: 2, copyScene: 1, replaceScene: 1, deleteUser: 1 };
export const WEIGHTS = { ...MOVES, ...CLICKS, ...OTHERS, ...AREA_EDITS, ...WORLD_EDITS };
const DECK = Object.entries(WEIGHTS).flatMap(([kind, weight]) => Array(weight).fill(kind));
const MAY_FALL = ["drag", "force", "jump", "key", "ride", "cross", "answer", "fallAlone", "push", "march"];

const scenarioFor = (seed) => ({
  generation: seed % 2 ? 13 : 14,
  markAs: seed % 4 < 2 ? "tile" : "region",
  system: seed % 3 ? "worldbuilding" : "dnd5e",
  // Under 3.5e the shaft takes a check to jump, where the sheet has a Strength.
  ruleset: seed % 6 === 3 ? "3.5e" : "classic",
  online: ["gm", "gm2", "player"],
  dice: { seed },
  actions: ["forced"],
  levels: [
    { id: "lower", bottom: 0, top: UPPER },
    { id: "upper", bottom: UPPER, top: null },
  ],
  tokens: [...WALKERS, ...BYSTANDERS].map((token) => ({ elevation: HEIGHT, hp: HP, max: HP * 2, ...token })),
});

const isUnfinished = ({ entries, failure }) => failure || entries.some(({ state }) => state !== "done");

/** The tokens that a step may have moved even if they end where they began. */
function listHandled({ kind, name }) {
  if (kind === "answer" || kind === "push") return [...NAMES, ...ROPED];
  if (kind === "march") return ["ada", "bob"];
  if (kind === "carry") return ["goat"];
  if (kind === "rope" || kind === "reroll") return ROPED;
  if (kind === "ride" || (kind === "force" && name === "horse")) return ["horse", "rider"];
  return kind in MOVES || kind === "fallAlone" ? [name] : [];
}

class Soak {
  played = {};
  map = createMap();
  /** Those of whom somebody has said that they do not fall, until they next stand. */
  excused = new Set();
  /** Those who were in the air when their scene was copied without its questions, until they move. */
  stranded = new Set();
  /** The points that each token has lost to anything but a fall. */
  outside = {};
  deck = [];
  /** The groups of steps from which the next few are dealt. */
  comingUp = [];

  constructor(table, seed) {
    let state = seed;
    this.random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
    this.pick = (list) => list[Math.floor(this.random() * list.length)];
    this.table = table;
    this.books = new Books(table);
    this.actions = {
      ...actionsOn(table, this.random),
      ...areaEditsOn(table, this.map, this.pick),
      ...worldEditsOn(table, this.pick),
    };
  }

  count(what, times = 1) {
    this.played[what] = (this.played[what] ?? 0) + times;
  }

  /** Steps are dealt from a deck, so that every hundred has each kind. */
  dealKind() {
    if (this.deck.length === 0) this.deck = [...DECK];
    const wanted = this.comingUp.shift() ?? WEIGHTS;
    const left = this.deck.filter((kind) => kind in wanted);
    const kind = this.pick(left.length ? left : this.deck);
    this.deck.splice(this.deck.indexOf(kind), 1);
    return kind;
  }

  /** A card that a failed write or a departed GM left unfinished is finished by a GM. */
  async finishCards() {
    const { table } = this;
    await table.quiet();
    for (let tries = 0; tries < NAMES.length * 2 && incidentsOf(table).some(isUnfinished); tries++) {
      await press(table.page(await fetchGm(table)), onCard("finish"), 0);
      await table.quiet();
    }
  }

  isHeld(token, { tokens, asked }) {
    return (
      stands(this.map, token) ||
      asked.includes(token.name) ||
      this.excused.has(token.name) ||
      this.stranded.has(token.name) ||
      Object.values(tokens).some((mount) => rides(token, mount)) ||
      (token.name === "leader" && hangs(token, tokens)) ||
      (token.name === "goat" && token.elevation === tokens.eagle.elevation) ||
      ["diver", "eagle"].includes(token.name)
    );
  }

  /** A question about a GM's move is for the GMs, so one has to be there to see it. */
  async look() {
    const seen = await observe(this.table);
    if (gmsAt(this.table).length || Object.values(seen.tokens).every((token) => this.isHeld(token, seen))) return seen;
    await fetchGm(this.table);
    return observe(this.table);
  }

  checkTokens(when, seen) {
    for (const token of Object.values(seen.tokens)) {
      const { name, at, elevation, hp, statuses } = token;
      const gap = clearance(this.map, token);
      assert.ok(
        this.isHeld(token, seen),
        `${when}: ${name} is at ${at}, ${elevation} ft up and ${gap} ft off the ground`,
      );
      if (stands(this.map, token)) this.excused.delete(name);
      assert.equal(hp, HP - (this.outside[name] ?? 0) - this.books.sumDamageOf(name), `${when}: ${name}'s hit points`);
      const conditions = statuses.filter((status) => name !== "scout" || status !== "searching");
      if (!this.books.mayBeProne(name)) assert.deepEqual(conditions, [], `${when}: ${name}'s conditions`);
    }
  }

  /** A long fall goes straight down, and does not outlast its combat. */
  checkDiver(when, { diver }, before) {
    diver.isInMidAir = this.books.isInMidAir("diver");
    assert.deepEqual(diver.at, BYSTANDERS[0].at, `${when}: the diver's place`);
    if (diver.isInMidAir)
      assert.ok(this.table.world.data.combats.length, `${when}: the diver falls on after the combat`);
    else if (diver.hp < before.diver.hp && before.diver.isInMidAir)
      assert.ok(diver.elevation === 0, `${when}: the diver has landed at ${diver.elevation} ft`);
  }

  /** A step is one fall at most, of somebody who was up high. A plain drag off the ledge is exactly one. */
  checkFalls(when, { kind, name, done, failed }, added, after, before) {
    const { map } = this;
    for (const each of Object.keys(after)) {
      const falls = added.filter((fall) => fall.name === each && !(kind === "push" && fall.isLevel)).length;
      // An arrow key rounds the elevation of a token that hangs in the air.
      const own = { diver: "plunge", goat: "carry", eagle: "nothing" }[each];
      const isRoped = ROPED.includes(each);
      // One whose fall was undone into mid-air is asked about again.
      const wasAsked = done?.choice === "fell" && Boolean(done.text?.includes(each));
      const mayFall = isRoped
        ? ["rope", "answer"].includes(kind)
        : own
          ? kind === own || wasAsked
          : MAY_FALL.includes(kind) && before[each].elevation >= 8;
      assert.ok(falls <= Number(mayFall), `${when}: ${each} fell ${falls} times`);
      const walked = each === name && (kind === "key" || done?.action === "walk") && !failed;
      const wasOnLedge = stands(map, before[each]) && before[each].elevation === topOf(map);
      if (walked && wasOnLedge && after[each].at[0] >= edgeOf(map)) {
        const boarded = !stands(map, after[each]) && Object.values(after).some((mount) => rides(after[each], mount));
        assert.equal(falls, Number(!boarded), `${when}: ${name} left the ledge`);
      }
    }
  }

  /** A push gives nobody two cards, and on level ground ends in nobody's space. */
  checkPush(when, { kind, done, failed }, added, after, before) {
    if (kind !== "push") return;
    assert.equal(new Set(added.map(({ name }) => name)).size, added.length, `${when}: somebody was pushed twice`);
    const meet = (a, b) => a.elevation === b.elevation && overlap(a, b);
    for (const { name } of added.filter(({ name, isLevel }) => isLevel && !failed && done.names.includes(name))) {
      const met = NAMES.filter((other) => meet(after[name], after[other]) && !overlap(before[name], before[other]));
      assert.deepEqual(met, [], `${when}: ${name} was pushed into somebody`);
    }
  }

  /** Two who are dragged together keep their order, unless one falls. */
  checkMarch(when, { kind, failed }, added, after, before) {
    if (
      kind !== "march" ||
      failed ||
      added.length > 0 ||
      !["ada", "bob"].every((name) => stands(this.map, before[name]))
    )
      return;
    const offsetIn = ({ ada, bob }) => ada.at.map((spaces, axis) => spaces - bob.at[axis]);
    assert.deepEqual(offsetIn(after), offsetIn(before), `${when}: the marching order`);
  }

  /** Nothing stops a walk over the hill, or asks about it. */
  checkHike(when, { kind, done }, { shepherd }) {
    if (kind !== "hike") return;
    assert.deepEqual([shepherd.at, shepherd.elevation], [done.to, heightAt(this.map, done.to)], when);
  }

  /** A trap that has been reset is asked about again, and one that has been disarmed is walked over. */
  checkScout(when, { kind, done }, { scout }) {
    if (kind !== "scout") return;
    assert.match(done.text ?? "", /scout has stopped/, when);
    assert.deepEqual([scout.at, scout.elevation], [done.to, 0], when);
    this.count("disarmed", Number(done.disarms));
  }

  /** The goat is always beside the eagle or beneath that place. It is lifted, or it falls once. */
  checkCarry(when, { kind, failed }, added, { eagle, goat }, before) {
    assert.deepEqual(goat.at, [eagle.at[0] + 1, eagle.at[1]], `${when}: the goat's place`);
    if (kind !== "carry") return;
    const wasHeld = before.goat.elevation > 0;
    const isDropped = wasHeld && !(failed && added.length === 0);
    assert.deepEqual([goat.elevation, added.length], isDropped ? [0, 1] : [40, 0], when);
  }

  /** A leader who goes over hangs, or else both are at the foot. One who is hauled is on top, and one who is cut falls alone. */
  checkRope(when, { kind, done }, tokens) {
    if (kind !== "rope") return;
    const { height } = CRAG;
    const over = hangs(tokens.leader, tokens) ? [height - 10, height] : [0, 0];
    const heights = ROPED.map((name) => tokens[name].elevation);
    assert.deepEqual(heights, { haul: [height, height], cut: [0, height] }[done.hud] ?? over, when);
    this.count(done.hud ?? "roped");
  }

  /** An edit moves nobody but the sailor across the map, and only one of an area moves anybody up or down. */
  checkEdit(when, kind, after, before) {
    if (!(kind in AREA_EDITS || kind in WORLD_EDITS)) return;
    for (const { name, at, elevation } of Object.values(after)) {
      assert.deepEqual(at, name === "sailor" ? seatOn(this.map.ferry) : before[name].at, `${when}: ${name}'s place`);
      if (kind in WORLD_EDITS) assert.equal(elevation, before[name].elevation, `${when}: ${name}'s height`);
    }
  }

  async check(when, step) {
    const { books, tokens: before } = this;
    const seen = await this.look();
    const { tokens } = seen;
    assert.deepEqual(seen.errors, [], when);
    for (const name of listHandled(step)) books.noteMoved(name);
    const { added, undone } = books.update(tokens);
    const whole = await books.checkUndos(when, undone, tokens, before);
    for (const name of [...NAMES, ...ROPED]) {
      if (!isSamePlace(tokens[name], before[name])) this.stranded.delete(name);
      const fell = added.some((fall) => fall.name === name);
      // The second of two crossing moves may come after the fall of the first.
      if (fell ? step.kind === "cross" : !isSamePlace(tokens[name], before[name])) books.noteMoved(name);
    }
    this.checkTokens(when, seen);
    this.checkDiver(when, tokens, before);
    this.checkFalls(when, step, added, tokens, before);
    this.checkPush(when, step, added, tokens, before);
    this.checkMarch(when, step, added, tokens, before);
    this.checkHike(when, step, tokens);
    this.checkScout(when, step, tokens);
    this.checkCarry(when, step, added, tokens, before);
    this.checkRope(when, step, tokens);
    this.checkEdit(when, step.kind, tokens, before);
    // Left to chance, a token has nearly always moved on before an edit and an Undo have both come.
    if (added.length && this.random() < 0.6) this.comingUp = [{ ...AREA_EDITS, ...WORLD_EDITS }, CLICKS];
    this.count("falls", added.length);
    this.count("undone", whole);
    this.count("partlyUndone", undone.length - whole);
    this.tokens = tokens;
  }

  /** Notes what a step has done that the table will not show. */
  noteOutcome({ kind, name, done }) {
    if (kind === "hit") this.outside[name] = (this.outside[name] ?? 0) + done.points;
    for (const each of [...NAMES, ...ROPED]) {
      if (done?.choice === "did-not-fall" && done.text?.includes(each)) this.excused.add(each);
      if (
        kind === "replaceScene" &&
        !stands(this.map, this.tokens[each]) &&
        !rides(this.tokens[each], this.tokens.horse)
      )
        this.stranded.add(each);
    }
  }

  async playStep() {
    const { table, random, tokens } = this;
    const kind = this.dealKind();
    const name = this.pick(kind === "resize" ? ["ada", "bob"] : NAMES);
    const exposed = kind in MOVES || kind in CLICKS;
    const slow = kind === "cross" || (exposed && random() < 0.1) || (kind === "carry" && random() < 0.3);
    table.world.config.writeDelay = slow ? 200 : 4;
    const isDrop = kind === "carry" && tokens.goat.elevation > 0;
    let untilFailure = (exposed || isDrop) && random() < (isDrop ? 0.5 : 0.15) ? Math.floor(random() * 5) : -1;
    table.failWrites(() => untilFailure-- === 0);
    const written = table.writes.length;

    const done = await this.actions[kind](tokens[name], tokens);
    const cutInto = exposed && random() < 0.12;
    if (cutInto) await sleep(random() * 50).then(this.actions.upset);
    await table.quiet();
    table.failWrites(null);
    await this.finishCards();

    const failed = table.writes.slice(written).some(({ refused }) => refused);
    for (const [what, happened] of Object.entries({ [kind]: true, slow, failed, cutInto }))
      this.count(what, Number(happened));
    const step = { kind, name: done?.name ?? name, done, failed };
    this.noteOutcome(step);
    return step;
  }

  async undoAll(when) {
    const { table } = this;
    table.world.config.writeDelay = 4;
    const gm = table.page(await fetchGm(table));
    for (let left = incidentsOf(table).length; left > 0 && (await press(gm, onCard("undo"), this.random())); left--) {
      await table.quiet();
      await this.check(when, { kind: "undo" });
    }
    assert.deepEqual(
      incidentsOf(table).filter(({ stage }) => stage !== "undone"),
      [],
      when,
    );
  }
}

/**
 * Plays random moves, answers, rerolls, undos, outside hits, combats, reloads and disconnects over three windows, while
 * the world is edited. Some steps have slow writes, a write that fails, or another move or a reload cutting in.
 * Throws if a fall is charged twice or lost, if anybody hangs in the air by accident, or if a card says "Undone." when it
 * is not. Gives how many of each it played. `log` is told of each step, and where it has left the tokens.
 */
export async function soak({ seed, steps, windows, log }) {
  const table = await openTable(scenarioFor(seed), windows);
  const run = new Soak(table, seed);
  try {
    await run.actions.drawMap();
    await table.quiet();
    run.tokens = (await observe(table)).tokens;
    await run.check("at the start", {});
    for (let count = 1; count <= steps; count++) {
      const step = await run.playStep();
      const when = `seed ${seed}, step ${count} (${step.kind}, ${step.name})`;
      log?.(when, step, await observe(table));
      await run.check(when, step);
    }
    await run.undoAll(`seed ${seed}, undoing all`);
    return run.played;
  } finally {
    await table.close();
  }
}
