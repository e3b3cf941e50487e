// Bundled with the sources by run.js.
import { areaOf } from "../../src/terrain/area";
import { groundOf } from "../../src/terrain/ground";
import { judgeMove } from "../../src/terrain/judge";

const SPACE = 100;
/** Spaces of map for each area. */
const ROOM = 64;
const MOVES = 200;
const WALKER = { body: { spaces: [{ x: 0, y: 0 }], radius: SPACE / 2, snap: (point) => point }, harmless: () => false };

/** One low area in each plot of the map, so that every move runs its whole length, over about as many of them. */
function mapOf(count) {
  const across = Math.round(Math.sqrt(count * 1.25));
  const side = Math.sqrt(ROOM) * SPACE;
  const areas = Array.from({ length: count }, (_, index) => {
    const [x, y] = [(index % across) * side + 2 * SPACE, Math.floor(index / across) * side + 2 * SPACE];
    const shape = [
      [
        [0, 0],
        [3, 0],
        [3, 3],
        [0, 3],
      ].map(([right, down]) => ({ x: x + right * SPACE, y: y + down * SPACE })),
    ];
    return areaOf(
      { kind: index % 2 ? "ledge" : "pit", height: index % 2 ? 3 : -3 },
      { id: `${index}`, shape, storey: 0, feetPerUnit: 1, feetPerPixel: 0.05 },
    );
  });
  const rows = Math.floor(count / across);
  const moves = Array.from({ length: MOVES }, (_, index) => {
    const origin = {
      x: ((index * 7) % (across - 1)) * side + SPACE / 2,
      y: ((index * 13) % rows) * side + ((index % 8) + 0.5) * SPACE,
      height: 0,
    };
    return [
      origin,
      Array.from({ length: 12 }, (_, step) => ({ ...origin, x: origin.x + (step + 1) * SPACE, gait: "walk" })),
    ];
  });
  const bounds = { minX: 0, minY: 0, maxX: across * side, maxY: (rows + 1) * side };
  return {
    areas,
    moves,
    ground: groundOf({ bounds, space: SPACE, feetPerPixel: 0.05, storeys: [{ base: 0, everywhere: true }] }, areas),
  };
}

/** Microseconds for each 60 ft move. */
function time({ ground, moves }, repeats) {
  const start = performance.now();
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const [origin, stops] of moves) {
      if (judgeMove(ground, WALKER, origin, stops).path.length !== stops.length)
        throw new Error("A move was cut short.");
    }
  }
  return ((performance.now() - start) * 1000) / repeats / moves.length;
}

/** The best of several turns each, taken in rotation. */
export function judging() {
  const [small, large] = [mapOf(20), mapOf(2000)];
  const unindexed = { moves: large.moves.slice(0, 40), ground: { ...large.ground, near: () => large.areas } };
  const best = { small: Infinity, large: Infinity, unindexed: Infinity };
  for (let turn = 0; turn < 15; turn++) {
    best.small = Math.min(best.small, time(small, 20));
    best.large = Math.min(best.large, time(large, 20));
  }
  for (let turn = 0; turn < 6; turn++) best.unindexed = Math.min(best.unindexed, time(unindexed, 1));
  return best;
}
