/** Where a tile or region lies, and what it is called. */
import { words, type Words } from "../rules/words";
import type { Outline } from "../terrain/area";
import { bearingOn, isTile, shapeOf, type Marked } from "./markings";
import { baseOf, requireUnit } from "./scenes";

/** What an outline is measured by, on the level whose base is at this elevation. */
export const measuresOf = (
  scene: Scene,
  base: number,
  unit: number,
): Pick<Outline, "storey" | "feetPerUnit" | "feetPerPixel"> => ({
  storey: base * unit,
  feetPerUnit: unit,
  feetPerPixel: (scene.grid.distance * unit) / scene.grid.size,
});

export function outlineOf(
  scene: Scene,
  { id, place }: Pick<Marked, "id" | "place">,
  unit = requireUnit(scene),
): Outline {
  return {
    id,
    shape: shapeOf(place),
    bearing: (degrees) => bearingOn(place, degrees),
    ...measuresOf(scene, baseOf(place), unit),
  };
}

export function describeArea({ place }: Pick<Marked, "place">): Words {
  if (!isTile(place)) return words("Area.region", { name: place.name });
  return words("Area.tile", { x: place._source.x, y: place._source.y });
}
