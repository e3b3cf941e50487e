import type { Landing } from "../rules/fall-parts";
import { readLanding } from "../rules/input";
import { isNonEmpty, lastOf, type NonEmpty } from "../rules/lists";
import { hasHeight, type Area, type AreaWithHeight, type RampArea, type SidedArea, type SlopeArea } from "./area";
import { isBlock, stackBlocks } from "./blocks";
import { boxOf, covers, type PixelPoint } from "./geometry";
import { DUST, STANDING, STEP, type Ground } from "./ground";
import { rampHeight } from "./ramp";
import { contains } from "./shape";
import { hasSide, listSided, shapeGround } from "./sides";

/** Something to stand on at a point. */
export interface Layer {
  /** `null` is unmarked floor. */
  area: Area | null;
  height: number;
  /** It is solid from here up to its height. */
  foot: number;
  /** The shut pit or opening whose lid this is. */
  lid: Area | null;
}

export const heightOn = ({ area, height }: Layer, at: PixelPoint): number =>
  area?.ramp ? rampHeight(area.ramp, at) : height;
export const unmarked = ({ area }: Layer): boolean => !area || area.origin === "surface";

function layerOf(area: AreaWithHeight, at: PixelPoint, foot?: number): Layer {
  const height = area.ramp ? rampHeight(area.ramp, at) : area.height;
  return { area, height, foot: foot ?? height, lid: null };
}

/** A marking wins over a block. Of two markings the smaller wins, to within a pixel or so. Then the higher does. */
function precedence(a: AreaWithHeight, b: AreaWithHeight): number {
  if (a.origin !== b.origin) return isBlock(a) ? 1 : -1;
  return !isBlock(a) && Math.abs(a.size - b.size) > 1 ? a.size - b.size : b.height - a.height;
}

/** The solid ground that is at a point, the one that counts first, with hills and hollows laid over it. */
function shapeStack(stack: Layer[], sided: SidedArea[], at: PixelPoint, foot: number): Layer[] {
  if (sided.length === 0) return stack;
  const shaped: Layer[] = [];
  for (const layer of stack.length ? stack : [undefined]) {
    const part = shapeGround(sided, at, layer);
    if (part) shaped.push({ area: part.area, height: part.height, foot, lid: null });
  }
  return shaped;
}

function storeyLayers(
  here: AreaWithHeight[],
  sided: SidedArea[],
  at: PixelPoint,
  base: number,
  plain: Layer[],
  foot: number,
): Layer[] {
  const solids = here.filter((area) => area.storey === base && area.form === "solid" && !area.side).sort(precedence);
  const stack = shapeStack([...solids.map((area) => layerOf(area, at, foot)), ...plain], sided, at, foot);
  let solid = stack[0];
  const layers: Layer[] = [];

  const [top] = solids;
  if (top?.lid) {
    const bottom = layerOf(top, at).height;
    const rim = stack.find((layer) => layer.height > bottom) ?? { area: null, height: base };
    layers.push({ area: rim.area, height: rim.height, foot: rim.height, lid: top });
  }

  // Stairs that start from the ground are solid. Those that start higher up have room beneath them.
  const flights = here.filter((area): area is RampArea => area.storey === base && area.form === "steps");
  for (const stairs of flights.sort((a, b) => a.ramp.bottom - b.ramp.bottom)) {
    if (!solid || flights.some((other) => other === solid?.area) || stairs.ramp.bottom > solid.height + STEP)
      layers.push(layerOf(stairs, at));
    else if (!top || precedence(stairs, top) <= 0) solid = layerOf(stairs, at, foot);
  }
  return solid ? [...layers, solid] : layers;
}

/** A pit, or stairs that lead down, cut through the unmarked floors between their level and their bottom. */
function cutThrough(layers: Layer[]): Layer[] {
  const holes = layers.filter(({ area, height }) => area && (area.sunken || area.ramp) && height < area.storey);
  const cut = (layer: Layer): boolean =>
    unmarked(layer) &&
    !layer.lid &&
    holes.some(({ area, height }) => area && layer.height > height && layer.height <= area.storey + DUST);
  return holes.length ? layers.filter((layer) => !cut(layer)) : layers;
}

/** The depth of a chute that is an opening in the lowest floor. */
const CHUTE_DEPTH = 10;

function pierce(layers: Layer[], opening: Area): Layer[] {
  const height = opening.height ?? layers.find((layer) => !layer.area?.ramp)?.height ?? NaN;
  const holed = (layer: Layer): boolean => !layer.area?.ramp && Math.abs(layer.height - height) <= STANDING;
  if (layers.every((layer) => holed(layer) || layer.height > height)) {
    const bottom = { area: opening, height: height - CHUTE_DEPTH, foot: -Infinity, lid: null };
    return opening.landsIn && layers.some(holed) ? pierce([...layers, bottom], opening) : layers;
  }
  if (opening.lid)
    return layers.map((layer) => (holed(layer) ? { ...layer, foot: layer.height, lid: opening } : layer));
  return layers.filter((layer) => !holed(layer));
}

/** Takes away the floor that a flight of stairs reaches, where that lies over them. */
function openFloor(layers: Layer[], stairs: AreaWithHeight): Layer[] {
  const isReached = (layer: Layer): boolean =>
    (unmarked(layer) || layer.area?.form === "deck") && Math.abs(layer.height - stairs.height) <= STANDING;
  return layers.some(({ area }) => area === stairs) ? layers.filter((layer) => !isReached(layer)) : layers;
}

/** A pool's surface takes the place of all that lies lower on its level. Level ground keeps its area, so a flooded pit is still that pit. */
function flood(layers: Layer[], pool: AreaWithHeight): Layer[] {
  const isDrowned = ({ area, height }: Layer): boolean =>
    height < pool.height - DUST && (area?.storey ?? height) >= pool.storey - DUST;
  const drowned = layers.filter(isDrowned);
  if (!isNonEmpty(drowned)) return layers;
  const [top] = drowned;
  const area = top.area?.form === "solid" && !top.area.ramp && !top.lid ? top.area : pool;
  const surface = { area, height: pool.height, foot: lastOf(drowned).foot, lid: null };
  return layers.flatMap((layer) => (layer === top ? surface : isDrowned(layer) ? [] : layer));
}

export const areasAt = (ground: Ground, at: PixelPoint, near = ground.near(boxOf([at]))): Area[] =>
  near.filter((area) => contains(area.shape, at));

/** The layers at a point, once its openings and stairwells have been cut and its pools filled. */
function reshapeLayers(whole: Layer[], here: Area[]): Layer[] {
  let layers = whole;
  for (const area of here) {
    if (area.form === "hole") layers = pierce(layers, area);
    if (area.opensFloor && hasHeight(area)) layers = openFloor(layers, area);
  }
  for (const area of here) if (area.pool && hasHeight(area)) layers = flood(layers, area);
  return layers;
}

const isPlainSolid = (area: Area): area is AreaWithHeight => area.form === "solid" && !area.lid;

/** A marking takes the place of a block in the air that it lies in, or that lies in it. */
const displaces = ({ area, height, foot }: Layer, block: Layer): boolean =>
  area?.origin === "marking" && height >= block.foot && foot <= block.height + STANDING;

/** The layers of every level at a point, in no order, before anything is cut through them. */
function listLayers(ground: Ground, at: PixelPoint, here: Area[], near: readonly Area[]): Layer[] {
  const floors = here.filter((area): area is AreaWithHeight => hasHeight(area) && !isBlock(area));
  const layers: Layer[] = [];
  const overhead: Layer[] = [];
  // Floors end at the map's edge, and GMs park tokens beyond it.
  const inPadding = !covers(ground.bounds, boxOf([at]));
  for (const { base, everywhere } of ground.storeys) {
    const lowest = base === ground.storeys[0].base;
    const foot = lowest ? -Infinity : base;
    let plain: Layer[] = everywhere || lowest || inPadding ? [{ area: null, height: base, foot, lid: null }] : [];
    if (here.some(isBlock)) {
      const blocks = here.filter((area): area is AreaWithHeight => isBlock(area) && area.storey === base);
      const stack = stackBlocks(blocks, at, plain, foot);
      plain = stack.filter((layer) => layer.foot <= foot);
      overhead.push(...stack.slice(plain.length));
    }
    layers.push(...storeyLayers(floors, listSided(near, base), at, base, plain, foot));
  }
  for (const area of floors) if (area.form === "deck" && !area.sprung) layers.push(layerOf(area, at));
  for (const block of overhead) if (!layers.some((layer) => displaces(layer, block))) layers.push(block);
  return layers;
}

/** All that there is to stand on at a point, highest first. There is always something. */
export function layersAt(ground: Ground, at: PixelPoint, near = ground.near(boxOf([at]))): NonEmpty<Layer> {
  const here = areasAt(ground, at, near);
  const { storeys } = ground;
  const bottom = storeys[0].base;
  // Most of most maps is one level of plain, solid ground.
  if (storeys.length === 1 && here.every(isPlainSolid) && !near.some(hasSide)) {
    const top = here.length > 1 ? here.toSorted(precedence)[0] : here[0];
    return [top ? layerOf(top, at, -Infinity) : { area: null, height: bottom, foot: -Infinity, lid: null }];
  }

  let layers = listLayers(ground, at, here, near);
  if (layers.length > 1) layers = cutThrough(layers.sort((a, b) => b.height - a.height));
  layers = reshapeLayers(layers, here);
  if (!isNonEmpty(layers)) throw new Error("The lowest floor is missing.");
  return layers;
}

/** The solid ground that something at this height would be inside, if there is any. */
export function solidAround(layers: Layer[], height: number): Layer | null {
  const above = layers.findLast((layer) => layer.height > height + STANDING && layer.foot <= height + STANDING);
  // A floor marked beneath solid ground is a cellar, with room above it.
  const cellar = above && layers.some((layer) => layer.height <= height + STANDING && layer.height >= above.foot);
  return above && !cellar ? above : null;
}

/** What something at this height would land on; inside solid ground, that ground. */
export function layerBeneath(layers: NonEmpty<Layer>, height: number): Layer {
  return solidAround(layers, height) ?? layers.find((layer) => layer.height <= height + STANDING) ?? lastOf(layers);
}

const HARD = readLanding();

/** The smallest patch that lies on this layer here. One with no height lies on solid ground, or on a floor that holds it whole. */
export function patchOn(
  ground: Ground,
  layer: Pick<Layer, "area" | "height">,
  at: PixelPoint,
  near?: readonly Area[],
): Area | undefined {
  const liesOn = (patch: Area): boolean => {
    if (patch.height !== null) return Math.abs(patch.height - layer.height) <= (patch.pool ? DUST : STEP);
    return layer.area?.form !== "deck" || covers(layer.area, patch);
  };
  return areasAt(ground, at, near)
    .filter((area) => area.form === "cover" && liesOn(area))
    .sort((a, b) => a.size - b.size)[0];
}

const hasCoat = ({ coat }: Area): boolean => coat !== null;

/** A slope as it is at a point, with the texture and grip of any patch there. A typed rating is not the patch's. */
export function coatSlope(ground: Ground, area: SlopeArea, at: PixelPoint, near = ground.near(boxOf([at]))): SlopeArea {
  const patches = near.filter(hasCoat).filter(({ height, storey }) => height !== null || storey === area.storey);
  const patch = patches.length ? patchOn(ground, { area, height: rampHeight(area.ramp, at) }, at, patches) : null;
  return patch ? { ...area, slope: { ...area.slope, ...patch.coat, rating: undefined } } : area;
}

export const landingOn = (ground: Ground, layer: Layer, at: PixelPoint): Landing =>
  (patchOn(ground, layer, at) ?? layer.area)?.landing ?? HARD;
