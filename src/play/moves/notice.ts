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
import { sequelOf, type Mover } from "./sequel";
import { pendingOn } from "./token-state";
import { travel } from "./travel";
import { sceneMode } from "./triggers";
import { Trip, type Manner } from "./trip";

/** Foundry's own options that a reissued move keeps. */
const REISSUED = ["animate", "animation", "pan", "measureOptions", "terrainOptions"];

/** Tokens whose move is being reissued. A held arrow key would otherwise send them over the same edge again. */
const busy = new WeakSet<TokenDocument>();
/** What this window has to do once a move that it started is stored. */
const afterMove = new WeakMap<TokenDocument, (() => unknown)[]>();
let arrangingKey = false;

const isArranging = (): boolean => game.user.isGM && (arrangingKey || unconstrained());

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

async function exclusively(token: TokenDocument, work: () => Promise<unknown>): Promise<void> {
  busy.add(token);
  await work().finally(() => busy.delete(token));
}

async function reissue(trip: Trip, mover: Mover, movement: Movement, operation: Data): Promise<void> {
  const { token } = trip;
  const { method, constrainOptions, autoRotate, showRuler } = movement;
  const others = Object.entries(operation).filter(
    ([key]) => REISSUED.includes(key) || game.modules.has(key) || key === game.system.id,
  );
  const options = { ...Object.fromEntries(others), method, constrainOptions, autoRotate, showRuler };
  try {
    // The rejected update has to unwind first.
    await Promise.resolve();
    await travel(trip, mover, options);
  } catch (error) {
    report(error);
    if (sameSpot(spotOf(token), trip.origin)) await move(token, trip.waypoints, options, {});
  }
}

/** A sheet, or a script's `update`, may be saving other fields with the move, which rejecting it would lose. */
function carriesMore(token: TokenDocument, { method }: Movement, operation: Data): boolean {
  const asked = (operation.movement as Record<string, { waypoints?: unknown } | undefined> | undefined)?.[token.id!];
  return method === "config" || (method === "api" && !asked?.waypoints);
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
  const sequels: (() => unknown)[] = manner.arranging ? [] : [() => jolted(token)];
  afterMove.set(token, sequels);
  const survey = surveyOf(token.parent!);
  if (!survey || sceneMode(token.parent!, survey) === "off") return;

  const trip = new Trip(token, survey, waypoints, manner);
  const verdict = judgeUnrolled(trip);
  const mover = { id: game.user.id, mode: chatMode() };
  const altered = trip.alters(verdict) || ["lid", "slope", "edge", "hidden"].includes(verdict.event?.kind ?? "");
  const state = altered ? null : sequelOf(trip, verdict, [], mover).state;
  if (state && Object.keys(state).length === 0) return;

  // A script waits on its own move, so that goes through if only flags have to be stored.
  if (state && (movement.method === "config" || movement.method === "api")) sequels.push(() => note(token, state));
  else if (carriesMore(token, movement, operation))
    sequels.push(() => exclusively(token, () => travel(trip, mover, null)));
  else {
    launch(() => exclusively(token, () => reissue(trip, mover, movement, operation)));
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
    reservedModifiers: ["Shift", "Control"] as never,
    onDown: hold(true),
    onUp: hold(false),
  });
  // Alt+Tab takes the key's release to another window.
  window.addEventListener("blur", hold(false));

  on("preMoveToken", preMove);
  on("moveToken", (token: TokenDocument, _movement: Movement, _operation: Data, user: User) => {
    if (!user.isSelf) return;
    afterMove.get(token)?.forEach(launch);
    afterMove.delete(token);
  });
}
