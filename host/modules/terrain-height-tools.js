/**
 * Terrain Height Tools 0.7.5 (Wibble199/FoundryVTT-Terrain-Height-Tools `0775d7e`): its settings, and what its gravity does to
 * new tokens and to paths. It paints nothing: a stroke is a `setFlag` of all the shapes (geometry/height-map.mjs). The host has
 * no drag of its own to wrap, so a test gives the elevations that its gravity would.
 */

const ID = "terrain-height-tools";
const setting = (key) => game.settings.get(ID, key);

/** config/settings.mjs */
const SETTINGS = { terrainTypes: [], tokenElevationChange: false, tokenElevationChangeInsertClimbWaypoints: false };

/** It leaves every other action alone (automation/token-elevation.mjs, as is all that follows). */
const LOWERED_ACTIONS = ["walk", "crawl", "climb", "jump", "teleport", "blink"];

const lowers = (token) => setting("tokenElevationChange") && !token.flags[ID]?.ignoreAutoElevation;

const encloses = (ring, { x, y }) =>
  ring.filter((b, index) => {
    const a = ring.at(index - 1);
    return a.y > y !== b.y > y && x < a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y);
  }).length % 2;

/** The highest solid top, in whole grid spaces. The double looks only under the token's centre, and only at format 3. */
function findTop(token, position) {
  const at = token.getCenterPoint(position);
  const tops = (canvas.scene.flags[ID]?.heightData?.data?.shapes ?? [])
    .filter(({ terrainTypeId }) =>
      setting("terrainTypes").some(
        ({ id, usesHeight = true, isSolid = true }) => id === terrainTypeId && usesHeight && isSolid,
      ),
    )
    .filter(({ polygon, holes }) => encloses(polygon, at) && !holes.some((hole) => encloses(hole, at)))
    .map(({ elevation, height }) => elevation + height);
  return Math.round(Math.max(0, ...tops));
}

/** Each step goes to the top beneath it. One that changes height is a climb, in grid spaces, and neither end stays intermediate. */
function insertClimbs(token, path) {
  let last = findTop(token, path[0]);
  for (const [index, step] of path.entries()) {
    if (index === 0 || !LOWERED_ACTIONS.includes(step.action)) continue;
    const top = findTop(token, step);
    step.elevation = top === last ? top * canvas.scene.grid.distance : top;
    if (top !== last) {
      step.action = "climb";
      step.intermediate = path[index - 1].intermediate = false;
    }
    last = top;
  }
  return path;
}

/** main.mjs does all this at `init`. */
function start() {
  for (const [key, value] of Object.entries(SETTINGS))
    game.settings.register(ID, key, { scope: "world", type: value.constructor, default: value });

  // A new token's elevation is left in grid spaces.
  Hooks.on("preCreateToken", (token) => void (lowers(token) && token.updateSource({ elevation: findTop(token) })));

  const { prototype } = CONFIG.Token.documentClass;
  const complete = prototype.getCompleteMovementPath;
  prototype.getCompleteMovementPath = function (waypoints) {
    const path = complete.call(this, waypoints);
    return lowers(this) && setting("tokenElevationChangeInsertClimbWaypoints") ? insertClimbs(this, path) : path;
  };
}

/** Its manifest allows v13 only. In v14 the double is active and never starts, which is the least that it might do. */
export function install() {
  game.modules.get(ID).title = "Terrain Height Tools";
  if (game.release.generation === 13) Hooks.once("init", start);
}
