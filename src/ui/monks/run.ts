/** Carries out our actions on Monk's tiles, through the API. */
import { isAirborne } from "../../actors/movement";
import { findToken, sceneOf } from "../../foundry/documents";
import { awaitLoaded } from "../../foundry/loading";
import { bearingOf, markedOn, shapeOf, type Place } from "../../foundry/markings";
import { describeArea } from "../../foundry/places";
import { loadRulebook } from "../../foundry/rulebook";
import { requireTerrain } from "../../foundry/terrain";
import { notify } from "../../foundry/text";
import { positionOf, TokenGeometry } from "../../foundry/tokens";
import { refereesToken } from "../../referee/queue";
import { Refusal, words } from "../../rules/words";
import { fallsFrom } from "../../terrain/course";
import { boxOf, distance, middleOf, minus } from "../../terrain/geometry";
import type { PathStep } from "../../terrain/move";
import { contains } from "../../terrain/shape";
import { changesFor, type TrapAction } from "../../terrain/traps";
import { neverFalls } from "../../tokens/exempt";
import { isOffGround, mountsAt } from "../../tokens/mounts";
import { isFalling } from "../../tokens/state";
import { API_FUNCTIONS } from "../api-functions";
import { Path } from "./crossing";
import { readHeight, readPush } from "./fields";
import { idPicked, pickedFor, type ActionName, type Monks, type Run } from "./monks";
import { keyFor, listMovesFrom, movedUnder, setOutTogether, trailOf } from "./trails";
import { awaitTrigger, isHeardByAll, type Trigger } from "./trigger";

/** Runs that reach a token within this long of each other are one event, which several windows or movers have reported. */
const ECHO_MS = 1500;
/** Monk's own actions that put a token somewhere. */
const PLACING = ["teleport", "movetoken"];

/** When each action last reached each token, and in which run. */
const reached = new WeakMap<TokenDocument, Map<string, { run: string; at: number }>>();
/** The run whose Fall each token last took. */
const felledIn = new WeakMap<TokenDocument, string>();

/** Gives false if another run has dealt with this move, or with the push that led to it. A run may loop as it likes. */
function claimMove({ run, path, claims }: Trigger): boolean {
  if (!path) return true;
  const key = keyFor(run, path.token);
  if (!claims.has(key)) claims.set(key, run._id);
  return claims.get(key) === run._id;
}

/** Gives false if another run has only just reached a token that this one has not seen move. */
function claimToken({ run, at, path, claims }: Trigger, token: TokenDocument): boolean {
  const key = keyFor(run, token);
  const earlier = reached.get(token) ?? new Map<string, { run: string; at: number }>();
  const last = earlier.get(key);
  if (token !== path?.token && last && last.run !== run._id && at - last.at < ECHO_MS) return false;
  reached.set(token, earlier.set(key, { run: run._id, at }));
  for (const each of [claims, trailOf(token).at(-1)?.claims]) each?.set(key, run._id);
  return true;
}

/** Whether the token whose move set the tile off has got away: by a fall, on a mount, pushed clean over, or sent off by another tile. */
function isSpared({ run, path, entry }: Trigger, name: "fall" | "push"): boolean {
  if (!path) return false;
  const { token, move, steps } = path;
  if (path.hasFallen(entry) && (name === "fall" || felledIn.get(token) !== run._id)) return true;
  if (mountsAt(token).length > 0) return true;
  if (entry === undefined) return false;
  const end = steps.slice(entry + 1).at(-1);
  if (move.kind === "forced" && end && !run.tile.pointWithin(end)) return true;
  const wasPlaced = listMovesFrom(token, move).some((later) => later !== move && later.kind === "placed");
  return wasPlaced && !run.values.some(({ action }) => PLACING.includes(action.action));
}

async function listTokens(monks: Monks, name: "fall" | "push", trigger: Trigger): Promise<TokenDocument[]> {
  const { run, path, entry } = trigger;
  const picked = pickedFor(name, run.action);
  // Monk's takes a token that has set a tile off to be within it, wherever it is by now. Each has a run of its own.
  const isWithin = (token: TokenDocument): boolean =>
    token === path?.token || run.tile.pointWithin(token.getCenterPoint(positionOf(token)));
  const found =
    idPicked(picked) === "within" && entry !== undefined
      ? sceneOf(run.tile).tokens.filter(isWithin)
      : await monks.getEntities(run, "tokens", picked);
  // What every window hears has no mover, so a token's owners agree on which of them acts.
  return [...new Set(found.flatMap((each) => findToken(each?.uuid) ?? []))]
    .filter((token) => token.isOwner && (!isHeardByAll(run) || refereesToken(token, "")))
    .filter((token) => !isFalling(token) || findEntry(trigger, token))
    .filter((token) => !(token === path?.token && isSpared(trigger, name)))
    .filter((token) => claimToken(trigger, token));
}

/** The step to which a token is taken back, if it has entered the tile on foot. */
const findEntry = ({ path, entry = -1 }: Trigger, token: TokenDocument): PathStep | undefined =>
  token === path?.token && path.canBeCutAt(entry) ? path.steps[entry] : undefined;

/** Stops the walker where it entered, and then has the API move these tokens. */
async function moveTokens(trigger: Trigger, tokens: TokenDocument[], move: () => Promise<unknown>): Promise<void> {
  if (tokens.length === 0) return;
  for (const token of tokens) {
    const entry = findEntry(trigger, token);
    if (entry) await trigger.path?.cutAt(entry);
    movedUnder.set(token, trigger.claims);
  }
  await move().finally(() => tokens.forEach((token) => movedUnder.delete(token)));
}

function hasDrop(trigger: Trigger, token: TokenDocument): boolean {
  const { ground, unit } = requireTerrain(token.parent);
  const geometry = new TokenGeometry(token, unit);
  return fallsFrom(ground, geometry, findEntry(trigger, token) ?? geometry.centreOf());
}

async function dropTokens(monks: Monks, trigger: Trigger): Promise<void> {
  const { run } = trigger;
  const height = readHeight(run.action, run.tile.parent);
  // A height is the depth of a floor that gives way, which is nothing to a flier.
  const mayFall = (token: TokenDocument): boolean => !neverFalls(token) && !(height && isAirborne(token));
  const picked = (await listTokens(monks, "fall", trigger)).filter(mayFall);
  const tokens = picked.filter((token) => height ?? hasDrop(trigger, token));
  if (picked[0] && !tokens[0] && game.user.isGM) notify("info", words("Refusal.onTheGround", { name: picked[0].name }));
  for (const token of tokens) felledIn.set(token, run._id);
  await moveTokens(trigger, tokens, () => API_FUNCTIONS.fall(tokens, { height }));
}

async function pushTokens(monks: Monks, trigger: Trigger): Promise<void> {
  const { run, path, entry = 0 } = trigger;
  const { distance: length, way } = readPush(run.action, run.tile.parent);
  const tokens = await listTokens(monks, "push", trigger);
  const middle = middleOf(boxOf(shapeOf(run.tile).rings.flat()));
  const aim = (): object => {
    if (way !== "away") return way === "toward" ? { toward: middle } : { direction: way };
    // A token that has entered at the very middle goes back the way that it came.
    const before = tokens.length === 1 && tokens[0] === path?.token && path?.steps[entry - 1];
    const isInMiddle = before && distance(path.geometry.centreOf(positionOf(path.token)), middle) < 1;
    return isInMiddle ? { direction: bearingOf(minus(before, middle)) } : { from: middle };
  };
  await moveTokens(trigger, tokens, () => API_FUNCTIONS.push(tokens, { distance: length, ...aim() }));
}

/** The walker, and all who set out with it, stop where they were when it entered, if their way leads over what will open. */
async function haltWalkers({ path, entry }: Trigger, opening: Place[]): Promise<void> {
  if (!path || entry === undefined) return;
  const scene = sceneOf(path.token);
  const shapes = opening.filter(({ parent }) => parent === scene).map(shapeOf);
  for (const token of scene.tokens) {
    const move = token === path.token ? path.move : trailOf(token).findLast((each) => setOutTogether(each, path.move));
    const isOnFoot = !isOffGround(token) || isFalling(token);
    const own = move && isOnFoot && mountsAt(token).length === 0 && new Path(token, move);
    if (!own || !own.canBeCutAt(entry)) continue;
    const step = own.steps[entry];
    if (step && own.findTouch((point) => shapes.some((shape) => contains(shape, point)), entry) >= 0)
      await own.cutAt(step);
  }
}

async function workTraps(monks: Monks, action: TrapAction, trigger: Trigger): Promise<void> {
  const found = await monks.getEntities(trigger.run, "tiles", pickedFor(action, trigger.run.action));
  const places = found.filter((each): each is Place => ["Tile", "Region"].includes(each?.documentName ?? ""));
  const marked = places.filter((place) => markedOn(place).length);
  if (!places[0]) throw new Refusal("noTrapFound");
  if (!marked[0]) throw new Refusal("notMarkedTrap", { area: describeArea({ place: places[0] }) });
  const changing = marked.filter((place) => markedOn(place).some(({ marking }) => changesFor(action, marking)));
  if (action === "spring") await haltWalkers(trigger, changing);
  await API_FUNCTIONS[action](marked);
}

export async function runAction(monks: Monks, name: ActionName, run: Run, at: number): Promise<void> {
  await Promise.all([loadRulebook(), awaitLoaded()]);
  const trigger = await awaitTrigger(run, at);
  if (!trigger || !claimMove(trigger)) return;
  if (name === "fall") await dropTokens(monks, trigger);
  else if (name === "push") await pushTokens(monks, trigger);
  else await workTraps(monks, name, trigger);
}
