/**
 * Takes a token along a path, one space at a time. Each space gets a ruling from the lists of decisions in
 * `on-ground.ts` and `off-ground.ts`, and the end gets one from `arrival.ts`. Only this file carries rulings out.
 */
import { groundUnder, inTheAir, solidMet, supportAt, type Support } from "../body";
import { DUST, type CentrePoint, type Ground } from "../ground";
import type { MoveEvent, PathStep, Verdict, Walker } from "../move";
import { inStairwell } from "../passages";
import { groundSeenBy, PLAYER } from "../sight";
import { judgeArrival } from "./arrival";
import { judgeLeap } from "./jumps";
import { judgeStepOffGround } from "./off-ground";
import { judgeStepOnGround } from "./on-ground";
import type { Reason } from "./reasons";
import { block, footholdOn, goTo, isLeap, overlooks, placeAt, restOn, type Ruling, type Step, type Walk } from "./walk";

const carryOut = (walk: Walk, ruling: Ruling): Walk => Object.assign(walk, ruling);

function beginWalk(ground: Ground, walker: Walker, origin: CentrePoint, stops: PathStep[], risesAt: number): Walk {
  const support = supportAt(ground, walker.body, origin);
  const { layer } = support;
  const isHeld = Boolean(layer) || inStairwell(ground, walker.body, origin);
  const earthbound = isHeld || Boolean(walker.stood);
  // A lid gets one chance each time that somebody steps onto it.
  const underfoot = layer?.lid?.lid?.opens === "chance" ? [layer.lid.id] : [];
  return {
    ground,
    seen: groundSeenBy(PLAYER, ground),
    walker,
    origin,
    stops,
    held: [...(walker.held ?? []), ...underfoot],
    path: [],
    event: null,
    reason: "held",
    support,
    foothold: isHeld ? footholdOn(-1, layer) : { index: -1, foot: Infinity, isBorrowed: false },
    earthbound,
    aloft: !earthbound && Boolean(walker.aloft),
    inside: false,
    crossing: false,
    hasJumped: false,
    footing: null,
    spared: false,
    lift: 0,
    risesAt,
  };
}

/** Why a token is in the air at a stop that it does not reach on foot. */
function explainPassing({ reason }: Walk, stop: PathStep, lift: number): Reason {
  if (stop.gait !== "walk" && !isLeap(stop)) return stop.gait;
  return lift !== 0 || reason === "held" ? "raised" : reason;
}

/** A space that it does not cross on foot. `lift` is how far up the mover has asked for it to go. */
function passThrough(walk: Walk, index: number, stop: PathStep, here: CentrePoint, lift: number): Ruling {
  const support = supportAt(walk.ground, walk.walker.body, here);
  const isBuoyed = stop.gait !== "walk" && !isLeap(stop);
  const passing = { support, footing: null, lift: walk.lift + (stop.gait === "walk" ? lift : 0) };
  if (!support.layer) {
    const aloft = isBuoyed || (walk.aloft && lift === 0);
    return { ...passing, earthbound: false, aloft, reason: explainPassing(walk, stop, lift) };
  }
  // A token that was raised by hand passes over ground at its own height without touching it.
  if (!isBuoyed && !walk.aloft && lift === 0) return { ...passing, earthbound: false, aloft: false };
  return { ...passing, ...restOn(index, support.layer), earthbound: true };
}

function findSupport(walk: Walk, index: number, stop: PathStep, from: CentrePoint, level: CentrePoint): Support {
  const { ground, walker } = walk;
  if (index === walk.risesAt) return supportAt(ground, walker.body, level);
  return overlooks(walk, from, level)
    ? inTheAir(walker.body, from.height)
    : goTo(ground, walker, from, walk.support, stop);
}

/** Whether a push runs into ground that is too high to step onto. A slope that has no faces is joined from any side. */
function bumps({ ground, walker }: Walk, { from, here }: Step): boolean {
  const solid = walker.forced && solidMet(ground, walker.body, from, here);
  return Boolean(solid && (!solid.area?.slope || solid.area.faced));
}

/** Whether a token is carried past what would have ended its move. */
const isSweptOn = ({ walker, stops }: Walk, { index }: Step, { kind }: MoveEvent): boolean =>
  Boolean(walker.swept) && kind !== "blocked" && index < stops.length - 1;

function judgeStep(walk: Walk, step: Step): Ruling {
  if (bumps(walk, step)) return block(walk);
  const leap = step.stop.gait === "jump" ? judgeLeap(walk, step) : null;
  if (leap?.event) return leap;
  const { layer } = walk.support;
  const ruling = layer ? judgeStepOnGround(walk, step, layer) : judgeStepOffGround(walk, step);
  if (ruling.event && isSweptOn(walk, step, ruling.event)) return layer ? restOn(step.index, layer) : {};
  return leap ? { ...ruling, ...leap } : ruling;
}

/** The top of the higher ground at a place. A hidden pit in it looks firm, and a hidden ledge is there all the same. */
const findTop = ({ ground, seen, walker: { body } }: Walk, place: CentrePoint): number =>
  Math.max(...[seen, ground].map((each) => groundUnder(each, body, place).layer.height));

function visitStop(walk: Walk & Pick<Ruling, "support">, index: number, stop: PathStep): void {
  const from = placeAt(walk, index - 1);
  const asked = stop.height - (walk.stops[index - 1] ?? walk.origin).height;
  const lift = Math.abs(asked) > DUST ? asked : 0;
  const level = { x: stop.x, y: stop.y, height: lift ? stop.height : from.height };
  if (index === walk.risesAt) level.height = findTop(walk, level);

  if (walk.earthbound && !lift && stop.gait !== "fly" && stop.gait !== "burrow") {
    walk.support = findSupport(walk, index, stop, from, level);
    const here = { x: stop.x, y: stop.y, height: walk.support.height };
    walk.path.push(here);
    carryOut(walk, judgeStep(walk, { index, stop, from, level, here }));
  } else {
    walk.path.push(level);
    carryOut(walk, passThrough(walk, index, stop, level, lift));
  }
}

function walkToEnd(walk: Walk): Walk {
  let index = 0;
  for (const stop of walk.stops) {
    visitStop(walk, index++, stop);
    if (walk.event) return walk;
  }
  return carryOut(walk, judgeArrival(walk));
}

/** What becomes of a token that is sent along these stops. One that ends in higher ground is judged again, going up it. */
export function judgeMove(ground: Ground, walker: Walker, origin: CentrePoint, stops: PathStep[]): Verdict {
  const walkRising = (risesAt: number): Walk => walkToEnd(beginWalk(ground, walker, origin, stops, risesAt));
  const level = walkRising(-1);
  const { path, event, reason, footing, aloft, lift, spared } = level.risesAt < 0 ? level : walkRising(level.risesAt);
  return { path, event, reason, footing, aloft, lift, spared };
}
