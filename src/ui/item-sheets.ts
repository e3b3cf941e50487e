/** Adds the GM's control for an item's own push to the header of its sheet, whichever system draws that. */
import { flagOf } from "../foundry/flags";
import { onAnyHook } from "../foundry/hooks";
import { markedIn } from "../foundry/markings";
import { areasIn } from "../foundry/terrain";
import { runDetached, t } from "../foundry/text";

interface Sheet {
  document?: { documentName: string };
}

/** The older sheets take `class` and `onclick`, and the newer `action` and `onClick`. */
function addControl({ document }: Sheet, controls: object[]): void {
  if (document?.documentName !== "Item") return;
  const item = document as Item;
  const hasGround = areasIn(canvas.scene).size > 0 || game.scenes.some((scene) => markedIn(scene).length > 0);
  if (!flagOf(item, "push") && !hasGround) return;
  const open = (): void => runDetached(async () => (await import("./apps/item-push")).openItemPush(item));
  const name = "hl-item-push";
  const control = { label: t("Offer.control"), icon: "fa-solid fa-hand-fist" };
  controls.unshift({ ...control, class: name, onclick: open, action: name, onClick: open });
}

/** dnd5e's item sheet is a `DocumentSheetV2` but no `ItemSheetV2`, and pf2e's is of the older kind. */
export function extendItemSheets(): void {
  onAnyHook("getHeaderControlsDocumentSheetV2", addControl);
  onAnyHook("getItemSheetHeaderButtons", addControl);
}
