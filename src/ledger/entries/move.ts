import { turnOf } from "../../actors/time";
import { sceneIn, type Data } from "../../foundry/documents";
import { mergeFlag, replaceFlag } from "../../foundry/flags";
import { takeTokenBack } from "../../foundry/move-history";
import { carryToken, sendUnhindered, updateWithoutHistory } from "../../foundry/moves";
import { onPresentLevel } from "../../foundry/refits";
import { positionOf } from "../../foundry/tokens";
import type { TokenMove } from "../../resolve/changes";
import type { Differences, Leftover } from "../../storage/card";
import type { Landed, Pending, Stance } from "../../storage/token";
import { samePosition, type CornerPosition } from "../../terrain/position";
import { isOffGround } from "../../tokens/mounts";
import { isInTheAir, stanceBeforeFall, stanceClinging, stanceOnReturn, stanceWithFooting } from "../../tokens/stances";
import { aloftBy, GROUNDED, HANGING, landedOn, stanceOn, storedPending } from "../../tokens/state";
import type { EntryContext, EntryKind } from "../entry-kind";
import { findReturn, floatAt, standAt } from "../return";

const endOf = ({ via, start }: TokenMove): CornerPosition => via.at(-1) ?? start;

function stanceAtEnd(token: TokenDocument, change: TokenMove): Stance {
  if (!isOffGround(token, endOf(change))) return change.clings ? stanceWithFooting(token, endOf(change)) : GROUNDED;
  if (change.aloft) return aloftBy("fly");
  if (change.hangs) return HANGING;
  if (change.clings) return stanceClinging(token, endOf(change));
  if (change.excused) return { ...GROUNDED, excused: true };
  // What pushes or drops a climber takes it from its hold.
  return stanceOn(token).gait === "climb" ? aloftBy("walk") : { ...stanceOn(token), footing: "" };
}

/** The same move, through the levels that the scene has now. */
function onPresentLevels(token: TokenDocument, change: TokenMove): TokenMove {
  const end = endOf(change);
  const settle = (position: CornerPosition): CornerPosition => {
    // One that was lowered by hand lies where the hand put it, even under the floor.
    if (position !== end || change.held || samePosition(end, change.start))
      return onPresentLevel(token.parent, position);
    return change.aloft || change.excused ? floatAt(token, onPresentLevel(token.parent, end)) : standAt(token, end);
  };
  const via = change.via.map(settle);
  return { ...change, via, paid: change.paid?.map((waypoint) => onPresentLevel(token.parent, waypoint)) };
}

/** Whether a token is still where this incident took it. Its own record is exact even when its scene has been resized. */
function hasStayed(context: EntryContext<"move", TokenDocument>): boolean {
  const { document: token, change, difference, incident, sentOnTo } = context;
  const landed = landedOn(token);
  const recorded = landed?.incident === incident && !landed.chuted ? [landed.rest] : [];
  const here = positionOf(token);
  return [endOf(change), ...difference.from, ...recorded, ...sentOnTo].some((position) => samePosition(position, here));
}

/** Whether a token has left this incident behind, by a move or by another fall. */
function hasMovedOn(context: EntryContext<"move", TokenDocument>): boolean {
  const pending = storedPending(context.document);
  // A move that crossed with this fall was made by somebody who did not yet know of it.
  const isUnaware = pending?.kind === "fall" && pending.after === context.difference.after;
  const crossed = pending?.id === context.incident || isUnaware || (context.opening && pending?.kind !== "held");
  return !crossed && (!hasStayed(context) || Boolean(pending && pending.kind !== "question"));
}

/** Why a token that a chute has taken to another scene is still there. */
const whyAway = (uuid: string): Leftover["why"] => (sceneIn(uuid) ? "movedOn" : "sceneGone");

/** A move that costs movement is made from its start, and gives that back when another takes its place. */
async function takeAlong(
  token: TokenDocument,
  change: TokenMove,
  { from, refunds }: Differences["move"],
  extraUpdate: Data,
): Promise<void> {
  const { start, via, paid, held } = change;
  if ((refunds || paid) && !samePosition(positionOf(token), start)) await takeTokenBack(token, start, {});
  // A game system may have taken an action off the list.
  if (paid?.every(({ action = "" }) => action in CONFIG.Token.movement.actions))
    await sendUnhindered(token, paid, { extraUpdate });
  const here = positionOf(token);
  const rest = via.slice(via.findLastIndex((position) => samePosition(position, here)) + 1);
  const straight = from.length > 1 && !held && rest.length === via.length;
  await carryToken(token, rest.length && !straight ? rest : [endOf(change)], { extraUpdate });
}

export const moveEntry: EntryKind<"move", TokenDocument> = {
  documents: ["Token"],
  continues: true,
  harmless: true,
  prepare: (token, { start, safe }, earlier) =>
    earlier
      ? {
          from: [endOf(earlier.change), ...earlier.difference.from],
          stance: earlier.difference.stance,
          refunds: Boolean(earlier.change.paid),
        }
      : { from: [start], stance: stanceBeforeFall(token, safe), after: landedOn(token)?.incident ?? "" },

  async apply(context) {
    const { document: token, uuid, difference, incident, card, leave } = context;
    if (token.uuid !== uuid) return leave(whyAway(uuid));
    const change = onPresentLevels(token, context.change);
    const end = endOf(change);
    if (hasMovedOn(context)) return leave("movedOn");

    const held: Pending | null = change.held && card ? { kind: "held", id: incident, card, at: end } : null;
    const { start, safe } = change;
    const earlier = landedOn(token);
    const turn = earlier?.incident === incident && !earlier.held ? earlier.turn : turnOf(token);
    const landed: Landed = {
      incident,
      card,
      by: game.messages.get(card ?? "")?._source.author ?? undefined,
      start,
      safe,
      rest: end,
      held: Boolean(held),
      turn,
      stance: difference.stance,
    };
    const extraUpdate = {
      ...replaceFlag("pending", held),
      ...replaceFlag("landed", landed),
      ...mergeFlag("stance", stanceAtEnd(token, change)),
    };
    await takeAlong(token, change, difference, extraUpdate);
  },

  async revert(context) {
    const { document: token, uuid, change, difference, incident, remount, leave } = context;
    if (token.uuid !== uuid) return leave(whyAway(uuid));
    const pending = storedPending(token);
    // A later fall may have left the token on the very space where this one did.
    const fellSince = pending?.id !== incident && (landedOn(token)?.incident ?? incident) !== incident;
    const inAnother = fellSince || (pending && pending.id !== incident && pending.kind !== "question");
    const freed = replaceFlag("pending", null);
    const home = remount ?? (isInTheAir(difference.stance) ? floatAt(token, change.safe) : findReturn(token, change));
    if (hasStayed(context) && !inAnother) {
      const stance = stanceOnReturn(token, home, difference.stance);
      const extraUpdate = { ...freed, ...replaceFlag("landed", null), ...mergeFlag("stance", stance) };
      return takeTokenBack(token, home, { extraUpdate, undoes: incident }, change.safe);
    }
    if (pending?.id === incident) await updateWithoutHistory(token, freed);
    // Ctrl+Z may have put it back already, or an Undo whose card was then not saved.
    if (![change.safe, home].some((place) => samePosition(place, positionOf(token)))) leave("movedOn");
  },
};
