/** What the judge is told of a token for one move: what it can do, and its gait at each step. */
import { flightOf, gaitFor, hovers, isAirborne, isDown, isFlying, onlySwims } from "../actors/movement";
import { turnOf } from "../actors/time";
import type { Trigger, TriggerMode } from "../foundry/settings";
import type { SceneTerrain } from "../foundry/terrain-reader";
import { gaitOf, type TokenGeometry, type WaypointStep } from "../foundry/tokens";
import type { Shield } from "../terrain/judge/reasons";
import type { Gait, Walker } from "../terrain/move";
import { samePoint, type CornerPosition, type MoveWaypoint } from "../terrain/position";
import { longJumpFor } from "../tokens/jumper";
import { mountsAt } from "../tokens/mounts";
import { stanceOn } from "../tokens/state";
import { jumpOf, walkerOf } from "../tokens/walker";
import type { MoveOptions } from "./move-options";

/** What is known of a planned move before its steps are laid. */
interface AskedMove {
  token: TokenDocument;
  terrain: SceneTerrain;
  geometry: TokenGeometry;
  waypoints: MoveWaypoint[];
  moveOptions: MoveOptions;
  origin: CornerPosition;
  start: CornerPosition;
  mounts: TokenDocument[];
  opened: string[];
  stood: boolean;
  forced: boolean;
  onRope: boolean;
  mode(trigger: Trigger): TriggerMode;
  shieldFrom(trigger: Trigger): Shield | undefined;
}

const clings = ({ token, stood, onRope }: AskedMove): boolean => onRope || (!stood && stanceOn(token).gait === "climb");

export function buildWalker(move: AskedMove): Walker {
  const { token, waypoints, moveOptions, mounts } = move;
  const { arranging, laddered, consent } = moveOptions;
  const { aloft, raisedOver, footing, turn } = stanceOn(token);
  const flying = isFlying(token.actor);
  const jumps =
    !flying &&
    !arranging &&
    !(token.actor && isDown(token.actor)) &&
    waypoints.some(({ action }) => gaitOf(action) === "jump");
  const teleports = gaitOf(waypoints.at(-1)?.action) === "teleport";
  const gapMode = move.mode("gap");
  const shielded = {
    edge: move.shieldFrom("edge"),
    hidden: move.shieldFrom("hidden"),
    slope: move.shieldFrom("slope"),
  };
  return {
    ...walkerOf(move.geometry),
    aloft: aloft || mounts.length > 0,
    raisedOver: move.stood ? undefined : (raisedOver ?? undefined),
    stood: move.stood && move.start === move.origin,
    highJump: jumps ? jumpOf(token)?.high : undefined,
    longJump: gapMode === "off" ? undefined : () => longJumpFor(token.actor)?.clears ?? Infinity,
    leaps: moveOptions.leaps,
    onSquares: move.geometry.grid.isSquare,
    local: moveOptions.local,
    // Stepping onto a mount that the GM has hidden would give it away.
    ridesAt: (place) =>
      mountsAt(token, move.geometry.positionAt(place)).some(
        (mount) => !mount.hidden || token.hidden || mounts.includes(mount),
      ),
    ignoresLadders: [laddered, consent, arranging, flying, teleports].some(Boolean),
    ignoresBorrowed: move.mode("edge") === "off",
    onRope: move.onRope,
    rises: [moveOptions.rises, teleports, move.onRope].some(Boolean) || Object.values(shielded).every(Boolean),
    descends: moveOptions.climbs === "down",
    clings: clings(move),
    pastFace: moveOptions.pastFace,
    shielded,
    footing: footing && turn === turnOf(token) ? [footing] : [],
    held: [],
    opened: move.opened,
    gap: moveOptions.gap ?? ({ off: "cross", auto: "fall", ask: undefined } as const)[gapMode],
  };
}

/** Wings are no use to one who is pushed before it has opened them, and nor is knowing where the traps are. */
export function buildPushedWalker(move: AskedMove): Walker {
  const swept = Boolean(move.moveOptions.from);
  return { ...buildWalker(move), forced: true, swept, canFly: false, local: false, rises: false };
}

/** What keeps a pushed token up, which its action does not say. */
function findPushedGait({ token, stood }: AskedMove): Gait | null {
  const { gait } = stanceOn(token);
  if (isAirborne(token) || (token.actor && hovers(token.actor))) return "fly";
  if (!stood && (gait === "swim" || gait === "burrow")) return gait;
  return !stood && (gait === "fly" || flightOf(token).upheld) ? gaitFor(token.actor, "fly") : null;
}

/** The HUD and the keys raise and lower a climber with the token's own action, whatever it climbed with. */
const findClingingGait = (move: AskedMove): Gait | null =>
  clings(move) && move.waypoints.every((waypoint) => samePoint(waypoint, move.origin)) ? "climb" : null;

export function layStops(move: AskedMove): WaypointStep[] {
  const { actor } = move.token;
  const flying = isFlying(actor);
  const walking = (move.forced ? findPushedGait(move) : findClingingGait(move)) ?? (onlySwims(actor) ? "swim" : "walk");
  let stops = move.geometry.stepsAlong(move.start, move.waypoints, (action) => {
    const gait = flying ? "fly" : gaitFor(actor, action);
    return gait === "walk" ? walking : gait;
  });
  for (const { limit } of move.terrain.ground.passages)
    if (limit) stops = limit(move.geometry.centreOf(move.start), stops);
  return stops;
}
