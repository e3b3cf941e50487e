/** The status Searching. Foundry's HUD does not list it, so a table that has no use for it never sees it. */
import { ID } from "../foundry/documents";
import { addUnlistedStatus, effectData } from "../foundry/effects";
import { flagOf, withFormat } from "../foundry/flags";
import { t } from "../foundry/text";
import { buff } from "../systems/base/third-edition";
import { call, getPath, list, text } from "../systems/base/untyped";

export const SEARCHING = "searching";
const ICON = "icons/svg/eye.svg";

/** Call it in `setup`, since a system may replace the list before that. */
export const registerSearching = (): void =>
  addUnlistedStatus({ id: SEARCHING, name: t("Notice.searching"), img: ICON });

const listEffects = (actor: Actor): unknown[] =>
  list(actor, "effects").filter(
    (effect) => !getPath(effect, "disabled") && list(effect, "statuses").includes(SEARCHING),
  );

const listBuffs = (actor: Actor): unknown[] =>
  actor.items.filter((item) => Boolean(flagOf(item, "searching")) && getPath(item, "system.active") === true);

export const isSearching = (actor: Actor): boolean => listEffects(actor).length + listBuffs(actor).length > 0;

/** D35E deletes every effect but its own whenever an actor is updated, so there it is a buff. */
function startSearching(actor: Actor): unknown {
  const name = t("Notice.searching");
  if (game.system.id !== "D35E") {
    const effect = effectData({ name, img: ICON, description: "", status: SEARCHING, additions: [] });
    return call(actor, "createEmbeddedDocuments", "ActiveEffect", [effect]);
  }
  const flags = { [ID]: { searching: withFormat("searching", {}) } };
  return call(actor, "createEmbeddedDocuments", "Item", [
    { ...buff(name, ICON, "", { buffType: "temp", changes: [] }), flags },
  ]);
}

async function stopSearching(actor: Actor): Promise<void> {
  for (const [type, found] of Object.entries({ ActiveEffect: listEffects(actor), Item: listBuffs(actor) })) {
    const ids = found.map((each) => text(each, "id"));
    if (ids.length) await call(actor, "deleteEmbeddedDocuments", type, ids);
  }
}

export async function setSearching(actor: Actor, active: boolean): Promise<void> {
  if (isSearching(actor) !== active) await (active ? startSearching(actor) : stopSearching(actor));
}
