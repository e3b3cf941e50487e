/** What hills and hollows make of the ground at a point. */
import type { Area, SideArea, SidedArea, Solid } from "./area";
import { isBlock } from "./blocks";
import { boxOf, touches, type PixelPoint } from "./geometry";
import { lieAt } from "./ramp";
import { contains } from "./shape";

export const hasSide = (area: Area): area is SidedArea => area.side !== null;

/** A hill's side ends at the cliff of the ledge that it stands on, and at the rim of a pit that it does not stand in. */
function spreadsTo({ within, outer }: SideArea["ramp"], plain: Area | null, at: PixelPoint): boolean {
  if (plain?.sunken && plain.id !== within?.id) return false;
  return (!outer || contains(outer, at)) && (!within || within.sunken || contains(within.shape, at));
}

/** The part of a hill that is here, if that is above the ground so far. */
function raise(hill: SidedArea, inside: boolean, plain: Area | null, at: PixelPoint, over = -Infinity): Solid | null {
  const { side } = hill;
  if (hill.height <= over) return null;
  if (inside) return { area: hill, height: hill.height };
  const height = spreadsTo(side.ramp, plain, at) ? lieAt(side.ramp, at).height : -Infinity;
  return height > Math.max(over, side.ramp.bottom) ? { area: side, height } : null;
}

/** The part of a hollow that is here, if that is below the ground so far. Its apron cuts no cliff. */
function lower(hollow: SidedArea, inside: boolean, at: PixelPoint, ground: Solid | undefined): Solid | null {
  const { side } = hollow;
  const over = ground?.area;
  if (!inside && (!ground || (over && !over.sides && over.id !== side.ramp.within?.id))) return null;
  const height = Math.max(hollow.height, lieAt(side.ramp, at).height);
  if (height >= Math.min(side.ramp.top, ground?.height ?? Infinity)) return null;
  return { area: height > hollow.height ? side : hollow, height };
}

/** Within an outline a smaller plain marking wins, and a block loses, as they do anywhere. */
export function layOver(area: SidedArea, at: PixelPoint, plain: Area | null, ground: Solid | undefined): Solid | null {
  const inside = contains(area.shape, at);
  if (inside && plain && !isBlock(plain) && plain.size < area.size) return null;
  const over = inside && isBlock(ground?.area) ? undefined : ground?.height;
  return area.sunken ? lower(area, inside, at, ground) : raise(area, inside, plain, at, over);
}

/** Lays hills and hollows over the plain ground that is at a point, if there is any. The highest hill counts, and the lowest hollow. */
export function shapeGround(sided: SidedArea[], at: PixelPoint, plain?: Solid): Solid | undefined {
  const point = boxOf([at]);
  let shaped = plain;
  for (const area of sided)
    if (touches(area, point)) shaped = area.side.layOver(area, at, plain?.area ?? null, shaped) ?? shaped;
  return shaped;
}

/** The hills and hollows of a level, in the order that they shape it. The highest go first, which spares measuring the rest. */
export const listSided = (near: readonly Area[], storey: number): SidedArea[] =>
  near
    .filter((area): area is SidedArea => hasSide(area) && area.storey === storey)
    .sort((a, b) => a.side.ramp.rank - b.side.ramp.rank || b.height - a.height);
