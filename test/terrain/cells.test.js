import { expect, test } from "vitest";
import { Grid } from "../../host/common/grid.js";
import { joinCells } from "../../src/terrain/cells";
import { buildShape, contains, sizeOf } from "../../src/terrain/shape";

const gridOf = (type, size) => new Grid({ type, size, distance: 5, units: "ft" });
const listPlaces = (rows, columns) =>
  Array.from({ length: rows * columns }, (_, index) => ({ i: Math.floor(index / columns), j: index % columns }));
const join = (grid, places) => joinCells(places.map((place) => grid.getVertices(place)));

test("a ring of squares is one patch with a hole, and a square that meets it at a corner is another", () => {
  const ring = listPlaces(3, 3).filter(({ i, j }) => i !== 1 || j !== 1);
  const patches = join(gridOf(1, 100), [...ring, { i: 3, j: 3 }]);
  expect(patches.map((rings) => rings.map(({ length }) => length))).toEqual([[4, 4], [4]]);
  expect(patches.map((rings) => sizeOf(buildShape(rings)))).toEqual([80_000, 10_000]);
});

test.each([50, 75, 99, 100, 133])("a field of hexes of %i pixels has one outline, and so no seam", (size) => {
  expect(join(gridOf(2, size), listPlaces(12, 12)).map(({ length }) => length)).toEqual([1]);
});

test.each([1, 2])("on grid type %i, each scattered cell is in one patch, and no other space is in any", (type) => {
  const grid = gridOf(type, 75);
  const isPainted = ({ i, j }) => (i * i * 7 + j * j * 3 + i * j) % 11 < 7;
  const places = listPlaces(14, 14);
  const shapes = join(grid, places.filter(isPainted)).map(buildShape);
  const counts = places.map((place) => shapes.filter((shape) => contains(shape, grid.getCenterPoint(place))).length);
  expect(counts).toEqual(places.map((place) => Number(isPainted(place))));
});
