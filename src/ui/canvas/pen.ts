import { along, toward, type Point } from "../../terrain/geometry";

export const DANGER = 0xff4d3d;

/** A layer of our own above the map, which takes no clicks. It goes when the scene does. */
export function newLayer(): PIXI.Graphics {
  const layer = canvas.interface!.addChild(new PIXI.Graphics());
  layer.eventMode = "none";
  layer.zIndex = 900;
  return layer;
}

export function wipe(layer: PIXI.Graphics | null): null {
  if (layer && !layer.destroyed) layer.destroy({ children: true });
  return null;
}

export function label(
  layer: PIXI.Container,
  text: string,
  at: Point,
  size: number,
  anchor = { x: 0.5, y: 0.5 },
): PIXI.Text {
  const style = {
    fontFamily: "Signika, sans-serif",
    fontSize: size,
    fill: 0xffffff,
    stroke: 0x111111,
    strokeThickness: size / 5,
  };
  const shown = layer.addChild(new PIXI.Text(text, { ...style, align: "center", lineJoin: "round" }));
  shown.anchor.set(anchor.x, anchor.y);
  shown.position.set(at.x, at.y);
  return shown;
}

export function line(layer: PIXI.Graphics, points: Point[]): void {
  points.forEach(({ x, y }, index) => (index ? layer.lineTo(x, y) : layer.moveTo(x, y)));
}

export function arrow(layer: PIXI.Graphics, from: Point, to: Point, head: number): void {
  const way = toward(from, to);
  const base = along(to, way, -head);
  const side = { x: way.y, y: -way.x };
  line(layer, [from, to]);
  line(layer, [along(base, side, head * 0.6), to, along(base, side, -head * 0.6)]);
}
