import { optionsOf } from "../../foundry/scenes";
import type { Survey } from "../../foundry/survey";
import { setting, type Trigger, type TriggerMode } from "../settings";

export function sceneMode(scene: Scene, { areas }: Survey): TriggerMode {
  return optionsOf(scene).mode || (areas.length ? "auto" : "ask");
}

/** The more careful of the trigger's setting and the scene's. */
export function triggerMode(trigger: Trigger, scene: Scene, survey: Survey): TriggerMode {
  const modes = [setting(`${trigger}Trigger`), sceneMode(scene, survey)];
  return modes.includes("off") ? "off" : modes.includes("ask") ? "ask" : "auto";
}
