/** Foundry's own surfaces, each of which is a floor. */
import { areaOf } from "../../terrain/area";
import { sceneOf } from "../documents";
import { activeBehaviors, BEHAVIOR } from "../markings";
import { outlineOf } from "../places";
import { surfacesOf } from "../scenes";
import type { GroundSource, Part } from "./source";

/** Foundry lists the surfaces of a whole scene at once, so it is asked only about a region that may have one. */
const mayHaveSurface = (region: RegionDocument): boolean =>
  region.shapes.length > 0 && activeBehaviors(region).some(({ type }) => type !== BEHAVIOR);

function listSurfaces(place: RegionDocument): Part[] {
  const scene = sceneOf(place);
  return (mayHaveSurface(place) ? surfacesOf(scene) : [])
    .filter(({ region, elevation }) => region.id === place.id && Number.isFinite(elevation))
    .map(({ elevation }) => (order) => {
      const outline = outlineOf(scene, { id: `${place.uuid}@${elevation}`, place });
      return areaOf({ kind: "floor", height: elevation }, { ...outline, order, origin: "surface" });
    });
}

export const SURFACES: GroundSource = { listInRegion: listSurfaces };
