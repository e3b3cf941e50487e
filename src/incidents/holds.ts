/** The referee brings each carried token after its carrier, and sees to those whose hold has ended. */
import { flightOf, hasFlight, isDown } from "../actors/movement";
import { listIncidentsWithId } from "../foundry/card-index";
import { sceneOf } from "../foundry/documents";
import { carryToken, updateWithoutHistory } from "../foundry/moves";
import { requireTerrain } from "../foundry/terrain";
import { reportError } from "../foundry/text";
import { positionOf, TokenGeometry } from "../foundry/tokens";
import { currentMover } from "../movement/mover";
import { underWay } from "../movement/sightings";
import { applyRemedy } from "../movement/support";
import { triggerMode } from "../movement/triggers";
import { refereesToken } from "../referee/queue";
import { isFall, isUnfinished } from "../storage/card";
import { firmGroundNear } from "../terrain/body";
import type { PixelPoint } from "../terrain/geometry";
import { SADDLE } from "../terrain/move";
import { samePoint, samePosition, type CornerPosition } from "../terrain/position";
import { carrierOf, findPlaceInHold, holdOn, listCarriers, measureBurial, strayed } from "../tokens/carriers";
import { isGrappled, knownHolds, rememberHold } from "../tokens/known-holds";
import { isOffGround } from "../tokens/mounts";
import { aloftBy, GROUNDED, isBuoyant, isFalling, landedOn, pendingOn, stanceOn, stanceUpdate } from "../tokens/state";
import { listCuts, storeTies, type LiveTie } from "../tokens/ties";
import { reviseIncidents } from "./revise";

/** A carrier that is downed in the air keeps its hold until it is known whether it falls, so that the two fall together. */
function isAboutToFall(carrier: TokenDocument): boolean {
  if (pendingOn(carrier)) return true;
  const { aloft, excused } = stanceOn(carrier);
  const isDropping = (aloft || hasFlight(carrier.actor)) && !excused && !flightOf(carrier).upheld;
  return isDropping && isOffGround(carrier) && !carrierOf(carrier) && triggerMode("flight", sceneOf(carrier)) !== "off";
}

/** A carrier that lies where it fell loses its hold on that fall's card, so that Undo gives it back. */
async function cutOnCard(carrier: TokenDocument, token: TokenDocument, hold: LiveTie): Promise<void> {
  const landed = landedOn(carrier);
  const posted = landed && samePosition(landed.rest, positionOf(carrier)) && listIncidentsWithId(landed.incident)[0];
  if (!posted || !(game.user.isGM || posted.message.isAuthor)) return;
  await reviseIncidents(posted.message, [posted.incident.id], (incident) => {
    const isOwn = isFall(incident) && incident.cause.victim.actor === carrier.actor?.uuid;
    if (!isOwn || incident.stage !== "applied" || incident.awaits || isUnfinished(incident)) return null;
    incident.cause.cuts = [...(incident.cause.cuts ?? []), ...listCuts(token, [hold])];
    return "rework";
  });
}

/** Gives whether it has got there. */
async function bringAlong(token: TokenDocument): Promise<boolean> {
  const place = findPlaceInHold(token);
  if (!place || samePosition(place, positionOf(token))) return true;
  // Its stance has it asked about if the hold ends while nobody is there to see it.
  const extraUpdate = stanceUpdate(token, isOffGround(token, place) ? aloftBy("walk") : GROUNDED);
  const tag = { brought: true, unlisted: true, extraUpdate };
  return Boolean(await carryToken(token, [place], tag).then(() => true, reportError));
}

/** Gives whether the hold goes on. */
async function keepHold(token: TokenDocument, hold: LiveTie): Promise<boolean> {
  const carrier = carrierOf(token);
  if (!carrier || (knownHolds.get(token)?.grappled && !isGrappled(token))) return false;
  if (isFalling(token) || underWay.has(token) || pendingOn(carrier)?.kind === "held") return true;
  if (!(await bringAlong(token))) return false;
  if (!isDown(carrier.actor) || isAboutToFall(carrier)) return true;
  await cutOnCard(carrier, token, hold).catch(reportError);
  return false;
}

/** Whatever excused a token from falling before it was picked up, it is the hold that keeps it up now. */
async function noteHeldAloft(token: TokenDocument): Promise<void> {
  const isAloft = isOffGround(token) && !isBuoyant(stanceOn(token).gait);
  const update = isAloft ? stanceUpdate(token, aloftBy("walk")) : {};
  if (Object.keys(update).length) await updateWithoutHistory(token, update);
}

/** The place beside a carrier for one who is held inside a cliff, and so would otherwise come out on top of it. */
export function findWayOut(token: TokenDocument, at: CornerPosition, carrierAt: CornerPosition): CornerPosition | null {
  if (measureBurial(token, at).feet <= SADDLE) return null;
  const { ground, unit } = requireTerrain(token.parent);
  const geometry = new TokenGeometry(token, unit);
  const beside = geometry.centreOf(carrierAt);
  const isApart = (space: PixelPoint): boolean => !samePoint(space, beside);
  return geometry.positionAt(firmGroundNear(ground, geometry, beside, isApart) ?? beside);
}

async function bringOutOfGround(token: TokenDocument, carrier: TokenDocument): Promise<void> {
  const place = carrier.parent === token.parent && findWayOut(token, positionOf(token), positionOf(carrier));
  if (place) await updateWithoutHistory(token, place);
}

async function settleHold(token: TokenDocument): Promise<void> {
  const hold = holdOn(token);
  if (hold && !(await keepHold(token, hold))) await storeTies(sceneOf(token), { remove: [hold.tie] });
  const former = knownHolds.get(token)?.carrier;
  const carrier = carrierOf(token);
  const wasMoved = strayed.delete(token);
  rememberHold(token);
  if (carrier === former || isFalling(token) || underWay.has(token)) return;
  // A token that has walked out of a hold on the ground has been judged as any walker is.
  if (wasMoved && !stanceOn(token).aloft) return;
  if (carrier) await noteHeldAloft(token);
  else if (former && !wasMoved) await bringOutOfGround(token, former);
  // One that has been picked up is no longer asked about.
  await applyRemedy(token, { mover: currentMover(), stood: positionOf(token) });
}

/** A carrier goes before those whom it carries. With no GM online, each carried token is seen to by one of its owners. */
export async function settleHolds(scene: Scene): Promise<void> {
  const held = scene.tokens.filter((token) => knownHolds.has(token) || Boolean(holdOn(token)));
  for (const token of held.sort((a, b) => listCarriers(a).length - listCarriers(b).length))
    if (refereesToken(token, "")) await settleHold(token);
}
