/** One area of the overlay, drawn in parts so that a change nearby redraws only the parts that it touches. */
import { scaleOf } from "../../foundry/scale";
import { existing } from "../../referee/guards";
import type { Area } from "../../terrain/area";
import { brinksOf, piecesOf } from "../../terrain/edges";
import { along, between, boxOf, distance, middleOf, touches, type Box, type PixelPoint } from "../../terrain/geometry";
import type { Ground } from "../../terrain/ground";
import { AREA_KINDS } from "../../terrain/kinds";
import { areasAt } from "../../terrain/layers";
import { downhillAt } from "../../terrain/ramp";
import { contains, type Edge } from "../../terrain/shape";
import { captionOf } from "./area-caption";
import type { Caption } from "./captions";
import { DANGER, drawArrow, label, line, wipe } from "./pen";
import { SideDrawing } from "./side-drawing";

/** A label is tried at the middle, and toward this many corners. */
const MOST_TRIES = 64;

/** A point of the area that no smaller one covers, so that labels keep apart. */
function findLabelPoint(area: Area, ground: Ground): PixelPoint {
  const middle = middleOf(area.shape.edges);
  const isFree = (point: PixelPoint): boolean =>
    contains(area.shape, point) && areasAt(ground, point).every((other) => other.size >= area.size);
  if (isFree(middle)) return middle;
  const corners = area.shape.rings.flat();
  const tried = corners.filter((_, index) => index % Math.ceil(corners.length / MOST_TRIES) === 0);
  // A contour is named at its line, as on a map.
  const shares = area.side ? [0.95] : [0.55, 0.85];
  return shares.flatMap((share) => tried.map((corner) => between(middle, corner, share))).find(isFree) ?? middle;
}

/** Draws the way down a slope or stairs, through a point, in the layer's line style. */
export function drawDownhill(layer: PIXI.Graphics, { ramp }: Area, at: PixelPoint, space: number): void {
  if (!ramp) return;
  const reach = Math.min(ramp.run * 0.42, space * 2);
  const downhill = downhillAt(ramp, at);
  drawArrow(layer, [along(at, downhill, -reach), along(at, downhill, reach)], space / 3);
}

/** The brinks of this many pieces of an outline are drawn together. */
const PIECES_IN_STRETCH = 32;

interface Stretch {
  pieces: Edge[];
  /** The ground that bears on it. */
  reach: Box;
  layer: PIXI.Graphics;
}

export class AreaDrawing {
  private readonly outline: PIXI.Graphics;
  private readonly stretches: Stretch[] = [];
  private readonly side: SideDrawing | null;
  caption: Caption | null = null;

  constructor(
    private readonly area: Area,
    private readonly layers: OverlayLayers,
    space: number,
  ) {
    this.outline = layers.outlines.addChild(new PIXI.Graphics());
    this.outline.lineStyle(space / 30, AREA_KINDS[area.kind].colour, 0.9);
    for (const ring of area.shape.rings) line(this.outline, [...ring, ...ring.slice(0, 1)]);
    this.side = area.side && new SideDrawing(area.side, this.outline, space, AREA_KINDS[area.kind].colour);
    const all = piecesOf(area, space);
    for (let first = 0; first < all.length; first += PIECES_IN_STRETCH) {
      const pieces = all.slice(first, first + PIECES_IN_STRETCH);
      const layer = layers.brinks.addChild(new PIXI.Graphics());
      this.stretches.push({ pieces, reach: boxOf(pieces.flat(), space), layer });
    }
  }

  /** Draws what depends on the ground in these boxes. */
  redraw(ground: Ground, changed: Box[]): void {
    for (const stretch of this.stretches)
      if (changed.some((box) => touches(box, stretch.reach))) this.drawBrinks(ground, stretch);
    this.side?.redraw(ground, changed);
    const home = findLabelPoint(this.area, ground);
    this.caption ??= this.drawCaption(home, ground.space);
    this.caption.home = home;
  }

  erase(): void {
    for (const layer of [this.outline, ...this.stretches.map(({ layer }) => layer), this.caption?.layer]) wipe(layer);
  }

  private drawBrinks(ground: Ground, { pieces, layer }: Stretch): void {
    const { space } = ground;
    layer.clear().lineStyle(space / 14, DANGER, 0.9);
    let lastTick: PixelPoint | undefined;
    for (const { a, b, way } of brinksOf(ground, this.area, pieces)) {
      line(layer, [a, b]);
      const middle = between(a, b, 0.5);
      // A tick on every piece of a hand-drawn outline would be a smear.
      if (lastTick && distance(lastTick, middle) < space / 3) continue;
      line(layer, [middle, along(middle, way, space / 6)]);
      lastTick = middle;
    }
  }

  private drawCaption(home: PixelPoint, space: number): Caption {
    const { kind, shape } = this.area;
    drawDownhill(this.outline.lineStyle(space / 14, AREA_KINDS[kind].colour, 0.9), this.area, home, space);
    const layer = this.layers.captions.addChild(new PIXI.Graphics());
    const size = existing(label(layer, captionOf(this.area, scaleOf(canvas.scene)), { x: 0, y: 0 }, space * 0.3));
    return { layer, size, home, shape };
  }
}

/** From the lowest to the highest. */
export type OverlayLayers = Record<"outlines" | "brinks" | "captions", PIXI.Container>;
