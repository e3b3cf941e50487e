// A square-grid map for the terrain tests. Positions are in spaces of 100 px and 5 ft.
import { areaOf } from "../../src/terrain/area";
import { BoxIndex } from "../../src/terrain/box-index";
import { courseFrom } from "../../src/terrain/course";
import { fitAreas } from "../../src/terrain/fit-areas";
import { fitSide } from "../../src/terrain/fit-sides";
import { boxOf } from "../../src/terrain/geometry";
import { groundOf } from "../../src/terrain/ground";
import { judgeMove } from "../../src/terrain/judge/judge";
import { buildShape } from "../../src/terrain/shape";

export const SPACE = 100;
export const [NORTH, EAST, SOUTH, WEST] = [0, 90, 180, 270];

const pixels = ([x, y]) => ({ x: x * SPACE, y: y * SPACE });
const corners = ([x, y, width, height]) => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
];

export const area = (
  { rect, polygon = corners(rect), holes = [], storey = 0, id, origin, underside, ...marking },
  index = 0,
) =>
  areaOf(marking, {
    id: id ?? `area${index}`,
    order: index,
    origin,
    underside,
    shape: buildShape([polygon, ...holes.map(corners)].map((ring) => ring.map(pixels))),
    storey,
    feetPerUnit: 1,
    feetPerPixel: 5 / SPACE,
  });

export function map(areas, { walls = [], storeys = [{ base: 0, everywhere: true }], spaces = 60 } = {}) {
  const bounds = { minX: 0, minY: 0, maxX: spaces * SPACE, maxY: spaces * SPACE };
  const built = walls.map(([x1, y1, x2, y2, side = 0], index) => ({
    ...boxOf([pixels([x1, y1]), pixels([x2, y2])]),
    id: `wall${index}`,
    a: pixels([x1, y1]),
    b: pixels([x2, y2]),
    side,
    bottom: -Infinity,
    top: Infinity,
  }));
  const groundWith = (all) =>
    groundOf(
      { bounds, space: SPACE, feetPerPixel: 5 / SPACE, storeys },
      { areas: BoxIndex.of(all), walls: BoxIndex.of(built), passages: [] },
    );
  const read = areas.map(area);
  const fitted = fitAreas(groundWith(read), read, fitSide);
  return groundWith(read.map((each) => fitted.get(each) ?? each));
}

export function body(size = 1) {
  const offsets = Array.from({ length: size }, (_, index) => (index + 0.5 - size / 2) * SPACE);
  const radius = (size * SPACE) / 2;
  const snap = (value) => Math.round((value - radius) / SPACE) * SPACE + radius;
  return {
    spaces: offsets.flatMap((x) => offsets.map((y) => ({ x, y }))),
    radius,
    snap: ({ x, y }) => ({ x: snap(x), y: snap(y) }),
  };
}

export const place = ([x, y, height = 0], size = 1) => ({
  x: (x + size / 2) * SPACE,
  y: (y + size / 2) * SPACE,
  height,
});
export const spot = ({ x, y, height }, size = 1) => [
  x / SPACE - size / 2,
  y / SPACE - size / 2,
  Math.round(height * 100) / 100 + 0,
];

/** Every space from one waypoint to the next, as Foundry fills them in. */
export function stopsOf(from, waypoints, gait = "walk", size = 1) {
  let [x, y, height = 0] = from;
  return waypoints.flatMap(([toX, toY, toHeight = height]) => {
    const count =
      gait === "teleport" || gait === "jump"
        ? 1
        : Math.max(1, Math.ceil(Math.max(Math.abs(toX - x), Math.abs(toY - y))));
    const stops = Array.from({ length: count }, (_, step) => {
      const share = (step + 1) / count;
      const at = share === 1 ? [toX, toY] : [Math.round(x + (toX - x) * share), Math.round(y + (toY - y) * share)];
      return { ...place([...at, height + (toHeight - height) * share], size), gait };
    });
    [x, y, height] = [toX, toY, toHeight];
    return stops;
  });
}

/** Judges a move, in a game where drops under 10 ft do nothing, and follows any fall to its end. */
export function walk(ground, from, waypoints, { gait, size = 1, ...more } = {}) {
  const harmless = ({ legs }) => legs.every((leg) => leg.kind === "drop" && leg.feet < 10);
  const walker = { body: body(size), harmless, ...more };
  const verdict = judgeMove(ground, walker, place(from, size), stopsOf(from, waypoints, gait, size));
  const end = verdict.path.at(-1) ?? place(from, size);
  const falls = ["edge", "hidden", "slope"].includes(verdict.event?.kind);
  const course = falls ? courseFrom(ground, walker.body, end, verdict.event.head) : null;
  return {
    ...verdict,
    kind: verdict.event?.kind ?? null,
    at: spot(end, size),
    course,
    feet: course?.legs.map((leg) => leg.feet),
    rest: course && spot(course.rest, size),
  };
}
