/** Works out, from the stored documents, whether anything holds a token up, and what to do if nothing does. */
import { flightOf, isAirborne, isEthereal } from "../actors/movement";
import { sceneOf, type Data } from "../foundry/documents";
import { specialStatus } from "../foundry/effects";
import { replaceFlag } from "../foundry/flags";
import { updateWithoutHistory } from "../foundry/moves";
import { terrainOf } from "../foundry/terrain";
import type { SceneTerrain } from "../foundry/terrain-reader";
import { positionOf, TokenGeometry } from "../foundry/tokens";
import type { Choice, Pending, Question, Stance } from "../storage/token";
import { isBorrowed } from "../terrain/area";
import { besideEdge, buriedIn, groundUnder, inWater, supportAt } from "../terrain/body";
import { courseFrom } from "../terrain/course";
import { findTopAbove, judgeEnding } from "../terrain/ending";
import { STANDING, type CentrePoint, type Ground } from "../terrain/ground";
import { inPassage, inStairwell, isStanding } from "../terrain/passages";
import type { MoveWaypoint } from "../terrain/position";
import { groundSeenBy, PLAYER } from "../terrain/sight";
import { neverFalls } from "../tokens/exempt";
import { isMovedByRideable, isOffGround, mountsAt } from "../tokens/mounts";
import {
  aloftBy,
  GROUNDED,
  isBuoyant,
  landedOn,
  pendingOn,
  questionOn,
  stanceOn,
  stanceUpdate,
  storedPending,
} from "../tokens/state";
import { findGroundFor, walkerOf } from "../tokens/walker";
import { isHeldByRope } from "./late-ropes";
import { isResized } from "./move-kinds";
import { buildHangingQuestion } from "./move-result";
import type { Sighting } from "./sighting";
import { trips } from "./sightings";
import { triggerMode } from "./triggers";

/** A token, with its scene's ground. */
interface Situation {
  token: TokenDocument;
  ground: Ground;
  geometry: TokenGeometry;
  place: CentrePoint;
  sighting: Sighting;
}

/** What should become of a token. What is left out stays as it is. */
interface Finding {
  height?: number;
  stance?: Stance;
  question?: Pending;
}

/** A token that others have left in the air may simply belong on the ground. One that has just paid for this fall cannot again. */
const choicesFor = ({ paid }: Sighting): Choice[] => [...(paid ? [] : ["fell" as const]), "set-down", "did-not-fall"];

function passesThroughGround(token: TokenDocument, { gait }: Sighting): boolean {
  const burrows = [token.movementAction, gait, stanceOn(token).gait].includes("burrow");
  return burrows || isEthereal(token.actor) || Boolean(token.actor?.statuses.has(specialStatus("BURROW") ?? ""));
}

/** Whether it needs no ground: it never falls, passes through the ground, rides, follows a platform or is in water. */
const needsNoGround = ({ token, ground, geometry, place, sighting }: Situation): boolean =>
  neverFalls(token) ||
  trips.has(token) ||
  passesThroughGround(token, sighting) ||
  isMovedByRideable(token) ||
  isHeldByRope(token) ||
  mountsAt(token).length > 0 ||
  inWater(ground, geometry, place);

/** Whether its own wings or hands keep it up. */
function holdsItself({ token, ground, geometry, place, sighting }: Situation): boolean {
  const climbs = token.movementAction === "climb" || sighting.gait === "climb";
  return flightOf(token).upheld || sighting.gait === "fly" || (climbs && besideEdge(ground, geometry, place));
}

const isOff = ({ token }: Situation, trigger: "edge" | "hidden" | "flight"): boolean =>
  triggerMode(trigger, sceneOf(token)) === "off";

/** A token that was standing, and has been moved, resized or left behind by its ground. */
function judgeStood(situation: Situation, stood: MoveWaypoint): Finding {
  const { token, ground, geometry, place, sighting } = situation;
  const former = new TokenGeometry(token, geometry.unit, stood);
  const at = former.centreOf(stood);
  const end = sighting.lagging ? { ...place, height: stood.elevation * geometry.unit } : place;
  const ending = judgeEnding(ground, walkerOf(geometry), { at, body: former }, end);
  const { height } = ending.place;

  const walks = !isAirborne(token) && !isBuoyant(sighting.gait ?? "walk");
  if (holdsItself(situation) && !(ending.kind === "ground" && walks))
    return buriedIn(ground, geometry, place) ? { height } : { stance: aloftBy(sighting.gait ?? "walk") };
  if (ending.kind === "ground" && height > place.height) return { height, stance: GROUNDED };
  const { layer } = supportAt(ground, former, at);
  const leftBorrowed = layer ? isBorrowed(layer.area) : inStairwell(ground, former, at);
  if (leftBorrowed && isOff(situation, "edge")) return {};
  if (ending.kind === "ground") return { height, stance: GROUNDED };
  if (sighting.gentle || isOff(situation, ending.kind === "hidden" ? "hidden" : "edge"))
    return { height: groundUnder(ground, geometry, ending.place).layer.height, stance: GROUNDED };

  const question = buildHangingQuestion(ground, geometry, ending.place, sighting.mover, {
    secret: ending.kind === "hidden",
    choices: choicesFor(sighting),
  });
  return { height, stance: aloftBy("walk"), question };
}

/** A token that a hand raised is asked about once the ground beneath it has dropped away far enough to hurt. */
function judgeRaised(situation: Situation, raisedOver: number): Finding {
  const { ground, geometry, place, sighting } = situation;
  const hurts = (seen: Ground): boolean => {
    const { layer } = groundUnder(seen, geometry, place);
    const { landing } = courseFrom(seen, geometry, place);
    const feet = Math.round(raisedOver - layer.height);
    return feet > 0 && !walkerOf(geometry).harmless({ legs: [{ kind: "drop", feet }], landing });
  };
  if (!hurts(ground)) return {};
  const secret = !hurts(groundSeenBy(PLAYER, ground));
  if (isOff(situation, "flight") || isOff(situation, secret ? "hidden" : "edge")) return {};
  return {
    stance: { ...GROUNDED, raisedOver },
    question: buildHangingQuestion(ground, geometry, place, sighting.mover, { secret }),
  };
}

/** The stance of a token that has appeared in mid-air. Nothing is asked until it moves. */
const APPEARED: Stance = { ...GROUNDED, aloft: true, gait: "teleport" };

/** A token that others have put where it is comes out of solid ground. `null` if it was in the air already. */
function judgePlaced(situation: Situation): Finding | null {
  const { ground, geometry, place, sighting } = situation;
  const top = findTopAbove(ground, walkerOf(geometry), place);
  if (top === null && !sighting.appeared) return null;
  const height = top ?? place.height;
  const at = { ...place, height };
  if (isStanding(ground, geometry, at)) return { height, stance: GROUNDED };
  if (holdsItself(situation) || inPassage(ground, geometry, at)) return { height };
  if (!supportAt(groundSeenBy(PLAYER, ground), geometry, at).layer) return { height, stance: APPEARED };
  if (isOff(situation, "hidden")) return { height: groundUnder(ground, geometry, at).layer.height, stance: GROUNDED };
  const more = { secret: true, choices: choicesFor(sighting) };
  return {
    height,
    stance: aloftBy("walk"),
    question: buildHangingQuestion(ground, geometry, at, sighting.mover, more),
  };
}

/** A token that has lost its wings, its hold or its mount is asked about, if the fall would hurt. */
function judgeHanging(situation: Situation): Finding {
  const { ground, geometry, place, sighting } = situation;
  const harmless = walkerOf(geometry).harmless(courseFrom(ground, geometry, place));
  if (harmless || isOff(situation, "flight")) return {};
  return {
    stance: aloftBy("walk"),
    question: buildHangingQuestion(ground, geometry, place, sighting.mover, { choices: choicesFor(sighting) }),
  };
}

/** A rider that has parted from its mount steps down, if that would not hurt. One that has only risen or sunk may be ahead of it. */
function stepsDown({ ground, geometry, place, sighting }: Situation): boolean {
  const isUnseated = sighting.leftBehind ?? (sighting.dismounted && sighting.drifted);
  return Boolean(isUnseated) && walkerOf(geometry).harmless(courseFrom(ground, geometry, place));
}

/** A token that nothing in the scene holds up. */
function judgeUnsupported(situation: Situation, { uneven }: SceneTerrain): Finding {
  const { token, ground, geometry, place, sighting } = situation;
  const { drifted } = sighting;
  const solid = drifted?.elevation === positionOf(token).elevation && buriedIn(ground, geometry, place);
  if (solid && !buriedIn(ground, geometry, geometry.centreOf(drifted)))
    return { height: solid.height, stance: GROUNDED };

  const stance = stanceOn(token);
  if (stance.excused || isBuoyant(stance.gait)) return {};
  if (sighting.stood && stance.raisedOver === null) return judgeStood(situation, sighting.stood);
  if (sighting.gentle || holdsItself(situation)) return {};
  if (stepsDown(situation)) return { height: groundUnder(ground, geometry, place).layer.height, stance: GROUNDED };
  return judgeAloft(situation, stance, uneven);
}

/** A token that was in the air before this, and that nothing holds there. */
function judgeAloft(situation: Situation, stance: Stance, uneven: boolean): Finding {
  const { token, ground, geometry, sighting } = situation;
  if (stance.aloft || (sighting.dismounted && stance.raisedOver === null)) return judgeHanging(situation);
  const from = sighting.drifted ?? sighting.stood ?? (sighting.dismounted && positionOf(token));
  if (!from || !uneven) return {};
  return judgeRaised(
    situation,
    stance.raisedOver ?? groundUnder(ground, geometry, geometry.centreOf(from)).layer.height,
  );
}

/** Whether a fall has the token in hand, even if a change of size has shifted it from the place where that holds it. */
export function isInFall(token: TokenDocument): boolean {
  const stored = storedPending(token);
  return pendingOn(token)?.kind === "fall" || (stored?.kind === "held" && game.messages.has(stored.card));
}

/** A second drag off the same edge may arrive after the fall of the first, and take the token from where that left it. */
function undoLateDrag(token: TokenDocument): Data | null {
  const stored = storedPending(token);
  const landed = landedOn(token);
  if (stored?.kind !== "fall" || !landed || stored.after === landed.incident) return null;
  const { incident: id, card, rest, held } = landed;
  return { ...rest, ...replaceFlag("pending", held && card ? { kind: "held", id, card, at: rest } : null) };
}

/** A question that stopped a move lapses if a change of size has since taken the token off the ground. */
function openQuestionOn(token: TokenDocument, { stood }: Sighting): Question | undefined {
  const question = questionOn(token);
  const { width, height } = token._source;
  const resized = stood && isResized(stood, { ...stood, width, height });
  return question?.about !== "aloft" && resized && isOffGround(token) ? undefined : question;
}

/** What should become of a token where it is. `null` if the question that it has been `asked` stands. */
function judgeSituation(situation: Situation, terrain: SceneTerrain, asked: boolean): Finding | null {
  const { token, ground, geometry, place, sighting } = situation;
  const stands = supportAt(ground, geometry, place);
  const free = !stands.layer && needsNoGround(situation);
  const placed = sighting.placed && !stands.layer && !free && !asked && judgePlaced(situation);
  if (placed) return placed;
  if (stands.layer || inStairwell(ground, geometry, place)) {
    const { footing, turn } = stanceOn(token);
    const sunk = (sighting.stood ?? sighting.placed) && stands.height > place.height + STANDING;
    const rises = sunk && !passesThroughGround(token, sighting) && !neverFalls(token);
    return { stance: { ...GROUNDED, footing, turn }, ...(rises && { height: stands.height }) };
  }
  if (free || inPassage(ground, geometry, place)) return {};
  return asked ? null : judgeUnsupported(situation, terrain);
}

/** The update that puts a token right. `null` if all is well with the token, or it is falling or already asked about. */
export function findRemedy(token: TokenDocument, sighting: Sighting): Data | null {
  const terrain = terrainOf(token.parent);
  const asked = openQuestionOn(token, sighting);
  if (!terrain || isInFall(token) || (asked && asked.about !== "aloft")) return null;
  const late = sighting.stood && undoLateDrag(token);
  if (late) return late;

  const geometry = new TokenGeometry(token, terrain.unit);
  const place = geometry.centreOf();
  const ground = findGroundFor(geometry, terrain.ground, place);
  const finding = judgeSituation({ token, ground, geometry, place, sighting }, terrain, Boolean(asked));
  if (!finding) return null;

  const { height = place.height, stance, question = null } = finding;
  // Only its height is sent, so that a script which has moved it on meanwhile is not pulled back.
  const { elevation, level } = geometry.positionAt({ ...place, height });
  const update = {
    ...(elevation !== positionOf(token).elevation && { elevation, ...(level && { level }) }),
    ...((question ?? storedPending(token)) && replaceFlag("pending", question)),
    ...(stance && stanceUpdate(token, stance)),
  };
  return Object.keys(update).length ? update : null;
}

/** Sets a token down, or asks about it, if nothing holds it up. `otherwise` is stored if that finds nothing to do. */
export async function applyRemedy(token: TokenDocument, sighting: Sighting, otherwise?: Data): Promise<void> {
  const remedy = findRemedy(token, sighting) ?? otherwise;
  if (remedy) await updateWithoutHistory(token, remedy, { onward: true, remedy: true });
}
