import { isDown } from "../actors/movement";
import { turnOf } from "../actors/time";
import type { Data } from "../foundry/documents";
import { replaceFlag } from "../foundry/flags";
import type { TokenGeometry } from "../foundry/tokens";
import { existing } from "../referee/guards";
import { totalFeet } from "../rules/fall-parts";
import type { Test } from "../rules/plan";
import type { Rolled } from "../rules/record";
import { CLIMBS, type Choice, type Pending, type PendingFall, type Question, type Stance } from "../storage/token";
import { areasUnder, groundUnder } from "../terrain/body";
import { courseFrom, dropTo } from "../terrain/course";
import { type CentrePoint, type Ground } from "../terrain/ground";
import { judgeMove } from "../terrain/judge/judge";
import type { Reason } from "../terrain/judge/reasons";
import { headOf, isSlip, type EventOf, type MoveEvent, type Slip, type Verdict } from "../terrain/move";
import { isStanding } from "../terrain/passages";
import type { CornerPosition } from "../terrain/position";
import { GM, groundSeenBy, PLAYER } from "../terrain/sight";
import { aloftBy, GROUNDED, HANGING, landedOn, stanceOn, stanceUpdate, storedPending } from "../tokens/state";
import { walkerOf } from "../tokens/walker";
import { CLIMBING_UP, findClimbingTest, hasDcFor } from "./climbs";
import { askAboutGap } from "./gap-question";
import type { Mover } from "./mover";
import { PlannedMove } from "./planned-move";
import { isHandMarked } from "./triggers";

/** Where the token goes, what is stored on it, and why that is no fall if it is not. */
export interface MoveResult {
  path: CentrePoint[];
  state: Data;
  pending: Pending | null;
  reason: Reason;
}

export function buildPendingFall(
  token: TokenDocument,
  at: CornerPosition,
  mover: Mover,
  more?: Partial<PendingFall>,
): PendingFall {
  return {
    kind: "fall",
    id: foundry.utils.randomID(),
    at,
    safe: at,
    mover: mover.id,
    mode: mover.mode,
    reason: "aloft",
    head: 0,
    opened: [],
    rolls: [],
    batch: mover.batch,
    after: landedOn(token)?.incident ?? "",
    ...more,
  };
}

export function buildQuestion(
  about: Question["about"],
  at: CornerPosition,
  mover: Mover,
  more: Partial<Question>,
): Question {
  return {
    kind: "question",
    id: foundry.utils.randomID(),
    at,
    mover: mover.id,
    mode: mover.mode,
    batch: mover.batch,
    about,
    choices: ["fell", "did-not-fall"],
    feet: 0,
    rest: [],
    opened: [],
    from: at.elevation,
    ...more,
  };
}

const countWalked = ({ moveOptions }: PlannedMove, path: CentrePoint[]): number =>
  (moveOptions.walked ?? 0) + path.length - 1;

/** A question that stops a move at the end of `path`. */
function buildStop(
  planned: PlannedMove,
  path: CentrePoint[],
  mover: Mover,
  { about, choices, feet }: Pick<Question, "about" | "choices" | "feet">,
): Question {
  const { opened, moveOptions } = planned;
  const { rises, local } = moveOptions;
  const walked = countWalked(planned, path);
  const more = { choices, feet: Math.round(feet), rest: planned.restOf(path), opened, rises, local, walked };
  const reserved = isDown(planned.token.actor) ? choices.filter((choice) => CLIMBS.includes(choice)) : [];
  const barred = reserved.length > 0 && { reserved, down: true };
  return buildQuestion(about, planned.positionAt(path, path.length - 1), mover, { ...more, ...barred });
}

/** What a question says of the check that its climb would take. */
const noteCheck = (test: Test | null): Pick<Question, "check"> =>
  test ? { check: "percent" in test ? { percent: test.percent } : { dc: test.dc } } : {};

/** The check that the answer Climb would lead to. Only a `secret` question tells of a hidden face. */
function findCheckAhead({ token, terrain, waypoints, moveOptions }: PlannedMove, secret: boolean): Test | null {
  const { event } = new PlannedMove(token, terrain, waypoints, { ...moveOptions, ...CLIMBING_UP }).judge();
  return event?.kind === "face" && (secret || !event.face.hidden) ? event.test : null;
}

const endsInTeleport = ({ stops }: PlannedMove, path: CentrePoint[]): boolean =>
  stops[path.length - 1]?.gait === "teleport";

/** Asks before a fall from the end of `path`, which is cut back to where the token last stood. */
function askBeforeFall(planned: PlannedMove, path: CentrePoint[], event: Slip, mover: Mover): Question {
  const { geometry, ground, moveOptions } = planned;
  const end = planned.endOf(path);
  const secret = event.kind === "hidden" || (event.kind === "slope" && event.area.hidden);
  const feet = totalFeet(courseFrom(groundSeenBy(secret ? GM : PLAYER, ground), geometry, end, headOf(event)));
  const teleports = event.kind === "edge" && endsInTeleport(planned, path);
  const face = planned.findFaceLeft(path, event);
  path.length = event.safe + 1;
  if (teleports) return buildStop(planned, path, mover, { about: "teleport", choices: ["set-down", "fell"], feet });
  const question = buildStop(planned, path, mover, {
    about: event.kind,
    choices: ["fell", ...(face ? ["climb-down" as const] : []), "did-not-fall", "stay"],
    feet,
  });
  if (face) Object.assign(question, noteCheck(findClimbingTest(planned.token.actor, face)));
  if (hasDcFor(planned.token.actor, face)) question.reserved = [...(question.reserved ?? []), "did-not-fall"];
  if (event.kind !== "hidden" || !moveOptions.local) return { ...question, secret };
  const traps = areasUnder(ground, geometry, end).filter(({ hidden, form }) => hidden && form !== "cover");
  return { ...question, traps: traps.map(({ id }) => id) };
}

const notePush = ({ forced, origin }: PlannedMove): Partial<PendingFall> =>
  forced ? { reason: "pushed", pushedFrom: origin } : {};

function pendingForSlip(
  planned: PlannedMove,
  path: CentrePoint[],
  event: Slip,
  rolls: Rolled[],
  mover: Mover,
): Pending {
  const { token, geometry, ground, opened, moveOptions } = planned;
  const end = path.at(-1);
  const teleports = endsInTeleport(planned, path) && !moveOptions.consent;
  // One who teleports onto a hidden pit falls from its rim, however high it set out.
  if (teleports && end && event.kind === "hidden")
    end.height = groundUnder(groundSeenBy(PLAYER, ground), geometry, end).layer.height;
  // Nobody strays off a slope's side by a push, but borrowed ground may still end where no drop was meant.
  const isDoubtful = event.kind === "edge" && event.doubtful && (!planned.forced || !isHandMarked(planned.terrain));
  const mode = planned.mode(event.kind, !isDoubtful);
  if (mode === "ask" || (teleports && event.kind === "edge")) return askBeforeFall(planned, path, event, mover);
  return buildPendingFall(token, planned.positionAt(path, path.length - 1), mover, {
    safe: planned.positionAt(path, event.safe),
    reason: opened.length && event.kind !== "slope" ? "lid" : event.kind,
    walked: countWalked(planned, path),
    head: headOf(event),
    footing: event.kind === "slope" && !event.certain && !moveOptions.consent && rolls.length === 0,
    opened,
    rolls,
    ...notePush(planned),
  });
}

/** What an event comes to: a fall or a question to store on the token, or else the reason why there is none. */
type Outcome = Pending | Reason;

/** The height at which a move would have ended, had nobody lowered it. Stairs on its way are no part of a drop. */
function findUnloweredHeight(planned: PlannedMove): number {
  const { geometry, ground, walker } = planned;
  const start = geometry.centreOf(planned.origin);
  const level = planned.stops.map((stop) => ({ ...stop, height: start.height }));
  return planned.endOf(judgeMove(ground, { ...walker, shielded: undefined }, start, level).path).height;
}

function settleLowering(planned: PlannedMove, path: CentrePoint[], event: EventOf<"lowered">, mover: Mover): Outcome {
  const { token, geometry, ground, walker, terrain } = planned;
  const from = Math.min(event.from, findUnloweredHeight(planned));
  const end = planned.endOf(path);
  const here = planned.positionAt(path, path.length - 1);
  const course = dropTo(ground, geometry, { ...end, height: from }, end.height);
  const shield = planned.shieldFrom("lowered", isHandMarked(terrain));
  if (shield || walker.harmless(course)) return shield ?? "harmless";
  const safe = geometry.positionAt({ ...end, height: from });
  return planned.mode("lowered", isHandMarked(terrain)) === "auto"
    ? buildPendingFall(token, here, mover, { safe, lowered: true, reason: "lowered" })
    : buildQuestion("lowered", here, mover, { feet: totalFeet(course), from: safe.elevation });
}

function settleHanging(planned: PlannedMove, path: CentrePoint[], mover: Mover): Outcome {
  const { token, geometry, ground, walker, moveOptions, terrain } = planned;
  const end = planned.endOf(path);
  const isKnockedOff = planned.forced && (planned.stood || walker.clings || planned.mounts.length > 0);
  const mode = planned.mode(isKnockedOff ? "edge" : "flight", isHandMarked(terrain));
  if (moveOptions.arranging) return "arranging";
  if (mode === "off") return "off";
  return mode === "auto" || walker.harmless(courseFrom(ground, geometry, end))
    ? buildPendingFall(token, planned.positionAt(path, path.length - 1), mover, notePush(planned))
    : buildHangingQuestion(terrain.ground, geometry, end, mover);
}

/** The referee makes the check, on a card. */
function settleFace(
  planned: PlannedMove,
  path: CentrePoint[],
  { face, test, needsGm, lifted }: EventOf<"face">,
  mover: Mover,
): Pending {
  const stop = buildStop(planned, path, mover, { about: "face", choices: ["climb", "stay"], feet: face.feet });
  const question = { ...stop, ...noteCheck(test) };
  if (lifted) {
    const reserved: Choice[] = [...(stop.reserved ?? []), "did-not-fall"];
    return { ...question, choices: ["climb", "did-not-fall", "stay"], reserved };
  }
  if (needsGm) return { ...question, secret: face.hidden };
  return buildPendingFall(planned.token, stop.at, mover, { reason: "climbing", climb: stop.rest });
}

/** `path` is changed to end where the token waits. */
export function settleEvent(
  planned: PlannedMove,
  path: CentrePoint[],
  event: MoveEvent,
  rolls: Rolled[],
  mover: Mover,
): Outcome {
  if (isSlip(event)) return pendingForSlip(planned, path, event, rolls, mover);
  const stop = (about: Question["about"], choices: Question["choices"], feet: number): Question =>
    buildStop(planned, path, mover, { about, choices, feet });

  switch (event.kind) {
    case "climb":
      return {
        ...stop("climb", ["climb", "stay"], event.feet),
        ...noteCheck(findCheckAhead(planned, event.hidden)),
        secret: event.hidden,
      };
    case "face":
      return settleFace(planned, path, event, mover);
    case "ladder":
      return stop("ladder", [event.feet > 0 ? "up" : "down", "stay"], Math.abs(event.feet));
    case "gap":
      return { ...stop("gap", [], totalFeet(event.course)), ...askAboutGap(planned.token, event) };
    case "notice":
      return { ...stop("notice", ["noticed", "walks-on"], 0), secret: true };
    case "lowered":
      return settleLowering(planned, path, event, mover);
    case "aloft":
      return settleHanging(planned, path, mover);
    case "lid":
      return "lidHeld";
    case "blocked":
      return "blocked";
  }
}

/** Asks whether a token in mid-air falls. Players are told only of the drop that they can see. */
export function buildHangingQuestion(
  ground: Ground,
  geometry: TokenGeometry,
  at: CentrePoint,
  mover: Mover,
  more?: Partial<Question>,
): Question {
  const seen = courseFrom(groundSeenBy(PLAYER, ground), geometry, at);
  const secret = more?.secret ?? walkerOf(geometry).harmless(seen);
  const feet = totalFeet(secret ? courseFrom(ground, geometry, at) : seen);
  return buildQuestion("aloft", geometry.positionAt(at), mover, { feet, secret, ...more });
}

function stanceAfter(planned: PlannedMove, verdict: Verdict, path: CentrePoint[]): Stance {
  const { token, geometry, ground, terrain, stops } = planned;
  const end = path.at(-1);
  if (!end) return stanceOn(token);
  const footing = verdict.footing ?? "";
  if (isStanding(ground, geometry, end)) return { ...GROUNDED, footing, turn: footing && turnOf(token) };
  if (planned.onRope && !verdict.event) return HANGING;
  if (verdict.aloft) return aloftBy(existing(stops[path.length - 1]).gait);
  const { raisedOver, excused } = planned.stood ? GROUNDED : stanceOn(token);
  if (verdict.lift === 0 || !terrain.uneven) return { ...GROUNDED, raisedOver, excused };
  const beneath = groundUnder(ground, geometry, { ...geometry.centreOf(planned.origin), height: end.height });
  return { ...GROUNDED, raisedOver: beneath.layer.height, excused };
}

/** `state` is empty when there is nothing new to store. */
export function buildMoveResult(planned: PlannedMove, verdict: Verdict, rolls: Rolled[], mover: Mover): MoveResult {
  const { token } = planned;
  const path = [...verdict.path];
  const outcome = verdict.event ? settleEvent(planned, path, verdict.event, rolls, mover) : verdict.reason;
  const pending = typeof outcome === "string" ? null : outcome;
  // A climber who has left its hold is a climber no more, and is asked about again if its fall is undone.
  const hasLetGo = pending && verdict.aloft && verdict.event?.kind === "aloft";
  return {
    path,
    pending,
    reason: typeof outcome === "string" ? outcome : verdict.reason,
    state: {
      ...((pending ?? storedPending(token)) && replaceFlag("pending", pending)),
      ...stanceUpdate(token, hasLetGo ? aloftBy("walk") : stanceAfter(planned, verdict, path)),
    },
  };
}
