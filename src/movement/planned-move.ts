import { flightOf, gaitFor, hovers, isAirborne, isDown, isFlying, isInert, onlySwims } from "../actors/movement";
import { turnOf } from "../actors/time";
import { sceneOf } from "../foundry/documents";
import { measureMove } from "../foundry/moves";
import type { Trigger, TriggerMode } from "../foundry/settings";
import type { SceneTerrain } from "../foundry/terrain-reader";
import { gaitOf, positionOf, TokenGeometry, type WaypointStep } from "../foundry/tokens";
import { existing } from "../referee/guards";
import type { Area } from "../terrain/area";
import { areasUnder, supportAt } from "../terrain/body";
import { findFaceBelow, type Face } from "../terrain/faces";
import { findGapUnder } from "../terrain/gaps";
import { between, boxOf, distance } from "../terrain/geometry";
import { DUST, STANDING, STEP, withSprung, type CentrePoint, type Ground } from "../terrain/ground";
import { judgeMove } from "../terrain/judge/judge";
import type { Shield } from "../terrain/judge/reasons";
import { isSlip, type Gait, type MoveEvent, type Verdict, type Walker } from "../terrain/move";
import { isStanding } from "../terrain/passages";
import { samePoint, type CornerPosition, type MoveWaypoint } from "../terrain/position";
import { feetBetween } from "../terrain/shove";
import { groundSeenBy, PLAYER } from "../terrain/sight";
import { longJumpFor } from "../tokens/jumper";
import { mountsAt, type Rider } from "../tokens/mounts";
import { stanceOn } from "../tokens/state";
import { findGroundFor, jumpOf, walkerOf } from "../tokens/walker";
import { stopAtFace, type ClimbOptions } from "./climbs";
import { NOTICING } from "./late-noticing";
import { isHeldByRope, ROPES } from "./late-ropes";
import { stopLifted } from "./lifts";
import { isForced } from "./move-kinds";
import { triggerMode } from "./triggers";

/** How a move came about, and what has been answered about it. */
export interface MoveOptions extends ClimbOptions {
  /** A script has already pushed the token the whole way from here. */
  from?: CornerPosition;
  /** Another module has made it for somebody, and it is no push whatever its action. */
  led?: boolean;
  /** An arrow key made it, so Foundry may have rounded its elevation. */
  keyed?: boolean;
  rises?: boolean;
  /** The GM is moving a token that no player owns. */
  local?: boolean;
  /** Those who are dragged along with it. */
  riders?: Rider[];
  /** The GM is arranging the scene. */
  arranging?: boolean;
  /** Somebody has said that this does not make it fall. */
  waived?: Trigger;
  gap?: "cross" | "fall";
  /** The GM or a check takes it over its first gap, however wide. */
  leaps?: boolean;
  /** Somebody has said that it falls. */
  consent?: boolean;
  /** It has just taken a ladder. */
  laddered?: boolean;
  opened?: string[];
  /** How many spaces it was dragged before a question stopped it. */
  walked?: number;
  /** It is judged on what this user can see, as a preview is. */
  seenBy?: User;
}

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
  private readonly groundAtStart: Ground;
  /** It hangs, and goes up or down its rope. */
  readonly onRope: boolean;
  /** Where it is judged from: its origin, or the same as Foundry has rounded it. */
  private readonly start: CornerPosition;
  /** It is not sent as it was asked: a jump ends at the creature's limit, or a rounded elevation is put right. */
  private corrected = false;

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
    this.groundAtStart = findGroundFor(this.geometry, terrain.ground, this.geometry.centreOf(this.origin));
    this.stood = isStanding(this.groundAtStart, this.geometry, this.geometry.centreOf(this.origin));
    this.mounts = this.stood ? [] : mountsAt(token, this.origin);
    this.onRope = !this.stood && !this.forced && isHeldByRope(token) && ROPES.open().climbsRope(token, waypoints);
    this.start = this.origin;
    const last = waypoints.at(-1);
    const rounded = moveOptions.keyed && last ? roundedElevation(sceneOf(token), this.origin, last) : null;
    if (rounded !== null && this.stood) {
      this.waypoints = waypoints.map((waypoint) => ({ ...waypoint, elevation: this.origin.elevation }));
      this.corrected = true;
    } else if (rounded !== null) this.start = { ...this.origin, elevation: rounded };

    this.walker = this.forced ? this.buildPushedWalker() : this.buildWalker();
    this.stops = this.layStops();
    // A jump never treads on the lid that it goes over.
    if (this.stops.some(({ gait }) => gait === "jump")) this.opened.push(...this.listLidsPassed());
    if (this.walker.highJump !== undefined) this.shorten(longJumpFor(token.actor)?.clears ?? Infinity);
  }

  /** Why a kind of ground does nothing to this move, if it does not. */
  shieldFrom(trigger: Trigger, marked = true): Shield | undefined {
    if (this.moveOptions.arranging) return "arranging";
    if (isInert(this.token.actor)) return "inert";
    if (this.moveOptions.waived === trigger) return "answered";
    return this.mode(trigger, marked) === "off" ? "off" : undefined;
  }

  private get clings(): boolean {
    return this.onRope || (!this.stood && stanceOn(this.token).gait === "climb");
  }

  private get raisedOver(): number | undefined {
    return this.stood ? undefined : (stanceOn(this.token).raisedOver ?? undefined);
  }

  private buildWalker(): Walker {
    const { token, waypoints, moveOptions, mounts } = this;
    const { arranging, laddered, consent } = moveOptions;
    const { aloft, footing, turn } = stanceOn(token);
    const flying = isFlying(token.actor);
    const jumps =
      !flying &&
      !arranging &&
      !(token.actor && isDown(token.actor)) &&
      waypoints.some(({ action }) => gaitOf(action) === "jump");
    const teleports = gaitOf(waypoints.at(-1)?.action) === "teleport";
    const gapMode = this.mode("gap");
    const shielded = {
      edge: this.shieldFrom("edge"),
      hidden: this.shieldFrom("hidden"),
      slope: this.shieldFrom("slope"),
    };
    return {
      ...walkerOf(this.geometry),
      aloft: aloft || mounts.length > 0,
      raisedOver: this.raisedOver,
      stood: this.stood && this.start === this.origin,
      highJump: jumps ? jumpOf(token)?.high : undefined,
      longJump: gapMode === "off" ? undefined : () => longJumpFor(token.actor)?.clears ?? Infinity,
      leaps: moveOptions.leaps,
      onSquares: this.geometry.grid.isSquare,
      local: moveOptions.local,
      // Stepping onto a mount that the GM has hidden would give it away.
      ridesAt: (place) =>
        mountsAt(token, this.geometry.positionAt(place)).some(
          (mount) => !mount.hidden || token.hidden || mounts.includes(mount),
        ),
      ignoresLadders: [laddered, consent, arranging, flying, teleports].some(Boolean),
      ignoresBorrowed: this.mode("edge") === "off",
      onRope: this.onRope,
      rises: [moveOptions.rises, teleports, this.onRope].some(Boolean) || Object.values(shielded).every(Boolean),
      descends: moveOptions.climbs === "down",
      clings: this.clings,
      pastFace: moveOptions.pastFace,
      shielded,
      footing: footing && turn === turnOf(token) ? [footing] : [],
      held: [],
      opened: this.opened,
      gap: moveOptions.gap ?? ({ off: "cross", auto: "fall", ask: undefined } as const)[gapMode],
    };
  }

  /** Wings are no use to one who is pushed before it has opened them, and nor is knowing where the traps are. */
  private buildPushedWalker(): Walker {
    const swept = Boolean(this.moveOptions.from);
    return { ...this.buildWalker(), forced: true, swept, canFly: false, local: false, rises: false };
  }

  /** What keeps a pushed token up, which its action does not say. */
  private findPushedGait(): Gait {
    const { token, stood } = this;
    const { gait } = stanceOn(token);
    if (isAirborne(token) || (token.actor && hovers(token.actor))) return "fly";
    if (!stood && (gait === "swim" || gait === "burrow")) return gait;
    if (!stood && (gait === "fly" || flightOf(token).upheld)) return gaitFor(token.actor, "fly");
    return onlySwims(token.actor) ? "swim" : "walk";
  }

  /** The gait with which the token takes a waypoint that says Walk. */
  private findWalkingGait(): Gait {
    const { token, origin, waypoints } = this;
    // The HUD and the keys raise and lower a climber with the token's own action, whatever it climbed with.
    if (this.clings && waypoints.every((waypoint) => samePoint(waypoint, origin))) return "climb";
    return onlySwims(token.actor) ? "swim" : "walk";
  }

  private layStops(): WaypointStep[] {
    const { actor } = this.token;
    const flying = isFlying(actor);
    const walking = this.forced ? this.findPushedGait() : this.findWalkingGait();
    return this.geometry.stepsAlong(this.start, this.waypoints, (action) => {
      const gait = flying ? "fly" : gaitFor(actor, action);
      return gait === "walk" ? walking : gait;
    });
  }

  mode(trigger: Trigger, marked = true): TriggerMode {
    const set = triggerMode(trigger, sceneOf(this.token), marked);
    const mayKnow = trigger === "hidden" && this.moveOptions.local && !this.forced;
    const mode = set === "auto" && mayKnow ? "ask" : set;
    return mode === "ask" && this.moveOptions.consent && trigger !== "gap" ? "auto" : mode;
  }

  get ground(): Ground {
    const ground = withSprung(this.groundAtStart, this.opened);
    return this.moveOptions.seenBy ? groundSeenBy(this.moveOptions.seenBy, ground) : ground;
  }

  /** The revealed lids along the way that could open, but for any on which the move starts or ends. */
  private listLidsPassed(): string[] {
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
  private shorten(limit: number): void {
    const ground = withSprung(this.groundAtStart, this.opened);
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
      this.corrected = true;
      return;
    }
  }

  /** Whoever means to go past a revealed lid takes it for the gap that it covers. One who would fall takes its chance. */
  private judgePastLids(start: CentrePoint): Verdict {
    const { ground, walker, stops } = this;
    const verdict = judgeMove(ground, walker, start, stops);
    if (verdict.event?.kind !== "lid" || !verdict.event.area.outlined) return verdict;
    const passed = this.listLidsPassed();
    const past = judgeMove(withSprung(ground, passed), walker, start, stops);
    if (isSlip(past.event) && past.path.length <= verdict.path.length) return verdict;
    this.opened.push(...passed);
    return past;
  }

  judge(): Verdict {
    const start = this.geometry.centreOf(this.start);
    const verdict = this.judgePastLids(start);
    if (this.forced) return verdict;
    const walked = stopAtFace(this, start, stopLifted(this, start, verdict));
    return NOTICING.isMissing ? walked : NOTICING.open().stopAtNotice(this, start, walked);
  }

  /** Whether the verdict sends the token anywhere other than where it was asked to go. */
  alters({ path }: Verdict): boolean {
    const isMissed = ({ height }: WaypointStep, index: number): boolean =>
      !path[index] || Math.abs(path[index].height - height) > DUST;
    return this.corrected || this.stops.some(isMissed);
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

  /** Whether a step goes onto or off one of Foundry's surfaces, which stops what slants through it. */
  private meetsSurface(from: CentrePoint, to: CentrePoint): boolean {
    if (!this.terrain.hasSurfaces || Math.abs(from.height - to.height) <= STANDING || samePoint(from, to)) return false;
    return supportAt(this.ground, this.geometry, from.height > to.height ? from : to).layer?.area?.origin === "surface";
  }

  /** Whether a step that was asked for as level goes up or down with the ground, and is no climb. */
  private followsGround(index: number, from: CentrePoint, to: CentrePoint): boolean {
    const lift = (this.stops[index] ?? to).height - (this.stops[index - 1] ?? from).height;
    const rise = Math.abs(to.height - from.height);
    if (rise <= DUST || samePoint(from, to) || Math.abs(lift) > DUST) return false;
    const isOnRamp = (place: CentrePoint): unknown => supportAt(this.ground, this.geometry, place).layer?.area?.ramp;
    return rise <= STEP + DUST || [from, to].some(isOnRamp);
  }

  /**
   * The waypoints that take the token along a path. The ruler showed a level move, so where the ground's slant would
   * lengthen it, the token goes in level steps, and is displaced up or down between them at no cost.
   */
  waypointsOf(path: CentrePoint[]): MoveWaypoint[] {
    const slanting = this.layWaypoints(path, false);
    const stepped = this.layWaypoints(path, true);
    return measureMove(this.token, stepped) < measureMove(this.token, slanting) - 0.01 ? stepped : slanting;
  }

  /** The mover's own waypoints as far as the path goes, with one more wherever it starts or stops rising. */
  private layWaypoints(path: CentrePoint[], stepped: boolean): MoveWaypoint[] {
    const steps = path.map((to, index) => {
      const from = path[index - 1] ?? this.geometry.centreOf(this.start);
      const rise = to.height - from.height;
      const free = stepped && this.followsGround(index, from, to);
      return {
        from,
        to,
        free,
        trend: Math.abs(rise) > DUST ? Math.sign(rise) : 0,
        square: free || this.meetsSurface(from, to),
      };
    });
    return steps.flatMap(({ from, to, free, trend, square }, index) => {
      const { toward, arrives } = existing(this.stops[index]);
      const { action, snapped, explicit, checkpoint } = existing(this.waypoints[toward]);
      const next = steps[index + 1];
      if (!arrives && !square && next?.trend === trend && !next.square) return [];
      const end = {
        ...this.geometry.positionAt(to),
        snapped,
        explicit: Boolean(explicit && (arrives || !next)),
        checkpoint: Boolean(checkpoint && arrives),
      };
      if (!square) return [{ ...end, action }];
      // It goes up and then across, or across and then down.
      const vertical = free ? "displace" : action;
      const corner = trend > 0 ? { ...from, height: to.height } : { ...to, height: from.height };
      return [
        { ...this.geometry.positionAt(corner), snapped, action: trend > 0 ? vertical : action },
        { ...end, action: trend > 0 ? action : vertical },
      ];
    });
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
