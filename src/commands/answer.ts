/** Carries out the answer to a question about a move. */
import { idOf, owns, sceneOf } from "../foundry/documents";
import { replaceFlag } from "../foundry/flags";
import { findMarked, ledgerOptions, updateMarking } from "../foundry/markings";
import { carryToken, updateWithoutHistory } from "../foundry/moves";
import { requireTerrain } from "../foundry/terrain";
import { TokenGeometry } from "../foundry/tokens";
import { draftClimb } from "../incidents/climbs";
import type { Draft } from "../incidents/draft";
import { endHalt, followOn, isStillAsked, listHalted, planRest } from "../incidents/go-on";
import { openIncidents } from "../incidents/open";
import { withTies } from "../incidents/tied-falls";
import { judgeUnrolled } from "../movement/chances";
import { CLIMBING_UP } from "../movement/climbs";
import { executeInStep, type GroupMove } from "../movement/in-step";
import { buildMoveResult, buildPendingFall } from "../movement/move-result";
import type { Mover } from "../movement/mover";
import type { MoveOptions } from "../movement/move-options";
import { PlannedMove } from "../movement/planned-move";
import { ownToken } from "../referee/guards";
import { finishAll } from "../rules/finish-all";
import { Refusal } from "../rules/words";
import type { Choice, Halt, Question } from "../storage/token";
import { groundUnder } from "../terrain/body";
import { GROUNDED, questionOn, stanceUpdate, storedPending, wasCarriedIn } from "../tokens/state";
import { climbsWhileDown, skipsClimbCheck } from "./climb";
import { draftJump, isBeyondJump } from "./jump";
import { takeLadder } from "./ladder";
import { settleNotices } from "./notice";
import { restoreSupport } from "./support";

/** Only GMs are asked about anything hidden. */
export const mayAnswer = ({ about, secret }: Question, token: TokenDocument, user: User): boolean =>
  user.isGM || (about !== "hidden" && about !== "notice" && !secret && owns(user, token));

/** A question is stored on its token, where an owner can rewrite it. The map says what the move really stopped at. */
function stopsAtSecret(token: TokenDocument, { rest, opened }: Question): boolean {
  if (rest.length === 0) return false;
  const { event } = judgeUnrolled(new PlannedMove(token, requireTerrain(token.parent), rest, { opened }));
  return (
    event?.kind === "hidden" ||
    (event?.kind === "slope" && event.area.hidden) ||
    (event?.kind === "face" && event.face.hidden) ||
    (event?.kind === "climb" && Boolean(event.hidden))
  );
}

/** The tokens of one drag that are asked the same thing have the same topic, and one answer serves them all. */
export const topicOf = ({ batch, about, choices, reserved = [], down, secret }: Question): string =>
  [batch, about, ...choices, ...reserved, Boolean(down), Boolean(secret)].join("-");

/** A token that is already in the air, or has been lowered. */
async function settleAfterMove(token: TokenDocument, question: Question, choice: Choice, mover: Mover): Promise<void> {
  const { at, about, from } = question;
  const closed = replaceFlag("pending", null);
  if (choice === "fell") {
    const fall = buildPendingFall(token, at, mover, {
      safe: { ...at, elevation: from },
      lowered: about === "lowered",
      reason: about === "lowered" ? "lowered" : "aloft",
    });
    await updateWithoutHistory(token, replaceFlag("pending", fall));
  } else if (choice === "set-down") {
    const { ground, unit } = requireTerrain(token.parent);
    const geometry = new TokenGeometry(token, unit);
    const { height } = groundUnder(ground, geometry, geometry.centreOf()).layer;
    const extraUpdate = { ...closed, ...stanceUpdate(token, GROUNDED) };
    await carryToken(token, [geometry.positionAt({ ...geometry.centreOf(), height })], { extraUpdate });
  } else
    await updateWithoutHistory(token, {
      ...closed,
      ...(about === "aloft" && stanceUpdate(token, { ...GROUNDED, excused: true })),
    });
}

function moveOptionsAfter({ about, opened, traps }: Question, choice: Choice, byGm: boolean): MoveOptions {
  if (choice === "fell") return { gap: "fall", consent: true, opened };
  if (choice === "climb") return { ...CLIMBING_UP, opened };
  if (choice === "climb-down") return { climbs: "down", opened };
  if (choice === "cross") return { gap: "cross", leaps: byGm, opened };
  if (choice === "try" || choice === "walks-on") return { opened };
  if (traps) return {};
  return { gap: "cross", waived: about === "hidden" || about === "slope" ? about : "edge" };
}

/** Whether the map makes this answer the GM's alone. */
function needsGm(token: TokenDocument, question: Question, choice: Choice): boolean {
  if (choice === "stay") return false;
  if (choice === "noticed" || choice === "walks-on") return true;
  if (stopsAtSecret(token, question) || climbsWhileDown(token, choice)) return true;
  const waivesEdge = moveOptionsAfter(question, choice, false).waived === "edge";
  if (waivesEdge && skipsClimbCheck(token, question)) return true;
  return (waivesEdge || choice === "cross") && isBeyondJump(token, question);
}

/** The answers after which nobody who has halted goes on. */
const ENDS_MOVE: Choice[] = ["stay", "fell", "noticed"];

/** A token, and the question that it is asked. */
interface Asked {
  token: TokenDocument;
  own: Question;
}

/** What was answered, and by whom. */
interface Answer {
  question: Question;
  choice: Choice;
  user: User;
  mover: Mover;
}

const listAskedAlike = (scene: Scene, question: Question, user: User): Asked[] =>
  scene.tokens.contents.flatMap((token) => {
    const own = questionOn(token);
    return own && topicOf(own) === topicOf(question) && mayAnswer(own, token, user) ? [{ token, own }] : [];
  });

/** One who has halted takes the answer too, if the map would ask it the same thing. */
function planHalted(token: TokenDocument, halt: Halt, { question, choice, user, mover }: Answer): GroupMove {
  const { planned } = planRest(token, halt, user.isGM);
  const { pending: own } = buildMoveResult(planned, judgeUnrolled(planned), [], mover);
  const isAlike = own?.kind === "question" && topicOf(own) === topicOf(question) && mayAnswer(own, token, user);
  const shares = isAlike && (user.isGM || !own.reserved?.includes(choice));
  return planRest(token, halt, user.isGM, shares ? moveOptionsAfter(own, choice, user.isGM) : {});
}

/** Moves that were stopped short go on in step, and with them those who halted, once nobody else is asked. */
async function resumeMoves(scene: Scene, asked: Asked[], answer: Answer): Promise<void> {
  const { choice, user, mover } = answer;
  const tokens = asked.map(({ token }) => token);
  const halted = isStillAsked(scene, mover.batch, tokens) ? [] : listHalted(scene, mover.batch);
  const moves = [
    ...asked.map(({ token, own }) => {
      // A GM's word at a face rises unasked, as a GM's drag does.
      const stop = { ...own, rises: own.about === "face" || own.rises };
      return planRest(token, stop, user.isGM, moveOptionsAfter(own, choice, user.isGM));
    }),
    ...halted.map(({ token, halt }) => planHalted(token, halt, answer)),
  ];
  try {
    await executeInStep(moves, mover, true);
  } finally {
    // A rider whose mount's move failed has gone ahead alone.
    for (const { token, moveOptions } of moves.map(({ planned }) => planned))
      for (const rider of token.movement.state === "pending" ? [] : (moveOptions.riders ?? []))
        await restoreSupport({ token: rider.token.uuid, sighting: { mover } }, game.user);
  }
}

async function closeQuestion({ token, own }: Asked): Promise<void> {
  if (storedPending(token)?.id === own.id) await updateWithoutHistory(token, replaceFlag("pending", null));
}

/** A ladder is taken a rank at a time, and one answer serves them all. */
async function takeLadderInTurn(scene: Scene, asked: Asked[], answer: Answer): Promise<void> {
  const { question, choice, user, mover } = answer;
  await finishAll(asked.map(({ token, own }) => takeLadder(token, own, choice, mover)));
  const behind = listHalted(scene, mover.batch).map(({ token }) => token);
  await followOn(scene, mover, user.isGM);
  const next = listAskedAlike(scene, question, user).filter(({ token }) => behind.includes(token));
  if (next.length > 0) await takeLadderInTurn(scene, next, answer);
}

async function settleAnswer(scene: Scene, asked: Asked[], answer: Answer): Promise<void> {
  const { question, choice, mover } = answer;
  if (choice === "up" || choice === "down") return takeLadderInTurn(scene, asked, answer);
  if (question.about === "lowered" || question.about === "aloft")
    return finishAll(asked.map(({ token, own }) => settleAfterMove(token, own, choice, mover)));
  if (ENDS_MOVE.includes(choice)) await endHalt(scene, mover.batch);
  if (choice === "fell" || !ENDS_MOVE.includes(choice)) await resumeMoves(scene, asked, answer);
  await finishAll(asked.map(closeQuestion));
}

/** The attempt that an answer calls for, if it takes a check. */
async function draftCheck(token: TokenDocument, question: Question, choice: Choice): Promise<Draft | null> {
  if (choice === "try") return draftJump(token, question);
  const moveOptions = moveOptionsAfter(question, choice, false);
  return moveOptions.climbs ? draftClimb(token, question.rest, moveOptions) : null;
}

async function rememberTraps(questions: Question[]): Promise<void> {
  for (const id of new Set(questions.flatMap(({ traps }) => traps ?? []))) {
    const area = findMarked(id);
    if (area) await updateMarking(area, { known: true }, ledgerOptions());
  }
}

/** The first answer closes a question, and any later one finds it gone. */
export async function answerQuestion(
  asked: { token: string; question: string; choice: Choice },
  user: User,
): Promise<void> {
  const first = ownToken(user, asked.token);
  const question = questionOn(first);
  if (!question || question.id !== asked.question) return;
  if (!mayAnswer(question, first, user)) throw new Refusal("gmOnly");
  const { choice } = asked;
  if (!question.choices.includes(choice)) throw new Refusal("notAllowed");

  const scene = sceneOf(first);
  const together = listAskedAlike(scene, question, user);
  if (!user.isGM && together.some(({ token, own }) => needsGm(token, own, choice))) throw new Refusal("gmOnly");
  if (choice === "did-not-fall" && user.isGM)
    await rememberTraps(together.filter(({ token }) => !token.actor?.hasPlayerOwner).map(({ own }) => own));
  await settleNotices(together, choice, user);
  const id = game.users.activeGM ? question.mover : idOf(user);
  const mover = { id, mode: question.mode, batch: question.batch };
  const drafts = await Promise.all(together.map(({ token, own }) => draftCheck(token, own, choice)));
  const attempts = drafts.filter((draft) => draft !== null);
  await openIncidents(withTies(attempts, { dragged: (rider) => wasCarriedIn(rider, mover.batch) }), {
    user: game.users.get(id) ?? user,
    mode: mover.mode,
    batch: mover.batch,
  });
  const left = together.filter(({ token }) => !attempts.some(({ cause }) => cause.victim.token === token.uuid));
  if (left.length > 0) await settleAnswer(scene, left, { question, choice, user, mover });
}
