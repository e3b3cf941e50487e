import { idOf } from "../foundry/documents";
import { hasUnjudgedPush } from "../movement/pushes";
import type { Sighting } from "../movement/sighting";
import { sightings, underWay } from "../movement/sightings";
import { applyRemedy } from "../movement/support";
import { ownToken } from "../referee/guards";

export async function restoreSupport(asked: { token: string; sighting: Sighting }, user: User): Promise<void> {
  const token = ownToken(user, asked.token);
  // This window looks at the token itself once it has judged the push.
  if (hasUnjudgedPush(token)) return;
  // The sender may know that a rider's mount is not coming.
  if (token.movement.state !== "pending") underWay.delete(token);
  const claimed = { ...asked.sighting, mover: { ...asked.sighting.mover, id: idOf(user) } };
  if (!underWay.has(token)) await applyRemedy(token, sightings.get(token) ?? claimed);
}
