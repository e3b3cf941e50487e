import { isInert } from "../actors/movement";
import { idOf, type Data } from "../foundry/documents";
import { mergeFlag } from "../foundry/flags";
import { carryToken, sendMove, type MoveTag } from "../foundry/moves";
import { riderOptions } from "../foundry/other-modules";
import { floatText, reportError } from "../foundry/text";
import { finishAll } from "../rules/finish-all";
import type { Rolled } from "../rules/record";
import { words } from "../rules/words";
import type { Verdict } from "../terrain/move";
import { samePosition, type MoveWaypoint } from "../terrain/position";
import { offsetFrom } from "../tokens/carriers";
import { type Rider } from "../tokens/mounts";
import { GROUNDED, stanceUpdate } from "../tokens/state";
import { judgeRolled } from "./chances";
import { buildMoveResult } from "./move-result";
import type { Mover } from "./mover";
import type { PlannedMove } from "./planned-move";
import { noteRefusal, withJudgement } from "./reissues";
import { buildWaypoints } from "./waypoints";

/** A move whose dice have been rolled, and what else to store on its token. */
export interface JudgedMove {
  verdict: Verdict;
  rolls: Rolled[];
  state?: Data;
}

function bringAlong(
  { token, offset }: Rider,
  waypoints: MoveWaypoint[],
  options: Data,
  mark: MoveTag,
): Promise<boolean> {
  const constrainOptions = { ignoreWalls: true, ignoreCost: true, ignoreTokens: true };
  // A move's id is its mount's alone.
  const shared = Object.fromEntries(Object.entries(options).filter(([key]) => key !== "id"));
  return sendMove(
    token,
    waypoints.map((waypoint) => ({ ...offsetFrom(waypoint, offset), snapped: false })),
    { ...shared, ...riderOptions(token), constrainOptions },
    { ...mark, carried: true, extraUpdate: { ...mark.extraUpdate, ...stanceUpdate(token, GROUNDED) } },
  );
}

function sayWhySpared({ token, moveOptions }: PlannedMove, { spared }: Verdict): void {
  if (isInert(token.actor)) return;
  if (spared && moveOptions.arranging) floatText(token, words("Move.arranging"));
  else if (spared && !moveOptions.waived && !moveOptions.local) floatText(token, words("Move.switchedOff"));
}

/**
 * Makes a judged move. With no options, the token has already gone the way that it was sent, and is put right. A move
 * that cannot be judged goes as it was asked, and the referee then looks at where it ends.
 */
export async function executeMove(
  planned: PlannedMove,
  mover: Mover,
  options: Data | null,
  onward = false,
  judged?: JudgedMove,
): Promise<void> {
  const { token, origin, moveOptions } = planned;
  let { waypoints } = planned;
  let tag: MoveTag = { onward };
  try {
    const { verdict, rolls } = judged ?? (await judgeRolled(planned, mover.mode, moveOptions.consent));
    const { path, state, reason } = buildMoveResult(planned, verdict, rolls, mover);
    waypoints = buildWaypoints(planned, path);
    tag = { onward, extraUpdate: { ...state, ...judged?.state }, reasons: { [idOf(token)]: reason } };
    sayWhySpared(planned, verdict);
  } catch (error) {
    reportError(error);
  }
  if (!options) return carryToken(token, [waypoints.at(-1) ?? origin], tag);

  // Riders are sent first, so that they are on their mount when the referee hears of its fall.
  const riders = moveOptions.riders ?? [];
  const carried = mergeFlag("carried", { batch: mover.batch });
  const moves = riders.map((rider) => bringAlong(rider, waypoints, options, { onward, extraUpdate: carried }));
  const sent = sendMove(token, waypoints, withJudgement(options, token, origin, tag), tag);
  await finishAll([...moves, sent]);
  if (!(await sent) && !samePosition(waypoints.at(-1) ?? origin, origin)) noteRefusal(token);
}
