/** A token's move as a chain of updates, one for each checkpoint (API14 TokenMovementOperation). */
import { deepFreeze, only, randomID, without } from "../../common/data.js";
import { Hooks } from "../hooks.js";
import { sleep } from "../pending.js";
import { quirks, receivers, socket, userId, v14 } from "../session.js";
import {
  actionOf,
  between,
  completePath,
  constrainPath,
  fillWaypoints,
  measure,
  POSITION,
  positionOf,
  samePosition,
} from "./path.js";

/** API14 TokenMovementOptions. A hook finds them on the movement, and not on the operation. */
const MOVE_OPTIONS = [
  ...["method", "autoRotate", "showRuler", "constrainOptions"],
  ...(v14 ? ["measureOptions", "terrainOptions"] : []),
];
/** The options that belong to a move's first leg alone. */
const OPENING_OPTIONS = v14 ? ["id", "split"] : [];
const [ENTERING, LEAVING] = [
  ["tokenEnter", "tokenMoveIn"],
  ["tokenExit", "tokenMoveOut"],
];
/** Each token's latest move: `finished`, and `end` to settle it. */
const endings = new WeakMap();

const listening = (region, names) =>
  region.behaviors.filter(({ active, system }) => names.some((name) => system.constructor.events?.[name]) && active);

/** The first whole pixel past where a step crosses a border. */
function borderOn(from, to, crossed) {
  const pixelAt = (share) => {
    const { x, y, elevation } = between(from, to, share);
    return { ...to, x: Math.round(x), y: Math.round(y), elevation, snapped: false, explicit: false };
  };
  let [before, past] = [0, 1];
  while (past - before > 0.001) {
    const middle = (before + past) / 2;
    if (crossed(pixelAt(middle))) past = middle;
    else before = middle;
  }
  return pixelAt(past);
}

/** A region whose behaviour listens for moves adds a checkpoint on its border, off the grid (foundryvtt#11627, #13737). */
function addCheckpoints(token, path) {
  const { regions, tiles } = token.parent;
  const tests = [
    ...regions
      .filter((region) => listening(region, ["tokenMoveIn", "tokenMoveOut"]).length)
      .map((region) => (point) => token.testInsideRegion(region, point)),
    ...(quirks.tileCheckpoints
      ? tiles.map((tile) => (point) => tile.object?.contains(token.getCenterPoint(point)))
      : []),
  ];
  const checkpoint = (point) => ({ ...point, checkpoint: true, intermediate: false });
  return path.flatMap((to, index) => {
    const from = path[index - 1];
    const own = index === path.length - 1 ? checkpoint(to) : to;
    const crossed = (point) => tests.some((inside) => inside(point) !== inside(from));
    if (!from || !crossed(to)) return [own];
    const border = actionOf(to).teleport ? to : borderOn(from, to, crossed);
    return samePosition(border, to) ? [checkpoint(to)] : [checkpoint(border), own];
  });
}

/**
 * A combatant's moves are recorded, with each space on the way (foundryvtt#11730, #11834). The history opens with where
 * the first began, and an undo brings its own (lancer-automations history.js).
 */
function recordLeg(token, start, { id, passed }) {
  const history = token._source._movementHistory;
  const joins = history.length && samePosition(history.at(-1), start);
  const opening = joins ? [] : [{ ...start, action: "displace", cost: 0, userId, movementId: id }];
  return [...history, ...opening, ...passed.waypoints];
}

/** Turns an update that moves a token into the move's next leg. Returns false to drop the update. */
export function planLeg(token, changes, options) {
  const origin = positionOf(token._source);
  // v13 takes a move's options under its token's id, and v14 at the top as well (dnd5e rotate-area.mjs).
  const asked = { ...(v14 && only(options, MOVE_OPTIONS)), ...options.movement?.[token.id] };
  const forced = options.isUndo ? "undo" : options.isPaste ? "paste" : null;
  const {
    method = forced ?? "api",
    constrainOptions = {},
    measureOptions = {},
    terrainOptions = {},
    autoRotate = false,
    showRuler = method === "dragging",
    id: given,
    split = false,
    _chain: chain = [],
  } = asked;
  const wanted = fillWaypoints(
    token,
    asked.waypoints ?? [{ ...positionOf(changes), ...(forced && { action: "displace" }) }],
  );
  if (wanted.every((point) => samePosition(point, origin))) return true;

  const { grid } = token.parent;
  const start = { ...wanted[0], ...origin, checkpoint: false, explicit: false, intermediate: false };
  // Modules wrap this to lay a path again, which is done before `preMoveToken` (Terrain Mapper, module.js).
  const laid = token.object?.createTerrainMovementPath([start, ...wanted]) ?? [start, ...wanted];
  const { path, unreachable } = constrainPath(token, laid, constrainOptions);
  for (const key of POSITION) delete changes[key];
  if (path.length === 1) return true;

  const [, ...points] = addCheckpoints(token, completePath(grid, path));
  const shown = points.filter(({ intermediate }) => !intermediate || !quirks.noIntermediatePoints);
  const end = shown.findIndex(({ checkpoint }) => checkpoint) + 1;
  const id = (v14 && given) || randomID();
  const recorded = !options.isUndo && token.inCombat && game.combat.started;
  const passed = [...(quirks.passedIncludesOrigin ? [start] : []), ...shown.slice(0, end)];
  const destination = positionOf(passed.at(-1));
  const fixed = deepFreeze({
    ...{ id, chain, method, origin, destination, constrainOptions: { ...constrainOptions }, recorded },
    passed: measure(grid, origin, passed, { userId, movementId: id }),
    pending: measure(grid, destination, shown.slice(end), { userId, movementId: null }),
    history: { recorded: measure(grid, origin, []), unrecorded: measure(grid, origin, []), distance: 0, cost: 0 },
    constrained: unreachable.length > 0 && end === shown.length,
    ...(v14 && { subpathId: chain[0] ?? id, split, measureOptions, terrainOptions }),
  });
  // Only these two can be changed by the hook (API14 TokenPreMovementOperation).
  const movement = { autoRotate, showRuler };
  for (const [key, value] of Object.entries(fixed)) Object.defineProperty(movement, key, { value, enumerable: true });
  if (!options.noHook && !Hooks.call("preMoveToken", token, Object.seal(movement), options))
    return Boolean(quirks.refusedMoveKeepsRest);
  Object.assign(changes, destination, recorded && { _movementHistory: recordLeg(token, start, fixed) });
  options._movement = { ...options._movement, [token.id]: { ...movement, unreachable } };
  return true;
}

/** In every window, before `updateToken`. */
export function beginLeg(token, options, by) {
  const leg = options._movement?.[token.id];
  if (!leg) return;
  const ended = token.object?.animateMovement(leg, options) ?? Promise.resolve();
  if (!leg.chain.length || !endings.has(token)) {
    endings.get(token)?.end(false);
    const ending = {};
    ending.finished = new Promise((resolve) => (ending.end = resolve));
    endings.set(token, ending);
  }
  token.movement = deepFreeze({
    ...without(leg, ["unreachable"]),
    ...(v14 && {
      finished: endings.get(token).finished,
      animation: { started: Promise.resolve(), ended, duration: 0 },
    }),
    state: leg.constrained ? "stopped" : leg.pending.waypoints.length ? "pending" : "completed",
    user: game.users.get(by),
    updateOptions: without(options, ["parent", "movement", "_movement"]),
  });
}

function regionEvents(token, movement, user) {
  for (const region of token.parent.regions.filter((one) => listening(one, [...ENTERING, ...LEAVING]).length)) {
    const [was, is] = [movement.origin, movement.destination].map((point) => token.testInsideRegion(region, point));
    for (const name of was === is ? [] : is ? ENTERING : LEAVING) {
      for (const { system } of listening(region, [name]))
        system.constructor.events[name].call(system, { name, data: { token, movement }, region, user });
    }
  }
}

/** In every window, after `updateToken`. The window that sent the leg sends the next. */
export function endLeg(token, options, mine) {
  const leg = options._movement?.[token.id];
  if (!leg) return;
  const { user, updateOptions } = token.movement;
  const movement = Object.freeze(without(token.movement, ["state", "user", "updateOptions"]));
  if (quirks.regionEventsFirst) regionEvents(token, movement, user);
  Hooks.callAll("moveToken", token, movement, options, user);
  if (!quirks.regionEventsFirst) regionEvents(token, movement, user);
  // A move that a wall cut short is stopped too (foundryvtt#13039).
  if (movement.constrained) announceStop(token, movement.id);
  else if (token.movement.state === "completed") endings.get(token).end(true);
  else if (mine) void continueMove(token, leg, updateOptions);
}

async function continueMove(token, leg, updateOptions) {
  await sleep(0);
  if (token.movement.id !== leg.id || token.movement.state !== "pending") return;
  // Pausing the game ends a drag at its next checkpoint (dnd5e#5990).
  if (game.paused && leg.method === "dragging") return void stop(token);
  const waypoints = [...leg.pending.waypoints.filter(({ intermediate }) => !intermediate), ...leg.unreachable];
  const _chain = quirks.chainNewestFirst ? [leg.id, ...leg.chain] : [...leg.chain, leg.id];
  const options = quirks.optionsStopAtFirstLeg ? only(updateOptions, ["animate", "animation"]) : updateOptions;
  const sent = await sendLeg(token, { ...only(leg, MOVE_OPTIONS), waypoints, _chain }, options).catch(() => false);
  if (!sent && token.movement.id === leg.id) stop(token);
}

async function sendLeg(token, movement, options) {
  const before = token.movement;
  const last = fillWaypoints(token, movement.waypoints).at(-1);
  const updated = await token.update(positionOf(last), {
    ...without(options, ["_movement"]),
    movement: { [token.id]: movement },
  });
  return Boolean(updated) && token.movement.passed !== before.passed;
}

/** v13 resolves at the first checkpoint, and v14 when the whole move has finished (foundryvtt#13572). */
export async function move(token, waypoints, options) {
  if (waypoints.length === 0) return false;
  if (v14 && options.planned) return plan(token, waypoints, without(options, ["planned"]));
  const own = [...MOVE_OPTIONS, ...OPENING_OPTIONS];
  const sent = await sendLeg(token, { ...only(options, own), waypoints }, without(options, own));
  const result = sent && (!v14 || (await token.movement.finished));
  if (quirks.moveAwaitsAnimation) await token.object?.movementAnimationPromise;
  return result;
}

/** The planned move of each token. Only the window that planned it knows of it here. */
const plans = new WeakMap();

/** A planned move fires no hook of a move until it is started, and keeps its id then (foundryvtt#13639, crucible token.mjs). */
function plan(token, waypoints, { id = randomID(), ...options }) {
  token.movement = Object.freeze({ ...token.movement, id, state: "planned" });
  Hooks.callAll("planToken", token);
  return new Promise((resolve) => plans.set(token, () => resolve(move(token, waypoints, { ...options, id }))));
}

export async function start(token, id = token.movement.id) {
  const isPlanned = token.movement.state === "planned" && token.movement.id === id;
  if (isPlanned) plans.get(token)();
  return isPlanned;
}

function announceStop(token, movementId) {
  if (token?.movement.id !== movementId) return;
  // What was pending stays listed (foundryvtt#13044).
  token.movement = Object.freeze({ ...token.movement, state: "stopped" });
  endings.get(token).end(false);
  if (token.movement.user.isSelf || !quirks.stopTokenOnMoverOnly) Hooks.callAll("stopToken", token);
}
receivers.stop = (uuid, movementId) => announceStop(fromUuidSync(uuid), movementId);

export function stop(token) {
  const { state, user, id } = token.movement;
  if (user && !user.isSelf && !quirks.anyoneMayStop) throw new Error("Only the user who started a move can stop it.");
  if (state !== "pending") return state === "stopped";
  announceStop(token, id);
  socket.emit("stop", token.uuid, id);
  return true;
}
