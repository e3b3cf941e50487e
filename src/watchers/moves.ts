/** The mover's window judges a person's move before it is made. Any other move is left to `support.ts`. */
import { gaitFor, isEthereal } from "../actors/movement";
import { chatMode } from "../foundry/chat";
import { ID, sceneOf, type Data } from "../foundry/documents";
import { replaceFlag } from "../foundry/flags";
import { onHook, onHookAtOnce } from "../foundry/hooks";
import { isLoading } from "../foundry/loading";
import {
  HAND_METHODS,
  isByHand,
  moveTagOf,
  reissueOptions,
  tagWithReason,
  updateWithoutHistory,
} from "../foundry/moves";
import { terrainOf } from "../foundry/terrain";
import type { SceneTerrain } from "../foundry/terrain-reader";
import { notify, reportError, runDetached } from "../foundry/text";
import { isArranging } from "../movement/arranging";
import { judgeUnrolled } from "../movement/chances";
import { executeMove } from "../movement/execute-move";
import { Gathering, listAsked } from "../movement/groups";
import {
  changesPlace,
  isDisplaced,
  isLed,
  isPlaced,
  isResized,
  setsElevation,
  waypointsOf,
} from "../movement/move-kinds";
import { mountMovedWith, moveOptionsFor, movesAlong } from "../movement/move-options";
import { buildMoveResult } from "../movement/move-result";
import { currentMover } from "../movement/mover";
import { PlannedMove } from "../movement/planned-move";
import { hasUnjudgedPush } from "../movement/pushes";
import { dropSpentTag, givesWay, restoreJudgement } from "../movement/reissues";
import { existing } from "../referee/guards";
import { words } from "../rules/words";
import type { Reason } from "../terrain/judge/reasons";
import { isSlip } from "../terrain/move";
import type { MoveWaypoint } from "../terrain/position";
import { carrierOf, offsetFrom } from "../tokens/carriers";
import { grapplerOf, isMovedByRideable, isOffGround, ridersAt } from "../tokens/mounts";
import { aloftBy, GROUNDED, isBuoyant, isFalling, pendingOn, stanceUpdate, storedPending } from "../tokens/state";
import { rewind } from "./ctrl-z";
import { reportIfHurtByMoving } from "./health";
import { awaitsNextPress, holdUntilNextPress, watchHeldKeys } from "./held-keys";
import { unnoteMovingOn } from "./means";
import { reviewSupport } from "./support";

/** Tokens whose move is being reissued. A held arrow key would otherwise send them over the same edge again. */
const busy = new WeakSet<TokenDocument>();
/** Something that this window has to do once a move that it started is stored. */
type Duty = () => unknown;
const afterMove = new WeakMap<TokenDocument, Duty[]>();
/** For each update, whether a mount's move is reissued. Its riders' hooks may come before or after its own. */
const mountsReissued = new WeakMap<Data, Map<TokenDocument, boolean>>();
/** For each update, whether the tokens that it moves together are refused, are gathered to go in step, or go as asked. */
const groups = new WeakMap<Data, "refused" | Gathering | null>();

async function exclusively({ token, moveOptions }: PlannedMove, work: () => Promise<unknown>): Promise<void> {
  const tokens = [token, ...(moveOptions.riders ?? []).map((rider) => rider.token)];
  for (const each of tokens) busy.add(each);
  await work().finally(() => {
    for (const each of tokens) busy.delete(each);
    // A rider whose mount's move failed has gone ahead alone.
    if (token.movement.state !== "pending") for (const rider of tokens.slice(1)) reviewSupport(rider);
  });
}

function reissue(planned: PlannedMove, movement: Movement, operation: Data): void {
  const options = reissueOptions(movement, operation);
  const mover = currentMover();
  runDetached(() =>
    exclusively(planned, async () => {
      // The rejected update has to unwind first.
      await Promise.resolve();
      await executeMove(planned, mover, options);
    }),
  );
}

async function moveInStep(group: Gathering, method: string): Promise<void> {
  const mover = currentMover();
  const [moves, { executeInStep }] = await Promise.all([group.close(), import("../movement/in-step")]);
  if ((await executeInStep(moves, mover)) && method === "keyboard") group.tokens.forEach(holdUntilNextPress);
}

function reissueInStep(group: Gathering, planned: PlannedMove, movement: Movement, operation: Data): void {
  group.add({ planned, options: reissueOptions(movement, operation) });
  const made = (group.made ??= moveInStep(group, movement.method).catch(reportError));
  runDetached(() => exclusively(planned, () => made));
}

/** A key moves none of a group while one of them cannot go, since the rest would close up on it. */
function surveyGroup(token: TokenDocument, { method }: Movement, operation: Data): "refused" | Gathering | null {
  const terrain = movesAlong(token, method) && terrainOf(token.parent);
  if (!terrain || !terrain.uneven) return null;
  const asked = [...listAsked(sceneOf(token), operation)];
  if (asked.length < 2) return null;
  const isKept = (each: TokenDocument): boolean => method === "keyboard" && (isFalling(each) || awaitsNextPress(each));
  if (asked.some(([each]) => busy.has(each) || isKept(each))) return "refused";
  const walkers = asked.filter(
    ([each]) => !(isFalling(each) || isEthereal(each.actor) || isMovedByRideable(each) || mountMovedWith(each, method)),
  );
  const meetsSomething = ([each, waypoints]: (typeof walkers)[number]): unknown =>
    judgeUnrolled(new PlannedMove(each, terrain, waypoints, moveOptionsFor(each, method))).event;
  return walkers.length > 1 && walkers.some(meetsSomething) ? new Gathering(walkers.map(([each]) => each)) : null;
}

/** The group with which a token's move is made again, if there is one. */
function findGathering(token: TokenDocument, operation: Data): Gathering | null {
  const group = groups.get(operation);
  return group instanceof Gathering && group.tokens.includes(token) && !group.closed ? group : null;
}

/** Why a move can go as it was asked, with nothing to roll and nothing to store. `null` if it cannot. */
function findWhyItStands(planned: PlannedMove): Reason | null {
  const verdict = judgeUnrolled(planned);
  if (planned.alters(verdict) || isSlip(verdict.event) || verdict.event?.kind === "lid") return null;
  const { state, reason } = buildMoveResult(planned, verdict, [], currentMover());
  return Object.keys(state).length === 0 ? reason : null;
}

/** The move of a mount, worked out from that of a rider who is dragged with it. */
function planMountsMove(
  mount: TokenDocument,
  rider: TokenDocument,
  terrain: SceneTerrain,
  waypoints: MoveWaypoint[],
  method: string,
): PlannedMove {
  const { offset } = existing(
    ridersAt(mount, undefined, (token) => token === rider).find(({ token }) => token === rider),
  );
  const back = { x: -offset.x, y: -offset.y, elevation: -offset.elevation };
  const own = waypoints.map(({ action, ...position }) => ({
    ...offsetFrom(position, back),
    action: action === rider.movementAction ? (mount.movementAction ?? action) : action,
  }));
  return new PlannedMove(mount, terrain, own, moveOptionsFor(mount, method));
}

/** Gives false to reject the move, which is then made again as it was judged. */
function judgePath(
  token: TokenDocument,
  movement: Movement,
  waypoints: MoveWaypoint[],
  operation: Data,
  duties: Duty[],
): false | void {
  const terrain = terrainOf(token.parent);
  if (!terrain) return;
  // An ordinary move sends nothing of ours, and a scene with nothing marked has no use for reasons.
  const allow = (reason: Reason): void =>
    terrain.uneven && reason !== "held" ? tagWithReason(operation, token, reason) : undefined;
  if (isEthereal(token.actor)) return allow("never");
  const { method } = movement;
  const reissued = mountsReissued.get(operation) ?? new Map<TokenDocument, boolean>();
  mountsReissued.set(operation, reissued);

  const mount = mountMovedWith(token, method);
  if (mount) {
    // The referee brings a carried token after its carrier.
    if (mount === carrierOf(token) || busy.has(mount) || isFalling(mount) || findGathering(mount, operation))
      return false;
    if (!reissued.has(mount))
      reissued.set(mount, !findWhyItStands(planMountsMove(mount, token, terrain, waypoints, method)));
    return reissued.get(mount) ? false : allow("riding");
  }
  if (isMovedByRideable(token)) return allow("riding");
  if (isLed(operation) && grapplerOf(token)) return allow("carried");

  const along = (other: TokenDocument): boolean => movesAlong(token, method) && movesAlong(other, method);
  const riders = ridersAt(token, undefined, along).filter(
    (rider) => along(rider.token) && !isFalling(rider.token) && !carrierOf(rider.token),
  );
  // The GM's window may be making a led move for a player.
  const led = isLed(operation) && { led: true, rises: false };
  const planned = new PlannedMove(token, terrain, waypoints, { ...moveOptionsFor(token, method), riders, ...led });
  const group = findGathering(token, operation);
  const reason = group || reissued.get(token) ? null : findWhyItStands(planned);
  reissued.set(token, !reason);
  if (reason) return allow(reason);
  // v13's HUD may send a plain update, which rejecting could spoil.
  if (!HAND_METHODS.includes(method)) {
    duties.push(() => exclusively(planned, () => executeMove(planned, currentMover(), null)));
    return;
  }
  if (group) reissueInStep(group, planned, movement, operation);
  else reissue(planned, movement, operation);
  return false;
}

/** A token that has been put in its place by others starts afresh there. */
async function startAfresh(token: TokenDocument, { action, ...end }: MoveWaypoint): Promise<void> {
  const gait = gaitFor(token.actor, action);
  const stance = isBuoyant(gait) && isOffGround(token, end) ? aloftBy(gait) : GROUNDED;
  const state = { ...(storedPending(token) && replaceFlag("pending", null)), ...stanceUpdate(token, stance) };
  if (Object.keys(state).length) await updateWithoutHistory(token, state);
}

function noticeMove(token: TokenDocument, movement: Movement, operation: Data): false | void {
  const waypoints = waypointsOf(token, movement);
  const end = waypoints.at(-1);
  if (!end) return;
  // A change of shape comes in one update with the new actor, which refusing it would lose (dnd5e actor.mjs).
  if (isResized(movement.origin, end)) return;
  if (isFalling(token)) {
    if (pendingOn(token)?.kind === "held" || movement.method !== "keyboard")
      notify("warn", words("Move.stillFalling", { name: token.name }));
    return false;
  }

  const person = isByHand(token, movement);
  const placed = isPlaced(movement, waypoints, operation);
  const gentle = placed || isDisplaced(movement, waypoints) || (person && isArranging());
  const duties: Duty[] = gentle ? [] : [() => reportIfHurtByMoving(token)];
  afterMove.set(token, duties);
  if (placed || (!person && setsElevation(movement, waypoints))) duties.push(() => startAfresh(token, end));
  else if (person && !givesWay(token)) return judgePath(token, movement, waypoints, operation, duties);
}

function preMove(token: TokenDocument, movement: Movement, operation: Data): false | void {
  dropSpentTag(token, movement, operation);
  if (moveTagOf(operation)?.judged || movement.chain.length || restoreJudgement(token, movement, operation)) return;
  try {
    if (!groups.has(operation)) groups.set(operation, surveyGroup(token, movement, operation));
    if (groups.get(operation) === "refused" && !isFalling(token)) return false;
    // Nobody walks out of a push that has yet to be judged.
    if ((busy.has(token) || hasUnjudgedPush(token)) && isByHand(token, movement)) return false;
    afterMove.delete(token);
    const undoes = movement.method === "undo" || operation.isUndo;
    return undoes ? rewind(token, movement) : noticeMove(token, movement, operation);
  } catch (error) {
    reportError(error);
  }
}

/** A person's move cannot be judged without the adapter and the rule. A script's is checked afterwards, like any other of its kind. */
function refuseWhileLoading(token: TokenDocument, movement: Movement): false | void {
  if (!isLoading() || !isByHand(token, movement)) return;
  notify("warn", words("Refusal.stillLoading"));
  return false;
}

export function noticeMoves(): void {
  watchHeldKeys();
  onHookAtOnce("preMoveToken", refuseWhileLoading);
  onHook("preMoveToken", (token: TokenDocument, movement: Movement, operation: Data) => {
    const verdict = preMove(token, movement, operation);
    if (verdict === false) unnoteMovingOn(token);
    return verdict;
  });
  onHookAtOnce("preUpdateToken", (_token: TokenDocument, changes: Data, options: Data) => {
    if (!changesPlace(changes)) return;
    const mode = chatMode();
    const arranging = isArranging();
    if (mode !== "public" || arranging) options[ID] = { ...moveTagOf(options), mode, arranging };
  });
  onHook("moveToken", (token: TokenDocument, _movement: Movement, _operation: Data, user: User) => {
    if (!user.isSelf) return;
    afterMove.get(token)?.forEach(runDetached);
    afterMove.delete(token);
  });
}
