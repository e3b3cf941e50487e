// What a change to the map costs in the GM's window, with the overlay on.
import { contour, hill, PAINTER, paintRock, scatterWalls, smallAreas } from "./maps.js";
import { compareTables, NO_MODULE, timeOurCode, timeWindow } from "./tables.js";

/** A slope with a door across it, so that a tumble needs both the ground and the walls. */
const PROBE = {
  area: {
    kind: "slope",
    rect: [1, 1, 6, 2],
    top: 25,
    bottom: 0,
    downhill: "east",
    footing: "always",
    markAs: "region",
  },
  door: [6, 1, 6, 3, "door"],
  token: { id: "probe", at: [0, 1] },
};

const buildMap = (areas, walls = 2000) => ({
  online: ["gm"],
  size: [80, 80],
  areas: [...areas, PROBE.area],
  walls: [PROBE.door, ...scatterWalls(walls, [1, 6, 78, 72])],
  tokens: [PROBE.token],
});

/**
 * Makes a change several times. Each is followed by the preview of a tumble, so that work which was only put off is
 * timed too, and by a pause in which the overlay is drawn.
 */
const repeatChange = (table, times, change, value) =>
  table.gm.evaluate(`(async () => {
    const probe = host.token("probe");
    const foundPath = [0, 100].map((x) => ({ x, y: 100, elevation: 0, action: "walk" }));
    for (let time = 0; time < ${times}; time++) {
      await (${change})(canvas.scene, time, ${JSON.stringify(value)});
      probe.object.ruler.refresh({ plannedMovement: { [game.user.id]: { foundPath } } });
      await new Promise((resolve) => setTimeout(resolve, 40));
    }
  })()`);

const timeChange = (times, change) => async (table, turn) => {
  const spent = await timeOurCode(table, () => repeatChange(table, times, change, turn));
  const previews = await table.gm.evaluate(() =>
    canvas.interface.children.some(({ name }) => name === "hard-landing-preview"),
  );
  if (!previews) throw new Error("The probe's tumble was not previewed.");
  return spent / times;
};

const hills = (...counts) => counts.map((corners) => buildMap(hill(corners)));

export const timeDoor = () =>
  compareTables(
    hills(2000, 200),
    timeChange(30, (scene, time) => scene.walls.contents[0].update({ ds: (time + 1) % 2 })),
  );

export const timeSceneFlag = () =>
  compareTables(
    hills(2000, 200),
    timeChange(30, (scene, time) => scene.setFlag("world", "weather", time)),
  );

export const timeWalls = () =>
  compareTables(
    [0, 1].map(() => buildMap(hill(2000), 0)),
    async (table) => {
      const create = (scene, _time, walls) => scene.createEmbeddedDocuments("Wall", walls);
      const walls = scatterWalls(5000, [1, 6, 78, 72]).map((ends) => ({ c: ends.map((end) => Math.round(end * 100)) }));
      const spent = await timeWindow(table, () => repeatChange(table, 1, create, walls));
      await repeatChange(table, 1, (scene) => scene.deleteEmbeddedDocuments("Wall", [...scene.walls.keys()].slice(1)));
      return spent;
    },
    [{}, { moduleDir: NO_MODULE }],
    // Its turns vary by half, so it takes more of them.
    15,
  );

/** All the tiles lie within it, so that each of the 500 is as much work as each of the 50. */
const PLATEAU = { kind: "ledge", height: 1, polygon: contour(2000, [40, 40], 60) };

export const timeMovingTiles = () =>
  compareTables(
    [500, 50].map((count) => buildMap([...smallAreas(count, "tile"), PLATEAU])),
    timeChange(2, (scene, time) =>
      scene.updateEmbeddedDocuments(
        "Tile",
        scene.tiles.map(({ id, x }) => ({ _id: id, x: x + (time % 2 ? -100 : 100) })),
      ),
    ),
  );

/** The same twenty areas on both maps, half of them tiles and half regions, each edited once. */
export const timeEditingOne = () =>
  compareTables(
    [500, 50].map((count) => buildMap([...smallAreas(count), ...hill(2000)])),
    timeChange(20, (scene, time, turn) => {
      const spikes = turn + 1;
      if (time % 2) return scene.tiles.contents[time].update({ "flags.hard-landing.area.spikes": spikes });
      return scene.regions.contents[time].behaviors.contents[0].update({ system: { spikes } });
    }),
  );

/** Shapes of 20 corners, in rows of 50. */
const paintRocks = (count) =>
  Array.from({ length: count }, (_, index) =>
    paintRock([contour(20, [2 + (index % 50) * 1.5, 10 + Math.floor(index / 50) * 1.5], 0.6)], 1 + (index % 6)),
  );

/** Terrain Height Tools takes out the shapes that a stroke touches, adds what is left of them at the end, and stores them all. */
function paintStroke(scene, time, turn) {
  const { shapes } = scene.getFlag("terrain-height-tools", "heightData").data;
  const touched = [0, 1, 2, 3].map((index) => shapes[(time * 7 + turn + index) % 100]);
  const made = touched.map((shape) => ({ ...shape, height: shape.height + 1 }));
  const data = { shapes: [...shapes.filter((shape) => !touched.includes(shape)), ...made] };
  return scene.setFlag("terrain-height-tools", "heightData", { v: 3, data });
}

async function isLastShapeGround() {
  const { polygon, height } = canvas.scene.getFlag("terrain-height-tools", "heightData").data.shapes.at(-1);
  const [{ x, y }] = polygon;
  return (await game.modules.get("hard-landing").api.groundAt({ x: x - 60, y })).elevation === height * 5;
}

/** Each stroke changes four shapes, so that in each turn the index of areas has to be built again. */
export const timeStroke = () =>
  compareTables(
    [0, 1].map(() => ({
      ...buildMap([]),
      generation: 13,
      modules: [PAINTER],
      settings: { [`${PAINTER}.terrainTypes`]: [{ id: "rock" }] },
    })),
    async (table, turn, index) => {
      const paint = ([module, shapes]) =>
        canvas.scene.setFlag(module, "heightData", { v: 3, data: { shapes } }).then(() => {});
      if (turn === 0) await table.gm.evaluate(paint, [PAINTER, paintRocks([2000, 200][index])]);
      const spent = await timeChange(9, paintStroke)(table, turn);
      if (!(await table.gm.evaluate(isLastShapeGround))) throw new Error("A stroke was not read.");
      return spent;
    },
  );

/** The overlay keeps nothing while it is switched off. */
export const timeFirstDrawing = () =>
  compareTables(hills(2000, 200), async (table) => {
    await table.step({ set: { overlay: false } });
    return timeOurCode(table, () => table.step({ set: { overlay: true } }));
  });
