/** The stairs and lifts of Levels 6.1.0 (theripper93/Levels), for v13. The comments name its files. */
import { RegionBehaviorType, fields } from "../client/fields.js";

/**
 * Foundry's Execute Script, for Token Enters alone. The script sees `region` and `event` (ui.js). The move is split on
 * the region's border, since the stairs rely on there being more of it (regionHandler.js).
 */
class ExecuteScript extends RegionBehaviorType {
  static defineSchema() {
    return { events: new fields.ArrayField(new fields.StringField()), source: new fields.StringField() };
  }
  static events = {
    tokenMoveIn(event) {
      if (!this.events.includes("tokenEnter")) return;
      new Function("CONFIG", "region", "event", this.source)(CONFIG, event.region, event);
    },
  };
}

/** Where each kind of stairs takes a token from an elevation, if it takes it (regionHandler.js). */
const LEADS = {
  stair: (from, { bottom, top }) => (from === top ? bottom : from === bottom ? top : null),
  stairUp: (from, { bottom, top }) => (from >= bottom && from < top ? top : null),
  stairDown: (from, { bottom, top }) => (from > bottom && from <= top ? bottom : null),
};

/** The mover's window stops the move, and makes the rest again as `displace`, with the options that it had (regionHandler.js). */
async function takeStairs(lead, region, { user, data: { token } }) {
  const elevation = lead(token.elevation, region.elevation);
  if (!user.isSelf || elevation === null) return;
  const { pending, updateOptions, constrainOptions, autoRotate, showRuler } = token.movement;
  token.stopMovement();
  await token.object?.movementAnimationPromise;
  const rest = pending.waypoints.flatMap((point) =>
    point.intermediate ? [] : { ...point, elevation, action: "displace" },
  );
  await token.move(rest, { ...updateOptions, constrainOptions, autoRotate, showRuler });
}

/** A lift lets the move go on, and offers its floors. `chooseFloor` is a click on one, which is a plain update (drawingHandler.js). */
function offerLift(token) {
  CONFIG.Levels.chooseFloor = (elevation) => token.update({ elevation }, { teleport: true });
}

const DRAWN = { 2: LEADS.stair, 21: LEADS.stairDown, 22: LEADS.stairUp };
const lastDrawing = new WeakMap();

/** A selected token whose update ends in a drawing, from outside it, gets its elevation in a second update (main.js, drawingHandler.js). */
function takeDrawnStairs(token, changes) {
  if (!token.object?.controlled || !("x" in changes || "y" in changes)) return;
  const centre = token.getCenterPoint(changes);
  const drawing = token.parent.drawings.find(
    ({ x, y, shape, flags }) =>
      flags.levels &&
      !flags.levels.stairLocked &&
      new PIXI.Rectangle(x, y, shape.width, shape.height).contains(centre.x, centre.y),
  );
  const isEntered = drawing && drawing !== lastDrawing.get(token);
  lastDrawing.set(token, drawing);
  if (!isEntered) return;
  const { drawingMode, rangeTop } = drawing.flags.levels;
  if (drawingMode === 3) return offerLift(token);
  const elevation = DRAWN[drawingMode](centre.elevation, { bottom: drawing.elevation, top: rangeTop + 1 });
  if (elevation !== null) Hooks.once("updateToken", () => void token.update({ elevation }));
}

export function install() {
  const stairs = Object.entries(LEADS).map(([name, lead]) => [name, takeStairs.bind(null, lead)]);
  const elevator = (region, { user, data }) => user.isSelf && offerLift(data.token);
  CONFIG.Levels = { handlers: { RegionHandler: { ...Object.fromEntries(stairs), elevator } } };
  CONFIG.RegionBehavior.dataModels.executeScript = ExecuteScript;
  Hooks.on("preUpdateToken", takeDrawnStairs);
}
