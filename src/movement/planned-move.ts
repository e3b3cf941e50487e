import { isInert } from "../actors/movement";
import { sceneOf } from "../foundry/documents";
import type { Trigger, TriggerMode } from "../foundry/settings";
import type { SceneTerrain } from "../foundry/terrain-reader";
import { positionOf, TokenGeometry, type WaypointStep } from "../foundry/tokens";
import type { Area } from "../terrain/area";
import { areasUnder } from "../terrain/body";
import { findFaceBelow, type Face } from "../terrain/faces";
import { findGapUnder } from "../terrain/gaps";
import { between, boxOf, distance } from "../terrain/geometry";
import { DUST, withSprung, type CentrePoint, type Ground } from "../terrain/ground";
import { judgeMove } from "../terrain/judge/judge";
import type { Shield } from "../terrain/judge/reasons";
import { isSlip, type MoveEvent, type Verdict, type Walker } from "../terrain/move";
import { isStanding } from "../terrain/passages";
import { samePoint, type CornerPosition, type MoveWaypoint } from "../terrain/position";
import { feetBetween } from "../terrain/shove";
import { groundSeenBy, PLAYER } from "../terrain/sight";
import { longJumpFor } from "../tokens/jumper";
import { mountsAt } from "../tokens/mounts";
import { findGroundFor } from "../tokens/walker";
import { stopAtFace } from "./climbs";
import { NOTICING } from "./late-noticing";
import { isHeldByRope, ROPES } from "./late-ropes";
import { stopLifted } from "./lifts";
import { isForced } from "./move-kinds";
import type { MoveOptions } from "./move-options";
import { buildPushedWalker, buildWalker, layStops } from "./planned-walker";
import { triggerMode } from "./triggers";

/** The elevation to which Foundry has rounded a level step by an arrow key, if it has (foundryvtt#13011). */
function roundedElevation({ grid }: Scene, origin: CornerPosition, to: CornerPosition): number | null {
  const rounds = (round: (steps: number) => number): boolean =>
    Math.abs(round(origin.elevation / grid.distance) * grid.distance - to.elevation) < 0.005;
  // Foundry goes to the nearest step, and crucible to the one beneath.
  const rounded = to.elevation !== origin.elevation && !samePoint(origin, to) && [Math.round, Math.floor].some(rounds);
  return rounded ? to.elevation : null;
}

/** One move of one token, laid over the ground. */
export class PlannedMove {
  readonly geometry: TokenGeometry;
  readonly origin: CornerPosition;
  readonly stops: WaypointStep[];
  readonly walker: Walker;
  readonly opened: string[];
  /** Whether the token is standing at its origin. */
  readonly stood: boolean;
  /** Those that it rides at its origin. */
  readonly mounts: TokenDocument[];
  /** It is a push: nobody climbs, crosses, jumps or keeps footing. */
  readonly forced: boolean;
  /** The ground before the move has opened any lid. */
  readonly #groundAtStart: Ground;
  /** It hangs, and goes up or down its rope. */
  readonly onRope: boolean;
  /** Where it is judged from: its origin, or the same as Foundry has rounded it. */
  readonly start: CornerPosition;
  /** It is not sent as it was asked: a jump ends at the creature's limit, or a rounded elevation is put right. */
  #corrected = false;

  constructor(
    readonly token: TokenDocument,
    readonly terrain: SceneTerrain,
    readonly waypoints: MoveWaypoint[],
    readonly moveOptions: MoveOptions,
  ) {
    this.geometry = new TokenGeometry(token, terrain.unit);
    this.origin = moveOptions.from ?? positionOf(token);
    this.forced = isForced(waypoints) && !moveOptions.led && !moveOptions.arranging;
    this.opened = [...(moveOptions.opened ?? [])];
    const centre = this.geometry.centreOf(this.origin);
    this.#groundAtStart = findGroundFor(this.geometry, terrain.ground, centre);
    this.stood = isStanding(this.#groundAtStart, this.geometry, centre);
    this.mounts = this.stood ? [] : mountsAt(token, this.origin);
    this.onRope = !this.stood && !this.forced && isHeldByRope(token) && ROPES.open().climbsRope(token, waypoints);
    this.start = this.origin;
    const last = waypoints.at(-1);
    const rounded = moveOptions.keyed && last ? roundedElevation(sceneOf(token), this.origin, last) : null;
    if (rounded !== null && this.stood) {
      this.waypoints = waypoints.map((waypoint) => ({ ...waypoint, elevation: this.origin.elevation }));
      this.#corrected = true;
    } else if (rounded !== null) this.start = { ...this.origin, elevation: rounded };

    this.walker = this.forced ? buildPushedWalker(this) : buildWalker(this);
    this.stops = layStops(this);
    // A jump never treads on the lid that it goes over.
    if (this.stops.some(({ gait }) => gait === "jump")) this.opened.push(...this.#listLidsPassed());
    if (this.walker.highJump !== undefined) this.#shorten(longJumpFor(token.actor)?.clears ?? Infinity);
  }

  /** Why a kind of ground does nothing to this move, if it does not. */
  shieldFrom(trigger: Trigger, marked = true): Shield | undefined {
    if (this.moveOptions.arranging) return "arranging";
    if (isInert(this.token.actor)) return "inert";
    if (this.moveOptions.waived === trigger) return "answered";
    return this.mode(trigger, marked) === "off" ? "off" : undefined;
  }

  mode(trigger: Trigger, marked = true): TriggerMode {
    const set = triggerMode(trigger, sceneOf(this.token), marked);
    const mayKnow = trigger === "hidden" && this.moveOptions.local && !this.forced;
    const mode = set === "auto" && mayKnow ? "ask" : set;
    return mode === "ask" && this.moveOptions.consent && trigger !== "gap" ? "auto" : mode;
  }

  get ground(): Ground {
    const ground = withSprung(this.#groundAtStart, this.opened);
    return this.moveOptions.seenBy ? groundSeenBy(this.moveOptions.seenBy, ground) : ground;
  }

  /** The revealed lids along the way that could open, but for any on which the move starts or ends. */
  #listLidsPassed(): string[] {
    const { ground, geometry, stops } = this;
    const start = geometry.centreOf(this.start);
    const findAt = (place: CentrePoint): Area[] => areasUnder(ground, geometry, place);
    const atEnds = [start, stops.at(-1) ?? start].flatMap(findAt);
    return ground
      .near(boxOf([start, ...stops], geometry.radius))
      .filter((area) => area.outlined && area.lid && area.lid.opens !== "gm" && !atEnds.includes(area))
      .map(({ id }) => id);
  }

  /** Ends the first jump that is too long at the last space within its limit. One over a gap is the judge's. */
  #shorten(limit: number): void {
    const ground = withSprung(this.#groundAtStart, this.opened);
    const { isSquare } = this.geometry.grid;
    for (const [index, stop] of this.stops.entries()) {
      const from = this.stops[index - 1] ?? this.geometry.centreOf(this.origin);
      const feet = feetBetween(ground, from, stop, isSquare);
      if (stop.gait !== "jump" || feet <= limit + DUST) continue;
      if (findGapUnder(groundSeenBy(PLAYER, ground), this.geometry, from, stop, isSquare)) continue;
      const stride = (ground.space / 4) * (feet / distance(from, stop));
      let end: { x: number; y: number } = from;
      for (let reach = limit; reach > 0 && end === from; reach -= stride) {
        const space = this.geometry.snap(between(from, stop, reach / feet));
        if (feetBetween(ground, from, space, isSquare) <= limit + DUST) end = space;
      }
      this.stops.splice(index, Infinity, { ...stop, x: end.x, y: end.y, height: from.height, arrives: false });
      this.#corrected = true;
      return;
    }
  }

  /** Whoever means to go past a revealed lid takes it for the gap that it covers. One who would fall takes its chance. */
  #judgePastLids(start: CentrePoint): Verdict {
    const { ground, walker, stops } = this;
    const verdict = judgeMove(ground, walker, start, stops);
    if (verdict.event?.kind !== "lid" || !verdict.event.area.outlined) return verdict;
    const passed = this.#listLidsPassed();
    const past = judgeMove(withSprung(ground, passed), walker, start, stops);
    if (isSlip(past.event) && past.path.length <= verdict.path.length) return verdict;
    this.opened.push(...passed);
    return past;
  }

  judge(): Verdict {
    const start = this.geometry.centreOf(this.start);
    const verdict = this.#judgePastLids(start);
    if (this.forced) return verdict;
    const walked = stopAtFace(this, start, stopLifted(this, start, verdict));
    return NOTICING.isMissing ? walked : NOTICING.open().stopAtNotice(this, start, walked);
  }

  /** Whether the verdict sends the token anywhere other than where it was asked to go. */
  alters({ path }: Verdict): boolean {
    const isMissed = ({ height }: WaypointStep, index: number): boolean =>
      !path[index] || Math.abs(path[index].height - height) > DUST;
    return this.#corrected || this.stops.some(isMissed);
  }

  positionAt(path: CentrePoint[], index: number): CornerPosition {
    return path[index] ? this.geometry.positionAt(path[index]) : this.origin;
  }

  endOf(path: CentrePoint[]): CentrePoint {
    return path.at(-1) ?? this.geometry.centreOf(this.origin);
  }

  /** The face in plain sight that a path ends by walking off, if it does. */
  findFaceLeft(path: CentrePoint[], event: MoveEvent | null): Face | null {
    if (event?.kind !== "edge" || this.forced) return null;
    const stood = path[event.safe] ?? this.geometry.centreOf(this.origin);
    return findFaceBelow(groundSeenBy(PLAYER, this.ground), this.geometry, stood, this.endOf(path));
  }

  /** The waypoints that lie beyond a path that was cut, measured from where it was cut. */
  restOf(path: CentrePoint[]): MoveWaypoint[] {
    const next = this.stops[path.length];
    if (!next) return [];
    const cut = this.positionAt(path, path.length - 1);
    const lift = cut.elevation - this.positionAt(this.stops, path.length - 1).elevation;
    return this.waypoints
      .slice(next.toward)
      .map(({ x, y, elevation, action, snapped }) => ({ ...cut, x, y, elevation: elevation + lift, action, snapped }));
  }
}
