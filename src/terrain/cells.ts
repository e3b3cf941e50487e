/** Turns grid spaces into outlines with no seams. */
import type { PixelPoint } from "./geometry";
import { edgesOf, type Edge } from "./shape";

/** Neighbouring hexes work out a shared corner differently, and one at half a pixel must round the same way for both. */
const roundCorner = ({ x, y }: PixelPoint): PixelPoint => ({ x: Math.round(x + 1e-4), y: Math.round(y + 1e-4) });

const nameCorner = ({ x, y }: PixelPoint): string => `${x},${y}`;
const nameEdge = (a: PixelPoint, b: PixelPoint): string => `${a.x},${a.y},${b.x},${b.y}`;

function dropStraightCorners(ring: PixelPoint[]): PixelPoint[] {
  return ring.filter((at, index) => {
    const before = ring.at(index - 1) ?? at;
    const after = ring[(index + 1) % ring.length] ?? at;
    return (at.x - before.x) * (after.y - at.y) !== (at.y - before.y) * (after.x - at.x);
  });
}

function chainEdges(edges: Edge[]): PixelPoint[][] {
  const ends = new Map<string, PixelPoint[]>();
  for (const [a, b] of edges) ends.set(nameCorner(a), [...(ends.get(nameCorner(a)) ?? []), b]);
  const leave = (corner: PixelPoint): PixelPoint | undefined => ends.get(nameCorner(corner))?.pop();
  return edges.flatMap(([start]) => {
    const ring: PixelPoint[] = [];
    for (let at = leave(start); at; at = leave(at)) ring.push(at);
    return ring.length ? [dropStraightCorners(ring)] : [];
  });
}

/** The outlines, holes included, of each patch of cells that share edges. The cells all run the same way round, and none comes twice. */
export function joinCells(corners: PixelPoint[][]): PixelPoint[][][] {
  const waiting = new Set(corners.map((cell) => edgesOf(cell.map(roundCorner))));
  const owners = new Map<string, Edge[]>();
  for (const cell of waiting) for (const [a, b] of cell) owners.set(nameEdge(a, b), cell);
  const patches: PixelPoint[][][] = [];
  for (const first of waiting) {
    const patch = new Set([first]);
    const rim: Edge[] = [];
    for (const cell of patch) {
      waiting.delete(cell);
      for (const [a, b] of cell) {
        const neighbour = owners.get(nameEdge(b, a));
        if (neighbour) patch.add(neighbour);
        else rim.push([a, b]);
      }
    }
    patches.push(chainEdges(rim));
  }
  return patches;
}
