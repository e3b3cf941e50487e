import type { NonEmpty } from "../rules/lists";
import type { Area } from "./area";
import type { BoxIndex } from "./box-index";
import { boxOf, covers, meeting, touches, widened, type Box, type PixelPoint } from "./geometry";
import type { Shape } from "./shape";

/** A token follows ground that joins its own within this many feet. */
export const STEP = 5;
/** A token this near the ground is standing on it. */
export const STANDING = 1;
/** Heights converted from metres carry rounding dust. */
export const DUST = 0.05;

export interface CentrePoint extends PixelPoint {
  /** Feet. */
  height: number;
}

/** A level. A scene without levels has one, at 0. */
export interface Storey {
  base: number;
  /** Whether it has floor where nothing is marked. */
  everywhere: boolean;
}

export interface Wall extends Box {
  id: string;
  a: PixelPoint;
  b: PixelPoint;
  /** Blocks only what comes from this side: 1 is its left as seen from `a`, −1 its right, 0 both. */
  side: number;
  /** The heights between which it stands. */
  bottom: number;
  top: number;
}

/** A region through which Foundry itself takes tokens to another level or place. */
export interface Passage {
  shape: Shape;
  actsAt(height: number): boolean;
  /** Stairs that send the rest of a move to another storey give the stops of a move as far as that. */
  limit?<Stop extends CentrePoint>(origin: CentrePoint, stops: Stop[]): Stop[];
}

export interface SceneBounds {
  bounds: Box;
  /** Pixels across a space. */
  space: number;
  feetPerPixel: number;
  /** Lowest first. */
  storeys: NonEmpty<Storey>;
}

/** A scene's ground. */
export interface Ground extends SceneBounds {
  near(box: Box): readonly Area[];
  wallsNear(box: Box): readonly Wall[];
  passages: readonly Passage[];
  ladders: readonly Area[];
}

/** The steps of a move are close together, so one search of the tree serves this many spaces around. */
const NEIGHBOURHOOD = 6;

/** What a scene's ground is made of. */
export interface GroundParts {
  areas: Pick<BoxIndex<Area>, "search">;
  walls: Pick<BoxIndex<Wall>, "search">;
  passages: readonly Passage[];
  ladders?: readonly Area[];
}

export function groundOf(plot: SceneBounds, { areas, walls, passages, ladders = [] }: GroundParts): Ground {
  const reach = plot.space * NEIGHBOURHOOD;
  const search = (box: Box): Area[] => areas.search(box).sort((a, b) => a.order - b.order);
  let searched = boxOf([]);
  let found: Area[] = [];
  return {
    ...plot,
    passages,
    ladders,
    near(box) {
      if (!covers(searched, box)) {
        // What is found for a large box would slow every small search that it served.
        if (box.maxX - box.minX + box.maxY - box.minY > reach * 2) return search(box);
        searched = widened(box, reach);
        found = search(searched);
      }
      return found.filter((area) => touches(area, box));
    },
    wallsNear: (box) => walls.search(box),
  };
}

/** The ground with these lids open and these floors gone. A lid that is disarmed holds. */
export function withSprung(ground: Ground, ids: readonly string[]): Ground {
  if (ids.length === 0) return ground;
  const spring = (area: Area): Area =>
    ids.includes(area.id) && !area.disarmed ? { ...area, lid: null, sprung: true } : area;
  return { ...ground, near: (box) => ground.near(box).map(spring) };
}

export const withoutArea = (ground: Ground, id: string): Ground => ({
  ...ground,
  near: (box) => ground.near(box).filter((area) => area.id !== id),
});

/** The ground as it would be with this area, in place of any of that id. */
export const withArea = (ground: Ground, area: Area): Ground => ({
  ...ground,
  near: (box) => [...withoutArea(ground, area.id).near(box), ...(touches(area, box) ? [area] : [])],
});

export const withoutWalls = (ground: Ground, wallIds: readonly string[]): Ground => ({
  ...ground,
  wallsNear: (box) => ground.wallsNear(box).filter((wall) => !wallIds.includes(wall.id)),
});

export interface Barrier {
  /** How far along the way it stands, from 0 to 1. */
  share: number;
  /** `null` is the scene's edge. */
  wall: Wall | null;
}

/** The first wall, or edge of the scene, in the way of something at this height. */
export function barrierBetween(ground: Ground, from: PixelPoint, to: PixelPoint, height: number): Barrier | null {
  let first: Barrier | null = null;
  const meet = (share: number, wall: Wall | null): void => {
    if (share >= 0 && share < (first?.share ?? Infinity)) first = { share, wall };
  };
  for (const wall of ground.wallsNear(boxOf([from, to], 1))) {
    const { a, b } = wall;
    const side = Math.sign((b.y - a.y) * (from.x - a.x) - (b.x - a.x) * (from.y - a.y));
    if (side && side !== -wall.side && height >= wall.bottom && height < wall.top) meet(meeting(from, to, a, b), wall);
  }
  const { minX, minY, maxX, maxY } = ground.bounds;
  for (const [axis, least, most] of [
    ["x", minX, maxX],
    ["y", minY, maxY],
  ] as const) {
    const edge = Math.min(most, Math.max(least, to[axis]));
    // What is already outside, in the scene's padding, may come back or stay there.
    if (edge !== to[axis] && from[axis] >= least && from[axis] <= most)
      meet((edge - from[axis]) / (to[axis] - from[axis]), null);
  }
  return first;
}
