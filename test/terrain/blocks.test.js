/** Another module's ground, among itself and beside markings. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { layersAt } from "../../src/terrain/layers";
import { EAST, map, place, walk } from "./map";

const block = (rect, height, underside = null) => ({
  kind: underside === null ? "ledge" : "floor",
  origin: "block",
  rect,
  height,
  underside,
});
const PLATEAU = block([0, 0, 8, 8], 30);
const spansAt = (areas, at) => layersAt(map(areas), place(at)).map(({ foot, height }) => [foot, height]);

test("blocks fill what each of them fills, in any order", () => {
  const fives = (min, max) => fc.integer({ min, max }).map((count) => count * 5);
  const spans = fc.array(fc.tuple(fc.option(fives(-2, 8)), fives(1, 4)), { maxLength: 5 });
  const fillsAll = (given) => {
    const filled = given.map(([underside, thickness]) => [underside ?? -Infinity, (underside ?? -10) + thickness]);
    const areas = given.map(([underside], index) => block([0, 0, 2 + index, 2], filled[index][1], underside));
    if (given.every(([underside]) => underside !== null)) filled.push([-Infinity, 0]);
    const read = spansAt(areas, [0, 0]);
    const isIn = (list, height) => list.some(([foot, top]) => foot < height && height < top);
    for (let height = -17.5; height < 70; height += 5) expect(isIn(read, height)).toBe(isIn(filled, height));
    // Nothing that is covered is left to stand on.
    for (const [, top] of read) expect(isIn(filled, top + 2.5)).toBe(false);
  };
  fc.assert(fc.property(spans, fillsAll), { seed: 28, numRuns: 200 });
});

describe("a walker", () => {
  test("is asked at a block's edge, and not at that of the same ledge", () => {
    const stepOff = (area) => walk(map([area]), [7, 1, 30], [[8, 1]]);
    expect(stepOff(PLATEAU)).toMatchObject({ feet: [30], event: { kind: "edge", doubtful: true } });
    expect(stepOff({ ...PLATEAU, origin: "marking" })).toMatchObject({ feet: [30], event: { doubtful: false } });
  });

  test("passes under a block with room beneath it, and meets one that stands on the ground", () => {
    const meet = (underside) => walk(map([PLATEAU, block([3, 0, 2, 8], 60, underside)]), [2, 1, 30], [[3, 1]]).kind;
    expect(meet(45)).toBeNull();
    expect(meet(30)).toBe(walk(map([{ kind: "ledge", rect: [3, 0, 2, 8], height: 30 }]), [2, 1], [[3, 1]]).kind);
    expect(meet(30)).not.toBeNull();
  });

  test("goes down a ramp that overlaps a lower block, to the top of that", () => {
    const ramp = { kind: "stairs", origin: "block", rect: [8, 0, 6, 8], top: 30, bottom: 0, downhill: EAST };
    const ground = map([PLATEAU, ramp, block([10, 0, 9, 8], 10)]);
    expect(walk(ground, [7, 1, 30], [[9, 1]])).toMatchObject({ kind: null, at: [9, 1, 22.5] });
    expect(walk(ground, [7, 1, 30], [[16, 1]])).toMatchObject({ kind: null, at: [16, 1, 10] });
  });
});

describe("a marking wins", () => {
  const SMALL = block([2, 2, 1, 1], 30);
  test.each([
    ["a larger, lower ledge", { kind: "ledge", height: 10 }, 10],
    ["a hill", { kind: "ledge", sides: "slope", height: 10 }, 10],
    ["stairs", { kind: "stairs", top: 10, bottom: 0, downhill: EAST }, 5],
    ["a slope", { kind: "slope", top: 10, bottom: 0, downhill: EAST }, 5],
  ])("as %s", (_, marking, height) => {
    expect(spansAt([SMALL, { ...marking, rect: [0, 0, 5, 5] }], [2, 2])).toEqual([[-Infinity, height]]);
  });

  test("as a pit, which is dug in the top of a stack, and whose edge does not ask", () => {
    const pit = { kind: "pit", rect: [4, 0, 2, 2], depth: 40 };
    const ground = map([PLATEAU, block([0, 0, 8, 8], 50, 30), block([0, 0, 8, 8], 90, 80), pit]);
    expect(walk(ground, [3, 1, 50], [[4, 1]])).toMatchObject({ feet: [40], event: { doubtful: false } });
    expect(layersAt(ground, place([4, 1])).map(({ height }) => height)).toEqual([90, 10]);
  });

  test("as a lid, which lies level with the block", () => {
    const trap = { kind: "pit", rect: [4, 0, 2, 2], depth: 10, lid: "gm", hidden: true };
    expect(walk(map([PLATEAU, trap]), [3, 1, 30], [[6, 1]])).toMatchObject({ kind: null, at: [6, 1, 30] });
  });

  test("as a floor that lies in a block in the air, but not as one beneath it", () => {
    const topsWith = (height) =>
      spansAt([block([0, 0, 4, 4], 40, 20), { kind: "floor", rect: [0, 0, 8, 8], height }], [1, 1]).map(
        ([, top]) => top,
      );
    expect(topsWith(30)).toEqual([30, 0]);
    expect(topsWith(10)).toEqual([40, 10, 0]);
  });
});
