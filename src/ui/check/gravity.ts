/** Finds the other modules whose own gravity would hide a fall on a scene. */
import { titleOf } from "../../foundry/other-modules";
import type { Gravity } from "../../foundry/sources/source";
import { sources } from "../../foundry/sources/table";
import { terrainOf } from "../../foundry/terrain";
import { triggerMode } from "../../movement/triggers";
import { words, type Words } from "../../rules/words";

export interface RivalGravity {
  module: string;
  why: Words;
  gravity: Gravity;
}

export function listRivalGravities(scene: Scene): RivalGravity[] {
  if (!terrainOf(scene)?.uneven || triggerMode("edge", scene) === "off") return [];
  return sources.flatMap(({ module, gravity }) => {
    if (!module || !gravity?.isOn(scene)) return [];
    const why = words(gravity.isWorldWide ? "Gravity.hidesEverywhere" : "Gravity.hides", { module: titleOf(module) });
    return { module, gravity, why };
  });
}
