/** The answers that take a token over a gap. The map and the sheet say how wide it is, and never the stored question. */
import { requireTerrain } from "../foundry/terrain";
import { draftAttempt } from "../incidents/attempts";
import type { Draft } from "../incidents/draft";
import { judgeUnrolled } from "../movement/chances";
import { offerJump } from "../movement/gap-question";
import type { MoveOptions } from "../movement/move-options";
import { PlannedMove } from "../movement/planned-move";
import type { Question } from "../storage/token";
import { listShortfalls, pickShortfall } from "../terrain/gaps";
import type { Jump } from "../terrain/move";
import { groundSeenBy, PLAYER } from "../terrain/sight";
import { jumperOf } from "../tokens/jumper";

const planRest = (token: TokenDocument, { rest, opened, rises }: Question, more?: MoveOptions): PlannedMove =>
  new PlannedMove(token, requireTerrain(token.parent), rest, { opened, rises, ...more });

/** The jump that the rest of a move stops at first. */
function findJump(token: TokenDocument, question: Question): Jump | undefined {
  const event = question.rest.length ? judgeUnrolled(planRest(token, question)).event : null;
  return event?.kind === "gap" ? event.jump : undefined;
}

export function isBeyondJump(token: TokenDocument, question: Question): boolean {
  const jump = findJump(token, question);
  return Boolean(jump && offerJump(token, jump).beyond);
}

/** `null` if there is no check to make any more. */
export async function draftJump(token: TokenDocument, question: Question): Promise<Draft | null> {
  const jump = findJump(token, question);
  if (jump?.past === undefined) return null;
  const { width, clears = 0, test } = offerJump(token, jump);
  const planned = planRest(token, question, { gap: "cross", leaps: true });
  const { geometry, ground } = planned;
  const places = listShortfalls(groundSeenBy(PLAYER, ground), geometry, jump.gap);
  const slip = pickShortfall(places, clears)?.over;
  if (!test || !slip) return null;
  const shortfalls = places.map(({ feet, over }) => ({ feet, over: geometry.positionAt(over) }));
  return draftAttempt(planned, {
    kind: "jumps",
    reason: "jumping",
    feet: width,
    test,
    slip,
    past: jump.past,
    jump: { jumper: jumperOf(token.actor), shortfalls },
  });
}
