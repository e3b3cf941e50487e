/** Levels' stairs and lifts, and the tiles that are the floors of its storeys (theripper93/Levels 6.1.0 and 7.0.3). */
import { isSameData } from "../../rules/same";
import { areaOf } from "../../terrain/area";
import { cornersOf, type PixelPoint } from "../../terrain/geometry";
import { DUST, STANDING, type CentrePoint, type Passage } from "../../terrain/ground";
import { buildShape, contains, crossings, sizeOf, type Shape } from "../../terrain/shape";
import { liesWithin } from "../../terrain/surroundings";
import { generation, sceneOf, type Data } from "../documents";
import { onHookAtOnce } from "../hooks";
import { activeBehaviors, markedIn, markedOn, shapeOf } from "../markings";
import { measuresOf } from "../places";
import { baseOf, boundsOf, requireUnit, surfacesOf, unitOf } from "../scenes";
import { GROUND_DOCUMENTS, refreshGround, sceneAround } from "../terrain";
import { readPassage } from "./passages";
import type { GroundSource, Part } from "./source";

/** The elevations of a flight of stairs or a lift. */
interface Flight {
  /** Levels' name for its kind: `stair`, `stairUp`, `stairDown` or `elevator`. */
  handler: string;
  bottom: number;
  top: number;
  /** Where it leaves a token. */
  stops: number[];
}

interface Floor {
  elevation: number;
  base: number;
  /** The GM has traced a floor on it, which says where its picture really ends. */
  isTraced?: boolean;
}

/** A floor, or stairs that are a drawing. */
type Piece = { key: string; rings: PixelPoint[][] } & ({ flight: Flight } | Floor);

const flagsOf = ({ flags }: { flags: object }): Data => (Reflect.get(flags, "levels") ?? {}) as Data;

/** Levels often stores a number as text, and a blank as anything. */
const readNumber = (value: unknown): number => parseFloat(String(value));

/** A lift lists its `floors` as `0,Hall|10,Loft`. */
function buildFlight(handler: string, bottom: number, top: number, floors: string): Flight {
  const stops = handler === "elevator" ? floors.split("|").map(readNumber) : [bottom, top];
  return { handler, bottom, top, stops: stops.filter(Number.isFinite) };
}

const COMMENTS = /\/\*[^]*?\*\/|\/\/.*/g;
const CALL = /\bRegionHandler\.(stair|stairUp|stairDown|elevator)\s*\([^"'`)]*["'`]?([^"'`]*)/;

/** A script is only searched, and never run. Of 7.0.3's handlers, only `stair` still moves a token (regionHandler.js). */
function listFlights(region: RegionDocument): Flight[] {
  return (region.shapes.length ? activeBehaviors(region) : []).flatMap(({ type, _source }) => {
    const { source, events } = _source.system as { source?: string; events?: string[] };
    if (type !== "executeScript" || !events?.length) return [];
    const [, handler, floors = ""] = CALL.exec(String(source).replace(COMMENTS, "")) ?? [];
    if (!handler || (generation() >= 14 && handler !== "stair")) return [];
    return buildFlight(handler, region.elevation.bottom ?? -Infinity, region.elevation.top ?? Infinity, floors);
  });
}

const isSameHeight = (one: number, other: number): boolean => Math.abs(one - other) <= DUST;

/** It holds a token where it leaves one. All but two-way stairs also take one from anywhere between their ends. */
const buildPassage = (shape: Shape, { handler, bottom, top, stops }: Flight, unit: number): Passage => ({
  shape,
  actsAt: (height) =>
    stops.some((stop) => isSameHeight(stop * unit, height)) ||
    (handler !== "stair" && height >= bottom * unit - DUST && height <= top * unit + DUST),
});

/** Stairs that are a region stop a move as it enters them, and make the rest on another storey. A lift lets it go on. */
function readScriptedStairs(region: RegionDocument, flight: Flight): Passage {
  const unit = requireUnit(sceneOf(region));
  const passage = buildPassage(readPassage(region).shape, flight, unit);
  const { handler, bottom, top } = flight;
  if (handler === "elevator") return passage;
  const deadEnd = handler === "stairUp" ? top : handler === "stairDown" ? bottom : NaN;
  const takes = (from: CentrePoint, to: CentrePoint): boolean =>
    passage.actsAt(to.height) &&
    !isSameHeight(deadEnd * unit, to.height) &&
    !contains(passage.shape, from) &&
    crossings([passage], from, to).length > 1;
  return {
    ...passage,
    limit(origin, stops) {
      const entered = stops.findIndex((stop, index) => takes(stops[index - 1] ?? origin, stop));
      return entered < 0 ? stops : stops.slice(0, entered + 1);
    },
  };
}

const DRAWING_MODES: Record<number, string> = { 2: "stair", 3: "elevator", 21: "stairDown", 22: "stairUp" };

/** 6.1.0 still works these, unrotated and up to one more than their top (drawingHandler.js). 7.0.3 only migrates them. */
function listDrawnStairs(scene: Scene): (Piece & { flight: Flight })[] {
  return (generation() < 14 ? scene.drawings.contents : []).flatMap((drawing) => {
    const { drawingMode, rangeTop, elevatorFloors, stairLocked } = flagsOf(drawing);
    const handler = DRAWING_MODES[readNumber(drawingMode)];
    const top = readNumber(rangeTop) + 1;
    if (!handler || stairLocked || !Number.isFinite(top)) return [];
    const { x, y, elevation, shape } = drawing._source;
    const points = (shape.points ?? []) as number[];
    const ring = points.length
      ? points.flatMap((across, index) => (index % 2 ? [] : { x: x + across, y: y + Number(points[index + 1]) }))
      : cornersOf({ minX: x, minY: y, maxX: x + Number(shape.width), maxY: y + Number(shape.height) });
    const flight = buildFlight(handler, elevation, top, String(elevatorFloors));
    return ring.length > 2 ? { key: String(drawing.id), rings: [ring], flight } : [];
  });
}

/** The floors that the GM has marked, but for traps and lifts, which say nothing of the floor around them. */
const listTracings = (scene: Scene): { height: number; shape: Shape; size: number }[] =>
  markedIn(scene).flatMap(({ marking: { kind, height, hidden, platform }, place }) => {
    if (kind !== "floor" || typeof height !== "number" || hidden || platform) return [];
    const shape = shapeOf(place);
    return { height, shape, size: sizeOf(shape) };
  });

/** A tile whose range is this many spaces high makes a storey of its own, as it does in 7.0.3's migration.js. */
const LEAST_STOREY = 1.5;

/** The elevations at which a tile is taken for a floor. */
interface Storeys {
  /** The foot of each storey, and each end of some stairs. */
  feet: number[];
  roofs: number[];
  /** Where Foundry has a floor of its own already. */
  surfaces: number[];
}

const readBackground = (scene: Scene): number =>
  (generation() < 14 && readNumber(flagsOf(scene).backgroundElevation)) || 0;

function readStoreys(scene: Scene, drawn: Flight[]): Storeys {
  const { sceneLevels } = flagsOf(scene);
  const ranges = Array.isArray(sceneLevels) ? sceneLevels.filter(Array.isArray) : [];
  const stops = [...drawn, ...scene.regions.contents.flatMap(listFlights)].flatMap((flight) => flight.stops);
  return {
    feet: [0, readBackground(scene), ...ranges.map(([foot]) => readNumber(foot)), ...stops],
    roofs: ranges.flatMap(([, top]) => [readNumber(top), readNumber(top) + 1]),
    surfaces: surfacesOf(scene).map(({ elevation }) => elevation),
  };
}

const isLevelWith = (scene: Scene, one: number, other: number): boolean =>
  Math.abs(one - other) <= STANDING / (unitOf(scene) ?? 1);

/**
 * Nothing tells a floor from furniture, so a tile is one if it lies at the foot of a storey, at the end of some stairs,
 * or on top of a storey as its roof. It is given that storey's very elevation, without which the stairs would not work.
 */
function findFloorElevation(tile: TileDocument, { feet, roofs, surfaces }: Storeys): number | undefined {
  const scene = sceneOf(tile);
  const { elevation } = tile._source;
  const { noCollision, blockSightMovement, rangeTop } = flagsOf(tile);
  const storey = feet.find((foot) => isLevelWith(scene, foot, elevation));
  if (generation() >= 14 && blockSightMovement) return storey ?? elevation;
  if (noCollision || surfaces.includes(storey ?? elevation)) return undefined;
  const isStorey = roofs.includes(elevation) || readNumber(rangeTop) - elevation >= scene.grid.distance * LEAST_STOREY;
  return storey ?? (isStorey ? elevation : undefined);
}

function listFloors(scene: Scene, storeys: Storeys): Piece[] {
  const background = readBackground(scene);
  const tracings = listTracings(scene);
  const floors = scene.tiles.contents.flatMap((tile): Piece | [] => {
    const elevation = findFloorElevation(tile, storeys);
    // The ground is at 0 already, and a tile that the GM has marked is what its marking says.
    if (!elevation || !(tile._source.width * tile._source.height >= 1)) return [];
    if (markedOn(tile).some(({ marking }) => marking.kind !== "patch")) return [];
    const shape = shapeOf(tile);
    const isOnTile = (floor: (typeof tracings)[number]): boolean =>
      isLevelWith(scene, floor.height, elevation) && liesWithin(floor, { shape, size: sizeOf(shape) });
    // Past the end of a cellar's floor there would be solid ground, and no edge to ask about.
    const isTraced = elevation > 0 && tracings.some(isOnTile);
    return { key: String(tile.id), rings: shape.rings, elevation, base: baseOf(tile), isTraced };
  });
  const map = { key: "background", rings: [cornersOf(boundsOf(scene))], elevation: background, base: 0 };
  return background ? [map, ...floors] : floors;
}

function listPieces(scene: Scene): Piece[] {
  const stairs = listDrawnStairs(scene);
  const flights = stairs.map(({ flight }) => flight);
  return [...stairs, ...listFloors(scene, readStoreys(scene, flights))];
}

const partOfPiece =
  (scene: Scene, piece: Piece): Part =>
  (order) => {
    const unit = requireUnit(scene);
    const shape = buildShape(piece.rings);
    if ("flight" in piece) return buildPassage(shape, piece.flight, unit);
    const outline = {
      id: `${scene.uuid}@levels.${piece.key}`,
      order,
      shape,
      ...measuresOf(scene, piece.base, unit),
    };
    const floor = areaOf({ kind: "floor", height: piece.elevation }, { ...outline, origin: "surface" });
    return { ...floor, guessed: true, sprung: Boolean(piece.isTraced) };
  };

const lastRead = new WeakMap<Scene, { pieces: Piece[]; parts: Part[] }>();

function listInScene(scene: Scene): Part[] {
  const pieces = listPieces(scene);
  const last = lastRead.get(scene);
  if (last && isSameData(last.pieces, pieces)) return last.parts;
  const parts = pieces.map((piece) => partOfPiece(scene, piece));
  lastRead.set(scene, { pieces, parts });
  return parts;
}

function refreshIfChanged(scene: Scene | null): void {
  const last = scene && lastRead.get(scene);
  if (last && !isSameData(last.pieces, listPieces(scene))) refreshGround(scene);
}

export const SOURCE: GroundSource = {
  listInScene,
  listInRegion: (region) => listFlights(region).map((flight) => () => readScriptedStairs(region, flight)),
  start() {
    for (const action of ["create", "update", "delete"] as const)
      for (const name of [...GROUND_DOCUMENTS, "Drawing"] as const)
        onHookAtOnce(`${action}${name}`, (...[document]) => refreshIfChanged(sceneAround(document)));
  },
};
