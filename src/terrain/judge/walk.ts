/** What the judge's decisions look at, and what they give back. None of them changes anything. */
import { isBorrowed, type Area } from "../area";
import { areasUnder, buriedIn, groundUnder, leapTo, stepTo, supportAt, type Support } from "../body";
import { boxOf, distance } from "../geometry";
import { barrierBetween, STEP, type CentrePoint, type Ground } from "../ground";
import { findOtherEnd, isOnLadder, laddersNear } from "../ladders";
import { layersAt, type Layer } from "../layers";
import type { EventOf, MoveEvent, PathStep, Verdict, Walker } from "../move";
import type { Reason } from "./reasons";

/** The last place where the token stood. */
export interface Foothold {
  /** Its index in the path, or −1 for the origin. */
  index: number;
  /** How far down the ground there is solid. */
  foot: number;
  /** It is borrowed ground, or a stairwell. */
  isBorrowed: boolean;
  area?: Area | null;
}

/** How far a token has come. Its `path` ends with the space that is being judged. */
interface Progress extends Verdict {
  support: Support;
  foothold: Foothold;
  /** It is on the ground, or left it only to cross something. A token that was raised by hand is not. */
  earthbound: boolean;
  /** It is passing through higher ground. */
  inside: boolean;
  /** It is being carried over a gap. */
  crossing: boolean;
  /** It has jumped a gap already in this move. */
  hasJumped: boolean;
  /** The stop at which it goes up onto the higher ground where its move ends, or −1. */
  risesAt: number;
}

/** A move that is being judged. */
export interface Walk extends Readonly<Progress> {
  readonly ground: Ground;
  /** The ground that the walker can see. What is asked of it is decided on this. */
  readonly seen: Ground;
  readonly walker: Walker;
  readonly origin: CentrePoint;
  readonly stops: PathStep[];
  /** Lids that do not open under it in this move. */
  readonly held: readonly string[];
}

/** One step on foot. */
export interface Step {
  index: number;
  stop: PathStep;
  from: CentrePoint;
  /** The space that it enters, at the height that it had. */
  level: CentrePoint;
  /** The same, at the height to which the ground takes it. */
  here: CentrePoint;
}

/** What a decision changes, and why. One that is no more than the usual gives no `reason`. */
export type Ruling = Partial<Progress>;

/** Gives `null` when it does not apply. */
export type Decision<Facts> = (walk: Walk, facts: Facts) => Ruling | null;

/** The ruling of the first decision that applies. */
export function decide<Facts>(decisions: readonly Decision<Facts>[], walk: Walk, facts: Facts): Ruling | null {
  for (const decision of decisions) {
    const ruling = decision(walk, facts);
    if (ruling) return ruling;
  }
  return null;
}

export const isLeap = ({ gait }: PathStep): boolean => gait === "jump" || gait === "teleport";

export const placeAt = ({ path, origin }: Walk, index: number): CentrePoint => path[index] ?? origin;

/** How a token stands once it has gone on to a stop. */
export const goTo = (ground: Ground, { body }: Walker, from: CentrePoint, support: Support, stop: PathStep): Support =>
  (isLeap(stop) ? leapTo : stepTo)(ground, body, from, support, stop);

/** With no layer, a stairwell holds it. */
export const footholdOn = (index: number, layer: Layer | null): Foothold => ({
  index,
  foot: layer?.foot ?? Infinity,
  isBorrowed: !layer || isBorrowed(layer.area),
  area: layer?.area,
});

export const restOn = (index: number, layer: Layer | null): Ruling => ({
  foothold: footholdOn(index, layer),
  inside: false,
  crossing: false,
  aloft: false,
});

/** Ends the move after so many spaces. */
export const stopAfter = ({ path }: Walk, length: number, event: MoveEvent): Ruling => ({
  path: path.slice(0, length),
  event,
});

/** Ends the move at the last place where the token stood. */
export const stopAtFoothold = (walk: Walk, event: MoveEvent): Ruling => stopAfter(walk, walk.foothold.index + 1, event);

/** Ends a push before the space that is being judged. */
export const block = (walk: Walk): Ruling => ({ ...stopAfter(walk, -1, { kind: "blocked" }), reason: "blocked" });

/** The path with its last space at another height. */
export const endAt = ({ path }: Walk, place: CentrePoint): CentrePoint[] => path.with(-1, place);

/** Why the hidden traps at a place do not take the walker, if they do not. */
export function findTrapShield({ ground, walker }: Walk, place: CentrePoint): Reason | undefined {
  const isKnown = (): boolean => areasUnder(ground, walker.body, place).some(({ known, hidden }) => known && hidden);
  return walker.shielded?.hidden ?? (walker.local && isKnown() ? "local" : undefined);
}

export const fallIntoTrap = ({ foothold }: Walk): Ruling => ({ event: { kind: "hidden", safe: foothold.index } });

/** Whether the lid that bears the token's whole weight may open. `null` if no lid does. */
export function treadOnLid(walk: Walk, { layer, stands }: Support, here: CentrePoint): Ruling | null {
  const area = layer?.lid;
  if (!area || stands.some((stand) => stand.layer && !stand.layer.lid)) return null;
  if (area.lid?.opens === "gm" || walk.held.includes(area.id)) return { reason: "lidHeld" };
  const reason = walk.walker.neverFalls ? "never" : findTrapShield(walk, here);
  return reason ? { reason } : { event: { kind: "lid", area } };
}

/** Puts the token on the ground beneath the end of its path, unhurt. */
export function setDown(walk: Walk, end: CentrePoint): Ruling {
  const { ground, walker, path } = walk;
  const { layer } = groundUnder(ground, walker.body, end);
  const here = { ...end, height: layer.height };
  const support = supportAt(ground, walker.body, here);
  const event = treadOnLid(walk, support, here)?.event ?? null;
  return { ...restOn(path.length - 1, layer), path: endAt(walk, here), support, event };
}

/** Whether a space is inside higher ground for all that the mover can tell, though a hidden or lidded pit is there. */
export function overlooks({ ground, seen, walker, inside }: Walk, from: CentrePoint, here: CentrePoint): boolean {
  if (!ground.near(boxOf([here], walker.body.radius)).some(({ hidden, lid }) => hidden || lid)) return false;
  const isBeneath = (place: CentrePoint): boolean => {
    const deep = { ...place, height: place.height + STEP };
    return (
      Boolean(buriedIn(seen, walker.body, deep)) ||
      layersAt(ground, place).some(({ lid, height }) => lid?.sunken && height > deep.height)
    );
  };
  return isBeneath(here) && (inside || !isBeneath(from));
}

/** The ladder that it can take from the last place where it stood, if it is on one there or at the next stop. */
export function findLadder(walk: Walk): EventOf<"ladder"> | null {
  const { ground, seen, path, foothold } = walk;
  const { body, forced, ignoresLadders } = walk.walker;
  if (forced || ignoresLadders || !walk.earthbound) return null;
  const from = placeAt(walk, foothold.index);
  const places = [from, path[foothold.index + 1] ?? from];
  for (const ladder of laddersNear(seen, body, from)) {
    const end = findOtherEnd(seen, body, from, ladder);
    if (!end) continue;
    // A wall along the edge lets nobody step onto the ladder, so the space beside it counts as its top.
    const isBeside = end.height < from.height && distance(from, end) < ground.space * 1.2;
    const isWalledOff = isBeside && barrierBetween(ground, from, end, from.height);
    if (isWalledOff || places.some((at) => isOnLadder(ladder, body, at)))
      return { kind: "ladder", feet: end.height - from.height };
  }
  return null;
}
