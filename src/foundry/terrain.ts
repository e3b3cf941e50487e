/** Each scene's ground, and the hooks that say which parts of it have to be read again. */
import { isSameData } from "../rules/same";
import { Refusal } from "../rules/words";
import type { Area } from "../terrain/area";
import { idOf, sceneOf, type Data } from "./documents";
import { onHook, onHookAtOnce } from "./hooks";
import { whenLoaded } from "./loading";
import { markedIn, type Place } from "./markings";
import { ignoresWallRanges } from "./other-modules";
import { boundsOf, levelsOf, unitOf, unknownUnit } from "./scenes";
import type { GroundSource } from "./sources/source";
import { holdsParts, scenesHoldGround, sources } from "./sources/table";
import { listProblems, TerrainReader, type Problem, type SceneTerrain } from "./terrain-reader";

/** What every area and wall of a scene is read against. */
function frameOf(scene: Scene): unknown[] {
  const { type, size, distance, units } = scene.grid;
  const levels = levelsOf(scene).map(({ id, elevation: { base, bottom, top } }) => `${id} ${base} ${bottom} ${top}`);
  const grid = [type, size, distance, units, unitOf(scene)];
  return [boundsOf(scene), grid, levels, ignoresWallRanges(scene), sources.map((source) => source.frameOf?.(scene))];
}

let readers = new WeakMap<Scene, { reader: TerrainReader; frame: unknown[] }>();

function readerOf(scene: Scene): TerrainReader | null {
  const unit = readers.has(scene) ? null : unitOf(scene);
  if (unit !== null) readers.set(scene, { reader: new TerrainReader(scene, unit), frame: frameOf(scene) });
  return readers.get(scene)?.reader ?? null;
}

/** `null` for a scene whose unit is not known, and for the missing scene of a token that is not placed. */
export const terrainOf = (scene: Scene | null): SceneTerrain | null =>
  (scene && readerOf(scene)?.readTerrain()) ?? null;

export function requireTerrain(scene: Scene | null): SceneTerrain {
  const terrain = terrainOf(scene);
  if (!terrain) throw scene ? unknownUnit(scene) : new Refusal("gone");
  return terrain;
}

/** A scene's areas by id. An area is the same object for as long as it is unchanged. */
export const areasIn = (scene: Scene | null): ReadonlyMap<string, Area> =>
  (scene && readerOf(scene)?.readAreas()) ?? new Map();

/** Why anything that is marked on a scene is ignored. */
export function problemsIn(scene: Scene): Problem[] {
  const reader = readerOf(scene);
  if (reader) return listProblems(reader, scene);
  return markedIn(scene).length ? [{ why: unknownUnit(scene).words }] : [];
}

interface SceneChild {
  documentName: string;
  parent: SceneChild | null;
}

export const GROUND_DOCUMENTS = ["Tile", "Region", "RegionBehavior"] as const;
/** An update of a scene can replace these whole, with no hook for each. */
const COLLECTIONS = ["tiles", "regions", "walls", "levels"];

export const sceneAround = (document: SceneChild): Scene | null =>
  document.documentName === "Scene" ? (document as unknown as Scene) : document.parent && sceneAround(document.parent);

const listeners = new Set<(scene: Scene) => void>();
const unannounced = new Set<Scene>();

/** The listener is called once for all the documents of one write. Gives the function that stops listening. */
export function onGroundChange(listener: (scene: Scene) => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function announceChange(scene: Scene): void {
  if (unannounced.has(scene)) return;
  unannounced.add(scene);
  const announce = (): void => {
    unannounced.delete(scene);
    if (game.scenes.has(idOf(scene))) for (const listener of listeners) listener(scene);
  };
  queueMicrotask(() => whenLoaded(announce));
}

function notePlace(place: Place): void {
  readers.get(sceneOf(place))?.reader.stale.set(place.uuid, place);
  announceChange(sceneOf(place));
}

function noteWall(wall: WallDocument): void {
  readers.get(sceneOf(wall))?.reader.walls.stale.add(idOf(wall));
  announceChange(sceneOf(wall));
}

function noteScene(scene: Scene, changes: Data = {}): void {
  const replaced = Object.keys(changes).some((key) => COLLECTIONS.includes(key.replace("==", "")));
  if (replaced || !isSameData(readers.get(scene)?.frame, frameOf(scene))) readers.delete(scene);
  if (scenesHoldGround()) readers.get(scene)?.reader.stale.set(scene.uuid, scene);
  announceChange(scene);
}

/** Adds another module's ground, in place of any that it had before. */
export function addSource(source: GroundSource): void {
  const index = sources.findIndex(({ module }) => module === source.module);
  sources[index < 0 ? sources.length : index] = source;
  readers = new WeakMap();
  source.start?.();
  if (game.ready) game.scenes.forEach(announceChange);
}

const refreshListeners: ((scene: Scene) => void)[] = [];

/** The listener is called while the scene's ground is still as it was. */
export const beforeRefresh = (listener: (scene: Scene) => void): void => void refreshListeners.push(listener);

/** For a source whose ground on a scene has changed with no write to that scene. It is called in every window. */
export function refreshGround(scene: Scene): void {
  for (const listener of refreshListeners) listener(scene);
  noteScene(scene);
}

/** A place is noted at once, so that ground whose code is on its way is refused, and not given as it was before. */
export function watchGround(): void {
  for (const action of ["create", "update", "delete"] as const) {
    onHookAtOnce(`${action}Tile`, (...[tile]) => {
      // Other modules animate tiles with a stream of updates.
      const wasGround = readers.get(sceneOf(tile))?.reader.bearsOnGround(tile);
      if (action !== "update" || wasGround || holdsParts(tile)) notePlace(tile);
    });
    onHookAtOnce(`${action}Region`, (...[region]) => notePlace(region));
    onHookAtOnce(`${action}RegionBehavior`, (...[{ parent }]) => void (parent && notePlace(parent)));
    onHook(`${action}Wall`, (...[wall]) => noteWall(wall));
    onHook(`${action}Level`, (...[{ parent }]) => noteScene(parent));
  }
  onHook("updateScene", noteScene);
}
