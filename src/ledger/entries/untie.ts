import { findToken } from "../../foundry/documents";
import { updateWithoutHistory } from "../../foundry/moves";
import { positionOf } from "../../foundry/tokens";
import type { Tie } from "../../resolve/ties";
import { samePosition } from "../../terrain/position";
import { holdOn } from "../../tokens/carriers";
import { landedOn } from "../../tokens/state";
import { copiesOn, withCopies } from "../../tokens/ties";
import type { EntryContext, EntryKind } from "../entry-kind";

const copiesBut = (token: TokenDocument, { id }: Tie): Tie[] => copiesOn(token).filter((tie) => tie.id !== id);

/** A tie is not made again once its faller has moved on, or once somebody else has picked up the one that it held. */
function isPast({ document, change: { tie }, entries, incident }: EntryContext<"untie", TokenDocument>): boolean {
  const faller = findToken(entries.find(({ kind }) => kind === "move")?.uuid);
  const landed = faller && landedOn(faller);
  const hasStayed = faller && landed?.incident === incident && samePosition(landed.rest, positionOf(faller));
  const held = tie.kind === "carry" && document.parent?.tokens.get(tie.held);
  return !hasStayed || Boolean(held && (holdOn(held)?.tie.id ?? tie.id) !== tie.id);
}

/** Each end of a tie has an entry of its own, so a card ties nothing again that it has no right to. */
export const untieEntry: EntryKind<"untie", TokenDocument> = {
  documents: ["Token"],
  harmless: true,
  // A move that is taken back forgets where its token landed, and ends wherever the hold now is.
  revertsFirst: true,
  prepare: () => ({}),
  apply: ({ document, change: { tie } }) => updateWithoutHistory(document, withCopies(copiesBut(document, tie))),
  async revert(context) {
    const { document, change } = context;
    if (!isPast(context))
      await updateWithoutHistory(document, withCopies([...copiesBut(document, change.tie), change.tie]));
  },
};
