/** Moves the tokens of one drag in step: when a trap or a question stops one, the rest halt where they have got to. */
import type { Data } from "../foundry/documents";
import { replaceFlag } from "../foundry/flags";
import { reportError } from "../foundry/text";
import { finishAll } from "../rules/finish-all";
import { distance } from "../terrain/geometry";
import { DUST, withSprung } from "../terrain/ground";
import { isSlip, type Verdict } from "../terrain/move";
import { isStanding } from "../terrain/passages";
import { haltOn } from "../tokens/state";
import { judgeRolled, judgeUnrolled } from "./chances";
import { executeMove, type JudgedMove } from "./execute-move";
import { buildMoveResult } from "./move-result";
import type { Mover } from "./mover";
import { PlannedMove } from "./planned-move";

/** One token's move, and Foundry's options for it. */
export interface GroupMove {
  planned: PlannedMove;
  options: Data;
}

interface Member extends GroupMove, JudgedMove {
  /** How many steps it would finish by itself, before a fall, a question or the end of its path. */
  alone: number;
  /** How many it takes with the group. */
  steps: number;
  /** The dice for its event have been rolled, since the group gets that far. */
  rolled?: boolean;
  /** What stops it, if that halts the others. */
  stoppedBy?: "trap" | "question";
}

/** The pixels that a token has covered after each of its steps. One that jumps takes fewer steps than one that walks. */
function measureSteps({ geometry, origin, stops }: PlannedMove): number[] {
  const start = geometry.centreOf(origin);
  let covered = 0;
  return stops.map((stop, index) => (covered += distance(stops[index - 1] ?? start, stop)));
}

/** How many of a token's steps lie within so many pixels, give or take the rounding of hexes. */
function countStepsWithin(planned: PlannedMove, pixels: number): number {
  const reach = pixels + planned.geometry.grid.size / 8;
  return measureSteps(planned).filter((covered) => covered <= reach).length;
}

/** The steps that come before a verdict's event. The one that falls, or treads on a lid, is not finished. */
function countFinished({ path, event }: Verdict): number {
  if (isSlip(event)) return event.safe + 1;
  return event?.kind === "lid" ? path.length - 1 : path.length;
}

/** Notes where a member's verdict stops it. A fall that was in plain sight halts nobody. */
function noteStop(member: Member, mover: Mover): void {
  const { planned, verdict, rolls } = member;
  const { path, pending } = buildMoveResult(planned, verdict, rolls, mover);
  const { event } = verdict;
  member.alone = countFinished(verdict);
  member.stoppedBy = undefined;
  if (pending?.kind === "question" && pending.rest.length > 0) {
    member.stoppedBy = "question";
    member.alone = path.length;
  } else if (pending?.kind === "fall") {
    const isHiddenSlope = event?.kind === "slope" && event.area.hidden;
    if (isHiddenSlope || pending.reason === "hidden" || pending.reason === "lid") member.stoppedBy = "trap";
  }
}

const isHalted = ({ steps, alone, rolled }: Member): boolean => steps < alone || !rolled;

const isAsked = ({ stoppedBy }: Member): boolean => stoppedBy === "question";

const measureAlone = ({ planned, alone }: Member): number => measureSteps(planned).slice(0, alone).at(-1) ?? 0;

/** Whether a member would risk a fall with the very step that a question keeps another from taking. */
function isHeldBack(member: Member, members: Member[]): boolean {
  const { planned, verdict, alone } = member;
  if (isAsked(member) || !(isSlip(verdict.event) || verdict.event?.kind === "lid")) return false;
  return members.some(
    (other) => other.rolled && isAsked(other) && alone >= countStepsWithin(planned, measureAlone(other)),
  );
}

/** Judges the nearest event first, so that nothing is rolled for ground that the group never reaches. */
async function judgeMembers(moves: GroupMove[], mover: Mover): Promise<Member[]> {
  const members = moves.map((move): Member => ({
    ...move,
    verdict: judgeUnrolled(move.planned),
    rolls: [],
    alone: 0,
    steps: 0,
  }));
  for (const member of members) noteStop(member, mover);
  const inTurn = members.toSorted(
    (a, b) => measureAlone(a) - measureAlone(b) || Number(isAsked(b)) - Number(isAsked(a)),
  );
  let halt = Infinity;
  for (const member of inTurn) {
    const { planned } = member;
    if (member.alone > countStepsWithin(planned, halt) || isHeldBack(member, members)) continue;
    Object.assign(member, await judgeRolled(planned, mover.mode, planned.moveOptions.consent));
    member.rolled = true;
    noteStop(member, mover);
    if (member.stoppedBy) halt = Math.min(halt, measureAlone(member));
  }
  for (const member of members) member.steps = Math.min(member.alone, countStepsWithin(member.planned, halt));
  const unhalted = members.filter((member) => !isHalted(member));
  for (const member of unhalted) member.rolled = !isHeldBack(member, unhalted);
  return members;
}

/** The verdict on a member's move as far as the group goes. `null` if it cannot stop there, as over a gap. */
function judgeHalt({ planned, verdict, steps }: Member): Verdict | null {
  const end = verdict.path[steps - 1];
  if (!end) return { ...verdict, path: [], event: null, spared: false };
  const short = new PlannedMove(planned.token, planned.terrain, planned.waypoints, planned.moveOptions);
  short.stops.splice(steps);
  Object.assign(short.walker, { held: planned.walker.held, footing: planned.walker.footing });
  const halted = judgeUnrolled(short);
  return !halted.event && Math.abs(short.endOf(halted.path).height - end.height) <= DUST ? halted : null;
}

/** Whether two members share a space after these many steps each. */
function overlap(a: Member, stepsOfA: number, b: Member, stepsOfB: number): boolean {
  const first = a.planned.endOf(a.verdict.path.slice(0, stepsOfA));
  const second = b.planned.endOf(b.verdict.path.slice(0, stepsOfB));
  const apart = a.planned.geometry.radius + b.planned.geometry.radius - a.planned.geometry.grid.size / 4;
  return Math.abs(first.x - second.x) < apart && Math.abs(first.y - second.y) < apart;
}

/** Whether a member would halt on one of these lids. */
function haltsOnLid({ planned, verdict, steps }: Member, lids: string[]): boolean {
  const { terrain, geometry } = planned;
  const end = planned.endOf(verdict.path.slice(0, steps));
  return isStanding(terrain.ground, geometry, end) && !isStanding(withSprung(terrain.ground, lids), geometry, end);
}

/** One who would halt over a gap, or on a lid that opens behind it, goes on to the far side. Those ahead make room. */
function findRoom(members: Member[]): void {
  const fallers = members.filter((member) => member.stoppedBy === "trap" && !isHalted(member));
  const opened = fallers.flatMap(({ planned }) => planned.opened);
  const isInTheWay = (member: Member): boolean =>
    members.some(
      (other) =>
        other.steps > member.steps &&
        overlap(member, member.steps, other, other.steps) &&
        !overlap(member, 0, other, 0),
    );
  for (;;) {
    const next = members.find(
      (member) =>
        member.steps < member.alone && (!judgeHalt(member) || haltsOnLid(member, opened) || isInTheWay(member)),
    );
    if (!next) return;
    next.steps++;
  }
}

/** A halted token keeps the rest of its move only if an answer may send it on. */
function haltMember(member: Member, verdict: Verdict, { batch }: Mover, waits: boolean): JudgedMove {
  const { planned, steps } = member;
  const { rises, local, walked = 0 } = planned.moveOptions;
  const at = planned.positionAt(verdict.path, steps - 1);
  const rest = waits ? planned.restOf(verdict.path) : [];
  const state = replaceFlag("halt", { batch, at, rest, rises, local, walked: walked + steps });
  return { verdict: { ...verdict, reason: "halted" }, rolls: [], state };
}

/** What becomes of one member. With nothing, it is judged alone. */
function settleMember(member: Member, mover: Mover, waits: boolean): JudgedMove | undefined {
  const { planned, verdict, rolls } = member;
  if (!isHalted(member)) return { verdict, rolls, state: haltOn(planned.token) && replaceFlag("halt", null) };
  const halted = judgeHalt(member);
  return halted ? haltMember(member, halted, mover, waits) : undefined;
}

async function judgeInStep(
  moves: GroupMove[],
  mover: Mover,
): Promise<{ judged: (JudgedMove | undefined)[]; halts: boolean }> {
  const members = await judgeMembers(moves, mover);
  findRoom(members);
  const stops = members.flatMap((member) => (isHalted(member) ? [] : (member.stoppedBy ?? [])));
  const waits = !stops.includes("trap");
  return { judged: members.map((member) => settleMember(member, mover, waits)), halts: stops.length > 0 };
}

/** Makes the moves of a group, and gives whether it has halted. If they cannot be judged together, each is made alone. */
export async function executeInStep(moves: GroupMove[], mover: Mover, onward = false): Promise<boolean> {
  const together = await judgeInStep(moves, mover).catch(reportError);
  await finishAll(
    moves.map(({ planned, options }, index) => executeMove(planned, mover, options, onward, together?.judged[index])),
  );
  return Boolean(together?.halts);
}
