/** Works out what set a run off, and whether this window should act on it. */
import { sceneOf } from "../../foundry/documents";
import { isPostponed } from "../../incidents/pending-falls";
import { underWay } from "../../movement/sightings";
import { isElected } from "../../referee/election";
import { referees } from "../../referee/queue";
import { samePoint } from "../../terrain/position";
import { fallOn } from "../../tokens/state";
import { Path } from "./crossing";
import { isAwaited, listExpected } from "./expected";
import type { Run } from "./monks";
import { REST_MS, sentAt, trailOf, type Claims, type SeenMove } from "./trails";
import { giveWay, MOST_WAIT_MS, waitWhile } from "./turns";

/** The triggers that Monk's finds in `preUpdateToken`. */
const BY_MOVE = ["enter", "exit", "movement", "stop", "elevation"];
/** The triggers that Monk's finds in a hook which every window hears. */
const HEARD_BY_ALL = ["create", "round", "turn", "combatstart", "combatend", "time", "darkness", "lighting"];

/** A move that has not been stored by now was refused. */
const STORED_MS = 2000;

export interface Trigger {
  /** The run, with the tokens that really set it off. */
  run: Run;
  /** When it came. */
  at: number;
  claims: Claims;
  /** The move that set it off, if one did. */
  path?: Path;
  /** The index of the step that entered the tile, if that was the trigger and no action has waited since. */
  entry?: number;
}

export const isHeardByAll = ({ method = "", value }: Run): boolean =>
  HEARD_BY_ALL.includes(method) || Boolean(value.regionData);

/** What every window hears is the referee's. What a player's window passes on reaches each window of one GM. */
async function isOursToRun(run: Run): Promise<boolean> {
  if (isHeardByAll(run)) return referees(game.user) && isElected();
  return run.userId === game.user.id || isElected();
}

/** Monk's region behaviour passes whatever each window has selected, and not the token of its event. */
function withEventToken(run: Run): Run {
  if (!run.value.regionData) return run;
  const token = sceneOf(run.tile).tokens.get(run.value.regionData.token?._id ?? "");
  const tokens = token ? [token] : [];
  return { ...run, tokens, value: { ...run.value, tokens } };
}

const isByMove = ({ method = "", src, value: { regionData } }: Run): boolean =>
  Boolean(regionData ? regionData.movement : src && BY_MOVE.includes(method));

/** One end of the line may be wrong: Monk's starts it where an animation has got to, and a wall may cut the move short. */
function findMove(token: TokenDocument, { src, original, value: { regionData } }: Run): SeenMove | undefined {
  const find = (matches: (leg: SeenMove["legs"][number]) => unknown): SeenMove | undefined =>
    trailOf(token).findLast(({ legs }) => legs.some(matches));
  if (regionData || !src || !original) return find(({ id }) => id === regionData?.movement?.id);
  const latest = find(({ origin, destination }) => samePoint(origin, src) || samePoint(destination, original));
  const exact = find(({ origin, destination }) => samePoint(origin, src) && samePoint(destination, original));
  // An exact match from an earlier time is another move.
  return exact && latest && latest.began - exact.ended < STORED_MS ? exact : latest;
}

function isMoving(token: TokenDocument, since: number): boolean {
  const stillFor = performance.now() - Math.max(since, trailOf(token).at(-1)?.ended ?? 0);
  const isSent = performance.now() < (sentAt.get(token) ?? -Infinity) + STORED_MS;
  return stillFor < REST_MS || isSent || underWay.has(token) || Boolean(fallOn(token) && !isPostponed(token));
}

/** A tile that the token entered sooner may be reported later, if Monk's has other actions to run on it first. */
async function awaitEarlierTiles(token: TokenDocument, run: Run): Promise<void> {
  const move = findMove(token, run);
  if (!move) return;
  const step = new Path(token, move).findTrigger(run.method, (point) => run.tile.pointWithin(point));
  const earlier = listExpected(token).filter(({ path, entry }) =>
    path.move === move ? entry < step : path.move.began < move.began,
  );
  await giveWay(run._id, () => earlier.some(isAwaited));
}

/** Waits until the move that set a run off is over. `null` if it was never made so, or is another window's to act on. */
export async function awaitTrigger(given: Run, at: number): Promise<Trigger | null> {
  if (!(await isOursToRun(given))) return null;
  const run = withEventToken(given);
  const [token] = run.tokens;
  if (!isByMove(run)) return { run, at, claims: new Map() };
  if (!token) return null;

  await waitWhile(() => !findMove(token, run), at + STORED_MS);
  await awaitEarlierTiles(token, run);
  await waitWhile(() => isMoving(token, at), at + MOST_WAIT_MS);
  const move = findMove(token, run);
  if (!move || move.kind === "void") return null;
  const path = new Path(token, move);
  const trigger = { run, at, path, claims: move.claims };
  if (run.value.regionData) return move.kept ? null : trigger;
  const step = path.findTrigger(run.method, (point) => run.tile.pointWithin(point));
  if (step < 0) return null;
  return run.method === "enter" && !run.values.some(({ pause }) => pause) ? { ...trigger, entry: step } : trigger;
}
