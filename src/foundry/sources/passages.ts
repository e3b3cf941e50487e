/** Reads Foundry's own stairs and teleporters. */
import { Refusal } from "../../rules/words";
import type { Passage } from "../../terrain/ground";
import { sizeOf } from "../../terrain/shape";
import { generation, sceneOf } from "../documents";
import { activeBehaviors, shapeOf } from "../markings";
import { levelAt, levelsWith, requireUnit } from "../scenes";
import type { GroundSource } from "./source";

const PASSAGE_TYPES = ["changeLevel", "teleportToken"];

/** Change Level's `movementActions` say how a token then travels, and not which tokens it takes (foundryvtt#14097). */
const isPassage = (region: RegionDocument): boolean =>
  region.shapes.length > 0 && activeBehaviors(region).some(({ type }) => PASSAGE_TYPES.includes(type));

export function readPassage(region: RegionDocument): Passage {
  const scene = sceneOf(region);
  const unit = requireUnit(scene);
  const shape = shapeOf(region);
  if (!(sizeOf(shape) >= 1)) throw new Refusal("noShape");
  const bottom = region.elevation.bottom ?? -Infinity;
  const top = region.elevation.top ?? Infinity;
  // v14 leaves out a region's top unless it is flat or says otherwise (foundryvtt#14299).
  const withTop = generation() < 14 || bottom === top || Reflect.get(region.elevation, "topInclusive") === true;
  const levels = levelsWith(scene, region).map(({ id }) => id);
  return {
    shape,
    actsAt(height) {
      const elevation = Math.round((height / unit) * 100) / 100;
      const level = levelAt(scene, elevation);
      const inRange = elevation >= bottom && (elevation < top || (withTop && elevation === top));
      return inRange && (!level || levels.includes(level));
    },
  };
}

export const PASSAGES: GroundSource = {
  listInRegion: (region) => (isPassage(region) ? [() => readPassage(region)] : []),
};
