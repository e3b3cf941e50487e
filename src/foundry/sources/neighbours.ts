import { holdWorkFor } from "../loading";
import { isActive } from "../other-modules";
import { addSource } from "../terrain";
import type { GroundSource } from "./source";

/** The modules whose ground is read, by id. */
const NEIGHBOURS: Record<string, () => Promise<{ SOURCE: GroundSource }>> = {
  levels: () => import("./levels"),
  "terrain-height-tools": () => import("./terrain-height-tools"),
  terrainmapper: () => import("./terrain-mapper"),
};

/** Nothing is judged until the sources of those that are active have come. */
export function loadNeighbours(): void {
  for (const [module, load] of Object.entries(NEIGHBOURS))
    if (isActive(module)) holdWorkFor(async () => addSource({ ...(await load()).SOURCE, module }));
}
