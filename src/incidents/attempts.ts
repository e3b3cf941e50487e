/** A move that takes a check, such as a climb. On a success the token goes on, and on a failure it falls from a given place. */
import { tableDice } from "../actors/dice";
import type { PlannedMove } from "../movement/planned-move";
import { buildWaypoints } from "../movement/waypoints";
import type { Attempt } from "../resolve/causes";
import { traceRoute } from "../resolve/route";
import { isSameData } from "../rules/same";
import type { CentrePoint } from "../terrain/ground";
import type { FallReason } from "../terrain/judge/reasons";
import { buildCause } from "../tokens/cause";
import { draftFall, type Draft } from "./draft";

interface AttemptOrder extends Pick<Attempt, "kind" | "feet" | "test" | "jump"> {
  reason: FallReason;
  /** Where it falls from on a failure. */
  slip: CentrePoint;
  /** The index of the first stop that lies past what takes the check. */
  past: number;
  /** The places that it passes before the check, if that is not made where it stands. */
  approach?: CentrePoint[];
}

/**
 * `planned` is the rest of the move from where the token is, judged as if the check were made. If nothing else happens
 * on the way, the card takes the token to its end, so that a reroll or Undo can bring it back.
 */
export async function draftAttempt(
  planned: PlannedMove,
  { reason, slip, past, approach = [], ...attempt }: AttemptOrder,
): Promise<Draft> {
  const { token, geometry, origin, terrain, opened } = planned;
  const verdict = planned.judge();
  const reached = verdict.event ? verdict.path.slice(0, past + 1) : verdict.path;
  const path = [origin, ...reached.map((place) => geometry.positionAt(place))];
  const over = geometry.positionAt(slip);
  const route = await traceRoute(geometry, terrain.ground, { over, safe: origin, opened }, tableDice(null));
  const via = approach.map((place) => geometry.positionAt(place));
  const onward = verdict.event ? planned.restOf(reached) : undefined;
  const cause = buildCause(
    token,
    { ...route, via },
    { reason, attempt: { ...attempt, path, paid: buildWaypoints(planned, reached), onward } },
  );
  const draft = draftFall(token, cause);
  if (cause.cancelled) delete cause.attempt;
  // A fall that another module has changed stays where it was changed.
  else if (cause.attempt?.jump && !isSameData(cause.route, route)) cause.attempt.jump.shortfalls = [];
  // Even where the fall would do nothing, the check decides where it ends.
  return { ...draft, cause, quiet: cause.cancelled };
}
