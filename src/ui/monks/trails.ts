/**
 * The last moves of each token. Monk's sets a tile off from a move that is only about to be made, along a straight
 * line, and on a timer, so an action looks here for what really happened.
 */
import { listIncidentsWithId } from "../../foundry/card-index";
import { idOf, type Data } from "../../foundry/documents";
import { flagOf } from "../../foundry/flags";
import { onHook } from "../../foundry/hooks";
import { moveTagOf } from "../../foundry/moves";
import { isDisplaced, isForced, waypointsOf } from "../../movement/move-kinds";
import type { PixelPoint } from "../../terrain/geometry";
import type { CornerPosition, MoveWaypoint } from "../../terrain/position";
import { isFalling, landedOn } from "../../tokens/state";
import type { Run } from "./monks";

/** For each action of a tile and each token, the id of the run that has dealt with it. */
export type Claims = Map<string, string>;

export const keyFor = ({ tile, action }: Pick<Run, "tile" | "action">, token: TokenDocument): string =>
  `${tile.uuid} ${action.id} ${idOf(token)}`;

export interface SeenMove {
  /** Only a `walk` can be cut short afterwards. What is `void`, such as an undo or a move that was taken back, sets off none of our actions. */
  kind: "walk" | "forced" | "placed" | "void";
  origin: CornerPosition;
  waypoints: MoveWaypoint[];
  legs: { id: string; origin: PixelPoint; destination: PixelPoint }[];
  /** When its first leg was stored, and its last. */
  began: number;
  ended: number;
  /** How many of its steps stand, once a tile has taken the token back. */
  kept?: number;
  /** It is a fall, or has run into one. */
  fell: boolean;
  /** The token's last incident when it ended. */
  incident?: string;
  claims: Claims;
}

const MOST_MOVES = 30;
/** A token is at rest when it has not moved for this long, and no move is on its way, such as Monk's Stop Movement. */
export const REST_MS = 250;

const trails = new WeakMap<TokenDocument, SeenMove[]>();

/** The claims of the action that is moving each token. The move inherits them, so that no ring of pushes goes round twice. */
export const movedUnder = new WeakMap<TokenDocument, Claims>();

/** When this window sent each token on a move that has yet to be stored. */
export const sentAt = new WeakMap<TokenDocument, number>();

export const trailOf = (token: TokenDocument): SeenMove[] => trails.get(token) ?? [];

/** Whether a token's last incident was a push that kept it on the ground. */
function wasOnlyPushed(token: TokenDocument): boolean {
  const cause = listIncidentsWithId(landedOn(token)?.incident ?? "").at(-1)?.incident.cause;
  return cause?.kind === "fall" && cause.reason === "pushed" && cause.route.legs.length === 0;
}

const isFromCard = (options: Data): boolean =>
  Boolean(flagOf(foundry.utils.expandObject(moveTagOf(options)?.extraUpdate ?? {}), "landed"));

function kindOf(token: TokenDocument, movement: Movement, options: Data): SeenMove["kind"] {
  const { arranging, unlisted, brought } = moveTagOf(options) ?? {};
  const waypoints = waypointsOf(token, movement);
  if (movement.method === "undo" || arranging || unlisted || brought) return "void";
  if (isFromCard(options) || isForced(waypoints)) return "forced";
  // Monk's own Move and Teleport name their tile, or paste.
  return options.originaltile || options.isPaste || isDisplaced(movement, waypoints) ? "placed" : "walk";
}

function beginMove(token: TokenDocument, movement: Movement, options: Data): SeenMove {
  const kind = kindOf(token, movement, options);
  const now = performance.now();
  const move: SeenMove = {
    kind,
    origin: movement.origin,
    waypoints: [],
    legs: [],
    began: now,
    ended: now,
    fell: kind === "forced" && isFromCard(options) && !wasOnlyPushed(token),
    claims: movedUnder.get(token) ?? new Map(),
  };
  trails.set(token, [...trailOf(token), move].slice(-MOST_MOVES));
  return move;
}

export function keepTrails(): void {
  onHook("preMoveToken", (token) => void sentAt.set(token, performance.now()));
  onHook("moveToken", (token, movement, options) => {
    sentAt.delete(token);
    const { id, origin, destination, chain, passed, pending } = movement;
    const move = (chain.length > 0 && trailOf(token).at(-1)) || beginMove(token, movement, options);
    const waypoints = passed.waypoints.filter(({ intermediate }) => !intermediate);
    // A region splits a move on its border, where no token should be put.
    if (pending.waypoints.length && !waypoints.at(-1)?.explicit && !waypoints.at(-1)?.snapped) waypoints.pop();
    move.waypoints.push(...waypoints);
    move.legs.push({ id, origin, destination });
    move.ended = performance.now();
    move.fell ||= isFalling(token);
    move.incident = landedOn(token)?.incident;
  });
}

export const listMovesFrom = (token: TokenDocument, move: SeenMove): SeenMove[] =>
  trailOf(token).filter(({ began }) => began >= move.began);

export const setOutTogether = (one: SeenMove, other: SeenMove): boolean => Math.abs(one.began - other.began) < REST_MS;

export const hasLandedSince = (token: TokenDocument, move: SeenMove): boolean =>
  landedOn(token)?.incident !== move.incident && !wasOnlyPushed(token);
