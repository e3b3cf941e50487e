/** Where a tile or region lies, and what it is called. */
import { words, type Words } from "../rules/words";
import type { Outline } from "../terrain/area";
import { bearingOn, isTile, shapeOf, type Marked } from "./markings";
import { baseOf, requireUnit } from "./scenes";

export function outlineOf(
  scene: Scene,
  { id, place }: Pick<Marked, "id" | "place">,
  unit = requireUnit(scene),
): Outline {
  return {
    id,
    shape: shapeOf(place),
    bearing: (degrees) => bearingOn(place, degrees),
    storey: baseOf(place) * unit,
    feetPerUnit: unit,
    feetPerPixel: (scene.grid.distance * unit) / scene.grid.size,
  };
}

export function describeArea({ place }: Pick<Marked, "place">): Words {
  if (!isTile(place)) return words("Area.region", { name: place.name });
  return words("Area.tile", { x: place._source.x, y: place._source.y });
}
