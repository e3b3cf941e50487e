import { along, between, distance, minus, type Box, type PixelPoint } from "../terrain/geometry";
import type { CentrePoint } from "../terrain/ground";
import type { Gait, PathStep } from "../terrain/move";
import type { CornerPosition, MoveWaypoint, TokenBody } from "../terrain/position";
import { generation, sceneOf } from "./documents";
import { isOnDeletedLevel } from "./refits";
import { levelAt } from "./scenes";

/** Where a token is. While it animates, the document's own x, y and elevation are somewhere on the way. */
export function positionOf(token: TokenDocument): CornerPosition {
  const { x, y, elevation } = token._source;
  return { x, y, elevation, ...(generation() >= 14 && { level: Reflect.get(token._source, "level") as string }) };
}

/** The space that a token takes up at a spot, in pixels. A waypoint may give it another size than it has now. */
export function boxAt(token: TokenDocument, at: MoveWaypoint = positionOf(token)): Box {
  const { x, y } = at;
  const { width, height } = token.getSize({
    width: at.width ?? token._source.width,
    height: at.height ?? token._source.height,
  });
  return { minX: x, minY: y, maxX: x + width, maxY: y + height };
}

export function gaitOf(action = "walk"): Gait {
  if (CONFIG.Token.movement.actions[action]?.teleport) return "teleport";
  return (["fly", "climb", "swim", "burrow", "jump"] as const).find((gait) => gait === action) ?? "walk";
}

/** A stop, with the index of the waypoint that it is on the way to. */
export interface WaypointStep extends PathStep {
  toward: number;
  /** It is that waypoint. */
  arrives: boolean;
}

/** A token as `terrain/` sees it: by its centre, with heights in feet. */
export class TokenGeometry implements TokenBody {
  readonly spaces: PixelPoint[];
  readonly radius: number;
  private readonly centre: PixelPoint;
  private readonly size: { width: number; height: number; shape: CONST.TOKEN_SHAPES; elevation: number };

  constructor(
    readonly token: TokenDocument,
    readonly unit: number,
    /** The size that it had before a move, if not the one that it has. */
    { width = token._source.width, height = token._source.height }: Pick<MoveWaypoint, "width" | "height"> = {},
  ) {
    const { shape } = token._source;
    this.size = { width, height, shape: shape as CONST.TOKEN_SHAPES, elevation: 0 };
    const { x, y } = token.getCenterPoint({ ...this.size, x: 0, y: 0 });
    this.centre = { x, y };
    this.radius = (Math.max(width, height) * this.grid.size) / 2;
    this.spaces = width <= 1 && height <= 1 ? [{ x: 0, y: 0 }] : this.grid.isHexagonal ? this.hexes() : this.squares();
  }

  get grid(): Scene["grid"] {
    return sceneOf(this.token).grid;
  }

  private squares(): PixelPoint[] {
    const across = (spaces: number): number[] => {
      const count = Math.ceil(spaces);
      return Array.from({ length: count }, (_, index) => ((index + 0.5) / count - 0.5) * spaces * this.grid.size);
    };
    return across(this.size.width).flatMap((x) => across(this.size.height).map((y) => ({ x, y })));
  }

  /** Asked far outside the scene, since v14 leaves out spaces that a wall cuts off, and lists each at every height. */
  private hexes(): PixelPoint[] {
    const far = -1000 * this.grid.size;
    const { x, y } = this.token.getSnappedPosition({ ...this.size, x: far, y: far });
    const offsets = new Map(
      this.token.getOccupiedGridSpaceOffsets({ ...this.size, x, y }).map(({ i, j }) => [`${i} ${j}`, { i, j }]),
    );
    return [...offsets.values()].map((offset) => minus(this.grid.getCenterPoint(offset), along({ x, y }, this.centre)));
  }

  snap(centre: PixelPoint): PixelPoint {
    if (this.grid.isGridless) return centre;
    return along(this.token.getSnappedPosition({ ...this.size, ...minus(centre, this.centre) }), this.centre);
  }

  centreOf({ x, y, elevation }: CornerPosition = positionOf(this.token)): CentrePoint {
    return { x: x + this.centre.x, y: y + this.centre.y, height: elevation * this.unit };
  }

  positionAt(place: CentrePoint): CornerPosition {
    const here = positionOf(this.token);
    const exact = place.height / this.unit;
    const level = Math.abs(exact - here.elevation) < 0.005;
    const elevation = level ? here.elevation : Math.round(exact * 100) / 100 + 0;
    const scene = sceneOf(this.token);
    const stays = level && !isOnDeletedLevel(scene, here);
    return {
      x: Math.round(place.x - this.centre.x),
      y: Math.round(place.y - this.centre.y),
      elevation,
      ...(here.level && { level: stays ? here.level : levelAt(scene, elevation, here.level) }),
    };
  }

  /** The spaces between two spots: the grid's own, or every half space where there is no grid. */
  private passed(from: CornerPosition, to: CornerPosition): PixelPoint[] {
    if (this.grid.isGridless) {
      const count = Math.ceil(distance(from, to) / (this.grid.size / 2));
      return Array.from({ length: Math.max(0, count - 1) }, (_, index) => between(from, to, (index + 1) / count));
    }
    const flat = [from, to].map(({ x, y }) => ({ ...this.size, x, y, action: CONFIG.Token.movement.defaultAction }));
    // Terrain Height Tools has the spaces beside an edge count as waypoints, so they are not all `intermediate`.
    return this.token.getCompleteMovementPath(flat).slice(1, -1);
  }

  stepsAlong(origin: CornerPosition, waypoints: MoveWaypoint[], gaitBy: (action?: string) => Gait): WaypointStep[] {
    return waypoints.flatMap((to, toward) => {
      const from = waypoints[toward - 1] ?? origin;
      const gait = gaitBy(to.action);
      const points = [...(gaitOf(to.action) === "teleport" || gait === "jump" ? [] : this.passed(from, to)), to];
      return points.map(({ x, y }, index) => {
        const elevation = from.elevation + ((to.elevation - from.elevation) * (index + 1)) / points.length;
        return { ...this.centreOf({ x, y, elevation }), gait, toward, arrives: index === points.length - 1 };
      });
    });
  }
}
