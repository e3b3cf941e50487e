/** Terrain Mapper 0.5.2 (caewok/fvtt-terrain-mapper 5a9676e). Its gravity knows only plateaus and smooth ramps here. */

const ID = "terrainmapper";
const { ArrayField, NumberField, StringField } = foundry.data.fields;

/** Both listen for a token that moves in, and so split its move. The double moves nobody. */
class Passage extends foundry.data.regionBehaviors.RegionBehaviorType {
  static events = { tokenMoveIn() {} };
}

/** StairsRegionBehaviorType.js */
class Stairs extends Passage {
  static defineSchema() {
    return { elevation: new NumberField({ initial: 0 }), floor: new NumberField({ initial: 0 }) };
  }
}

/** ElevatorRegionBehaviorType.js: each floor is `elevation|label`. */
class Elevator extends Passage {
  static defineSchema() {
    return { floors: new ArrayField(new StringField()) };
  }
}

/** `terrainWalkActions` in module.js. An action that it does not know is left as it is (TokenElevationHandler.js). */
const WALKS = ["walk", "climb", "crawl", "displace", "blink"];

const flagsOn = (document) => document.flags[ID] ?? {};

/** Direction 0 rises to the south, and 90 to the west (RegionElevationHandler.js). */
function topAt(region, { x, y }) {
  const { elevationAlgorithm, plateauElevation, rampFloor = 0, rampDirection = 0 } = flagsOn(region);
  if (elevationAlgorithm === "plateau") return plateauElevation;
  const { left, top, width, height } = region.bounds;
  const south = (y - top) / height;
  const east = (x - left) / width;
  const share = { 0: south, 90: 1 - east, 180: 1 - south, 270: east }[rampDirection];
  return Math.round(rampFloor + share * (plateauElevation - rampFloor));
}

/**
 * Its wrapper of `createTerrainMovementPath` (Token.js). It keeps only explicit waypoints and checkpoints, and puts a
 * walker on its ground at the end of each segment that comes near one of its regions.
 */
function constrainElevation(token, path) {
  const scene = token.parent;
  if (!flagsOn(scene).constrainElevation) return path;
  const raised = scene.regions.filter((region) => ["plateau", "ramp"].includes(flagsOn(region).elevationAlgorithm));
  const kept = path.filter((point, index) => !index || point === path.at(-1) || point.explicit || point.checkpoint);
  return kept.map((waypoint, index) => {
    if (!index || !WALKS.includes(waypoint.action)) return waypoint;
    const from = token.getCenterPoint(kept[index - 1]);
    const to = token.getCenterPoint(waypoint);
    const spans = (axis, least, most) =>
      Math.max(from[axis], to[axis]) >= least && Math.min(from[axis], to[axis]) <= most;
    const near = raised.filter(
      ({ bounds }) => spans("x", bounds.left, bounds.right) && spans("y", bounds.top, bounds.bottom),
    );
    const tops = near.filter(({ polygonTree }) => polygonTree.testPoint(to)).map((region) => topAt(region, to));
    return near.length
      ? { ...waypoint, elevation: Math.max(flagsOn(scene).backgroundElevation ?? 0, ...tops) }
      : waypoint;
  });
}

/** A GM's window fills in the flags that a scene lacks each time that it is drawn (module.js). */
async function setDefaultFlags() {
  const { scene } = canvas;
  for (const [key, value] of Object.entries({ backgroundElevation: 0, constrainElevation: true }))
    if (game.user.isGM && flagsOn(scene)[key] === undefined) await scene.update({ [`flags.${ID}.${key}`]: value });
}

export function install() {
  game.modules.get(ID).title = "Terrain Mapper";
  const types = { [`${ID}.setElevation`]: Stairs, [`${ID}.elevator`]: Elevator };
  Object.assign(CONFIG.RegionBehavior.dataModels, types);
  game.documentTypes.RegionBehavior.push(...Object.keys(types));
  const { prototype } = foundry.canvas.placeables.Token;
  const wrapped = prototype.createTerrainMovementPath;
  prototype.createTerrainMovementPath = function (waypoints) {
    return wrapped.call(this, constrainElevation(this.document, waypoints));
  };
  Hooks.on("canvasReady", setDefaultFlags);
}
