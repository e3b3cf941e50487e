/**
 * Terrain Mapper's plateaus, ramps, floor tiles and stairs (0.5.2, RegionElevationHandler.js and TileElevationHandler.js).
 * Its own handlers belong to what is drawn, so the flags are read. Its heights are in the scene's units.
 */
import { parseNumber } from "../../rules/lengths";
import { MOST_FEET, requireNumber } from "../../rules/require";
import { Refusal } from "../../rules/words";
import { along, boxOf, cornersOf, dot, heading, type PixelPoint } from "../../terrain/geometry";
import { STANDING, type Passage } from "../../terrain/ground";
import { buildShape, contains, pointInside, sizeOf } from "../../terrain/shape";
import { combineRings } from "../clipping";
import { sceneOf, updateDocument, type Data } from "../documents";
import { activeBehaviors, shapeOf, type Place } from "../markings";
import { baseOf, groundBaseOf, levelsOf, requireUnit } from "../scenes";
import { partOfBlock, type Block } from "./blocks";
import { readPassage } from "./passages";
import { partThatFails, type GroundSource, type Holder, type Part } from "./source";

const MODULE = "terrainmapper";
const STAIRS = `${MODULE}.setElevation`;
const ELEVATOR = `${MODULE}.elevator`;
/** Its work for v14 has hills, and is moving all its ground into behaviours such as `rampTerrain` (TerrainGeometry.js). */
const UNSETTLED = /^terrainmapper\.(plateau|ramp|steps|hill)Terrain$/;
const MOST_STEPS = 200;

type Rings = PixelPoint[][];

const flagsOn = (holder: Holder): Data => (holder._source.flags as Record<string, Data | null>)[MODULE] ?? {};

const mostUnitsIn = (scene: Scene): number => Math.floor(MOST_FEET / requireUnit(scene));

/** What is blank is 0. */
function readNumber(field: string, stored: unknown, least: number, most: number): number {
  const value = typeof stored === "string" ? stored.trim() && parseNumber(stored) : stored;
  return requireNumber(field, value || 0, least, most);
}

const readHeight = (scene: Scene, field: string, stored: unknown): number =>
  readNumber(field, stored, -mostUnitsIn(scene), mostUnitsIn(scene));

/** It stores 0 on every scene, so that says nothing of a level that starts elsewhere. */
const readBackground = (scene: Scene): number =>
  readHeight(scene, "height", flagsOn(scene).backgroundElevation) || groundBaseOf(levelsOf(scene));

/** The height of the unmarked floor that a tile or region is drawn on. A background that cannot be read is the scene's own fault. */
function findFloorUnder(place: Place): number {
  const scene = sceneOf(place);
  try {
    return baseOf(place) === groundBaseOf(levelsOf(scene)) ? readBackground(scene) : baseOf(place);
  } catch {
    return baseOf(place);
  }
}

/** A ramp as it is stored. It runs from `bottom` up to `top`, against the bearing `downhill`. */
interface StoredRamp {
  bottom: number;
  top: number;
  downhill: number;
  stepSize: number;
}

function layPlane(outlines: Rings, { bottom, top, downhill }: StoredRamp): Block {
  if (top === bottom) return { outlines, top };
  if (top > bottom) return { outlines, top, ramp: { bottom, downhill } };
  return { outlines, top: bottom, ramp: { bottom: top, downhill: (downhill + 180) % 360 } };
}

/** Each tread runs this many pixels in under the next, so that rounding leaves no crack between them. */
const TREAD_LAP = 2;

/** The part of a shape that lies between two distances along `way`. */
function cutTread(outlines: Rings, way: PixelPoint, start: number, end: number): Rings {
  const across = { x: -way.y, y: way.x };
  const far = Math.max(...outlines.flat().map(({ x, y }) => Math.hypot(x, y))) + 10;
  const cover = (minY: number, maxY: number): PixelPoint[] =>
    cornersOf({ minX: -far, maxX: far, minY, maxY }).map(({ x, y }) => along(along({ x: 0, y: 0 }, across, x), way, y));
  return combineRings(outlines, [cover(-far, start), cover(end, far)], true);
}

/**
 * Its treads are equally deep, and the first is at the ramp's bottom. The last is above the top where the steps do not
 * divide the rise, and it stands tokens there.
 */
function layRamp(outlines: Rings, ramp: StoredRamp, unit: number): Block[] {
  const { bottom, top, downhill, stepSize } = ramp;
  if (!stepSize) return [layPlane(outlines, ramp)];
  const steps = Math.max(0, Math.ceil((top - bottom) / stepSize));
  // Whoever is on so low a step is standing on the plane through them all.
  if (stepSize * unit <= STANDING) return [layPlane(outlines, { ...ramp, top: bottom + steps * stepSize })];
  if (steps > MOST_STEPS) throw new Refusal("tooManySteps", { most: MOST_STEPS });
  const uphill = heading(downhill + 180);
  const reach = outlines.flat().map((corner) => dot(corner, uphill));
  const start = Math.min(...reach);
  const depth = (Math.max(...reach) - start) / (steps + 1);
  return Array.from({ length: steps + 1 }, (_, step) => ({
    outlines: cutTread(outlines, uphill, start + depth * step - (step ? 0 : 1), start + depth * (step + 1) + TREAD_LAP),
    top: bottom + step * stepSize,
  }));
}

/** Each outermost outline, with all that lies within it. */
function splitPolygons(outlines: Rings): Rings[] {
  const all = outlines.map((ring) => {
    const shape = buildShape([ring]);
    return { shape, size: sizeOf(shape), inside: pointInside(ring) };
  });
  const largestFirst = all.toSorted((a, b) => b.size - a.size);
  const outermost = all.map(({ inside }) => largestFirst.find(({ shape }) => contains(shape, inside)));
  return [...new Set(outermost)].map((outer) => outlines.filter((_, index) => outermost[index] === outer));
}

function layTops(region: RegionDocument, outlines: Rings): Block[] {
  const scene = sceneOf(region);
  const flags = flagsOn(region);
  const top = readHeight(scene, "top", flags.plateauElevation);
  if (flags.elevationAlgorithm === "plateau") return [{ outlines, top }];
  const ramp = {
    top,
    bottom: readHeight(scene, "bottom", flags.rampFloor),
    downhill: readNumber("downhill", flags.rampDirection, -360, 360),
    stepSize: readNumber("height", flags.rampStepSize, 0, mostUnitsIn(scene)),
  };
  const pieces = flags.splitPolygons ? splitPolygons(outlines) : [outlines];
  return pieces.flatMap((piece) => layRamp(piece, ramp, requireUnit(scene)));
}

/** A region is solid from its own bottom up. It joins the floor and never digs into it, so what lies lower is buried. */
function listBlocks(region: RegionDocument): Part[] {
  const floor = findFloorUnder(region);
  const bottom = Math.max(region.elevation.bottom ?? -Infinity, -mostUnitsIn(sceneOf(region)));
  return layTops(region, shapeOf(region).rings)
    .filter(({ outlines }) => sizeOf(buildShape(outlines)) >= 1)
    .map((block, index) => {
      const isGround = bottom <= floor && (block.ramp?.bottom ?? block.top) >= floor;
      const underside = isGround ? null : Math.min(bottom, block.top);
      return partOfBlock(region, `${MODULE}.${index}`, () => ({ ...block, underside }));
    });
}

/** Ground of unknown height is level floor that holds a token up at any height, so that nobody falls there. */
const listUnknownGround = (region: RegionDocument, why: unknown): Part[] => [
  partThatFails(why),
  partOfBlock(region, MODULE, () => ({ outlines: shapeOf(region).rings, top: findFloorUnder(region) })),
  () => ({ shape: shapeOf(region), actsAt: () => true }),
];

const behaviorsOn = (region: RegionDocument): { type: string; system: Data }[] =>
  activeBehaviors(region).map(({ type, _source }) => ({ type, system: _source.system as unknown as Data }));

/** The elevations that a region's stairs and elevators take a token to. An elevator's floor is `elevation|label`. */
const listStops = (region: RegionDocument): number[] =>
  behaviorsOn(region)
    .flatMap(({ type, system }) =>
      type === STAIRS ? [system.elevation, system.floor] : type === ELEVATOR ? [system.floors].flat() : [],
    )
    .map((stop) => parseFloat(String(stop)));

/** They leave a token at a stop even where that is outside their region's heights. */
function readStairs(region: RegionDocument): Passage {
  const passage = readPassage(region);
  const stops = listStops(region).map((stop) => stop * requireUnit(sceneOf(region)));
  const isAtStop = (height: number): boolean => stops.some((stop) => Math.abs(stop - height) <= STANDING);
  return { ...passage, actsAt: (height) => passage.actsAt(height) || isAtStop(height) };
}

const isRaised = (region: RegionDocument): boolean =>
  ["plateau", "ramp"].includes(flagsOn(region).elevationAlgorithm as string);

const isUnsettled = (region: RegionDocument): boolean =>
  flagsOn(region).elevationAlgorithm === "hill" || behaviorsOn(region).some(({ type }) => UNSETTLED.test(type));

function listGround(region: RegionDocument): Part[] {
  if (isUnsettled(region)) return listUnknownGround(region, new Refusal("unsettledTerrain"));
  try {
    return isRaised(region) ? listBlocks(region) : [];
  } catch (error) {
    return listUnknownGround(region, error);
  }
}

function listInRegion(region: RegionDocument): Part[] {
  if (region.shapes.length === 0) return [];
  const hasStairs = behaviorsOn(region).some(({ type }) => type === STAIRS || type === ELEVATOR);
  return [...listGround(region), ...(hasStairs ? [() => readStairs(region)] : [])];
}

/** A tile that lies on a scene's only floor adds nothing to it. */
const isFloor = (tile: TileDocument): boolean =>
  Boolean(flagsOn(tile).isFloor) &&
  (levelsOf(sceneOf(tile)).length > 1 || tile._source.elevation !== findFloorUnder(tile));

/** The whole picture is floor, clear parts too. Untrimmed, so is the upright box around one that is turned. */
function readFloor(tile: TileDocument): Block {
  const { rings } = shapeOf(tile);
  const { elevation } = tile._source;
  const outlines = flagsOn(tile).trimAlphaBorder ? rings : [cornersOf(boxOf(rings.flat()))];
  return { outlines, top: elevation, underside: elevation };
}

/** A level's own picture may be a floor too (LevelConfig.js), so a tile takes no floor from the rest of its level. */
function listInTile(tile: TileDocument): Part[] {
  if (!isFloor(tile)) return [];
  const readArea = partOfBlock(tile, MODULE, () => readFloor(tile));
  return [(order) => ({ ...readArea(order), guessed: true })];
}

/** Its floor takes in the scene's padding. */
function listInScene(scene: Scene): Part[] {
  if (!flagsOn(scene).backgroundElevation) return [];
  const top = readBackground(scene);
  const outlines = [cornersOf({ minX: 0, minY: 0, maxX: scene.dimensions.width, maxY: scene.dimensions.height })];
  return top === groundBaseOf(levelsOf(scene)) ? [] : [partOfBlock(scene, MODULE, () => ({ outlines, top }))];
}

export const SOURCE: GroundSource = {
  listInRegion,
  listInTile,
  listInScene,
  frameOf: (scene) => flagsOn(scene).backgroundElevation || 0,
  gravity: {
    // It leaves alone a move that comes near none of its regions or tiles (Token.js).
    isOn: (scene) =>
      Boolean(flagsOn(scene).constrainElevation) &&
      (scene.regions.some((region) => isRaised(region) || isUnsettled(region)) || scene.tiles.some(isFloor)),
    // It switches itself on again where the flag is missing (module.js), so that is not removed.
    switchOff: (scene) => updateDocument(scene, { [`flags.${MODULE}.constrainElevation`]: false }),
  },
};
