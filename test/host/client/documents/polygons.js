import { v14 } from "../session.js";
import { strict, unimplemented } from "../strict.js";

function turn(points, centre, degrees = 0) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return points.flatMap(([x, y]) => [centre.x + x * cos - y * sin, centre.y + x * sin + y * cos]);
}

/** In v13 `x`, `y` is the top-left corner and it turns about its centre; in v14 both are the anchor (foundryvtt#13442). */
export function rectangle({ x, y, width, height, rotation }, { anchorX = 0, anchorY = 0 }) {
  const [u, v, pivot] = v14 ? [anchorX, anchorY, { x, y }] : [0.5, 0.5, { x: x + width / 2, y: y + height / 2 }];
  const corners = [0, 1, 2, 3].map((corner) => [
    (Number(corner % 3 > 0) - u) * width,
    (Number(corner > 1) - v) * height,
  ]);
  return turn(corners, pivot, rotation);
}

/** The shapes of v13 (dnd5e rotate-area.mjs). */
function outline(shape) {
  if (shape.type === "polygon") return shape.points;
  if (shape.type === "rectangle") return rectangle(shape, shape);
  if (shape.type !== "circle" && shape.type !== "ellipse") unimplemented(`the shape "${shape.type}"`);
  const { radius, radiusX = radius, radiusY = radius } = shape;
  const angles = Array.from({ length: 48 }, (unused, index) => (index * Math.PI) / 24);
  return turn(
    angles.map((angle) => [radiusX * Math.cos(angle), radiusY * Math.sin(angle)]),
    shape,
    shape.rotation,
  );
}

export function boundsOf(points) {
  const [xs, ys] = [0, 1].map((axis) => points.filter((value, index) => index % 2 === axis));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return points.length ? new PIXI.Rectangle(x, y, Math.max(...xs) - x, Math.max(...ys) - y) : new PIXI.Rectangle();
}

/** API14 PolygonTreeNode: the root is a hole, and has no polygon. */
class TreeNode {
  children = [];

  constructor(parent, points) {
    const polygon = points && new PIXI.Polygon(points);
    Object.assign(this, { parent, points, polygon, isHole: !parent?.isHole, depth: parent ? parent.depth + 1 : 0 });
    parent?.children.push(this);
  }
  get bounds() {
    return boundsOf(this.points ?? this.children.flatMap(({ points }) => points));
  }
  *[Symbol.iterator]() {
    for (const node of this.children) yield* [node, ...node];
  }
  testPoint(point) {
    const inside = (node) => node.polygon.contains(point.x, point.y) && !node.children.some(inside);
    return this.parent ? inside(this) : this.children.some(inside);
  }
}
strict("polygonTree", TreeNode.prototype);

/** Shapes are not clipped: overlapping ones stay apart, and a hole belongs to the shape that holds its middle. */
export function polygonTree(shapes) {
  const root = new TreeNode(null, null);
  for (const shape of shapes) {
    const points = outline(shape);
    if (points.length < 6) continue;
    const { x, y, width, height } = boundsOf(points);
    const parent = shape.hole
      ? root.children.find(({ polygon }) => polygon.contains(x + width / 2, y + height / 2))
      : root;
    if (parent) new TreeNode(parent, [...points]);
  }
  return root;
}
