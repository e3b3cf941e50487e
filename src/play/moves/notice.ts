import { chatMode } from "../../foundry/chat";
import { ID, on, type Data } from "../../foundry/documents";
import { byHand, markOf, move, note, unconstrained } from "../../foundry/moves";
import { surveyOf } from "../../foundry/survey";
import { launch, notify, report } from "../../foundry/text";
import { sameSpot, spotOf } from "../../foundry/tokens";
import { words } from "../../rules/words";
import { jolted } from "../lasting/wounds";
import { judgeUnrolled } from "./chances";
import { rewind } from "./rewind";
import { sequelOf } from "./sequel";
import { pendingOn } from "./token-state";
import { travel } from "./travel";
import { sceneMode } from "./triggers";
import { Trip, type Manner } from "./trip";

const POSITION = ["_id", "x", "y", "elevation", "level", "width", "height", "depth", "shape"];
/** Options of a move that are Foundry's own, and belong to the operation that was rejected. */
const REISSUED = ["animate", "animation", "pan", "measureOptions", "terrainOptions"];

/** Tokens whose move is being reissued. A held arrow key would otherwise send them over the same edge again. */
const busy = new WeakSet<TokenDocument>();
/** What else a script's update changed, which rejecting its move would lose. */
const alsoChanged = new WeakMap<TokenDocument, Data>();
/** What this window has to do once a move that it started is stored. */
const afterMove = new WeakMap<TokenDocument, () => unknown>();
let arrangingKey = false;

export const isArranging = (): boolean => game.user.isGM && (arrangingKey || unconstrained());

function waypointsOf({ origin, passed, pending }: Movement): MoveWaypoint[] {
  const all = [...passed.waypoints, ...pending.waypoints].filter(({ intermediate }) => !intermediate);
  return all.filter(
    (waypoint, index) => !sameSpot(waypoint, all[index - 1] ?? origin) || waypoint.level !== origin.level,
  );
}

/** Pasting, resizing, changing level and a game system's own fall are not ours to judge. */
function foreign({ method, origin }: Movement, waypoints: MoveWaypoint[], options: Data): boolean {
  const differs = (waypoint: MoveWaypoint): boolean =>
    (["level", "width", "height"] as const).some((key) => waypoint[key] !== undefined && waypoint[key] !== origin[key]);
  return (
    method === "paste" ||
    Boolean(options.isPaste) ||
    waypoints.some((waypoint) => waypoint.action === "fall" || differs(waypoint))
  );
}

export function mannerOf(method: string, waypoints: MoveWaypoint[]): Manner {
  // Foundry and other modules use `displace` to put a token somewhere, as a teleporting region does.
  const placed = waypoints.every(({ action }) => action === "displace");
  return { byHand: byHand(method), arranging: isArranging() || placed, rises: game.user.isGM && method === "dragging" };
}

async function reissue(trip: Trip, movement: Movement, operation: Data): Promise<void> {
  const { token } = trip;
  const { method, constrainOptions, autoRotate, showRuler } = movement;
  const others = Object.entries(operation).filter(
    ([key]) => REISSUED.includes(key) || game.modules.has(key) || key === game.system.id,
  );
  const options = { ...Object.fromEntries(others), method, constrainOptions, autoRotate, showRuler };
  const riding = alsoChanged.get(token);
  busy.add(token);
  try {
    // The rejected update has to unwind first.
    await Promise.resolve();
    await travel(trip, { id: game.user.id, mode: chatMode() }, options, { riding });
  } catch (error) {
    report(error);
    if (sameSpot(spotOf(token), trip.origin)) await move(token, trip.waypoints, options, { riding });
  } finally {
    busy.delete(token);
  }
}

function judge(token: TokenDocument, movement: Movement, operation: Data): false | void {
  const waypoints = waypointsOf(movement);
  const pending = pendingOn(token);
  if (pending && pending.kind !== "question") {
    if (pending.kind === "held" || movement.method !== "keyboard")
      notify("warn", words("Move.stillFalling", { name: token.name }));
    return false;
  }
  if (waypoints.length === 0 || foreign(movement, waypoints, operation)) return;
  const manner = mannerOf(movement.method, waypoints);
  afterMove.set(token, () => manner.arranging || jolted(token));
  const survey = surveyOf(token.parent!);
  if (!survey || sceneMode(token.parent!, survey) === "off") return;

  const trip = new Trip(token, survey, waypoints, manner);
  const verdict = judgeUnrolled(trip);
  const mover = { id: game.user.id, mode: chatMode() };
  const altered = trip.alters(verdict) || ["lid", "slope", "edge", "hidden"].includes(verdict.event?.kind ?? "");
  const state = altered ? null : sequelOf(trip, verdict, [], mover).state;
  if (state && Object.keys(state).length === 0) return;

  // A script waits on its own move and a sheet saves other fields with it, so theirs go through if they can.
  if (state && (movement.method === "config" || movement.method === "api"))
    afterMove.set(token, () => note(token, state));
  else if (movement.method === "config") afterMove.set(token, () => travel(trip, mover, {}, { correcting: true }));
  else {
    launch(() => reissue(trip, movement, operation));
    return false;
  }
}

function preMove(token: TokenDocument, movement: Movement, operation: Data): false | void {
  if (markOf(operation)?.judged || movement.chain.length) return;
  if (busy.has(token)) return false;
  afterMove.delete(token);
  try {
    return movement.method === "undo" || operation.isUndo ? rewind(token, movement) : judge(token, movement, operation);
  } catch (error) {
    report(error);
  }
}

export function noticeMoves(): void {
  const hold = (held: boolean) => (): boolean => ((arrangingKey = held), false);
  game.keybindings.register(ID, "arrange", {
    name: "HARDLANDING.Move.arrangeKey",
    hint: "HARDLANDING.Move.arrangeHint",
    editable: [{ key: "AltLeft" }, { key: "AltRight" }],
    restricted: true,
    onDown: hold(true),
    onUp: hold(false),
  });
  // Alt+Tab takes the key's release to another window.
  window.addEventListener("blur", hold(false));

  on("preMoveToken", preMove);
  on("preUpdateToken", (token: TokenDocument, changes: Data, options: Data) => {
    if (markOf(options)) return;
    const others = Object.entries(changes).filter(([key]) => !POSITION.includes(key) && !key.startsWith("_"));
    alsoChanged.set(token, structuredClone(Object.fromEntries(others)));
  });
  on("moveToken", (token: TokenDocument, _movement: Movement, _operation: Data, user: User) => {
    const next = user.isSelf ? afterMove.get(token) : undefined;
    if (!next) return;
    afterMove.delete(token);
    launch(next);
  });
}
