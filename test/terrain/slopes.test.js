import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { courseFrom } from "../../src/terrain/course";
import { area, body, EAST, map, NORTH, place, SOUTH, walk, WEST } from "./map.js";

const top = (height) => ({ kind: "ledge", rect: [0, 0, 4, 4], height });
const hill = (more) => ({
  kind: "slope",
  rect: [4, 0, 16, 4],
  top: 60,
  bottom: 0,
  downhill: EAST,
  texture: "smooth",
  grip: "slick",
  footing: "always",
  ...more,
});

describe("a tumble", () => {
  test("is measured from where the centre crosses on, along the surface", () => {
    expect(walk(map([top(60), hill()]), [3, 1, 60], [[5, 1]])).toMatchObject({ feet: [100], rest: [20, 1, 0] });
  });

  test("of a large token starts when no space is on level ground, and is as long", () => {
    const ground = map([top(60), hill()]);
    expect(walk(ground, [2, 1, 60], [[3, 1]], { size: 2 }).kind).toBe(null);
    expect(walk(ground, [2, 1, 60], [[5, 1]], { size: 2 })).toMatchObject({ feet: [100], rest: [20, 1, 0] });
  });

  test("going uphill starts halfway along the path on the slope", () => {
    expect(walk(map([top(60), hill()]), [21, 1], [[2, 1]])).toMatchObject({ feet: [50], rest: [20, 1, 0] });
  });

  test("goes over a cliff at the foot, into what lies below", () => {
    const river = { kind: "pit", rect: [20, 0, 3, 4], height: -10, surface: "water" };
    const { course, rest } = walk(map([top(80), hill({ top: 80, bottom: 20 }), river]), [3, 1, 80], [[5, 1]]);
    expect(course).toMatchObject({
      legs: [
        { kind: "slope", feet: 100 },
        { kind: "drop", feet: 30 },
      ],
      landing: { surface: "water" },
    });
    expect(rest).toEqual([20, 1, -10]);
  });

  test("follows a drop onto a slope", () => {
    // It lands half a space in, where the slope is at 58.1 ft, with 77.5 of its 80 ft still to go.
    expect(walk(map([top(80), hill()]), [3, 1, 80], [[4, 1]]).feet).toEqual([22, 97]);
  });

  test.each([
    ["a wall", [hill()], { walls: [[12, 0, 12, 4]] }, 50, 11],
    ["a wall along the foot", [hill()], { walls: [[20, 0, 20, 4]] }, 100, 19],
    ["higher ground", [hill(), { kind: "ledge", rect: [20, 0, 2, 4], height: 20 }], {}, 100, 19],
    ["a slope that faces it", [hill(), hill({ rect: [20, 0, 16, 4], downhill: WEST })], {}, 100, 19],
    ["the scene's edge", [hill()], { spaces: 12 }, 50, 11],
  ])("ends in the last space before %s", (_, areas, options, feet, x) => {
    const { rest, course } = walk(map([top(60), ...areas], options), [3, 1, 60], [[5, 1]]);
    expect(course.legs.map((leg) => leg.feet)).toEqual([feet]);
    expect(rest).toEqual([x, 1, Math.round((60 - (x + 0.5 - 4) * 3.75) * 100) / 100]);
  });

  test("takes the slope's run-out, unless a wall stops it", () => {
    const runout = (walls) =>
      walk(map([hill({ runout: "gradual" })], { walls }), [3, 1], [[5, 1]]).course.landing.runout;
    expect([runout([]), runout([[12, 0, 12, 4]])]).toEqual(["gradual", "abrupt"]);
  });

  test("is not broken by a sloppy gap between two tiles", () => {
    const tiles = [hill({ rect: [4, 0, 7.9, 4], bottom: 30 }), hill({ rect: [12.1, 0, 7.9, 4], top: 30 })];
    expect(walk(map([top(60), ...tiles]), [3, 1, 60], [[5, 1]])).toMatchObject({ feet: [100], rest: [20, 1, 0] });
  });

  test("needs a slope of at least half a space", () => {
    const kerb = map([top(3), hill({ rect: [4.3, 0, 0.4, 4], top: 3 })]);
    expect(
      walk(
        kerb,
        [3, 1, 3],
        [
          [4, 1],
          [6, 1],
        ],
      ),
    ).toMatchObject({ kind: null, at: [6, 1, 0] });
  });
});

describe("a slope", () => {
  const lone = map([hill({ footing: "never" })]);

  test("by itself has no cliff and no climb", () => {
    expect(walk(lone, [21, 1], [[2, 1]])).toMatchObject({ kind: null, at: [2, 1, 0] });
    expect(walk(lone, [7, 5], [[7, 3]])).toMatchObject({ kind: null, at: [7, 3, 46.88] });
    expect(walk(lone, [7, 3, 46.88], [[8, 4]])).toMatchObject({ kind: null, at: [8, 4, 0] });
  });

  test("whose foot stands above the floor ends in a drop", () => {
    const raised = map([hill({ footing: "never", top: 80, bottom: 20 })]);
    expect(walk(raised, [19, 1, 21.88], [[20, 1]]).feet).toEqual([20]);
    expect(walk(raised, [20, 1], [[19, 1]]).kind).toBe("climb");
    expect(walk(raised, [19, 3, 21.88], [[19, 4]]).kind).toBe(null);
  });

  test("asks for footing once", () => {
    const ground = map([top(60), hill({ footing: "check" })]);
    const { event } = walk(ground, [3, 1, 60], [[5, 1]]);
    expect(event).toMatchObject({ kind: "slope", certain: false });
    const footing = ["moderate smooth slick check"];
    expect(walk(ground, [3, 1, 60], [[9, 1]], { footing })).toMatchObject({ kind: null, footing: footing[0] });
    expect(walk(ground, [3, 1, 60], [[21, 1]], { footing })).toMatchObject({
      kind: null,
      footing: null,
      at: [21, 1, 0],
    });
    expect(walk(ground, [3, 1, 60], [[5, 1]], { footing, forced: true }).event.certain).toBe(true);
    expect(walk(ground, [3, 1, 60], [[5, 1]], { gait: "climb" }).kind).toBe(null);
  });

  test("gets its grade from its heights, and its heights from its grade", () => {
    const gradeAt = (height) => area(hill({ top: height })).slope.grade;
    expect([40, 60, 100].map(gradeAt)).toEqual(["gentle", "moderate", "severe"]);
    const { ramp } = area({ kind: "slope", rect: [0, 0, 16, 4], downhill: EAST, grade: "gentle" });
    expect(Math.atan((ramp.top - ramp.bottom) / 80) * (180 / Math.PI)).toSatisfy((angle) => angle >= 15 && angle <= 30);
  });
});

describe("any slope", () => {
  const seeded = { seed: 1986, numRuns: 200 };
  const hills = fc.record({
    length: fc.integer({ min: 2, max: 24 }),
    rise: fc.integer({ min: 5, max: 150 }),
    bottom: fc.constantFrom(0, 20),
    size: fc.constantFrom(1, 2),
    wall: fc.option(fc.integer({ min: 7, max: 30 })),
  });
  const scene = ({ length, rise, bottom, wall }, cuts = []) => {
    const edges = [
      0,
      ...new Set(cuts.map((share) => Math.round(share * length * 4) / 4).filter((x) => x > 0 && x < length)),
      length,
    ].sort((a, b) => a - b);
    const heightAt = (x) => bottom + rise * (1 - x / length);
    const tiles = edges.slice(1).map((to, index) => {
      const from = edges[index];
      return hill({ rect: [4 + from, 0, to - from, 4], top: heightAt(from), bottom: heightAt(to) });
    });
    return { areas: [top(bottom + rise), ...tiles], walls: wall ? [[wall, 0, wall, 4]] : [] };
  };
  const result = ({ course, rest }) => ({ legs: course?.legs, landing: course?.landing, rest });

  test("gives the same fall however it is cut into tiles", () => {
    fc.assert(
      fc.property(hills, fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { maxLength: 6 }), (shape, cuts) => {
        const fall = ({ areas, walls }) =>
          result(walk(map(areas, { walls }), [2, 1, shape.bottom + shape.rise], [[4, 1]], shape));
        expect(fall(scene(shape)).legs.length).toBeGreaterThan(0);
        expect(fall(scene(shape, cuts))).toEqual(fall(scene(shape)));
      }),
      seeded,
    );
  });

  test("gives the same fall when the map is turned a quarter", () => {
    fc.assert(
      fc.property(hills, (shape) => {
        const turnSpot = ([x, y, ...height]) => [60 - y - shape.size, x, ...height];
        let { areas, walls } = scene(shape);
        let [from, to] = [
          [2, 1, shape.bottom + shape.rise],
          [4, 1],
        ];
        let expected = result(walk(map(areas, { walls }), from, [to], shape));
        for (let turn = 0; turn < 3; turn++) {
          areas = areas.map(({ rect: [x, y, w, h], downhill = 0, ...rest }) => ({
            ...rest,
            rect: [60 - y - h, x, h, w],
            downhill: (downhill + 90) % 360,
          }));
          walls = walls.map(([x1, y1, x2, y2]) => [60 - y1, x1, 60 - y2, x2]);
          [from, to, expected] = [turnSpot(from), turnSpot(to), { ...expected, rest: turnSpot(expected.rest) }];
          expect(result(walk(map(areas, { walls }), from, [to], shape))).toEqual(expected);
        }
      }),
      seeded,
    );
  });

  test("of any number, however they are heaped, brings a tumble to rest on the map", () => {
    const whole = (min, max) => fc.integer({ min, max });
    const slopes = fc.array(
      fc.record({
        rect: fc.tuple(whole(0, 8), whole(0, 8), whole(1, 6), whole(1, 6)),
        bottom: whole(-10, 20),
        rise: whole(1, 20),
        downhill: fc.oneof(fc.constantFrom(NORTH, EAST, SOUTH, WEST), whole(0, 359)),
      }),
      { minLength: 1, maxLength: 12 },
    );
    fc.assert(
      fc.property(slopes, whole(0, 11), whole(0, 11), (heap, x, y) => {
        const ground = map(
          heap.map(({ rise, ...rest }) => hill({ ...rest, top: rest.bottom + rise })),
          { spaces: 14 },
        );
        const { legs, rest } = courseFrom(ground, body(), place([x, y, 60]));
        expect(legs.length).toBeLessThanOrEqual(heap.length * 2 + 1);
        for (const leg of legs) expect(leg.feet).toBeGreaterThan(0);
        for (const value of [rest.x, rest.y])
          expect(value).toSatisfy((pixels) => pixels > 0 && pixels < 1400 && pixels % 100 === 50);
      }),
      { ...seeded, numRuns: 500 },
    );
  });
});
