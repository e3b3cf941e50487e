import type { Area } from "../terrain/area";
import { sceneOf } from "./documents";
import { findPlace, markedIn, type Marked, type Place } from "./markings";
import { levelsWith, viewedLevel } from "./scenes";

/** Whether a tile or region is on the level that is being viewed. */
export function isOnViewedLevel(place: Place): boolean {
  const level = viewedLevel();
  return !level || levelsWith(sceneOf(place), place).some(({ id }) => id === level.id);
}

/** The marked tiles and behaviours that are on the viewed level of the viewed scene. */
export const markedInView = (): Marked[] =>
  (canvas.scene ? markedIn(canvas.scene) : []).filter(({ place }) => isOnViewedLevel(place));

export function isAreaInView({ id }: Area): boolean {
  const place = findPlace(id);
  return Boolean(place && isOnViewedLevel(place));
}
