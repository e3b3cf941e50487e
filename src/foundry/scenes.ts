import { feetPerUnit } from "../rules/lengths";
import { Refusal } from "../rules/words";
import type { SceneOptions } from "../storage/shapes";
import type { Box } from "../terrain/geometry";
import { generation } from "./documents";
import { hasNewerData, readFlag, readWholeFlag } from "./flags";
import { onHook } from "./hooks";

/** A scene that a later release has set is taken to be off. */
export const sceneOptionsOf = (scene: Scene): SceneOptions =>
  hasNewerData(scene) ? { mode: "off" } : (readFlag(scene, "scene") ?? {});

let feetPerSystemUnit: (unit: string) => number | undefined = () => undefined;

/** The game system's own units count where the GM has given no length. */
export function learnUnits(feetIn: typeof feetPerSystemUnit): void {
  feetPerSystemUnit = feetIn;
}

/** Feet in the unit that the scene's grid names, or `null` if that is not known. */
export function statedUnitOf(scene: Scene): number | null {
  const given = sceneOptionsOf(scene).unitFeet;
  const { units } = scene.grid;
  return feetPerUnit(units) ?? (typeof given === "number" && given > 0 ? given : (feetPerSystemUnit(units) ?? null));
}

/** Whether the scene's heights are still in the unit that it had before. */
export function awaitsConversion(scene: Scene): boolean {
  const former = readWholeFlag(scene, "formerUnit");
  return former !== undefined && former.feet !== statedUnitOf(scene);
}

/** Feet in the unit of the scene's heights and elevations, or `null` if that is not known. */
export const unitOf = (scene: Scene): number | null => (awaitsConversion(scene) ? null : statedUnitOf(scene));

export const unknownUnit = (scene: Scene): Refusal =>
  new Refusal(statedUnitOf(scene) ? "unitChanged" : "sceneUnit", { scene: scene.name, unit: scene.grid.units });

export function requireUnit(scene: Scene): number {
  const unit = unitOf(scene);
  if (unit === null) throw unknownUnit(scene);
  return unit;
}

/** Lowest first. There are none in v13. */
export function levelsOf(scene: Scene): SceneLevel[] {
  if (generation() < 14) return [];
  return [...(scene as Scene & LevelledScene).levels].sort((a, b) => a.elevation.base - b.elevation.base);
}

/** The level that this window is looking at. v13 has none, and shows everything at once. */
export const viewedLevel = (): SceneLevel | null =>
  generation() >= 14 ? (Reflect.get(canvas, "level") as SceneLevel | null) : null;

/** The levels that a tile, region or wall is on. */
export function levelsWith(scene: Scene, document: object, all = levelsOf(scene)): SceneLevel[] {
  const chosen = all.filter(({ id }) => (document as Levelled).levels.has(id));
  return chosen.length ? chosen : all;
}

/** The base of the level that is at ground level, or else nearest to it. */
export function groundBaseOf(levels: SceneLevel[]): number {
  const bases = levels.map(({ elevation }) => elevation.base);
  return bases.findLast((base) => base <= 0) ?? bases[0] ?? 0;
}

/** The base of the level that a tile or region is drawn on. What is on several is on the one at ground level, if it can be. */
export const baseOf = (place: { parent: Scene | null }): number =>
  groundBaseOf(place.parent ? levelsWith(place.parent, place) : []);

/** The level for a token at this elevation: the one it is on if that holds it, else the highest that starts beneath it. */
export function levelAt(scene: Scene, elevation: number, current?: string): string | undefined {
  const levels = levelsOf(scene);
  const holds = ({ elevation: { bottom, top } }: SceneLevel): boolean => bottom <= elevation && elevation < top;
  const beneath = levels.filter((level) => level.elevation.base <= elevation);
  return (
    levels.find((level) => level.id === current && holds(level)) ??
    beneath.findLast(holds) ??
    beneath.at(-1) ??
    levels[0]
  )?.id;
}

export function surfacesOf(scene: Scene): ReturnType<LevelledScene["getSurfaces"]> {
  return generation() < 14 ? [] : (scene as Scene & LevelledScene).getSurfaces({ type: "move" });
}

/** The started combat that a token's scene is in, if there is one. */
export function combatOf(token: TokenDocument): Combat | undefined {
  const started = game.combats.filter((combat) => combat.started);
  return (
    started.find((combat) =>
      combat.combatants.some(({ tokenId, sceneId }) => tokenId === token.id && sceneId === token.parent?.id),
    ) ??
    started.find(
      (combat) =>
        combat.scene === token.parent || combat.combatants.some(({ sceneId }) => sceneId === token.parent?.id),
    )
  );
}

/** A world's first scene is viewed as soon as it is made, and Foundry refuses to switch while one is loading. */
export async function viewScene(scene: Scene, level?: string): Promise<void> {
  if (canvas.loading) {
    const { promise, resolve } = Promise.withResolvers<void>();
    await promise.finally(onHook("canvasReady", resolve));
  }
  if (scene.isView && (!level || viewedLevel()?.id === level)) return;
  await (scene as Scene & Pick<LevelledScene, "view">).view(level ? { level } : {});
}

/** The map, without its padding. */
export function boundsOf(scene: Scene): Box {
  const { sceneX, sceneY, sceneWidth, sceneHeight } = scene.dimensions;
  return { minX: sceneX, minY: sceneY, maxX: sceneX + sceneWidth, maxY: sceneY + sceneHeight };
}
