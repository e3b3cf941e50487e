/**
 * The solid shapes that Terrain Height Tools has painted, in each of its four formats (0.7.5, height-map-migrations.mjs). Its
 * API knows only the viewed scene, so the scene's flag is read. Its heights count grid spaces.
 */
import * as v from "valibot";
import { numberBetween } from "../../rules/require";
import { isObject, isSameData } from "../../rules/same";
import { Refusal } from "../../rules/words";
import { joinCells } from "../../terrain/cells";
import { buildShape, sizeOf } from "../../terrain/shape";
import type { Data } from "../documents";
import { onAnyHook } from "../hooks";
import { whenLoaded } from "../loading";
import { refreshGround } from "../terrain";
import { OUTLINE, partOfBlock } from "./blocks";
import { partThatFails, type GroundSource, type Part } from "./source";

const MODULE = "terrain-height-tools";
const GRAVITY = "tokenElevationChange";

interface Settings {
  settings: Map<string, unknown>;
  get(module: string, key: string): unknown;
  set(module: string, key: string, value: unknown): Promise<unknown>;
}

const settings = (): Settings => game.settings as unknown as Settings;

/** It registers its settings at `init`, before this file can have come. In a Foundry that it cannot start in, it has none. */
const readSetting = (key: string): unknown =>
  settings().settings.has(`${MODULE}.${key}`) ? settings().get(MODULE, key) : undefined;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** A zone has no height, and smoke is not solid (terrain-types.mjs). A type that a scene hides is only not drawn. */
function readSolidTypes(): Set<unknown> {
  const types = listOf(readSetting("terrainTypes")).filter(isObject);
  return new Set(types.filter(({ usesHeight = true, isSolid = true }) => usesHeight && isSolid).map(({ id }) => id));
}

/** The ids of the types that are ground, as the scenes were last told of them. */
let solidTypes = new Set<unknown>();

/** It edits the scene's prepared copy as it reads it, in those windows only that view the scene (height-map.mjs). */
const storedMapOf = (scene: Scene): unknown => (scene._source.flags as Record<string, Data>)[MODULE]?.heightData;

const LAYER = v.object({ height: numberBetween(0, Infinity), elevation: v.nullish(v.number(), 0) });
const SHAPE = v.object({ ...LAYER.entries, polygon: OUTLINE, holes: v.optional(v.array(OUTLINE), []) });
/** A row and a column, and the layers there. */
const CELL = v.tuple([v.pipe(v.string(), v.regex(/^-?\d{1,5}\|-?\d{1,5}$/)), v.array(v.unknown())]);

/** What is damaged may have been solid. */
const mayBeSolid = (layer: unknown): boolean => !isObject(layer) || solidTypes.has(layer.terrainTypeId);

/** The cells of formats 0 to 2. In the first a cell has one layer, which is the last that is listed for it. */
function listCells(stored: Data): unknown[] {
  const { v: format, data } = stored;
  if (format === 1 && isObject(data)) return Object.entries(data);
  if (format === 2 && Array.isArray(data)) return data;
  if (!Array.isArray(stored)) throw new Refusal("unknownPainting");
  return [...new Map(stored.map((layer?: Data) => [listOf(layer?.position).join("|"), [layer]]))];
}

/** Cells that are alike and touch become one shape. What is damaged becomes `null`, and without a grid there are no cells. */
function shapeCells(cells: unknown[], grid: Scene["grid"]): unknown[] {
  const damaged: null[] = [];
  const groups = new Map<string, { layer: object; places: Set<string> }>();
  for (const cell of grid.isGridless ? [] : cells) {
    const [place, layers] = v.is(CELL, cell) ? cell : ["", [null]];
    for (const stored of layers.filter(mayBeSolid)) {
      const { success, output } = v.safeParse(LAYER, stored);
      if (!success) {
        damaged.push(null);
        continue;
      }
      const key = `${output.elevation} ${output.height}`;
      const group = groups.get(key) ?? { layer: stored as object, places: new Set() };
      groups.set(key, group);
      group.places.add(place);
    }
  }
  const shapes = [...groups.values()].flatMap(({ layer, places }) => {
    const corners = [...places].map((place) => {
      const [i = 0, j = 0] = place.split("|").map(Number);
      return grid.getVertices({ i, j });
    });
    return joinCells(corners).map(([polygon, ...holes]) => ({ ...layer, polygon, holes }));
  });
  return [...shapes, ...damaged];
}

const shapedCells = new WeakMap<Scene, { from: string; shapes: unknown[] }>();

/** An old format stays stored until somebody paints, so its cells are not joined again for each write to the scene. */
function listShapes(scene: Scene): unknown[] {
  const stored = storedMapOf(scene) as Data | undefined;
  if (!stored || solidTypes.size === 0) return [];
  if (stored.v === 3) {
    const shapes = (stored.data as Data | undefined)?.shapes;
    if (!Array.isArray(shapes)) throw new Refusal("badPainting");
    return shapes;
  }
  const from = JSON.stringify([scene.grid.type, scene.grid.size, [...solidTypes], stored]);
  const last = shapedCells.get(scene);
  const shapes = last?.from === from ? last.shapes : shapeCells(listCells(stored), scene.grid);
  shapedCells.set(scene, { from, shapes });
  return shapes;
}

/** To a thousandth or so, and the same for all that is no number. */
const toWhole = (value: unknown): number => (typeof value === "number" ? (value * 1024) | 0 : -1);

/**
 * Shapes have no ids, and each stroke stores them all afresh. So a shape is known by 52 bits that follow from its heights and
 * corners. This is the one pass that a stroke makes over them all, and it allocates next to nothing.
 */
function digestShape({ height, elevation, polygon, holes = [] }: Data): number {
  let one = Math.imul(toWhole(height), 0x9e3779b1);
  let other = Math.imul(toWhole(elevation ?? 0), 0x85ebca6b);
  if (!Array.isArray(holes)) return NaN;
  for (let index = -1; index < holes.length; index++) {
    const ring: unknown = index < 0 ? polygon : holes[index];
    if (!Array.isArray(ring)) return NaN;
    for (const corner of ring as (Data | null)[]) {
      one = Math.imul(one ^ (other >>> 15), 0xcc9e2d51) ^ toWhole(corner?.x);
      other = Math.imul(other ^ (one >>> 13), 0x1b873593) ^ toWhole(corner?.y);
    }
    one = Math.imul(one ^ (other >>> 15), 0xc2b2ae35) ^ ring.length;
    other = Math.imul(other ^ (one >>> 13), 0x27d4eb2f);
  }
  return (one >>> 6) * 2 ** 26 + (other >>> 6);
}

/** Its clipping leaves slivers, which are no ground and no fault: `null`. */
function readShape(scene: Scene, digest: number, stored: unknown): Part | null {
  const { success, output } = v.safeParse(SHAPE, stored, { abortEarly: true });
  if (!success) return partThatFails(new Refusal("badPainting"));
  const { polygon, holes, height, elevation } = output;
  const outlines = [polygon, ...holes].filter((ring) => ring.length > 2);
  if (sizeOf(buildShape(outlines)) < 1) return null;
  const top = elevation + height;
  return partOfBlock(scene, `${MODULE}.${digest.toString(36)}`, () => {
    const { distance } = scene.grid;
    return { outlines, top: top * distance, underside: elevation <= 0 && top > 0 ? null : elevation * distance };
  });
}

/** Each scene's parts by digest, as they were last listed. */
const listed = new WeakMap<Scene, Map<number, Part | null>>();

function listInScene(scene: Scene): Part[] {
  const formers = listed.get(scene);
  const parts = new Map<number, Part | null>();
  for (const shape of listShapes(scene)) {
    if (!mayBeSolid(shape)) continue;
    const digest = isObject(shape) ? digestShape(shape) : NaN;
    const former = formers?.get(digest);
    parts.set(digest, former === undefined ? readShape(scene, digest, shape) : former);
  }
  listed.set(scene, parts);
  return [...parts.values()].filter((part) => part !== null);
}

/** Each scene is told while the former types still hold, so that one which was never read shows who stood on what. */
function followTypes(): void {
  const types = readSolidTypes();
  if (isSameData([...types], [...solidTypes])) return;
  for (const scene of game.scenes) if (storedMapOf(scene)) refreshGround(scene);
  solidTypes = types;
}

function start(): void {
  solidTypes = readSolidTypes();
  for (const action of ["create", "update", "delete"])
    onAnyHook(`${action}Setting`, ({ key }: { key: string }) => {
      if (key === `${MODULE}.terrainTypes`) whenLoaded(followTypes);
    });
}

/** With its climb waypoints it puts every step on its own ground, which is 0 on a scene with none (token-elevation.mjs). */
const lowersTokens = (scene: Scene): boolean =>
  Boolean(readSetting(GRAVITY) && (storedMapOf(scene) ?? readSetting(`${GRAVITY}InsertClimbWaypoints`)));

export const SOURCE: GroundSource = {
  listInScene,
  start,
  gravity: { isOn: lowersTokens, isWorldWide: true, switchOff: () => settings().set(MODULE, GRAVITY, false) },
};
