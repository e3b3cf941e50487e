/** Decides a step that ends with no ground under it. */
import type { Area } from "../area";
import { isBlock } from "../blocks";
import { areasUnder, buriedIn, groundUnder, leavesSlopeFace, supportAt } from "../body";
import { courseFrom, type Course } from "../course";
import { STANDING, STEP, type CentrePoint } from "../ground";
import { SADDLE, type Jump } from "../move";
import { inPassage, inStairwell } from "../passages";
import { canJump, measureCrossing } from "./jumps";
import { climbDownFace, climbUpFace } from "./climbing";
import type { Reason } from "./reasons";
import {
  block,
  decide,
  fallIntoTrap,
  findLadder,
  findTrapShield,
  goTo,
  overlooks,
  placeAt,
  restOn,
  setDown,
  stopAtFoothold,
  type Decision,
  type Ruling,
  type Step,
  type Walk,
} from "./walk";

/** Whether it steps onto a mount that is itself off the ground. One that only stands below is fallen past. */
const boardsMount = ({ ground, walker }: Walk, here: CentrePoint): boolean =>
  Boolean(walker.ridesAt?.(here)) &&
  groundUnder(ground, walker.body, here).layer.height < here.height - SADDLE - STANDING;

/** Whether there seems to be ground at a place where there is none. */
const looksFirm = ({ seen, walker }: Walk, here: CentrePoint): boolean =>
  Boolean(supportAt(seen, walker.body, here, STEP).layer);

/** Higher ground stops a push. A walker goes through it, and `arrival.ts` sees to one that ends there. */
const enterHigherGround: Decision<Step> = (walk, { from, here }) => {
  if (!buriedIn(walk.ground, walk.walker.body, here) && !overlooks(walk, from, here)) return null;
  return walk.walker.forced ? block(walk) : { inside: true, reason: "inside" };
};

const neverFall: Decision<Step> = ({ walker }) => (walker.neverFalls ? { reason: "never" } : null);

const standInStairwell: Decision<Step> = ({ ground, walker }, { index, here }) =>
  inStairwell(ground, walker.body, here) ? { ...restOn(index, null), reason: "passage" } : null;

/** One who has come off a face is walking on, and is as unready for a trap as anybody. */
const clingToFace: Decision<Step> = (walk, { stop, here }) => {
  if (stop.gait !== "climb") return null;
  const walksOn = !walk.aloft && (walk.reason === "climb" || walk.walker.pastFace);
  return walksOn && looksFirm(walk, here) ? null : { aloft: true, reason: "climb" };
};

const hangInPassage: Decision<Step> = ({ ground, walker }, { here }) =>
  inPassage(ground, walker.body, here) ? { aloft: true, reason: "passage" } : null;

const boardMount: Decision<Step> = (walk, { here }) =>
  boardsMount(walk, here) ? { aloft: true, reason: "riding" } : null;

/** What can hold a token where there is no ground. */
const HOLDS = [
  climbUpFace,
  enterHigherGround,
  neverFall,
  standInStairwell,
  climbDownFace,
  clingToFace,
  hangInPassage,
  boardMount,
];

/** A step over a drop. */
interface Drop extends Step {
  /** The way down, as far as it can be seen. */
  course: Course;
  /** Why going down would cost it nothing, if it would not. */
  free?: Reason;
  /** It would fall, were it not shielded. */
  spared: boolean;
  /** It is a trap that the walker is not taken by. */
  avoided: boolean;
  /** The rest of the path could carry it over. */
  canCross: boolean;
  /** The jump that that would take. */
  jump?: Jump;
  /** It has left borrowed ground, or a floor that was traced on some, where the GM has marked no way down. */
  offBorrowed: boolean;
}

/** Whether the GM has marked a way down through the floor at this height. */
function cutsFloor({ form, sunken, storey, height, opensFloor }: Area, floor: number): boolean {
  if (sunken) return storey >= floor - STANDING;
  return (form === "hole" || opensFloor) && Math.abs((height ?? floor) - floor) <= STANDING;
}

function leavesBorrowed({ ground, walker, foothold }: Walk, here: CentrePoint): boolean {
  const areas = areasUnder(ground, walker.body, here);
  // A block that is still here has given way to a marking.
  if (areas.some((area) => cutsFloor(area, here.height) || (isBlock(area) && area === foothold.area))) return false;
  return (
    foothold.isBorrowed ||
    areas.some(({ guessed, height }) => guessed && Math.abs(Number(height) - here.height) <= STANDING)
  );
}

/** Whether the rest of the path, carried over this gap, ends on ground no lower than it left. */
function endsNoLower(walk: Walk, { index, stop, here }: Step): boolean {
  const { seen, walker, stops } = walk;
  let support = supportAt(seen, walker.body, here, 0);
  let last = stop;
  for (const next of stops.slice(index + 1)) {
    support = goTo(seen, walker, last, support, next);
    last = next;
  }
  const end = { ...last, height: support.height };
  const isHeld =
    Boolean(support.layer ?? buriedIn(seen, walker.body, end)) ||
    inStairwell(seen, walker.body, end) ||
    boardsMount(walk, end);
  return isHeld && end.height >= here.height - STANDING;
}

/** Why a walker gets down a course by itself with no fall, if it does. */
function findEasyWayDown({ walker, foothold }: Walk, course: Course): Reason | undefined {
  if (walker.harmless(course)) return "harmless";
  return walker.canClimb && !walker.forced && foothold.foot <= course.rest.height + STEP ? "climber" : undefined;
}

/** `trapShield` is why the walker is not taken by the hidden drop that is here, if there is one. */
function surveyDrop(walk: Walk, step: Step, trapShield?: Reason): Drop {
  const { ground, seen, walker } = walk;
  const { here } = step;
  const course = courseFrom(trapShield ? ground : seen, walker.body, here);
  const easy = findEasyWayDown(walk, course);
  const free = trapShield ?? walker.shielded?.edge ?? easy;
  const canCross = !walker.forced && (Boolean(free) || walker.gap !== "fall") && endsNoLower(walk, step);
  return {
    ...step,
    course,
    free,
    spared: !easy,
    avoided: Boolean(trapShield),
    canCross,
    jump: canCross && !free ? measureCrossing(walk, step) : undefined,
    offBorrowed: leavesBorrowed(walk, here),
  };
}

const offerLadderDown: Decision<Drop> = (walk, { free, canCross }) => {
  const ladder = free || canCross || walk.walker.canFly ? null : findLadder(walk);
  return ladder && ladder.feet < 0 ? stopAtFoothold(walk, ladder) : null;
};

const ignoreBorrowed: Decision<Drop> = ({ walker }, { offBorrowed }) =>
  offBorrowed && walker.ignoresBorrowed ? { earthbound: false, reason: "off" } : null;

const takeWing: Decision<Drop> = ({ walker }, { free }) =>
  walker.canFly && !free ? { earthbound: false, aloft: true, reason: "wings" } : null;

/** A move that ends on a known trap is let down into it. */
const crossGap: Decision<Drop> = (walk, { index, free, avoided, canCross, jump }) => {
  if (!canCross || (avoided && index === walk.stops.length - 1)) return null;
  if (free) return { crossing: true, reason: free === "harmless" ? "crossed" : free };
  const jumps = walk.walker.gap === "cross" && canJump(walk, jump?.gap);
  return jumps ? { crossing: true, hasJumped: true, reason: "crossed" } : null;
};

const hasLidOpened = ({ ground, walker: { body, opened } }: Walk, here: CentrePoint): boolean =>
  Boolean(opened?.length && areasUnder(ground, body, here).some(({ id }) => opened.includes(id)));

/** A drop that looks harmless may have a trap at its foot. Only a fall leaves a lid open, so one that opens makes a fall. */
const stepDownUnhurt: Decision<Drop> = (walk, { here, free, spared }) => {
  if (!free || ((free === "harmless" || free === "climber") && hasLidOpened(walk, here))) return null;
  const isTrapped = !findTrapShield(walk, here) && courseFrom(walk.ground, walk.walker.body, here).found.length > 0;
  return isTrapped ? fallIntoTrap(walk) : { ...setDown(walk, here), reason: free, spared: walk.spared || spared };
};

/** One who comes out of higher ground over a drop has probably been dragged through it, and is asked too. */
const askAboutGap: Decision<Drop> = (walk, { course, canCross, jump }) => {
  const isAsked = (canCross || walk.inside) && !walk.walker.forced && walk.walker.gap !== "fall";
  return isAsked ? stopAtFoothold(walk, { kind: "gap", course, canCross, jump }) : null;
};

/** What can spare a token the drop that is under it. */
const ESCAPES = [offerLadderDown, ignoreBorrowed, takeWing, crossGap, stepDownUnhurt, askAboutGap];

function fallOffEdge(walk: Walk, { here, offBorrowed }: Drop): Ruling {
  const safe = walk.foothold.index;
  const doubtful = offBorrowed || leavesSlopeFace(walk.seen, walk.walker.body, placeAt(walk, safe), here);
  return { event: { kind: "edge", safe, doubtful } };
}

function judgeDrop(walk: Walk, step: Step): Ruling {
  const isHidden = looksFirm(walk, step.here);
  const trapShield = isHidden ? findTrapShield(walk, step.here) : undefined;
  if (isHidden && !trapShield) return fallIntoTrap(walk);
  if (walk.crossing) return {};
  const drop = surveyDrop(walk, step, trapShield);
  return decide(ESCAPES, walk, drop) ?? fallOffEdge(walk, drop);
}

export function judgeStepOffGround(walk: Walk, step: Step): Ruling {
  return { footing: null, inside: false, ...(decide(HOLDS, walk, step) ?? { aloft: false, ...judgeDrop(walk, step) }) };
}
