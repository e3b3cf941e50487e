/** What every window can tell of a move from Foundry's report of it. */
import type { Data } from "../foundry/documents";
import { HAND_METHODS, moveTagOf, type MoveTag } from "../foundry/moves";
import { terrainOf } from "../foundry/terrain";
import type { SceneTerrain } from "../foundry/terrain-reader";
import { positionOf, TokenGeometry } from "../foundry/tokens";
import { judgeEnding } from "../terrain/ending";
import type { Gait } from "../terrain/move";
import { isStanding } from "../terrain/passages";
import { samePoint, type CornerPosition, type MoveWaypoint } from "../terrain/position";
import { mountsAt } from "../tokens/mounts";
import { walkerOf } from "../tokens/walker";
import { isDisplaced, isPlaced, isResized, setsElevation, waypointsOf } from "./move-kinds";
import { moverOf, type Mover } from "./mover";

/** What a window has seen happen to a token. */
export interface Sighting {
  mover: Mover;
  /** Where it last stood, and at what size, if it was standing when this began. */
  stood?: MoveWaypoint;
  /** Its elevation has not kept up with its moves, so it is judged at the one where it last stood. */
  lagging?: boolean;
  /** Where its last move began, if it was already off the ground then. */
  drifted?: CornerPosition;
  /** How its last move ended. */
  gait?: Gait;
  /** It was displaced, arranged or taken back, and so follows the ground unhurt. */
  gentle?: boolean;
  /** Ctrl+Z has taken it back from a fall whose damage it keeps. */
  paid?: boolean;
  /** It was on a mount. */
  dismounted?: boolean;
  /** That mount has gone without it. */
  leftBehind?: boolean;
  /** It was created, pasted, or given another actor, size or level, and so may be inside the ground. */
  placed?: boolean;
  /** It was placed, and had not been in the air before that. */
  appeared?: boolean;
  /** How often the referee has been asked to put it right since anybody else moved it. */
  remedies?: number;
}

/** Where each token was after its last move. The origin that Foundry reports is the mover's, who may not yet have known. */
const lastSeen = new WeakMap<TokenDocument, MoveWaypoint>();

export const rememberPlace = (token: TokenDocument): void =>
  void lastSeen.set(token, { ...positionOf(token), width: token._source.width, height: token._source.height });

/** A script can take its next step before the last has been set on the ground. This is where that would have been. */
function catchUp(
  token: TokenDocument,
  { ground, unit }: SceneTerrain,
  stood: MoveWaypoint,
  step: MoveWaypoint,
): Partial<Sighting> {
  const former = new TokenGeometry(token, unit, stood);
  const geometry = new TokenGeometry(token, unit, step);
  const { kind, place } = judgeEnding(
    ground,
    walkerOf(geometry),
    { at: former.centreOf(stood), body: former },
    geometry.centreOf({ ...step, elevation: stood.elevation }),
  );
  return kind === "ground" ? { stood: { ...step, elevation: place.height / unit }, lagging: true } : { stood };
}

/** The first of these positions, each with its size, at which the token would stand. */
function findStood(
  token: TokenDocument,
  { ground, unit }: SceneTerrain,
  positions: MoveWaypoint[],
): MoveWaypoint | undefined {
  return positions.find((position) => {
    const former = new TokenGeometry(token, unit, position);
    return isStanding(ground, former, former.centreOf(position));
  });
}

/** A move that says where the token belongs. `null` if all that it did was to give it an elevation. */
function sightPlacing(token: TokenDocument, origin: MoveWaypoint, mover: Mover, placed: boolean): Sighting | null {
  const terrain = terrainOf(token.parent);
  if (!placed || !terrain?.uneven) return null;
  return { mover, placed, appeared: Boolean(findStood(token, terrain, [origin])), gentle: true };
}

/** What the first leg of a move adds to what was known. `null` if the token has been put where it is on purpose. */
export function sightMove(
  token: TokenDocument,
  movement: Movement,
  options: Data,
  user: User,
  earlier?: Sighting,
): Sighting | null {
  const { origin, destination, method } = movement;
  const waypoints = waypointsOf(token, movement);
  const { judged, remedy } = moveTagOf(options) ?? {};
  const mover = moverOf(user, options);
  const changed = Boolean(earlier?.placed) || isResized(origin, destination);
  if (!judged && isPlaced(movement, waypoints, options)) return sightPlacing(token, origin, mover, true);
  const terrain = terrainOf(token.parent);
  // Stairs that make the rest of a move on another storey know nothing of the ground there.
  const mayBeDiverted = isDisplaced(movement, waypoints) && terrain?.ground.passages.some(({ limit }) => limit);
  if (!judged && !HAND_METHODS.includes(method) && setsElevation(movement, waypoints))
    return sightPlacing(token, origin, mover, mayBeDiverted || changed);

  if (!terrain?.uneven) return { mover };
  if (remedy) return { mover, stood: destination, ...earlier, lagging: true };
  const sighting = sightPath(token, terrain, movement, { ...moveTagOf(options), mover, byGm: user.isGM }, earlier);
  return sighting.stood ? sighting : { ...sighting, placed: changed, appeared: earlier?.appeared };
}

/** A move that takes the token across the map, or that a hand or the module makes. */
function sightPath(
  token: TokenDocument,
  terrain: SceneTerrain,
  movement: Movement,
  { mover, byGm, judged, arranging, rewinds }: MoveTag & { mover: Mover; byGm: boolean },
  earlier?: Sighting,
): Sighting {
  const { origin, method } = movement;
  const waypoints = waypointsOf(token, movement);
  const person = HAND_METHODS.includes(method);
  const across = waypoints.some((waypoint) => !samePoint(waypoint, origin) || isResized(origin, waypoint));
  const gentle = person ? arranging && byGm : !judged && (method === "undo" || isDisplaced(movement, waypoints));
  // One of our own moves that was meant to end on the ground may cross with another, and so end elsewhere.
  const meant = judged ? waypoints.slice(-1) : [];
  const stood = findStood(token, terrain, [origin, lastSeen.get(token) ?? origin, ...meant]);
  if (stood) return { mover, gentle, paid: Boolean(rewinds), stood: across || judged ? stood : undefined };

  const dismounted = earlier?.dismounted || mountsAt(token, origin).length > 0;
  const offGround = { mover, gentle, dismounted, drifted: across ? origin : undefined };
  if (!earlier?.stood) return offGround;
  if (!judged && !person) return { ...offGround, ...catchUp(token, terrain, earlier.stood, origin) };
  // One of our own moves that takes the token on leaves it the same mover's.
  return { ...offGround, stood: earlier.stood, mover: person ? mover : earlier.mover };
}
