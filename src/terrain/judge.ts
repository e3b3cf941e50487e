import { slopeName } from "./area";
import { besideEdge, buriedIn, groundUnder, leapTo, slopeUnder, stanceAt, stepTo, type Stance } from "./body";
import { courseFrom } from "./course";
import { distance } from "./geometry";
import { DUST, STANDING, STEP, visible, type Ground, type Place } from "./ground";
import { landingOn, type Layer } from "./layers";
import type { Event, Stop, Verdict, Walker } from "./move";
import { slipOn } from "./slip";

/** Lowering a token by this many feet at once may be a fall. */
const LOWERED = 10;

const leaps = ({ gait }: Stop): boolean => gait === "jump" || gait === "teleport";

/** Takes a token along a path, one space at a time. */
class Walk {
  private readonly path: Place[] = [];
  private stance: Stance;
  /** It is on the ground, or left it only to cross something. A token that was raised by hand is not. */
  private earthbound: boolean;
  private aloft: boolean;
  /** The index of the last stop at which it stood, or −1 for its origin. */
  private safe = -1;
  /** The index of the stop at which it went into the higher ground that it is in. */
  private inside: number | null = null;
  private crossing = false;
  private footing: string | null = null;
  private spared = false;
  private byHand = 0;
  private readonly held: string[];

  constructor(
    private readonly ground: Ground,
    private readonly walker: Walker,
    private readonly origin: Place,
    private readonly stops: Stop[],
  ) {
    this.stance = stanceAt(ground, walker.body, origin);
    this.earthbound = Boolean(this.stance.layer);
    this.aloft = !this.earthbound && Boolean(walker.aloft);
    this.held = [...(walker.held ?? []), this.stance.layer?.lid?.id ?? ""];
  }

  judge(): Verdict {
    let event: Event | null = null;
    for (let index = 0; index < this.stops.length && !event; index++) event = this.visit(index);
    event ??= this.arrive();
    return { path: this.path, event, footing: this.footing, aloft: this.aloft, spared: this.spared };
  }

  private placeAt(index: number): Place {
    return this.path[index] ?? this.origin;
  }

  private visit(index: number): Event | null {
    const { ground, walker } = this;
    const stop = this.stops[index]!;
    const from = this.placeAt(index - 1);
    const before = this.stance;
    const lift = stop.height - (this.stops[index - 1] ?? this.origin).height;
    const lifted = Math.abs(lift) > DUST;
    const onFoot = this.earthbound && !lifted && stop.gait !== "fly" && stop.gait !== "burrow";

    if (!onFoot) this.stance = stanceAt(ground, walker.body, { ...stop, height: lifted ? stop.height : from.height });
    else if (leaps(stop)) this.stance = leapTo(ground, walker.body, before, stop);
    else this.stance = stepTo(ground, walker.body, from, before, stop);
    const height = onFoot ? this.stance.height : lifted ? stop.height : from.height;
    const here = { x: stop.x, y: stop.y, height };
    this.path.push(here);

    if (!onFoot) {
      const airborne = stop.gait === "fly" || stop.gait === "climb";
      if (lifted && stop.gait === "walk") this.byHand += lift;
      this.earthbound = Boolean(this.stance.layer);
      this.aloft = !this.earthbound && (airborne || (this.aloft && !lifted));
      this.footing = null;
      if (this.earthbound) this.safe = index;
      return null;
    }
    return this.stance.layer ? this.stand(index, here, this.stance.layer) : this.unsupported(index, here);
  }

  private stand(index: number, here: Place, { lid }: Layer): Event | null {
    const { walker, stance } = this;
    const onLid = lid && stance.stands.every(({ layer }) => !layer || layer.lid);
    const springs = onLid && lid.lid!.opens !== "gm" && !this.held.includes(lid.id);
    if (springs && !walker.neverFalls && !walker.shielded?.hidden) return { kind: "lid", area: lid };

    const slipped = this.slip(index, here);
    this.safe = index;
    this.inside = null;
    this.crossing = false;
    return slipped;
  }

  private slip(index: number, here: Place): Event | null {
    const { ground, walker } = this;
    const area = slopeUnder(ground, walker.body, here, this.stance)?.area;
    const name = area ? slopeName(area.slope!) : null;
    const kept = !walker.forced && name !== null && (name === this.footing || walker.footing?.includes(name));
    this.footing = kept ? name : null;
    const { gait } = this.stops[index]!;
    if (!area || kept || area.slope!.footing === "never" || gait === "climb" || walker.canFly || walker.neverFalls)
      return null;
    if (walker.shielded?.slope) {
      this.spared ||= area.slope!.footing === "always";
      return null;
    }

    const walking = gait !== "jump" && gait !== "teleport" && !walker.forced;
    const points = [this.placeAt(leaps(this.stops[index]!) ? index : -1), ...this.stops];
    const line = leaps(this.stops[index]!) ? points.map(() => here) : walking ? points : points.slice(0, index + 2);
    const slip = slipOn(ground, area, line, index + 1);
    const further: Place[] = [];
    let stance = this.stance;
    for (let next = index + 1; next < slip.index; next++) {
      stance = stepTo(ground, walker.body, this.stops[next - 1]!, stance, this.stops[next]!);
      further.push({ ...this.stops[next]!, height: stance.height });
    }
    if (courseFrom(ground, walker.body, further.at(-1) ?? here, slip.head).legs.length === 0) return null;
    this.path.push(...further);
    const certain = Boolean(walker.forced) || area.slope!.footing === "always";
    return { kind: "slope", safe: this.safe, area, head: slip.head, certain };
  }

  private unsupported(index: number, here: Place): Event | null {
    const { ground, walker } = this;
    const { gait } = this.stops[index]!;
    this.footing = null;
    if (buriedIn(ground, walker.body, here)) {
      this.inside ??= index;
      return walker.forced ? this.cut(index, { kind: "blocked" }) : null;
    }
    const emerged = this.inside !== null;
    this.inside = null;
    if (gait === "climb" || walker.neverFalls || (gait === "swim" && this.overWater(here))) {
      this.aloft = gait === "climb";
      return null;
    }

    const seen = visible(ground);
    const hidden = stanceAt(seen, walker.body, here, STEP).layer;
    if (hidden && !walker.shielded?.hidden) return { kind: "hidden", safe: this.safe };
    if (this.crossing) return null;
    if (walker.canFly && !hidden) {
      this.earthbound = false;
      this.aloft = true;
      return null;
    }

    const course = courseFrom(ground, walker.body, here);
    const shielded = Boolean(hidden || walker.shielded?.edge);
    const free = shielded || walker.harmless(course);
    const canCross = !walker.forced && this.endsNoLower(seen, index, here);
    if (canCross && (free || walker.gap === "cross") && !(hidden && index === this.stops.length - 1)) {
      this.crossing = true;
      return null;
    }
    if (free) {
      this.spared ||= shielded && !walker.harmless(course);
      this.setDown(index);
      return null;
    }
    if ((canCross || emerged) && !walker.forced && walker.gap !== "fall")
      return this.cut(this.safe + 1, { kind: "gap", course, canCross });
    return { kind: "edge", safe: this.safe };
  }

  private overWater(here: Place): boolean {
    const { layer, point } = groundUnder(this.ground, this.walker.body, here);
    const { surface, waterfall } = landingOn(this.ground, layer, point);
    return surface === "water" && !waterfall;
  }

  /** Whether the rest of the path, carried over this gap, ends on ground no lower than it left. */
  private endsNoLower(seen: Ground, index: number, here: Place): boolean {
    const { body } = this.walker;
    let stance = stanceAt(seen, body, here, 0);
    for (let next = index + 1; next < this.stops.length; next++) {
      const stop = this.stops[next]!;
      stance = leaps(stop) ? leapTo(seen, body, stance, stop) : stepTo(seen, body, this.stops[next - 1]!, stance, stop);
    }
    const end = { ...this.stops.at(-1)!, height: stance.height };
    return Boolean(stance.layer ?? buriedIn(seen, body, end)) && end.height >= here.height - STANDING;
  }

  /** Puts it on the ground beneath, or on top of the ground that it is inside. */
  private setDown(index: number): void {
    const place = this.path[index]!;
    place.height = groundUnder(this.ground, this.walker.body, place).layer.height;
    this.stance = stanceAt(this.ground, this.walker.body, place);
    this.safe = index;
    this.aloft = false;
  }

  private cut(length: number, event: Event): Event {
    this.path.length = length;
    return event;
  }

  private arrive(): Event | null {
    const { ground, walker, origin } = this;
    const last = this.path.length - 1;
    const end = this.path[last];
    if (!end) return null;
    const { gait } = this.stops[last]!;
    const exempt = walker.canFly || walker.neverFalls;
    if (this.byHand <= DUST - LOWERED && !exempt) return { kind: "lowered", from: end.height - this.byHand };
    if (this.stance.layer || gait === "burrow" || distance(origin, end) < 1) return null;

    const solid = buriedIn(ground, walker.body, end);
    if (solid) return this.rise(last, solid);
    if (exempt || gait === "fly" || gait === "swim") return null;
    if (this.crossing) this.setDown(last);
    const stranded = gait === "climb" ? this.earthbound && !besideEdge(ground, walker.body, end) : this.aloft;
    return stranded ? { kind: "aloft" } : null;
  }

  /** The move ends inside higher ground. */
  private rise(last: number, solid: Layer): Event | null {
    const { walker, origin } = this;
    const began = buriedIn(this.ground, walker.body, origin);
    if (this.byHand || (began && began.area?.id === solid.area?.id && !walker.rises) || (began && !solid.area))
      return null;
    const { gait } = this.stops[last]!;
    const feet = solid.height - this.path[last]!.height;
    const reach = Math.max(STEP, gait === "jump" ? (walker.jump?.high ?? 0) : 0);
    const first = this.inside ?? last;
    if (
      feet > reach + DUST &&
      !(walker.rises || walker.canFly || walker.neverFalls || gait === "fly" || gait === "climb")
    ) {
      return this.cut(this.earthbound ? this.safe + 1 : 0, { kind: "climb", feet });
    }
    for (let index = first; index <= last; index++) this.setDown(index);
    return null;
  }
}

/** What becomes of a token that is sent along these stops. */
export function judgeMove(ground: Ground, walker: Walker, origin: Place, stops: Stop[]): Verdict {
  return new Walk(ground, walker, origin, stops).judge();
}
