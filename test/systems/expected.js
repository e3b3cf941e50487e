/** What the contract suite must know of each system. The figures come from the systems' rules and data layouts. */

const everyScore = { str: 10, dex: 10, con: 10, int: 10, wis: 10 };
const usual = { playerCharacter: true, scores: everyScore, hitDice: [8], level: 1, armourClass: 10 };
const grounded = { canFly: false, magicOnly: false };
const sized = { ...usual, ...grounded, size: "medium" };
const unsized = { ...usual, ...grounded };
const thirdEdition = {
  ruleset: "3.5e",
  creature: sized,
  dexterity: { "abilities.dex.value": 16 },
  modifier: 3,
  attack: { path: "attributes.attack.general", after: -2 },
  weapon: { type: "weapon", system: { enh: 2 } },
};

/**
 * `dexterity` gives a score of 16, whose modifier is `modifier`. `flier` is a monster that flies. `attack` is where a
 * penalty of 2 shows. `weapon` is a +2 weapon. `without` are the conditions that the system lacks.
 */
export const EXPECTED = {
  worldbuilding: {
    generations: [13, 14],
    ruleset: "classic",
    paths: { dex: "attributes.dex", fly: "attributes.fly" },
    creature: { playerCharacter: true, scores: {}, hitDice: [], ...grounded },
    dexterity: { "attributes.dex.value": 16 },
    modifier: 3,
    flier: { "attributes.fly.value": "30 ft" },
    weapon: { type: "item", name: "Sword +2", system: { quantity: 1 } },
    without: ["petrified"],
    deathAt: null,
    plainUpdate: true,
  },
  dnd5e: {
    generations: [13, 14],
    ruleset: "5e",
    creature: sized,
    dexterity: { "abilities.dex.value": 16 },
    modifier: 3,
    flier: { "attributes.movement.fly": 30 },
    attack: { path: "bonuses.mwak.attack", after: -2 },
    weapon: { type: "weapon", system: { magicalBonus: 2 } },
    without: [],
    deathAt: null,
  },
  ose: {
    generations: [13],
    ruleset: "classic",
    creature: unsized,
    dexterity: { "scores.dex.value": 16 },
    modifier: 2,
    rollsUnder: true,
    flier: { "details.movement": "60' (20') / 180' (60') flying" },
    attack: { path: "thac0.value", after: 21 },
    weapon: { type: "weapon", name: "Sword +2" },
    without: ["petrified"],
    deathAt: 0,
  },
  ars: {
    generations: [13],
    ruleset: "adnd",
    roundSeconds: 60,
    creature: sized,
    dexterity: { "abilities.dex.value": 16 },
    modifier: 3,
    rollsUnder: true,
    flier: { movement: "6, Fl 18 (C)" },
    attack: { path: "mods.attack.value", after: -2 },
    // Nobody's armour class is worse than 10, so a penalty shows only on the armoured.
    armoured: { "attributes.ac.value": 5 },
    weapon: { type: "weapon", name: "Sword +2" },
    without: ["petrified"],
    deathAt: -10,
  },
  D35E: {
    generations: [13],
    ...thirdEdition,
    flier: { "attributes.speed.fly.total": 30 },
    without: ["flying", "hovering", "petrified"],
    deathAt: -10,
    plainUpdate: true,
  },
  pf1: {
    generations: [13],
    ...thirdEdition,
    flier: { "attributes.speed.fly.total": 30 },
    without: ["flying", "hovering"],
    deathAt: -10,
  },
  pf2e: {
    generations: [14],
    ruleset: "pf2e",
    creature: sized,
    dexterity: { "abilities.dex.mod": 3 },
    modifier: 3,
    // Its attack adds the level.
    attackBonus: 1,
    flier: { "attributes.speed.otherSpeeds": [{ type: "fly", value: 25 }] },
    keepsIntelligence: true,
    weapon: { type: "weapon", system: { runes: { potency: 2 } } },
    without: ["flying", "hovering"],
    deathAt: null,
  },
  dcc: {
    generations: [14],
    ruleset: "classic",
    creature: unsized,
    dexterity: { "abilities.agl.value": 16 },
    modifier: 2,
    flier: { "attributes.speed.fly": "30'" },
    attack: { path: "details.attackHitBonus.melee.value", after: -2 },
    weapon: { type: "weapon", name: "Sword +2" },
    without: ["petrified"],
    deathAt: null,
  },
  shadowdark: {
    generations: [13, 14],
    ruleset: "classic",
    creature: { ...unsized, hitDice: [] },
    dexterity: { "abilities.dex.value": 16 },
    modifier: 3,
    flier: { moveNote: "fly" },
    attack: { path: "roll.attack.bonus.all", after: -2 },
    weapon: { type: "Weapon", name: "Sword +2" },
    without: ["petrified"],
    deathAt: null,
  },
};
