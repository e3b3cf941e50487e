/** The climbs that go on a card. Each is worked out from the map, whatever the token's flags claim. */
import { canClimb } from "../actors/movement";
import { requireTerrain } from "../foundry/terrain";
import type { TokenGeometry } from "../foundry/tokens";
import { findClimbingTest } from "../movement/climbs";
import type { MoveOptions } from "../movement/move-options";
import { PlannedMove } from "../movement/planned-move";
import type { Attempt, Route } from "../resolve/causes";
import { findFaceBelow, halfwayUp } from "../terrain/faces";
import type { Ground } from "../terrain/ground";
import type { CornerPosition, MoveWaypoint } from "../terrain/position";
import { groundSeenBy, PLAYER } from "../terrain/sight";
import { draftAttempt } from "./attempts";
import type { Draft } from "./draft";

/** The check at which the rest of a move stops. `null` if there is none, or it is the GM's to allow. */
export async function draftClimb(
  token: TokenDocument,
  rest: MoveWaypoint[],
  moveOptions: MoveOptions,
): Promise<Draft | null> {
  const plan = (climbed: boolean): PlannedMove =>
    new PlannedMove(token, requireTerrain(token.parent), rest, { ...moveOptions, climbed });
  const { event, path } = plan(false).judge();
  if (event?.kind !== "face" || event.needsGm) return null;
  const { face, test, past } = event;
  const draft = await draftAttempt(plan(true), {
    kind: face.up ? "climbs" : "descends",
    reason: "climbing",
    feet: Math.round(face.feet),
    test,
    slip: halfwayUp(face),
    past,
    approach: path,
  });
  return { ...draft, hidden: draft.hidden || face.hidden };
}

/** How a token that has walked off an edge could have climbed down it, if that is a solid face with no trap in the way. */
export function findClimbDown(
  geometry: TokenGeometry,
  ground: Ground,
  safe: CornerPosition,
  { over, legs }: Route,
): Attempt | undefined {
  const { actor } = geometry.token;
  const face = findFaceBelow(groundSeenBy(PLAYER, ground), geometry, geometry.centreOf(safe), geometry.centreOf(over));
  if (!face || legs[0]?.kind !== "drop") return undefined;
  const feet = Math.round(face.feet);
  const isTrapped = Math.abs(legs[0].feet - face.feet) > 1;
  const test = canClimb(actor) ? null : findClimbingTest(actor, face);
  const foot = geometry.positionAt(face.foot);
  return isTrapped ? undefined : { kind: "descends", feet, test, path: [foot], paid: [{ ...foot, action: "climb" }] };
}
