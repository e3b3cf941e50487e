import { rollOne, type Dice } from "../dice";

/** What each material must reach to save against crushing blow. */
const CRUSHING_BLOW = {
  glass: 20,
  crystal: 19,
  ceramic: 18,
  gem: 17,
  bone: 16,
  "soft-metal": 14,
  "thin-wood": 13,
  paper: 11,
  "thick-wood": 10,
  cloth: 6,
  "hard-metal": 6,
  leather: 4,
} as const;

export type Material = keyof typeof CRUSHING_BLOW;
export const MATERIALS = Object.keys(CRUSHING_BLOW) as Material[];

const anyOf = (list: string): RegExp => new RegExp(`\\b(${list.replaceAll(" ", "|")})(e?s)?\\b`, "i");

/** The first match wins. A container comes before what it holds, and a named material before a usual one. */
const CLUES: [Material, RegExp][] = [
  ["leather", anyOf("leather hide waterskin wineskin book spellbook tome")],
  ["crystal", anyOf("crystal vial phial potion elixir philter antitoxin acid poison ink perfume")],
  ["glass", anyOf("glass mirror bottle lens spyglass hourglass spectacle")],
  ["ceramic", anyOf("ceramic clay porcelain flask jug jar oil")],
  ["bone", anyOf("bone ivory horn skull")],
  ["thick-wood", anyOf("wooden")],
  [
    "hard-metal",
    anyOf("iron steel mithral adamantine mail plate \\w*sword dagger \\w*axe mace \\w*hammer flail scimitar rapier"),
  ],
  [
    "soft-metal",
    anyOf("ring amulet necklace bracelet brooch circlet jewell?e?ry gold silver copper brass coin symbol"),
  ],
  ["gem", anyOf("gem gemstone jewel pearl diamond ruby emerald sapphire opal stone")],
  ["paper", anyOf("paper parchment scroll map letter card")],
  ["thin-wood", anyOf("arrow bolt wand \\w*bow lute flute lyre harp string twine cord candle ammo ammunition")],
  ["thick-wood", anyOf("wood \\w*staff \\w*club pole spear javelin lance torch rope chest barrel ladder shield rod")],
  ["leather", anyOf("backpack pouch boot belt glove saddle quiver sling whip case container")],
  ["cloth", anyOf("cloth clothes clothing robe cloak cape blanket bedroll tent sack bag hat padded ration")],
];

/** Guesses from an item's name, then from what its game system calls it. Hard metal when nothing tells. */
export function guessMaterial(name: string, hints: readonly string[] = []): Material {
  const guess = (text: string): Material | undefined => CLUES.find(([, clue]) => clue.test(text))?.[0];
  const [thing = ""] = name.split(/\bof\b/i);
  return guess(thing) ?? guess(name) ?? guess(hints.join(" ")) ?? "hard-metal";
}

export interface ItemSave {
  bonus: number;
  needs: number;
  success: boolean;
}

/** `plus` is `null` for an item that is not magical. */
export async function saveItem(
  purpose: string,
  material: Material,
  plus: number | null,
  dice: Dice,
): Promise<ItemSave> {
  const bonus = plus === null ? 0 : Math.max(2, plus + 1);
  const needs = CRUSHING_BLOW[material];
  return { bonus, needs, success: (await rollOne(dice, purpose, 20)) + bonus >= needs };
}
