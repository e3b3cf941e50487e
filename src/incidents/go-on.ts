/** What follows when a token has been put past a face or a gap: the trap that it steps onto, or the rest of its move. */
import { tableDice } from "../actors/dice";
import { mayTouch } from "../foundry/cards";
import { findToken, idOf, owns, sceneOf } from "../foundry/documents";
import { replaceFlag } from "../foundry/flags";
import { updateWithoutHistory } from "../foundry/moves";
import { requireTerrain } from "../foundry/terrain";
import { positionOf, TokenGeometry } from "../foundry/tokens";
import { executeMove } from "../movement/execute-move";
import { executeInStep, type GroupMove } from "../movement/in-step";
import { buildPendingFall } from "../movement/move-result";
import type { Mover } from "../movement/mover";
import type { MoveOptions } from "../movement/move-options";
import { PlannedMove } from "../movement/planned-move";
import { lidOpens } from "../resolve/lids";
import { isFall, wasAverted, type Incident } from "../storage/card";
import type { Halt } from "../storage/token";
import { supportAt } from "../terrain/body";
import { samePosition, type CornerPosition } from "../terrain/position";
import { groundSeenBy, PLAYER } from "../terrain/sight";
import { neverFalls } from "../tokens/exempt";
import { ridersAt, type Rider } from "../tokens/mounts";
import { fallOn, haltOn, pendingOn, questionOn, wasCarriedIn } from "../tokens/state";
import { triggerMode } from "../movement/triggers";

/** Those who were taken along with a token in this drag. */
export function draggedRiders(token: TokenDocument, { batch }: { batch: string }): Rider[] {
  const dragged = (rider: TokenDocument): boolean => wasCarriedIn(rider, batch);
  return ridersAt(token, undefined, dragged).filter((rider) => dragged(rider.token));
}

/** The rest of a move that a question has stopped or halted. Only a GM's word lets it rise unasked. */
export function planRest(
  token: TokenDocument,
  stop: Pick<Halt, "batch" | "rest" | "rises" | "local"> & { walked?: number },
  byGm: boolean,
  more?: MoveOptions,
): GroupMove {
  const moveOptions = {
    rises: byGm && stop.rises,
    local: stop.local && !token.actor?.hasPlayerOwner,
    riders: draggedRiders(token, stop),
    walked: stop.walked,
    ...more,
  };
  return { planned: new PlannedMove(token, requireTerrain(token.parent), stop.rest, moveOptions), options: {} };
}

/** The tokens of a drag that have halted to wait for an answer. Only its owner can store that on a token. */
export const listHalted = (scene: Scene, batch: string): { token: TokenDocument; halt: Halt }[] =>
  scene.tokens.contents.flatMap((token) => {
    const halt = haltOn(token);
    const waits = halt?.batch === batch && halt.rest.length > 0 && !pendingOn(token);
    return waits && owns(game.user, token) ? [{ token, halt }] : [];
  });

/** Whether any token of a drag is asked a question, other than those that are being answered. */
export const isStillAsked = (scene: Scene, batch: string, answered: TokenDocument[] = []): boolean =>
  scene.tokens.some((token) => questionOn(token)?.batch === batch && !answered.includes(token));

/** Has the halted tokens of a drag stay where they are for good. */
export async function endHalt(scene: Scene, batch: string): Promise<void> {
  await Promise.all(
    listHalted(scene, batch).map(({ token }) => updateWithoutHistory(token, replaceFlag("halt", null))),
  );
}

/** Sends a group on behind those who have passed a ladder or a check, unless one of those has been stopped again. */
export async function followOn(scene: Scene, mover: Mover, byGm: boolean): Promise<void> {
  if (scene.tokens.some((token) => fallOn(token)?.batch === mover.batch)) return endHalt(scene, mover.batch);
  if (isStillAsked(scene, mover.batch)) return;
  const moves = listHalted(scene, mover.batch).map(({ token, halt }) => planRest(token, halt, byGm));
  await executeInStep(moves, mover, true);
}

/** Stepping off a ladder or a face is a step like any other, onto whatever is hidden there. */
export async function fallsIntoTrap(token: TokenDocument, safe: CornerPosition, mover: Mover): Promise<boolean> {
  if (neverFalls(token) || triggerMode("hidden", sceneOf(token)) !== "auto") return false;
  const { ground, unit } = requireTerrain(token.parent);
  const geometry = new TokenGeometry(token, unit);
  const { layer, stands } = supportAt(ground, geometry, geometry.centreOf());
  const lid = stands.every((stand) => !stand.layer || stand.layer.lid) ? layer?.lid : null;
  if (layer && !(lid && (await lidOpens(lid, tableDice(null))))) return false;
  if (!layer && !supportAt(groundSeenBy(PLAYER, ground), geometry, geometry.centreOf()).layer) return false;
  const fall = buildPendingFall(token, positionOf(token), mover, {
    safe,
    reason: lid ? "lid" : "hidden",
    opened: lid ? [lid.id] : [],
  });
  await updateWithoutHistory(token, replaceFlag("pending", fall));
  return true;
}

/** Sends on each token whose attempt has succeeded with more of its move to be judged, and then its group. `user` is who moved them. */
export async function goOnAfterAttempts(
  incidents: Incident[],
  user: User,
  { mode, batch }: Omit<Mover, "id">,
): Promise<void> {
  const mover = { id: idOf(user), mode, batch };
  for (const incident of incidents.filter(isFall)) {
    const { victim, attempt, safe } = incident.cause;
    const token = findToken(victim.token);
    const end = attempt?.path.at(-1);
    if (!attempt?.onward || !token || !end || incident.stage !== "applied" || !wasAverted(incident)) continue;
    if (!mayTouch(user, token) || pendingOn(token) || !samePosition(end, positionOf(token))) continue;
    if ((await fallsIntoTrap(token, safe, mover)) || attempt.onward.length === 0) continue;
    const moveOptions = {
      pastFace: attempt.kind !== "jumps",
      riders: draggedRiders(token, mover),
      local: user.isGM && !token.actor?.hasPlayerOwner,
    };
    await executeMove(
      new PlannedMove(token, requireTerrain(token.parent), attempt.onward, moveOptions),
      mover,
      {},
      true,
    );
  }
  const attempts = incidents.filter(isFall).filter(({ cause, stage }) => cause.attempt && stage !== "undone");
  const scene = attempts[0] && findToken(attempts[0].cause.victim.token)?.parent;
  if (scene && attempts.every((each) => each.stage === "applied" && each.content.view?.ending === "passes"))
    await followOn(scene, mover, user.isGM);
}
