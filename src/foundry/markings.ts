import { pairsOf } from "../rules/lists";
import { Refusal } from "../rules/words";
import { findMigrated, isNewer, readShape } from "../storage/read";
import { along, heading, turned, type PixelPoint } from "../terrain/geometry";
import type { Marking, StoredMarking } from "../terrain/marking";
import { buildShape, type Shape } from "../terrain/shape";
import { isDeck, isOpenTrap } from "../terrain/traps";
import { findDocument, generation, ID, updateDocument, type Data, type Stored } from "./documents";
import { flagOf, mergeFlag, withFormat } from "./flags";
import { readMarking, storeChanges, type Place } from "./poses";

export const BEHAVIOR = `${ID}.area`;

/** A tile with a marking, or one of our region behaviours. */
export interface Marked {
  /** The uuid of the tile or the behaviour. */
  id: string;
  marking: Marking;
  place: Place;
}

export const isTile = (document: { documentName: string }): document is TileDocument =>
  document.documentName === "Tile";

/** The tile or region of a tile or one of our behaviours. */
const placeOf = (document: Stored): Place | null => (isTile(document) ? document : (document as RegionBehavior).parent);

/** A marking as it is stored, unchecked. */
export const storedAreaOf = (document: Stored): object | undefined =>
  isTile(document) ? flagOf(document._source, "area") : (document as unknown as AreaBehavior)._source.system;

/** What is stored on a tile or in each of a region's behaviours, unchecked. */
export const glanceAtMarkings = (place: Place): (Partial<Marking> | undefined)[] =>
  (isTile(place) ? [place] : (place.behaviors.contents as unknown as Stored[])).map(storedAreaOf);

/** What a tile or one of our behaviours is marked as now. One that a later release has written counts as unmarked. */
export function markingOf(document: Stored): Marking | undefined {
  const place = placeOf(document);
  const stored = storedAreaOf(document);
  const reading = stored && readShape("area", stored);
  return place && reading && "value" in reading && reading.value.kind ? readMarking(place, reading.value) : undefined;
}

export function markedTile(tile: TileDocument): Marked | null {
  const marking = markingOf(tile);
  return marking ? { id: tile.uuid, marking, place: tile } : null;
}

/** Hiding a region in v14 switches its behaviours off. */
export function activeBehaviors(region: RegionDocument): AreaBehavior[] {
  if (generation() >= 14 && Reflect.get(region, "hidden")) return [];
  return (region.behaviors.contents as unknown as AreaBehavior[]).filter(({ disabled }) => !disabled);
}

export type { Place };

export function markedOn(place: Place): Marked[] {
  if (isTile(place)) return [markedTile(place) ?? []].flat();
  return activeBehaviors(place).flatMap((behavior) => {
    const marking = behavior.type === BEHAVIOR && markingOf(behavior as unknown as Stored);
    return marking ? [{ id: behavior.uuid, marking, place }] : [];
  });
}

/** Whether a later release has marked a tile or region. */
export const hasNewerMarking = (place: Place): boolean =>
  (isTile(place) ? [place] : place.behaviors.filter(({ type }) => String(type) === BEHAVIOR)).some((document) =>
    isNewer("area", storedAreaOf(document)),
  );

export const placesIn = (scene: Scene): Place[] => [...scene.tiles, ...scene.regions];
export const markedIn = (scene: Scene): Marked[] => placesIn(scene).flatMap(markedOn);

export const findMarked = (uuid: unknown): TileDocument | RegionBehavior | null =>
  findDocument(uuid, "Tile", "RegionBehavior");

/** The tile or region of a marking. Borrowed ground has none. */
export function findPlace(id: string): Place | null {
  const marked = findMarked(id);
  return marked && placeOf(marked);
}

/** Options for a change of ground that is part of a fall, so that nobody is merely set down because of it. */
export const ledgerOptions = (): Data => ({ [ID]: { ledger: true } });

/** The update data that stores these fields as they are. */
export function areaUpdate(document: Stored, fields: Partial<StoredMarking>): Data {
  if (isNewer("area", storedAreaOf(document))) throw new Refusal("newerMarking");
  const written = { ...findMigrated("area", storedAreaOf(document)), ...fields };
  return isTile(document) ? mergeFlag("area", written) : { system: withFormat("area", written) };
}

/** The update data for these changes. A hidden tile is shown for as long as its trap is open. */
export function markingUpdate(document: Stored, changes: Partial<Marking>): Data {
  const place = placeOf(document);
  const before: Partial<Marking> = markingOf(document) ?? {};
  const fields = place ? storeChanges(place, before, changes) : changes;
  if (!isTile(document)) return areaUpdate(document, fields);
  const gapes = (marking: Partial<Marking>): boolean => isOpenTrap(marking) && !isDeck(marking);
  const was = gapes(before);
  const is = gapes({ ...before, ...changes });
  const shows = is && !was && document._source.hidden;
  const hides = !is && before.tileShown;
  if (!shows && !hides) return areaUpdate(document, fields);
  return { hidden: !shows, ...areaUpdate(document, { ...fields, tileShown: shows }) };
}

export const updateMarking = (document: Stored, changes: Partial<Marking>, options?: Data): Promise<void> =>
  updateDocument(document, markingUpdate(document, changes), options);

/** The outline of a tile's picture. Its x and y are its top-left corner in v13, where it turns about its centre, and its anchor in v14. */
function tileShape({ x, y, width, height, rotation, texture }: TileDocument["_source"]): Shape {
  const anchored = generation() >= 14;
  const [u, v] = anchored ? [texture.anchorX, texture.anchorY] : [0.5, 0.5];
  const pivot = anchored ? { x, y } : { x: x + width / 2, y: y + height / 2 };
  const across = texture.scaleX * width;
  const down = texture.scaleY * height;
  const corners = [0, 1, 2, 3].map((corner) => ({
    x: (Number(corner % 3 > 0) - u) * across,
    y: (Number(corner > 1) - v) * down,
  }));
  return buildShape([corners.map((corner) => along(pivot, turned(corner, rotation)))]);
}

export function shapeOf(place: Place): Shape {
  if (isTile(place)) return tileShape(place._source);
  return buildShape(
    place.polygons.map(({ points }) => pairsOf(points).flatMap(([x, y], index) => (index % 2 ? [] : { x, y }))),
  );
}

export const bearingOf = ({ x, y }: PixelPoint): number => (Math.atan2(x, -y) * 180) / Math.PI;

/** A tile's arrow turns and flips with its picture. */
export function bearingOn(place: Place, degrees: number): number {
  if (!isTile(place)) return degrees;
  const { texture, rotation } = place._source;
  const { x, y } = heading(degrees);
  return bearingOf({ x: x * Math.sign(texture.scaleX), y: y * Math.sign(texture.scaleY) }) + rotation;
}

/** Gives the uuid back, if it is that of a region in this world. */
export function requireDestination(uuid: unknown): string {
  const region = findDocument<RegionDocument>(uuid, "Region");
  if (!region) throw new Refusal("noDestination");
  return region.uuid;
}
