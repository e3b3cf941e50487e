/** Turns a judged path into the waypoints that Foundry is sent. */
import { measureMove } from "../foundry/moves";
import { existing } from "../referee/guards";
import { supportAt } from "../terrain/body";
import { DUST, STANDING, STEP, type CentrePoint } from "../terrain/ground";
import { samePoint, type MoveWaypoint } from "../terrain/position";
import type { PlannedMove } from "./planned-move";

/** Whether a step goes onto or off one of Foundry's surfaces, which stops what slants through it. */
function meetsSurface(planned: PlannedMove, from: CentrePoint, to: CentrePoint): boolean {
  if (!planned.terrain.hasSurfaces || Math.abs(from.height - to.height) <= STANDING || samePoint(from, to))
    return false;
  return (
    supportAt(planned.ground, planned.geometry, from.height > to.height ? from : to).layer?.area?.origin === "surface"
  );
}

/** Whether a step that was asked for as level goes up or down with the ground, and is no climb. */
function followsGround(planned: PlannedMove, index: number, from: CentrePoint, to: CentrePoint): boolean {
  const lift = (planned.stops[index] ?? to).height - (planned.stops[index - 1] ?? from).height;
  const rise = Math.abs(to.height - from.height);
  if (rise <= DUST || samePoint(from, to) || Math.abs(lift) > DUST) return false;
  const isOnRamp = (place: CentrePoint): unknown =>
    supportAt(planned.ground, planned.geometry, place).layer?.area?.ramp;
  return rise <= STEP + DUST || [from, to].some(isOnRamp);
}

/**
 * The waypoints that take the token along a path. The ruler showed a level move, so where the ground's slant would
 * lengthen it, the token goes in level steps, and is displaced up or down between them at no cost.
 */
export function buildWaypoints(planned: PlannedMove, path: CentrePoint[]): MoveWaypoint[] {
  const slanting = layWaypoints(planned, path, false);
  const stepped = layWaypoints(planned, path, true);
  return measureMove(planned.token, stepped) < measureMove(planned.token, slanting) - 0.01 ? stepped : slanting;
}

/** The mover's own waypoints as far as the path goes, with one more wherever it starts or stops rising. */
function layWaypoints(planned: PlannedMove, path: CentrePoint[], stepped: boolean): MoveWaypoint[] {
  const steps = path.map((to, index) => {
    const from = path[index - 1] ?? planned.geometry.centreOf(planned.start);
    const rise = to.height - from.height;
    const free = stepped && followsGround(planned, index, from, to);
    return {
      from,
      to,
      free,
      trend: Math.abs(rise) > DUST ? Math.sign(rise) : 0,
      square: free || meetsSurface(planned, from, to),
    };
  });
  return steps.flatMap(({ from, to, free, trend, square }, index) => {
    const { toward, arrives } = existing(planned.stops[index]);
    const { action, snapped, explicit, checkpoint } = existing(planned.waypoints[toward]);
    const next = steps[index + 1];
    if (!arrives && !square && next?.trend === trend && !next.square) return [];
    const end = {
      ...planned.geometry.positionAt(to),
      snapped,
      explicit: Boolean(explicit && (arrives || !next)),
      checkpoint: Boolean(checkpoint && arrives),
    };
    if (!square) return [{ ...end, action }];
    // It goes up and then across, or across and then down.
    const vertical = free ? "displace" : action;
    const corner = trend > 0 ? { ...from, height: to.height } : { ...to, height: from.height };
    return [
      { ...planned.geometry.positionAt(corner), snapped, action: trend > 0 ? vertical : action },
      { ...end, action: trend > 0 ? action : vertical },
    ];
  });
}
