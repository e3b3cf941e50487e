/** The soak's own books: what each fall took, and so what its card must have given back when it says "Undone." */
import assert from "node:assert/strict";
import { isSamePlace, overlap, rides } from "./map.js";
import { frameOf, sceneOf } from "./view.js";

/** A token whose place is taken returns to a free one, at most this many spaces away. */
const ELBOW_ROOM = 3;

export const incidentsOf = ({ world }) =>
  world.data.messages.flatMap(({ flags }) => flags["hard-landing"]?.card?.incidents ?? []);

/** Worked out from the dice, and not from what the module says that it dealt. */
const dealtBy = ({ stage, rolls, cause }) => {
  const check = rolls.find(({ purpose }) => purpose === "attempt");
  const isOnRope =
    cause.tie?.idle || ((cause.tie?.rope ?? cause.tie)?.fate ?? cause.party?.fates[0])?.leg !== undefined;
  const isSpared = cause.means.climbing || cause.tie?.sparedAt || check?.success || isOnRope;
  const falls = cause.route.legs.length > 0;
  return stage === "applied" && falls && !isSpared
    ? rolls.find(({ faces }) => faces && faces !== 100).results.reduce((total, die) => total + die)
    : 0;
};

/** Runs in a window. Gives the notes at the foot of each of these parts of a card. */
const readNotes = (ids) =>
  ids.map((id) =>
    [...document.querySelectorAll(`.chat-log [data-incident="${id}"] .hl-note`)].map((note) => note.textContent),
  );

function checkReturn(when, fall, tokens, before) {
  const token = tokens[fall.name];
  // Prey goes back to its carrier's grip, wherever that is now.
  const { eagle } = tokens;
  const isInGrip = fall.name === "goat" && token.elevation > 0 && token.elevation === eagle.elevation;
  const home = { ...token, at: isInGrip ? [eagle.at[0] + 1, eagle.at[1]] : fall.from.at };
  const others = [...Object.values(tokens), ...Object.values(before)].filter(({ name }) => name !== token.name);
  const mayGiveWay = others.some((other) => overlap(home, other) || rides(token, other));
  const spacesOff = Math.max(...token.at.map((spaces, axis) => Math.abs(spaces - home.at[axis])));
  assert.ok(
    spacesOff <= (mayGiveWay ? ELBOW_ROOM : 0),
    `${when}: "Undone.", but ${token.name} is at ${token.at}, and fell from ${home.at}`,
  );
  const wasMoved = !isSamePlace(token, before[fall.name]);
  assert.ok(token.hasLevel || !wasMoved, `${when}: ${token.name} is back on a level that has been deleted`);
  if (fall.isLong) assert.equal(token.elevation, fall.from.elevation, `${when}: ${token.name}'s height after Undo`);
}

export class Books {
  /** By the id of the incident. */
  #falls = new Map();
  #table;

  constructor(table) {
    this.#table = table;
  }

  #fallsOf(name) {
    return [...this.#falls.values()].filter((fall) => fall.name === name);
  }
  /** The falls that are charged to a token of the scene in play. An unlinked token's copy keeps what the original had lost. */
  #chargedTo(name) {
    return this.#fallsOf(name).filter(({ stage, isLost }) => stage === "applied" || isLost);
  }
  sumDamageOf(name) {
    return this.#chargedTo(name).reduce((total, { dealt }) => total + dealt, 0);
  }
  mayBeProne(name) {
    return this.#chargedTo(name).some(({ isLevel }) => !isLevel);
  }
  isInMidAir(name) {
    return this.#fallsOf(name).some(({ stage, isSceneGone }) => stage === "falling" && !isSceneGone);
  }

  /** Somebody has moved this token, or the ground has, so that an Undo may leave it where it is. */
  noteMoved(name) {
    for (const fall of this.#fallsOf(name)) fall.hasMoved = true;
  }

  /** Enters the falls of the last step, and the changes to earlier ones. Gives those that are new, and those that it undid. */
  update(tokens) {
    const scene = sceneOf(this.#table)._id;
    const changes = { added: [], undone: [] };
    for (const incident of incidentsOf(this.#table)) {
      const { id, stage, cause } = incident;
      if (cause.kind === "disarm") continue;
      if (!this.#falls.has(id)) {
        const { name } = cause.victim;
        this.noteMoved(name);
        const from = frameOf(this.#table).readPlace(cause.safe);
        const isLevel = cause.route.legs.length === 0;
        this.#falls.set(id, { id, name, scene, from, isLong: stage === "falling", isLevel });
        changes.added.push(this.#falls.get(id));
      }
      const fall = this.#falls.get(id);
      fall.isSceneGone = fall.scene !== scene;
      fall.isLost ||= fall.isSceneGone && !tokens[fall.name].linked && fall.stage === "applied";
      if (!fall.isLost) fall.dealt = dealtBy(incident);
      if (stage === "undone" && fall.stage !== "undone" && !cause.tie?.idle) changes.undone.push(fall);
      fall.stage = stage;
    }
    return changes;
  }

  /**
   * A card that says "Undone." has put its token back. Any other names the token, and has a cause to. Hit points and
   * conditions are checked at every step, against `sumDamageOf` and `mayBeProne`. Gives how many were undone in full.
   */
  async checkUndos(when, undone, tokens, before) {
    const page = this.#table.page(this.#table.seats[0]);
    const cards = await page.evaluate(
      readNotes,
      undone.map(({ id }) => id),
    );
    for (const [index, fall] of undone.entries()) {
      const notes = cards[index];
      const isAlone = undone.every((other) => other === fall || other.name !== fall.name);
      if (notes.includes("Undone.")) {
        assert.ok(!fall.isLost, `${when}: "Undone.", but ${fall.name} was deleted with its scene`);
        if (isAlone) checkReturn(when, fall, tokens, before);
      } else {
        assert.ok(notes.join().includes(fall.name), `${when}: the card does not name ${fall.name}: ${notes}`);
        assert.ok(
          fall.hasMoved || fall.isSceneGone,
          `${when}: nothing kept ${fall.name} from being put back: ${notes}`,
        );
      }
    }
    return cards.filter((notes) => notes.includes("Undone.")).length;
  }
}
