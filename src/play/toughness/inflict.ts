import { t } from "../../foundry/text";
import { afterHit, type Condition } from "../../rules/d20-advanced/hit";
import type { TrackName } from "../../rules/d20-advanced/tracks";
import { words } from "../../rules/words";
import type { Telling } from "../incidents/telling";
import type { Party } from "../party";
import type { Attack } from "./cause";

/** Enters the conditions of one or more hits on a creature or an object. Gives whether there were any. */
export function inflict(
  telling: Telling,
  party: Party,
  conditions: Condition[],
  { lethal, attacker }: Partial<Attack> = {},
): boolean {
  if (conditions.length === 0) return false;
  const { object, actor } = party;
  const each = conditions.reduce((target, condition) => afterHit(target, [condition]), telling.targetOf(party));
  telling.told.targets.set(object ?? actor ?? "", each);

  const dying = lethal && !object && conditions.includes("unconscious");
  const names: TrackName[] = [...conditions, ...(dying ? ["dying" as const] : [])];
  const shown = names
    .filter((name) => !object || name !== "dazed")
    .map((name) => t(`${object ? "Wear" : "Card.Condition"}.${name}`));
  telling.result(
    party,
    words(object || actor ? "Card.conditions" : "Card.conditionsByHand", { conditions: shown.join(t("comma")) }),
  );
  if (object) telling.change("object", object, { conditions, part: telling.count("object", object) });
  else telling.change("tracks", actor, { names, attacker, part: telling.count("tracks", actor) });
  return true;
}
