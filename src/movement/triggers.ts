import { sceneOptionsOf } from "../foundry/scenes";
import { setting, type Trigger, type TriggerMode } from "../foundry/settings";
import { sources } from "../foundry/sources/table";
import type { SceneTerrain } from "../foundry/terrain-reader";

/** Another module's gravity lowers whoever walks down its steps, and may leave a new token in mid-air. Neither is a fall. */
const mayBeOthersDoing = (trigger: Trigger, scene: Scene): boolean =>
  (trigger === "lowered" || trigger === "flight") && sources.some(({ gravity }) => gravity?.isOn(scene));

/**
 * The more careful of the trigger's setting and the scene's. A scene that the GM has not set asks, unless the ground in
 * question is `marked`.
 */
export function triggerMode(trigger: Trigger, scene: Scene, marked = true): TriggerMode {
  const modes = [setting(`${trigger}Trigger`), sceneOptionsOf(scene).mode || (marked ? "auto" : "ask")];
  return modes.includes("off") ? "off" : modes.includes("ask") || mayBeOthersDoing(trigger, scene) ? "ask" : "auto";
}

/** Whether all of a scene's heights are the GM's own marking, so that a fall from mid-air is no guess. */
export const isHandMarked = ({ uneven, hasSurfaces, hasBlocks }: SceneTerrain): boolean =>
  uneven && !hasSurfaces && !hasBlocks;
