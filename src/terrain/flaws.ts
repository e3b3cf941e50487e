/** Areas that are sound in themselves, and do not do what they seem to. */
import type { Area } from "./area";
import { along, type PixelPoint } from "./geometry";
import { DUST, STANDING, STEP, withArea, withoutArea, type Ground } from "./ground";
import { findLadderEnds } from "./ladders";
import { layersAt, patchOn } from "./layers";
import { rampHeight, type Ramp } from "./ramp";
import { sampleInside, sampleRim, type RimPoint } from "./samples";
import { contains } from "./shape";
import { findSideFlaw, type SideFlaw } from "./side-flaws";

export type Flaw =
  "stairsTop" | "stairsFoot" | "stairsCovered" | "ladder" | "opening" | "overlaid" | "noGround" | SideFlaw;

function findStairsFlaw(whole: Ground, stairs: Area, ramp: Ramp): Flaw | null {
  const ground = withoutArea(whole, stairs.id);
  const rim = sampleRim(stairs.shape, ground.space / 4);
  const near = (end: number): RimPoint[] => rim.filter(({ at }) => Math.abs(rampHeight(ramp, at) - end) <= STEP / 2);
  const leadsOn = (end: number): boolean =>
    near(end).some(({ at, out }) =>
      layersAt(ground, along(at, out, ground.space / 4)).some(({ height }) => Math.abs(height - end) <= STEP + DUST),
    );
  if (!leadsOn(ramp.top)) return "stairsTop";
  if (!leadsOn(ramp.bottom)) return "stairsFoot";
  const isCovered = (point: PixelPoint): boolean =>
    layersAt(whole, point).some(
      ({ area, height }) => area !== stairs && !area?.ramp && Math.abs(height - ramp.top) <= STANDING,
    );
  return sampleInside(stairs.shape).every(isCovered) ? "stairsCovered" : null;
}

function opensNothing(ground: Ground, opening: Area): boolean {
  const heightsAt = (on: Ground, point: PixelPoint): string =>
    layersAt(on, point)
      .map(({ height }) => height)
      .join();
  const open = withArea(ground, { ...opening, lid: null });
  const without = withoutArea(ground, opening.id);
  return sampleInside(opening.shape).every((point) => heightsAt(open, point) === heightsAt(without, point));
}

/** The smaller of two areas counts, so only one with much the same outline can take all of another's place. */
function isOverlaid(ground: Ground, area: Area): boolean {
  const rivals = ground
    .near(area)
    .filter(
      ({ id, form, size }) => id !== area.id && form === area.form && size <= area.size + 1 && size > area.size / 2,
    );
  if (rivals.length === 0) return false;
  const rim = sampleRim(area.shape, ground.space / 2).map(({ at, out }) => along(at, out, -ground.space / 10));
  const points = [...sampleInside(area.shape), ...rim].filter((at) => contains(area.shape, at));
  const countsAt = (at: PixelPoint): boolean =>
    layersAt(ground, at).some((layer) =>
      [layer.area, layer.lid, patchOn(ground, layer, at)].some((each) => each?.id === area.id),
    );
  return rivals.some(({ shape }) => points.every((at) => contains(shape, at))) && !points.some(countsAt);
}

/** Whether a patch's height is that of no ground within it. A pool makes its own surface, and one that is drained is no flaw. */
function liesOnNothing(ground: Ground, patch: Area): boolean {
  if (patch.height === null || patch.pool) return false;
  return !sampleInside(patch.shape).some((at) =>
    layersAt(ground, at).some((layer) => patchOn(ground, layer, at, [patch])),
  );
}

export function findFlaw(ground: Ground, area: Area): Flaw | null {
  if (area.form === "cover" && liesOnNothing(ground, area)) return "noGround";
  if (area.form === "solid" || area.form === "cover")
    return isOverlaid(ground, area) ? "overlaid" : findSideFlaw(ground, area);
  if (area.form === "steps" && area.ramp) return findStairsFlaw(ground, area, area.ramp);
  if (area.form === "link") return findLadderEnds(ground, area) ? null : "ladder";
  return area.form === "hole" && opensNothing(ground, area) ? "opening" : null;
}
