/** What Foundry's own stairs and teleporters hold up. Foundry does the moving. */
import type { Area } from "./area";
import { supportAt, type Body } from "./body";
import { along, boxOf, touches, type PixelPoint } from "./geometry";
import { barrierBetween, STANDING, STEP, type CentrePoint, type Ground, type Passage } from "./ground";
import { areasAt } from "./layers";
import { contains, crossings } from "./shape";

/** Mapmakers put a passage inside its stairwell, up to this many steps from the floor. */
const MOST_STEPS = 3;
const WAYS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => ({ x, y }))).filter(({ x, y }) => x || y);

function passagesNear(ground: Ground, body: Body, at: CentrePoint): Passage[] {
  const reach = boxOf([at], body.radius + ground.space * MOST_STEPS);
  return ground.passages.filter((passage) => touches(passage.shape.edges, reach) && passage.actsAt(at.height));
}

/** The token's spaces that are not over a pit or a trap that the GM has marked on its level. */
function unmarkedSpaces(ground: Ground, body: Body, at: CentrePoint): PixelPoint[] {
  const level = ground.storeys.findLast(({ base }) => base <= at.height + STANDING)?.base;
  const isHole = ({ form, sunken, storey, height, hidden, sprung, guessed }: Area): boolean =>
    sunken
      ? storey === level
      : ((sprung && !guessed) || (hidden && form === "hole")) && Math.abs((height ?? at.height) - at.height) <= STEP;
  return body.spaces.map((space) => along(at, space)).filter((point) => !areasAt(ground, point).some(isHole));
}

function reachesPassage(ground: Ground, passages: Passage[], start: PixelPoint, height: number): boolean {
  const meets = (from: PixelPoint, to: PixelPoint): boolean =>
    passages.some(({ shape }) => contains(shape, to)) || crossings(passages, from, to).length > 1;
  const visited = new Set(["0 0"]);
  let edge = [{ x: 0, y: 0 }];
  for (let step = 0; step < MOST_STEPS; step++) {
    const reached: PixelPoint[] = [];
    for (const offset of edge) {
      for (const next of WAYS.map((way) => along(offset, way))) {
        const from = along(start, offset, ground.space);
        const to = along(start, next, ground.space);
        if (barrierBetween(ground, from, to, height)) continue;
        if (meets(from, to)) return true;
        if (!visited.has(`${next.x} ${next.y}`)) reached.push(next);
        visited.add(`${next.x} ${next.y}`);
      }
    }
    edge = reached;
  }
  return false;
}

/** Whether a passage would act on the token here. */
export function inPassage(ground: Ground, body: Body, at: CentrePoint): boolean {
  const passages = passagesNear(ground, body, at);
  return (
    passages.length > 0 &&
    unmarkedSpaces(ground, body, at).some((point) => passages.some(({ shape }) => contains(shape, point)))
  );
}

/**
 * Whether the token is in a gap in a floor at its own height, a few steps from a passage. That is as good as standing.
 * The air beside a cliff is no such gap, whatever lies at the cliff's foot.
 */
export function inStairwell(ground: Ground, body: Body, at: CentrePoint): boolean {
  const passages = passagesNear(ground, body, at);
  if (passages.length === 0) return false;
  const floored = ground
    .near(boxOf([at], body.radius + ground.space * (MOST_STEPS * 2 + 1)))
    .some(
      ({ form, height }) =>
        (form === "deck" || form === "hole") && Math.abs((height ?? at.height) - at.height) <= STANDING,
    );
  const leadsIn = (point: PixelPoint): boolean =>
    passages.some(({ shape }) => contains(shape, point)) || reachesPassage(ground, passages, point, at.height);
  return floored && unmarkedSpaces(ground, body, at).some(leadsIn);
}

/** Whether it is on the ground or in a stairwell. */
export const isStanding = (ground: Ground, body: Body, at: CentrePoint): boolean =>
  Boolean(supportAt(ground, body, at).layer) || inStairwell(ground, body, at);
