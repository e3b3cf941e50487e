import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { SOURCE } from "../../src/foundry/sources/terrain-height-tools";

const ID = "terrain-height-tools";

beforeAll(() => {
  const settings = { settings: new Set([`${ID}.terrainTypes`]), get: () => [{ id: "rock" }] };
  vi.stubGlobal("game", { settings, release: { generation: 13 } });
  vi.stubGlobal("Hooks", { on: () => 0 });
  SOURCE.start();
});
afterAll(() => vi.unstubAllGlobals());

const openScene = () => ({
  documentName: "Scene",
  uuid: "Scene.a",
  flags: {},
  grid: { size: 100, distance: 5, units: "ft" },
});

/** Each stroke stores every shape afresh. */
function paint(scene, shapes) {
  scene._source = { flags: { [ID]: { heightData: { v: 3, data: { shapes: structuredClone(shapes) } } } } };
  return SOURCE.listInScene(scene);
}

const triangle = (x, y, side = 100) => [
  { x, y },
  { x: x + side, y },
  { x, y: y + side },
];
const rock = (polygon, more) => ({ terrainTypeId: "rock", height: 1, elevation: 0, polygon, holes: [], ...more });
const idsOf = (parts) => parts.map((part) => part(0).id);

test("a stroke keeps the parts of the shapes that it leaves alone, and a window that joins later gives them the same ids", () => {
  const scene = openScene();
  const [first, , third] = paint(
    scene,
    [0, 200, 400].map((x) => rock(triangle(x, 0))),
  );
  const after = [rock(triangle(0, 0)), rock(triangle(400, 0)), rock(triangle(200, 0), { height: 2 })];
  const parts = paint(scene, after);
  expect(parts.slice(0, 2)).toEqual([first, third]);
  expect(parts[2](0).height).toBe(10);
  expect(idsOf(paint(openScene(), after))).toEqual(idsOf(parts));
});

test("shapes that differ in only one way are all told apart", () => {
  const shapes = Array.from({ length: 200 }, (_, step) => [
    rock(triangle(step + 1, 0)),
    rock(triangle(0, step + 1)),
    rock(triangle(0, 0), { height: 2 + step / 2 }),
    rock(triangle(0, 0), { elevation: 2 + step / 2 }),
    rock(triangle(0, 0), { holes: [triangle(1, 1, 5 + step / 4)] }),
  ]).flat();
  expect(new Set(idsOf(paint(openScene(), shapes))).size).toBe(1000);
});

test("a sliver is no ground and no fault, and a hole that is one takes nothing away", () => {
  const line = triangle(10, 10).slice(1);
  const parts = paint(openScene(), [rock(triangle(0, 0, 1)), rock(line), rock(triangle(0, 0), { holes: [line] })]);
  expect(parts.map((part) => part(0).size)).toEqual([5000]);
});
