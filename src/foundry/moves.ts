import { isSameData } from "../rules/same";
import type { Mode } from "../storage/audience";
import type { Reason } from "../terrain/judge/reasons";
import { samePoint, samePosition, type CornerPosition, type MoveWaypoint } from "../terrain/position";
import { generation, ID, idOf, updateDocument, type Data } from "./documents";
import { onHook } from "./hooks";
import { riderOptions } from "./other-modules";
import { pause } from "./pause";
import { positionOf } from "./tokens";

const ACTION = "hardLanding";

/** What we add to the options of a move. The sender supplies it, so it proves nothing about authority. */
export interface MoveTag {
  id?: string;
  /** It needs no judging. */
  judged?: boolean;
  /** More of the token's data, to be stored in the same update. */
  extraUpdate?: Data;
  /** The id of the token that that is for, if the update may move others. */
  extraFor?: string;
  /** It takes the token on from where its mover left it. */
  onward?: boolean;
  /** The incident whose fall a Ctrl+Z has walked back. */
  rewinds?: string;
  /** The incident whose Undo this is. */
  undoes?: string;
  /** The referee is setting the token on the ground. */
  remedy?: boolean;
  /** Nobody made it, so Ctrl+Z passes it over. */
  unlisted?: boolean;
  /** It takes a rider along, whose mount is about to follow. */
  carried?: boolean;
  /** The referee is bringing it after its carrier. */
  brought?: boolean;
  /** The roll mode of the user who makes it, and whether that is a GM who is arranging the scene. Any move may have these. */
  mode?: Mode;
  arranging?: boolean;
  /** Why the move was no fall, as its mover's window judged it, by the id of each token in the update. */
  reasons?: Record<string, Reason>;
}

export const moveTagOf = (options: Data | undefined): MoveTag | undefined => options?.[ID] as MoveTag | undefined;

/** Adds to the options of a move the reason why one of its tokens does not fall. */
export function tagWithReason(options: Data, token: TokenDocument, reason: Reason): void {
  const tag = moveTagOf(options);
  options[ID] = { ...tag, reasons: { ...tag?.reasons, [idOf(token)]: reason } };
}

export function registerMoves(): void {
  const free = (): number => 0;
  Object.assign(CONFIG.Token.movement.actions, {
    [ACTION]: {
      label: "HARDLANDING.Move.falling",
      icon: "fa-solid fa-person-falling",
      order: 99,
      teleport: false,
      measure: false,
      walls: null,
      visualize: false,
      canSelect: () => false,
      getAnimationOptions: () => ({ movementSpeed: 12 }),
      deriveTerrainDifficulty: () => 1,
      getCostFunction: () => free,
    },
  });
  onHook("preUpdateToken", (token: TokenDocument, changes: Data, options: Data) => {
    const { extraUpdate, extraFor = token.id } = moveTagOf(options) ?? {};
    if (extraUpdate && extraFor === token.id) foundry.utils.mergeObject(changes, extraUpdate);
  });
  onHook("moveToken", (token, movement, options, user) => {
    const own = moveTagOf(options)?.unlisted && user.isSelf && token.parent?.isView && findListed(token, movement);
    if (own) unlistMoves((listed) => listed === own);
  });
}

/** One update in the list that Ctrl+Z works through (API14 PlaceablesLayer#history). */
export interface ListedMove {
  data: Data[];
}

const listMoves = (): ListedMove[] => (canvas.tokens?.history ?? []) as ListedMove[];

/** Where a move that this window has just made is in that list. */
export function findListed({ id }: TokenDocument, { origin, destination }: Movement): ListedMove | undefined {
  const listed = listMoves().findLast(({ data }) => data.some(({ _id }) => _id === id));
  return listed && samePosition({ ...destination, ...listed.data[0] }, origin) ? listed : undefined;
}

/** Has Ctrl+Z pass over the moves that match. */
export function unlistMoves(matches: (listed: ListedMove) => boolean): void {
  const history = listMoves();
  history.splice(0, history.length, ...history.filter((listed) => !matches(listed)));
}

/** The options of a move that no wall, cost or token stops. */
const unhindered = (token: TokenDocument): Data => ({
  ...riderOptions(token),
  constrainOptions: { ignoreWalls: true, ignoreCost: true, ignoreTokens: true },
  autoRotate: false,
  showRuler: false,
});

/**
 * Writes a token with `isUndo`, which keeps the write from Ctrl+Z. A change of place is then a move whose method is `undo`.
 * With `bypass`, it sets off none of Monk's active tiles (monks-active-tiles.js).
 */
export const updateAsUndo = (token: TokenDocument, data: Data, mark?: MoveTag): Promise<void> =>
  updateDocument(token, data, { ...riderOptions(token), isUndo: true, bypass: true, [ID]: { ...mark, judged: true } });

/** Stores flags on several tokens of a scene in one write, which Ctrl+Z passes over. */
export async function updateTogether(scene: Scene, updates: (Data & { _id: string })[]): Promise<void> {
  const options: Data = { isUndo: true, [ID]: { judged: true } };
  if (updates.length) await scene.updateEmbeddedDocuments("Token", updates, options);
}

/**
 * Stores flags or a place on a token, so that Ctrl+Z passes it over. A new place is reached by `displace`, since a game
 * system may answer an `undo` by refunding the token's last move (crucible token.mjs).
 */
export async function updateWithoutHistory(token: TokenDocument, data: object, mark?: MoveTag): Promise<void> {
  const here = positionOf(token);
  const { x, y, elevation, level, ...extraUpdate } = { ...here, ...data };
  const waypoint = { x, y, elevation, ...(level && { level }), action: "displace" };
  if (samePosition(waypoint, here)) await updateAsUndo(token, extraUpdate, mark);
  else
    await sendMove(token, [waypoint], { ...unhindered(token), bypass: true }, { ...mark, extraUpdate, unlisted: true });
}

const carries = (token: TokenDocument, data: Data): boolean =>
  Object.entries(foundry.utils.flattenObject(data)).every(([path, value]) =>
    isSameData(foundry.utils.getProperty(token._source, path) ?? null, value ?? null),
  );

/** A later leg that has not come by now has been paused by something else. */
const LEG_MS = 5000;

/**
 * Waits for `work`, or until a leg of the token's move is stored if that is sooner. The promise of a move may also wait
 * for its animation, which never ends in a hidden tab. With an `id`, no other move that arrives meanwhile counts.
 */
async function awaitLeg(token: TokenDocument, work: () => Promise<unknown>, id?: string): Promise<void> {
  const stored = Promise.withResolvers<void>();
  const stop = onHook("moveToken", (moved, _movement, options) => {
    if (moved === token && (!id || moveTagOf(options)?.id === id)) stored.resolve();
  });
  await Promise.race([stored.promise, work()]).finally(stop);
}

/** Moves a token, storing `extraUpdate` in the same update, or just after it where that cannot be. Gives whether it moved. */
export async function sendMove(
  token: TokenDocument,
  waypoints: MoveWaypoint[],
  options: Data,
  mark: MoveTag,
): Promise<boolean> {
  const here = positionOf(token);
  const goes = waypoints.some((waypoint) => !samePosition(waypoint, here));
  const movable = token as unknown as { move(waypoints: MoveWaypoint[], options: Data): Promise<boolean> };
  const id = foundry.utils.randomID();
  if (goes)
    await awaitLeg(token, () => movable.move(waypoints, { ...options, [ID]: { ...mark, id, judged: true } }), id);
  const moved = !samePosition(positionOf(token), here);
  if (mark.extraUpdate && (moved || !goes) && !carries(token, mark.extraUpdate))
    await updateAsUndo(token, mark.extraUpdate);
  return moved;
}

/** Sends a token through walls and tokens, and waits until it has stopped. Each waypoint's action says what it costs. */
export async function sendUnhindered(token: TokenDocument, waypoints: MoveWaypoint[], mark: MoveTag): Promise<void> {
  let going = await sendMove(token, waypoints, unhindered(token), { ...mark, onward: true });
  // A region that listens for moves splits ours into legs.
  while (going && token.movement.state === "pending") {
    const { id } = token.movement;
    await awaitLeg(token, () => pause(LEG_MS));
    going = token.movement.id !== id;
  }
}

/** One of our own moves: unmeasured, and through walls, cost and tokens. Throws if the token does not get there. */
export async function carryToken(
  token: TokenDocument,
  positions: CornerPosition[],
  mark: MoveTag,
  actions = [ACTION, "displace"],
): Promise<void> {
  const end = positions.at(-1);
  if (!end) throw new Error("A move needs a position.");
  // A system may have rebuilt the list of actions, and a v14 surface may stop anything but a teleport.
  for (const action of actions.filter((key) => key in CONFIG.Token.movement.actions)) {
    const waypoints = (action === ACTION ? positions : [end]).map((position) => ({ ...position, action }));
    await sendUnhindered(token, waypoints, mark);
    if (samePosition(positionOf(token), end)) return;
  }
  throw new Error(`${token.name} could not be moved.`);
}

/** The options that describe one write and not its move, and Foundry's private ones (API13 DatabaseUpdateOperation). */
const OF_THE_WRITE =
  /^(_.*|action|broadcast|diff|documentName|modifiedTime|movement|pack|parent|parentUuid|recursive|render|updates)$/;

/**
 * The options with which a rejected move is made again, other packages' among them. In v14 it keeps its id, by which a
 * game system knows a planned move that has been paid for (crucible token.mjs), and its `split` (foundryvtt#13985).
 */
export function reissueOptions(movement: Movement & { split?: boolean }, operation: Data): Data {
  const { id, split, method, constrainOptions, measureOptions, terrainOptions, autoRotate, showRuler } = movement;
  const others = Object.entries(operation).filter(([key]) => !OF_THE_WRITE.test(key));
  const own = { method, constrainOptions, measureOptions, terrainOptions, autoRotate, showRuler };
  return { ...Object.fromEntries(others), ...own, ...(generation() >= 14 && { id, split }) };
}

/** How long Foundry takes a path from the token's place to be. It measures in three dimensions (foundryvtt#11588). */
export const measureMove = (token: TokenDocument, waypoints: MoveWaypoint[]): number =>
  token.measureMovementPath([positionOf(token), ...waypoints] as TokenDocument.MeasuredMovementWaypoint[]).distance;

/** Whether the GM has Foundry's Unconstrained Movement switched on. */
export function isUnconstrained(): boolean {
  return Boolean(ui.controls.controls.tokens?.tools.unconstrainedMovement?.active);
}

let typedAt = -Infinity;

export function watchHudTyping(): void {
  onHook("renderTokenHUD", (_hud: unknown, element: HTMLElement) => {
    const field = element.querySelector("[name=elevation]");
    for (const event of ["change", "keydown"]) field?.addEventListener(event, () => (typedAt = performance.now()));
  });
}

/** The methods of the moves that a person makes on the map. A token's sheet, like a script, only puts it somewhere. */
export const HAND_METHODS = ["dragging", "keyboard", "hud"];

/** In v13 the HUD's elevation field may look like a script. It only ever takes a selected token straight up or down. */
function wasTyped(token: TokenDocument, { origin, destination, passed, pending }: Movement): boolean {
  if (generation() >= 14 || performance.now() - typedAt >= 500 || !token.object?.controlled) return false;
  const path = [...passed.waypoints, ...pending.waypoints];
  return destination.elevation !== origin.elevation && path.every((waypoint) => samePoint(waypoint, origin));
}

/** Whether a person made this move in this window. */
export const isByHand = (token: TokenDocument, movement: Movement): boolean =>
  HAND_METHODS.includes(movement.method) || wasTyped(token, movement);
