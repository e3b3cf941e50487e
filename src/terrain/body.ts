import { isNonEmpty } from "../rules/lists";
import { isSlope, type Area } from "./area";
import { isBlock } from "./blocks";
import { along, boxOf, distance, dot, type PixelPoint } from "./geometry";
import { barrierBetween, DUST, STANDING, STEP, type CentrePoint, type Ground } from "./ground";
import {
  areasAt,
  coatSlope,
  heightOn,
  landingOn,
  layerBeneath,
  layersAt,
  solidAround,
  unmarked,
  type Layer,
} from "./layers";
import { isSide } from "./ramp";
import { follow, joinOnFoot, standAt, type Stand } from "./support";

/** A token's shape on the grid. Places are those of its centre. */
export interface Body {
  /** The centre of each of its spaces, from its own centre. */
  spaces: PixelPoint[];
  /** Half its width, in pixels. */
  radius: number;
  /** The nearest place where it can rest. */
  snap(centre: PixelPoint): PixelPoint;
}

/** How a whole token stands. */
export interface Support {
  height: number;
  /** The highest ground that holds it, if any does. */
  layer: Layer | null;
  stands: Stand[];
}

/** How many spaces a creature can spring when the floor gives way. */
const NEARBY = 3;

function combineStands(stands: Stand[], height: number): Support {
  let best: Stand | null = null;
  for (const stand of stands) if (stand.layer && (!best || stand.height > best.height)) best = stand;
  return { height: best?.height ?? height, layer: best?.layer ?? null, stands };
}

export const inTheAir = ({ spaces }: Body, height: number): Support => ({
  height,
  layer: null,
  stands: spaces.map(() => ({ layer: null, height })),
});

/** A slope that starts from the floor, which is therefore no cliff and no climb from any side. */
const grounded = ({ area }: Layer): boolean => isSlope(area) && !area.sunken && area.ramp.bottom <= area.storey + STEP;

/** Another module may put a token on its ramp at the nearest whole metre, which is up to this many feet away. */
const ROUNDING = 1.7;

/** The areas whose boxes come within `margin` pixels of the centres of a token's spaces. */
function areasAround(ground: Ground, { spaces }: Body, { x, y }: PixelPoint, margin = 0): readonly Area[] {
  const { minX, minY, maxX, maxY } = boxOf(spaces, margin);
  return ground.near({ minX: x + minX, minY: y + minY, maxX: x + maxX, maxY: y + maxY });
}

/** Whether any ground under a token, or near enough to bridge a gap, comes within `reach` feet of its height. */
function hasGroundInReach(ground: Ground, body: Body, at: CentrePoint, reach: number): boolean {
  const spans = (bottom: number, top: number): boolean =>
    at.height >= bottom - reach - DUST && at.height <= top + reach + DUST;
  if (ground.storeys.some(({ base }) => spans(base, base))) return true;
  return areasAround(ground, body, at, ground.space / 4).some(
    // A chute in the lowest floor makes a bottom of its own.
    ({ height, ramp, side, landsIn }) => {
      const slope = side?.ramp ?? ramp;
      return landsIn || (height !== null && spans(slope?.bottom ?? height, slope?.top ?? height));
    },
  );
}

/** How a token stands with its spaces on any ground within `reach` feet. */
export function supportAt(ground: Ground, body: Body, at: CentrePoint, reach = STANDING): Support {
  if (!hasGroundInReach(ground, body, at, reach)) return inTheAir(body, at.height);
  const support = combineStands(
    body.spaces.map((space) => standAt(ground, along(at, space), at.height, reach)),
    at.height,
  );
  if (support.layer) return support;
  // A token at floor level inside a slope has not yet had its elevation matched to it, and nor has one that was rounded.
  const stands = body.spaces.map((space) => {
    const slope = layersAt(ground, along(at, space)).find(
      (layer) =>
        (grounded(layer) && layer.area?.storey === at.height) ||
        (layer.area?.ramp && isBlock(layer.area) && Math.abs(layer.height - at.height) < ROUNDING),
    );
    return { layer: slope ?? null, height: slope?.height ?? at.height };
  });
  return combineStands(stands, at.height);
}

/** One step on foot. A large token rests on the highest ground that holds any of its spaces. */
export function stepTo(ground: Ground, body: Body, from: PixelPoint, support: Support, to: PixelPoint): Support {
  const loose = { layer: null, height: support.height };
  const stands = body.spaces.map((space, index) => {
    const stand = support.stands[index];
    return follow(ground, along(from, space), stand?.layer ? stand : loose, along(to, space));
  });
  if (stands.some(({ layer }) => layer)) {
    // It jumps between a slope and unmarked ground only once nothing else holds it.
    const held = stands.some(({ layer, jumped }) => layer && !jumped);
    return combineStands(held ? stands.map((stand) => (stand.jumped ? loose : stand)) : stands, support.height);
  }
  const { layer } = support;
  const joined = layer && (grounded(layer) || unmarked(layer)) ? landAt(ground, body, support, to) : null;
  if (layer && joined?.layer && (grounded(layer) ? unmarked(joined.layer) : grounded(joined.layer))) return joined;
  const carried = stands.filter((_, index) => support.stands[index]?.layer).map(({ height }) => height);
  return combineStands(stands, carried.length ? Math.max(...carried) : support.height);
}

const slants = (area: Area | null | undefined): boolean => Boolean(area?.ramp ?? area?.side);

/** The ground at the end of a leap that is level with where it began, or is part of the same ramp or hill. */
function landAt(ground: Ground, body: Body, support: Support, to: PixelPoint): Support {
  const { layer, height } = support;
  const stands = body.spaces.map((space) => {
    const point = along(to, space);
    const layers = layersAt(ground, point);
    const same = slants(layer?.area) && layers.find(({ area }) => area?.id === layer?.area?.id);
    const stand = same ? { layer: same, height: same.height } : standAt(ground, point, height, STEP);
    const joined = !stand.layer && layer && joinOnFoot(layer, layers, point, { x: 0, y: 0 });
    return joined ? { layer: joined, height: joined.height } : stand;
  });
  return combineStands(stands, height);
}

/** A jump, a teleport or a script's move, in which only the end counts. Slopes and stairs that lead straight there are no drop. */
export function leapTo(ground: Ground, body: Body, from: PixelPoint, support: Support, to: PixelPoint): Support {
  const landed = landAt(ground, body, support, to);
  if (landed.layer || !support.layer || !ground.near(boxOf([from, to], body.radius)).some(slants)) return landed;
  const walked = stepTo(ground, body, from, supportAt(ground, body, { ...from, height: support.height }), to);
  return walked.layer ? walked : landed;
}

/** The highest ground beneath any of its spaces, or the top of the ground that it is inside. */
export function groundUnder(ground: Ground, body: Body, at: CentrePoint): { layer: Layer; point: PixelPoint } {
  const near = areasAround(ground, body, at);
  const under = body.spaces.map((space) => {
    const point = along(at, space);
    return { point, layer: layerBeneath(layersAt(ground, point, near), at.height) };
  });
  const below = under.filter(({ layer }) => layer.height <= at.height + STANDING);
  if (below.length) return below.reduce((best, each) => (each.layer.height > best.layer.height ? each : best));
  return under.reduce((best, each) => (each.layer.height < best.layer.height ? each : best));
}

/** The solid ground that all of it is inside. */
export function buriedIn(ground: Ground, body: Body, at: CentrePoint): Layer | null {
  const inside = body.spaces.every((space) => solidAround(layersAt(ground, along(at, space)), at.height));
  return inside ? groundUnder(ground, body, at).layer : null;
}

/** The solid ground, too high to step onto, that any of its spaces runs into between two places. */
export function solidMet(ground: Ground, body: Body, from: CentrePoint, to: CentrePoint): Layer | null {
  const solidsAt = (at: CentrePoint): Layer[] =>
    body.spaces.flatMap((space) => solidAround(layersAt(ground, along(at, space)), at.height + STEP) ?? []);
  const solids = solidsAt(to);
  return isNonEmpty(solids) && solids.length > solidsAt(from).length ? solids[0] : null;
}

/** The areas that any of its spaces is over or under. */
export const areasUnder = (ground: Ground, body: Body, at: PixelPoint): Area[] => [
  ...new Set(body.spaces.flatMap((space) => areasAt(ground, along(at, space)))),
];

/** The slope that it stands on, as any patch under its centre makes it, if none of its spaces is on level ground. */
export function slopeUnder(ground: Ground, body: Body, at: PixelPoint, { layer, stands }: Support): Layer | null {
  if (!isSlope(layer?.area)) return null;
  const { bottom } = layer.area.ramp;
  const level = body.spaces.some((space, index) => {
    const held = stands[index]?.layer;
    if (held) return !held.area?.slope;
    return layersAt(ground, along(at, space)).some((each) => unmarked(each) && bottom <= each.height + STEP);
  });
  return level ? null : { ...layer, area: coatSlope(ground, layer.area, at) };
}

/** Whether a token has stepped off the side of a slope that has faces, over unmarked ground. */
export function leavesSlopeFace(ground: Ground, body: Body, from: CentrePoint, to: CentrePoint): boolean {
  const { faced, ramp } = supportAt(ground, body, from).layer?.area ?? {};
  if (!faced || !ramp || isSide(ramp) || dot(to, ramp.downhill) > ramp.start + ramp.run) return false;
  return unmarked(groundUnder(ground, body, to).layer);
}

/** Whether there is a face to cling to within a space: ground at least as high as the token. */
export function besideEdge(ground: Ground, body: Body, at: CentrePoint): boolean {
  const { minX, minY, maxX, maxY } = boxOf([at], body.radius + ground.space / 2);
  const around = [minX, at.x, maxX].flatMap((x) => [minY, at.y, maxY].map((y) => ({ x, y })));
  return around.some((point) => layersAt(ground, point).some((layer) => heightOn(layer, point) >= at.height - STEP));
}

/** The height of the water that it is over or in. Water's surface is its area's height, which for a pit is the bottom. */
export function waterLevel(ground: Ground, body: Body, at: CentrePoint): number | null {
  const { layer, point } = groundUnder(ground, body, at);
  return landingOn(ground, layer, point).surface === "water" ? layer.height : null;
}

/** Whether it is at the surface of water, or beneath it. */
export const inWater = (ground: Ground, body: Body, at: CentrePoint): boolean =>
  at.height <= (waterLevel(ground, body, at) ?? -Infinity) + STANDING;

/** The nearest space within a few that `suits`, where it would stand at its present height, with no wall in between. */
export function firmGroundNear(
  ground: Ground,
  body: Body,
  at: CentrePoint,
  suits: (space: CentrePoint) => boolean = () => true,
): CentrePoint | null {
  const steps = Array.from({ length: NEARBY * 2 + 1 }, (_, index) => (index - NEARBY) * ground.space);
  const spaces = steps.flatMap((x) => steps.map((y) => ({ ...body.snap(along(at, { x, y })), height: at.height })));
  const firm = (space: CentrePoint): boolean =>
    suits(space) && Boolean(supportAt(ground, body, space).layer) && !barrierBetween(ground, at, space, at.height);
  return spaces.sort((a, b) => distance(at, a) - distance(at, b)).find(firm) ?? null;
}
