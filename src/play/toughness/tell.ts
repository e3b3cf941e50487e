import type { Condition } from "../../rules/d20-advanced/hit";
import { breakByForce } from "../../rules/d20-advanced/objects";
import { words } from "../../rules/words";
import { tellRoute, titleOf } from "../falls/tell";
import type { Telling } from "../incidents/telling";
import type { HitCause } from "./cause";
import { inflict } from "./inflict";
import { hitParty, knockBack } from "./knockback";

/** What comes of an attack on an object that needs no roll. */
function ruled(telling: Telling, { party, effect, bonus }: HitCause): Condition[] {
  const { toughness, injured } = party.faller.target;
  telling.note(`Hit.Effect.${effect}`, { bonus, toughness: toughness - injured });
  const conditions =
    effect === "force" ? breakByForce(bonus, toughness - injured) : effect === "destroys" ? breakByForce(5, 0) : [];
  inflict(telling, party, conditions);
  return conditions;
}

export async function tellHit(telling: Telling, cause: HitCause): Promise<void> {
  const { party, bonus, critical, knockback, pulledFrom } = cause;
  telling.told.account.title = words(critical ? "Card.Title.critical" : "Card.Title.hit", { name: party.name });
  if (pulledFrom !== undefined) telling.note("Hit.pulled", { from: pulledFrom, bonus });
  const hit = { why: words(critical ? "Hit.critical" : "Rule.attack"), bonus, critical, knockback: knockback?.ranks };
  const struck = cause.effect === "roll" ? await hitParty(telling, party, hit, cause) : null;
  const conditions = struck?.conditions ?? ruled(telling, cause);
  if (conditions.length === 0) telling.result(party, words("Card.unhurt"));

  if (knockback && struck?.knockback)
    await knockBack(telling.within("knockback"), cause, party, knockback.start, struck);
  for (const [index, drop] of conditions.includes("unconscious") ? cause.drops.entries() : []) {
    telling.say([{ why: titleOf(drop.party.name, drop.route), heading: true, secret: drop.party.hidden }]);
    await tellRoute(telling.within(`drop${index}`), drop, { ...drop.route, opened: [] });
  }
}
