/** The heights that an area takes from the ground around it. They are in feet. */
import type { Area, Outline } from "./area";
import { isBlock } from "./blocks";
import { along, dot, type PixelPoint } from "./geometry";
import { STANDING, withoutArea, type Ground } from "./ground";
import { heightOn, layerBeneath, layersAt, unmarked } from "./layers";
import { downhillAt, isSide, type Ramp } from "./ramp";
import { quantile, sampleInside, sampleRim, type RimPoint } from "./samples";
import { contains, sizeOf } from "./shape";

/** Whether an area lies in a larger one. A quarter of it may overhang, as a hasty outline does. */
export function liesWithin(
  { shape, size }: Pick<Area, "shape" | "size">,
  outer: Pick<Area, "shape" | "size">,
): boolean {
  if (outer.size <= size) return false;
  const points = sampleInside(shape);
  return points.filter((point) => contains(outer.shape, point)).length >= points.length * 0.75;
}

/** The ground that a pit is dug in. Of two heights it is the lower, so that the pit is a mound on neither. */
export function findGroundUnder(
  ground: Ground | null,
  { id, shape, storey, sides }: Pick<Outline, "id" | "shape" | "storey"> & Partial<Pick<Area, "sides">>,
): number {
  if (!ground) return storey;
  const size = sizeOf(shape);
  const isUnder = (area: Area): boolean => {
    if (area.form !== "solid" || isBlock(area)) return isBlock(area);
    // A hill's side is ground for any pit that the hill does not stand in. Hollows that overlap are not dug in each other.
    if (area.side && !area.sunken) return !liesWithin(area, { shape, size });
    return area.side && sides ? liesWithin({ shape, size }, area) : area.size > size;
  };
  const holders = ground.near(shape.edges).filter((area) => area.id !== id && area.storey === storey && isUnder(area));
  if (holders.length === 0) return storey;
  const solids: Ground = {
    ...ground,
    storeys: [{ base: storey, everywhere: true }],
    near: () => holders,
  };
  const heights = sampleInside(shape).map((point) => {
    const layers = layersAt(solids, point);
    // A block in the air is no ground to dig in.
    const { area, height } = layers.find(({ lid, foot }) => lid ?? foot === -Infinity) ?? layers[0];
    // A side has no one height, so it gives a plain one.
    return isSide(area?.ramp) ? Math.round(height) : height;
  });
  // A quarter of it may overhang, as a hasty outline does.
  return quantile(heights, 0.25) ?? storey;
}

/** Points along the edge of a ramp's foot, or with `way` −1 of its top. */
export function sampleRampEnd({ shape }: Area, ramp: Ramp, way: 1 | -1, space: number): PixelPoint[] {
  if (isSide(ramp)) return [];
  const { downhill, start, run } = ramp;
  const end = way > 0 ? start + run : start;
  const isAtEnd = ({ at, out }: RimPoint): boolean =>
    Math.abs(dot(at, downhill) - end) <= Math.min(run / 3, space / 2) && dot(out, downhill) * way > 0.1;
  return sampleRim(shape, space / 4)
    .filter(isAtEnd)
    .map(({ at }) => at);
}

/** The ground just beyond each end of a ramp. A floor overhead counts for its top, if the ground there is no higher. */
export function findGroundAtEnds(whole: Ground, area: Area, ramp: Ramp): Pick<Ramp, "top" | "bottom"> {
  const ground = withoutArea(whole, area.id);
  const heightsAt = (way: 1 | -1, above = -Infinity): number[] =>
    sampleRampEnd(area, ramp, way, ground.space).map((at) => {
      const layers = layersAt(ground, along(at, downhillAt(ramp, at), (way * ground.space) / 4));
      const own = layerBeneath(layers, area.storey);
      // Stairs lead to the next level, but a hillside does not.
      const next = layers.findLast((layer) => layer.height > above + STANDING && !(area.slope && unmarked(layer)));
      return heightOn(own.height > above + STANDING ? own : (next ?? own), at);
    });
  const bottom = quantile(heightsAt(1), 0.5) ?? area.storey;
  return { bottom, top: quantile(heightsAt(-1, bottom), 0.5) ?? area.storey };
}
