// Times the judging of moves in Node. It is bundled with the sources by run.js.
import { SOURCE } from "../../src/foundry/sources/terrain-height-tools";
import { areaOf } from "../../src/terrain/area";
import { BoxIndex } from "../../src/terrain/box-index";
import { courseFrom } from "../../src/terrain/course";
import { fitAreas } from "../../src/terrain/fit-areas";
import { fitSide } from "../../src/terrain/fit-sides";
import { touches } from "../../src/terrain/geometry";
import { groundOf } from "../../src/terrain/ground";
import { judgeMove } from "../../src/terrain/judge/judge";
import { buildShape, contains } from "../../src/terrain/shape";
import { contour, PAINTER, paintRock } from "./maps.js";

const SPACE = 100;
const MOVES = 200;
const WALKER = { body: { spaces: [{ x: 0, y: 0 }], radius: SPACE / 2, snap: (point) => point }, harmless: () => false };

const centreOf = (x, y) => ({ x: (Math.floor(x) + 0.5) * SPACE, y: (Math.floor(y) + 0.5) * SPACE });

function buildArea(order, kind, height, rings, more) {
  const shape = buildShape(
    rings.map((ring) => ring.map(([x, y]) => ({ x: Math.round(x * SPACE), y: Math.round(y * SPACE) }))),
  );
  return areaOf(
    { kind, height, ...more },
    { id: `${order}`, order, shape, storey: 0, feetPerUnit: 1, feetPerPixel: 0.05 },
  );
}

function buildGround(spaces, areas) {
  const bounds = { minX: 0, minY: 0, maxX: spaces * SPACE, maxY: spaces * SPACE };
  const plot = { bounds, space: SPACE, feetPerPixel: 0.05, storeys: [{ base: 0, everywhere: true }] };
  return groundOf(plot, { areas: BoxIndex.of(areas), walls: BoxIndex.of([]), passages: [] });
}

/** Each area has a plot this many spaces wide. */
const PLOT = 8;

const markLedgesAndPits = (outlines) =>
  outlines.map((rings, index) => buildArea(index, index % 2 ? "ledge" : "pit", index % 2 ? 3 : -3, rings));

/** Every third is overhead. */
const markRocks = (outlines) =>
  outlines.map((rings, index) => buildArea(index, index % 3 ? "ledge" : "floor", index % 3 ? 2.5 : 20, rings));

/** The same rocks, read by the source of Terrain Height Tools, which is given as much of a game as it asks for. */
function paintRocks(outlines) {
  const settings = { settings: new Set([`${PAINTER}.terrainTypes`]), get: () => [{ id: "rock" }] };
  Object.assign(globalThis, { game: { settings, release: { generation: 13 } }, Hooks: { on: () => 0 } });
  const shapes = outlines.map((rings, index) => (index % 3 ? paintRock(rings, 0.5) : paintRock(rings, 1, 3)));
  const flags = { [PAINTER]: { heightData: { v: 3, data: { shapes } } } };
  const grid = { size: SPACE, distance: 5, units: "ft" };
  SOURCE.start();
  return SOURCE.listInScene({ documentName: "Scene", uuid: "Scene.map", flags, _source: { flags }, grid }).map((read) =>
    read(0),
  );
}

/** A low, hand-drawn area in each plot, so that every 60 ft move runs its whole length, over about as many of them. */
function buildPlain(count, buildAreas = markLedgesAndPits) {
  const across = Math.round(Math.sqrt(count * 1.25));
  const outlines = Array.from({ length: count }, (_, index) => {
    const middle = [(index % across) * PLOT + 3.5, Math.floor(index / across) * PLOT + 3.5];
    return [contour(40, middle, 1.7), ...(index % 4 ? [] : [contour(12, middle, 0.6)])];
  });
  const areas = buildAreas(outlines);
  if (areas.length !== count) throw new Error("An area is missing.");
  const rows = Math.floor(count / across);
  const moves = Array.from({ length: MOVES }, (_, index) => {
    const origin = {
      ...centreOf(((index * 7) % (across - 1)) * PLOT, ((index * 13) % rows) * PLOT + (index % 8)),
      height: 0,
    };
    const stops = Array.from({ length: 12 }, (_, step) => ({
      ...origin,
      x: origin.x + (step + 1) * SPACE,
      gait: "walk",
    }));
    return [origin, stops];
  });
  const walk = (ground) => {
    for (const [origin, stops] of moves) {
      if (judgeMove(ground, WALKER, origin, stops).path.length !== stops.length)
        throw new Error("A move was cut short.");
    }
  };
  return { areas, walk, ground: buildGround(across * PLOT, areas) };
}

/** Moves that each go over the edge of one cliff with holes, at a different place, and are followed to the ground. */
function buildCliff(corners) {
  const holes = Array.from({ length: 10 }, (_, index) => contour(corners / 50, [22 + index * 4, 40], 1.5));
  const cliff = buildArea(0, "ledge", 60, [contour(corners * 0.8, [40, 40], 30), ...holes]);
  const ground = buildGround(80, [cliff]);
  const moves = Array.from({ length: MOVES }, (_, index) => {
    const angle = index * 2.4;
    const [origin, ...stops] = Array.from({ length: 13 }, (_, step) => ({
      ...centreOf(40 + (24 + step) * Math.cos(angle), 40 + (24 + step) * Math.sin(angle)),
      height: 60,
      gait: "walk",
    }));
    if (!contains(cliff.shape, origin)) throw new Error("A move starts off the cliff.");
    return [origin, stops];
  });
  return () => {
    for (const [origin, stops] of moves) {
      const { path } = judgeMove(ground, WALKER, origin, stops);
      if (courseFrom(ground, WALKER.body, path.at(-1)).legs[0]?.feet !== 60) throw new Error("A move did not fall.");
    }
  };
}

/** Moves that each go off the top of a hill of two contours, at a different place, and tumble down both to its foot. */
function buildHill(corners) {
  const sloped = { sides: "slope", footing: "always" };
  const areas = [
    buildArea(0, "ledge", 30, [contour(corners * 0.6, [50, 50], 30)], { ...sloped, run: 50 }),
    buildArea(1, "ledge", 60, [contour(corners * 0.4, [50, 50], 20)], sloped),
  ];
  const fitted = fitAreas(buildGround(100, areas), areas, fitSide);
  const ground = buildGround(100, [...fitted.values()]);
  const moves = Array.from({ length: MOVES }, (_, index) => {
    const angle = index * 2.4;
    const [origin, ...stops] = Array.from({ length: 13 }, (_, step) => ({
      ...centreOf(50 + (14 + step) * Math.cos(angle), 50 + (14 + step) * Math.sin(angle)),
      height: 60,
      gait: "walk",
    }));
    return [origin, stops];
  });
  return () => {
    for (const [origin, stops] of moves) {
      const { path, event } = judgeMove(ground, WALKER, origin, stops);
      const { rest } = courseFrom(ground, WALKER.body, path.at(-1), event.head);
      if (rest.height > 1) throw new Error(`A tumble stopped ${rest.height} ft above the foot.`);
    }
  };
}

/** Microseconds for one move of each job: the best of several turns, taken in rotation. */
function timeInTurns(jobs, turns = 60) {
  const best = jobs.map(() => Infinity);
  for (let turn = 0; turn < turns; turn++) {
    for (const [index, job] of jobs.entries()) {
      const start = performance.now();
      job();
      best[index] = Math.min(best[index], ((performance.now() - start) * 1000) / MOVES);
    }
  }
  return best;
}

export const timeFalls = () => timeInTurns([buildCliff(5000), buildCliff(500)]);

export const timeTumbles = () => timeInTurns([buildHill(5000), buildHill(500)], 12);

export function timeCrowding() {
  const [large, small] = [buildPlain(2000), buildPlain(20)];
  return timeInTurns([() => large.walk(large.ground), () => small.walk(small.ground)]);
}

export const timePaintedMap = () =>
  timeInTurns(
    [paintRocks, markRocks]
      .map((buildAreas) => buildPlain(2000, buildAreas))
      .map(
        ({ walk, ground }) =>
          () =>
            walk(ground),
      ),
  );

/** The scan is the same judge, with the same index of edges, and a plain loop over every area's box. */
export function timeScan() {
  const { areas, walk, ground } = buildPlain(2000);
  const boxes = areas.map((area) => ({ minX: area.minX, minY: area.minY, maxX: area.maxX, maxY: area.maxY, area }));
  const near = (box) => {
    const found = [];
    for (const each of boxes) if (touches(each, box)) found.push(each.area);
    return found;
  };
  return timeInTurns([() => walk({ ...ground, near }), () => walk(ground)]);
}
