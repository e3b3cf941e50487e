/** The referee sees to those who hung on a rope that no longer holds them. */
import { currentMover } from "../movement/mover";
import { underWay } from "../movement/sightings";
import { applyRemedy } from "../movement/support";
import { refereesToken } from "../referee/queue";
import { groundUnder } from "../terrain/body";
import { hangsOnRope, isDangling, ropeMapOf } from "../tokens/ropes";
import { GROUNDED, isHanging, pendingOn, stanceUpdate } from "../tokens/state";

/** It is asked about. Where there is nothing to ask, since the drop is harmless or such falls are off, it is set down. */
async function release(token: TokenDocument): Promise<void> {
  const map = ropeMapOf(token);
  if (!map) return;
  const { ground, geometry } = map;
  const place = geometry.centreOf();
  const below = geometry.positionAt({ ...place, height: groundUnder(ground, geometry, place).layer.height });
  await applyRemedy(token, { mover: currentMover() }, { ...below, ...stanceUpdate(token, GROUNDED) });
}

export async function settleHangers(scene: Scene): Promise<void> {
  for (const token of scene.tokens.filter(isHanging)) {
    const isLeft = !pendingOn(token) && !underWay.has(token) && isDangling(token) && !hangsOnRope(token);
    if (isLeft && refereesToken(token, "")) await release(token);
  }
}
