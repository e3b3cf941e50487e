// Generated maps, as scenario data. Places are in grid spaces.

/** From 0 to 1, and always the same for the same number. */
const noise = (seed) => Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;

/** A hand-drawn outline. With more corners it is the same coast, traced more closely by a hand that still shakes. */
export function contour(corners, [x, y], radius) {
  const step = (2 * Math.PI * radius) / corners;
  return Array.from({ length: corners }, (_, index) => {
    const angle = (2 * Math.PI * index) / corners;
    const bays = 0.08 * Math.sin(angle * 5) + 0.03 * Math.sin(angle * 17) + 0.008 * Math.sin(angle * 61);
    const reach = radius * (1 + bays) + (noise(index) - 0.5) * step;
    return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
  });
}

/** Short walls every which way, over a rectangle. */
export const scatterWalls = (count, [left, top, width, height]) =>
  Array.from({ length: count }, (_, index) => {
    const [x, y] = [left + noise(index + 0.1) * width, top + noise(index + 0.2) * height];
    return [x, y, x + noise(index + 0.3) - 0.5, y + noise(index + 0.4) - 0.5];
  });

/** The middle of the hill that `hill` draws. */
export const SUMMIT = [40, 40];

/** A hill of three contours, each with holes. */
export const hill = (corners) =>
  [32, 24, 16].map((radius, level) => ({
    kind: "ledge",
    height: 30 * (level + 1),
    polygon: contour(corners, SUMMIT, radius),
    holes: Array.from({ length: 8 }, (_, index) => [31 + (index % 4) * 5, 34 + Math.floor(index / 4) * 10, 2, 2]),
  }));

/** Small pits and ledges in rows across the hill, each two spaces wide, with a space between. */
export const smallAreas = (count, markAs) =>
  Array.from({ length: count }, (_, index) => ({
    kind: index % 2 ? "ledge" : "pit",
    height: index % 2 ? 120 : -20,
    rect: [2 + (index % 25) * 3, 10 + Math.floor(index / 25) * 3, 2, 2],
    markAs: markAs ?? (index % 4 < 2 ? "tile" : "region"),
  }));

export const PAINTER = "terrain-height-tools";

/** A shape of rock as Terrain Height Tools stores it. Its first ring is its outline, and its heights are in spaces too. */
export function paintRock(rings, height, elevation = 0) {
  const [polygon, ...holes] = rings.map((ring) =>
    ring.map(([x, y]) => ({ x: Math.round(x * 100), y: Math.round(y * 100) })),
  );
  return { terrainTypeId: "rock", polygon, holes, height, elevation };
}
