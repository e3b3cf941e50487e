/**
 * Has the referee look at each token that has moved, so that nobody hangs in the air however the move was made. Every
 * window remembers what it saw until the token is safe, in case the referee goes away first.
 */
import { gaitFor } from "../actors/movement";
import { sendCommand } from "../commands/send";
import { allTokens, idOf, owns, sceneOf, type Data } from "../foundry/documents";
import { flagOf } from "../foundry/flags";
import { onHook } from "../foundry/hooks";
import { moveTagOf } from "../foundry/moves";
import { onGroundChange, terrainOf } from "../foundry/terrain";
import { runDetached } from "../foundry/text";
import { positionOf } from "../foundry/tokens";
import { isTransfer } from "../foundry/transfer";
import { changesActor, changesPlace } from "../movement/move-kinds";
import { currentMover } from "../movement/mover";
import { hasUnjudgedPush, pushes } from "../movement/pushes";
import { rememberPlace, sightMove, type Sighting } from "../movement/sighting";
import { sightings, underWay } from "../movement/sightings";
import { findRemedy, isInFall } from "../movement/support";
import { onRefereeChange, refereesToken } from "../referee/queue";
import { withRetries } from "../referee/retries";
import type { MoveWaypoint } from "../terrain/position";
import { noteStraying } from "../tokens/carriers";
import { ridersAt } from "../tokens/mounts";
import { isAskedAloft, stanceOn, storedPending } from "../tokens/state";
import { awaitPushEnd, followPush } from "./pushes";

/** Tokens that this window has asked the referee to see to. */
const reported = new WeakSet<TokenDocument>();

/** A remedy can cross with another move, and then needs another. One that another module keeps undoing is given up. */
const MOST_REMEDIES = 4;

/** What has been seen of a token, if it needs the referee. One that is safe is forgotten, and one that is pushed waits. */
function findUnsafeSighting(token: TokenDocument): Sighting | null {
  const sighting = sightings.get(token);
  if (!sighting || underWay.has(token) || hasUnjudgedPush(token)) return null;
  if (findRemedy(token, sighting)) return sighting;
  if (!isInFall(token)) sightings.delete(token);
  return null;
}

async function reportToReferee(token: TokenDocument): Promise<void> {
  while (!reported.has(token)) {
    const sighting = findUnsafeSighting(token);
    if (!sighting) return;
    sighting.remedies = (sighting.remedies ?? 0) + 1;
    if (sighting.remedies > MOST_REMEDIES) return;
    reported.add(token);
    await sendCommand("support", { token: token.uuid, sighting }).finally(() => reported.delete(token));
  }
}

/** With `anyOwner`, this window does not leave it to the referee's own to notice. */
function review(token: TokenDocument, anyOwner = false): void {
  const sighting = findUnsafeSighting(token);
  if (sighting && (anyOwner || refereesToken(token, sighting.mover.id)))
    runDetached(() => withRetries(() => reportToReferee(token)));
}

/** Has the referee look at a token now, knowing this much more of it. */
export function reviewSupport(token: TokenDocument, seen?: Partial<Sighting>): void {
  underWay.delete(token);
  sightings.set(token, { mover: currentMover(), ...sightings.get(token), ...seen });
  review(token, true);
}

/** Reviews the tokens of a scene that have been seen to move, and those that may have had something arrive under them. */
function reviewScene(scene: Scene, mayBeHeld: (token: TokenDocument) => unknown): void {
  for (const token of scene.tokens) {
    if (!sightings.has(token) && mayBeHeld(token)) sightings.set(token, { mover: currentMover(), gentle: true });
    review(token);
  }
}

function isUnsettled(token: TokenDocument): boolean {
  const { aloft, excused, raisedOver } = stanceOn(token);
  return aloft || excused || raisedOver !== null || Boolean(storedPending(token));
}

/** A token's stance can say by itself that it needs something to hold it up. */
function watchIfAloft(token: TokenDocument): void {
  const { aloft, gait } = stanceOn(token);
  if (aloft && (gait === "walk" || gait === "rope") && !sightings.has(token))
    sightings.set(token, { mover: currentMover() });
}

function endMove(token: TokenDocument): void {
  if (!awaitPushEnd(token, () => reviewAfterMove(token))) reviewAfterMove(token);
}

function reviewAfterMove(token: TokenDocument): void {
  underWay.delete(token);
  for (const rider of ridersAt(token)) underWay.delete(rider.token);
  reviewScene(sceneOf(token), isAskedAloft);
}

/** Those who rode a token may have been left behind. */
function dismountRiders(mount: TokenDocument, from: MoveWaypoint, userId: string): void {
  if (!terrainOf(mount.parent)?.uneven) return;
  for (const { token } of ridersAt(mount, from))
    sightings.set(token, { mover: currentMover(userId), ...sightings.get(token), dismounted: true, leftBehind: true });
}

function followMove(token: TokenDocument, movement: Movement, options: Data, user: User): void {
  noteStraying(token, moveTagOf(options));
  if (movement.chain.length === 0) {
    const sighting = sightMove(token, movement, options, user, sightings.get(token));
    if (sighting) sightings.set(token, sighting);
    else sightings.delete(token);
    dismountRiders(token, movement.origin, idOf(user));
  }
  rememberPlace(token);
  const sighting = sightings.get(token);
  if (terrainOf(token.parent)?.uneven) followPush(token, movement, options, user);
  if (sighting && !moveTagOf(options)?.onward)
    sighting.gait = gaitFor(token.actor, movement.passed.waypoints.at(-1)?.action);
  if (movement.pending.waypoints.length || moveTagOf(options)?.carried) underWay.set(token, user);
  else endMove(token);
}

/** Notes that a token is new, or has become another creature. */
function notePlaced(token: TokenDocument, userId: string, appeared: boolean): void {
  if (terrainOf(token.parent)?.uneven)
    sightings.set(token, { mover: currentMover(userId), ...sightings.get(token), placed: true, appeared });
}

export function watchSupport(): void {
  onHook("moveToken", followMove);
  onHook("stopToken", endMove);
  onHook("createToken", (token, options, userId) => {
    if (isTransfer(options) || moveTagOf(options)?.judged) return;
    notePlaced(token, userId, true);
    review(token);
  });
  onHook("updateToken", (token, changes, _options, userId) => {
    const transformed = changesActor(changes);
    if (transformed) notePlaced(token, userId, false);
    if (
      changesPlace(changes) ||
      !(transformed || (["pending", "stance", "ties"] as const).some((name) => flagOf(changes, name)))
    )
      return;
    watchIfAloft(token);
    review(token);
  });
  const forget = (token: TokenDocument): void => {
    sightings.delete(token);
    underWay.delete(token);
    pushes.delete(token);
  };
  onHook("deleteToken", (token: TokenDocument, _options: Data, userId: string) => {
    forget(token);
    dismountRiders(token, positionOf(token), userId);
    reviewScene(sceneOf(token), () => false);
  });
  onHook("deleteScene", (scene: Scene) => scene.tokens.forEach(forget));

  // Other hooks of the same write may have work to start first.
  onGroundChange((scene) => setTimeout(() => game.scenes.has(idOf(scene)) && reviewScene(scene, isUnsettled)));

  onRefereeChange(() => {
    for (const [token, user] of underWay) {
      if (user.active) continue;
      if (pushes.has(token)) endMove(token);
      else underWay.delete(token);
    }
    allTokens().forEach(watchIfAloft);
    for (const token of [...sightings.keys()]) review(token, owns(game.user, token));
  });
}
