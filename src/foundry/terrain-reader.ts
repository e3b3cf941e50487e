/** Keeps one scene's ground up to date, reading only what has changed. */
import { isNonEmpty, mapNonEmpty } from "../rules/lists";
import { Refusal, words, type Words } from "../rules/words";
import type { Area, Origin } from "../terrain/area";
import { BoxIndex } from "../terrain/box-index";
import { fitAreas } from "../terrain/fit-areas";
import type { Box } from "../terrain/geometry";
import { groundOf, STANDING, STEP, type Ground, type Passage, type SceneBounds } from "../terrain/ground";
import { isRaisedPit, standsAboveGround } from "../terrain/pits";
import { idOf } from "./documents";
import { hasSlopedSides, HILLS } from "./hills";
import { isTile, placesIn, type Place } from "./markings";
import { titleOf } from "./other-modules";
import { describeArea } from "./places";
import { boundsOf, levelsOf } from "./scenes";
import { isScene, type GroundSource, type Holder, type Part } from "./sources/source";
import { listParts, sources } from "./sources/table";
import { wordsOf } from "./text";
import { SceneWalls } from "./walls";

/** A scene's ground at one time, read from its documents and never from the canvas. Only its walls change later. */
export interface SceneTerrain {
  ground: Ground;
  /** Feet in one of the scene's units. */
  unit: number;
  hasMarkings: boolean;
  hasSurfaces: boolean;
  hasBlocks: boolean;
  /** Something gives it more than one height to stand at, so a level move can end off the ground. */
  uneven: boolean;
}

/** Why some ground is ignored, and the tile or region that it is on, if it is on one. */
export interface Problem {
  place?: Place;
  why: Words;
}

/** What came of reading a part: an area, a passage, or why it is neither. */
interface Reading {
  source: GroundSource;
  holder: Holder;
  area?: Area;
  passage?: Passage;
  problem?: Words;
}

/** What a holder had when it was last read. */
interface Holding {
  /** Its place in the scene's lists. */
  order: number;
  readings: Map<Part, Reading>;
}

/** All the areas of one source come before those of the next. */
const SOURCE_ORDER = 1e9;

function readPart(part: Part, source: GroundSource, holder: Holder, order: number): Reading {
  try {
    const read = part(sources.indexOf(source) * SOURCE_ORDER + order);
    return "actsAt" in read ? { source, holder, passage: read } : { source, holder, area: read };
  } catch (error) {
    const isTheirs = source.module && !(error instanceof Refusal);
    return { source, holder, problem: isTheirs ? words("Area.failed", { message: String(error) }) : wordsOf(error) };
  }
}

export class TerrainReader {
  readonly walls: SceneWalls;
  /** The holders that have been made, changed or deleted since they were read, by uuid. */
  readonly stale: Map<string, Holder>;
  /** The areas that are not ignored, by id. */
  private readonly areas = new Map<string, Area>();
  private readonly holdings = new Map<string, Holding>();
  /** The reading of each area, by its id. */
  private readonly readings = new Map<string, Reading>();
  /** The readings that bear on more than their own area: a passage, a problem or a raised pit. */
  private readonly special = new Set<Reading>();
  /** It holds ignored pits too, since another pit may be dug in one. */
  private index = BoxIndex.of<Area>([]);
  private ignored = new Set<Area>();
  private holdersSeen = 0;
  private terrain: SceneTerrain;

  constructor(
    private readonly scene: Scene,
    private readonly unit: number,
  ) {
    this.walls = new SceneWalls(scene, unit);
    this.stale = new Map([scene, ...placesIn(scene)].map((holder) => [holder.uuid, holder]));
    this.terrain = this.buildTerrain();
  }

  readTerrain(): SceneTerrain {
    if (this.stale.size) this.readStale();
    // Where a preview may need the walls, they are not left for it to read in the middle of a drag.
    if (this.terrain.uneven) this.walls.readStale();
    return this.terrain;
  }

  readAreas(): ReadonlyMap<string, Area> {
    this.readTerrain();
    return this.areas;
  }

  /** The readings of the parts that are ignored. One with no problem of its own is a pit that stands above the ground. */
  listIgnored(): Reading[] {
    this.readTerrain();
    return [...this.special].filter(({ area, problem }) => (area ? this.ignored.has(area) : problem));
  }

  /** Whether a tile or region added anything to the ground, or failed to, when it was last read. */
  bearsOnGround({ uuid }: Place): boolean {
    return Boolean(this.holdings.get(uuid)?.readings.size);
  }

  private readStale(): void {
    // If it has to refuse, it does so before it has changed anything.
    if ([...this.stale.values()].some((holder) => !isScene(holder) && hasSlopedSides(holder))) HILLS.open();
    const gone: Reading[] = [];
    const fresh: Reading[] = [];
    for (const holder of this.stale.values()) this.readHolder(holder, gone, fresh);
    this.stale.clear();
    if (gone.length + fresh.length === 0) return;
    const removed = gone.flatMap((reading) => this.forget(reading));
    const added = fresh.flatMap((reading) => this.remember(reading));
    this.index = this.index.withChanges(removed, added);
    this.refit([...removed, ...added]);
    this.checkRaisedPits();
    this.terrain = this.buildTerrain();
  }

  /** Adds to these lists the readings that a holder has lost, and those that it has gained. */
  private readHolder(holder: Holder, gone: Reading[], fresh: Reading[]): void {
    const { scene, holdings } = this;
    const before = holdings.get(holder.uuid);
    const order = before?.order ?? this.holdersSeen++;
    const exists = isScene(holder) || (isTile(holder) ? scene.tiles : scene.regions).has(idOf(holder));
    const readings = new Map<Part, Reading>();
    for (const source of exists ? sources : []) {
      for (const part of listParts(source, holder)) {
        const kept = before?.readings.get(part) ?? readings.get(part);
        const reading = kept ?? readPart(part, source, holder, order);
        readings.set(part, reading);
        if (!kept) fresh.push(reading);
      }
    }
    for (const [part, reading] of before?.readings ?? []) if (!readings.has(part)) gone.push(reading);
    if (exists) holdings.set(holder.uuid, { order, readings });
    else holdings.delete(holder.uuid);
  }

  private forget(reading: Reading): Area[] {
    const { area } = reading;
    this.special.delete(reading);
    if (!area) return [];
    this.areas.delete(area.id);
    this.readings.delete(area.id);
    return [area];
  }

  private remember(reading: Reading): Area[] {
    const { area } = reading;
    if (!area || isRaisedPit(area)) this.special.add(reading);
    if (!area) return [];
    this.areas.set(area.id, area);
    this.readings.set(area.id, reading);
    return [area];
  }

  /** Brings the areas around these into line with them. */
  private refit(changed: Area[]): void {
    const ground = groundOf(this.readBounds([]), { areas: this.index, walls: this.walls, passages: [] });
    const fitted = fitAreas(ground, changed, (around, area) => HILLS.open().fitSide(around, area));
    this.index = this.index.withChanges([...fitted.keys()], [...fitted.values()]);
    for (const area of fitted.values()) {
      const reading = this.readings.get(area.id);
      if (reading) reading.area = area;
      this.areas.set(area.id, area);
    }
  }

  private checkRaisedPits(): void {
    const around = { near: (box: Box): Area[] => this.index.search(box), space: this.scene.grid.size };
    this.ignored = new Set();
    for (const pit of [...this.special].flatMap(({ area }) => area ?? [])) {
      if (standsAboveGround(around, pit)) this.ignored.add(pit);
      else this.areas.set(pit.id, pit);
    }
    for (const { id } of this.ignored) this.areas.delete(id);
  }

  /** A level has floor everywhere, unless one of these areas is its floor. */
  private readBounds(areas: Area[]): SceneBounds {
    const { scene, unit } = this;
    const bases = [...new Set(levelsOf(scene).map(({ elevation }) => elevation.base * unit))];
    const floored = (base: number): boolean =>
      areas.some(
        (area) =>
          area.form === "deck" &&
          !area.guessed &&
          area.height !== null &&
          Math.abs(area.height - base) <= (area.storey === base ? STEP : STANDING),
      );
    return {
      bounds: boundsOf(scene),
      space: scene.grid.size,
      feetPerPixel: (scene.grid.distance * unit) / scene.grid.size,
      storeys: mapNonEmpty(isNonEmpty(bases) ? bases : [0], (base) => ({ base, everywhere: !floored(base) })),
    };
  }

  private buildTerrain(): SceneTerrain {
    const { unit, index, ignored, walls } = this;
    const all = [...this.areas.values()];
    const has = (origin: Origin): boolean => all.some((area) => area.origin === origin);
    const areas = { search: (box: Box): Area[] => index.search(box).filter((area) => !ignored.has(area)) };
    return {
      ground: groundOf(this.readBounds(all), {
        areas,
        walls,
        passages: [...this.special].flatMap(({ passage }) => passage ?? []),
        ladders: all.filter(({ form }) => form === "link"),
      }),
      unit,
      hasMarkings: has("marking"),
      hasSurfaces: has("surface"),
      hasBlocks: has("block"),
      uneven: all.some(({ form, pool }) => form !== "cover" || pool),
    };
  }
}

/** Why each part that is ignored is ignored. Of all that a module keeps on the scene itself, only the first is named. */
export function listProblems(reader: TerrainReader, { name: scene }: Scene): Problem[] {
  const named = new Set<GroundSource>();
  return reader.listIgnored().flatMap(({ source, holder, problem: why = new Refusal("pitAboveGround").words }) => {
    if (!isScene(holder))
      return { place: holder, why: words("Area.ignored", { area: describeArea({ place: holder }), scene, why }) };
    if (named.has(source)) return [];
    named.add(source);
    return { why: words("Area.ignoredFrom", { module: titleOf(source.module), scene, why }) };
  });
}
