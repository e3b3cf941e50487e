/** Monk's reports a tile some time after the move that entered it. What lies further along that move waits for it. */
import { scheduleDuty } from "../../commands/send";
import { ID, sceneOf } from "../../foundry/documents";
import { markedOn } from "../../foundry/markings";
import { pause } from "../../foundry/pause";
import { reportError } from "../../foundry/text";
import { postponedFalls } from "../../incidents/pending-falls";
import { isElected } from "../../referee/election";
import { refereesToken } from "../../referee/queue";
import type { PendingFall } from "../../storage/token";
import { distance, type PixelPoint } from "../../terrain/geometry";
import { fallOn } from "../../tokens/state";
import { Path } from "./crossing";
import { listEntryActions, SPACES_A_SECOND, type ActiveTile, type StoredAction } from "./monks";
import { keyFor, setOutTogether, trailOf } from "./trails";
import { hasRuns, MOST_WAIT_MS, waitWhile } from "./turns";

/** A tile that has not been reported this long after its time has not fired. */
const LATE_MS = 1000;
/** The referee waits this much longer than other windows, so that none takes a token back from a fall that has begun. */
const MARGIN_MS = 500;
/** The moves of one drag are stored within this long of each other. It is less than `REST_MS`, after which a tile acts. */
const COMPANIONS_MS = 150;

/** A tile that a token has walked into, and that may yet take it back. */
interface Expected {
  tile: ActiveTile;
  path: Path;
  entry: number;
  /** When it is given up. */
  until: number;
  hasActed(): boolean;
}

/** The actions of a tile that may take a walker back. Spring needs a GM. */
function listHalting(tile: TileDocument): StoredAction[] {
  const names = game.users.activeGM ? ["fall", "push", "spring"] : ["fall", "push"];
  return listEntryActions(tile).filter(({ action }) => names.some((name) => action === `${ID}.${name}`));
}

function expectTile(tile: ActiveTile, path: Path): Expected | null {
  const { token, move, steps, geometry } = path;
  const entry = path.findTrigger("enter", (point) => tile.pointWithin(point));
  const step = steps[entry];
  if (!step) return null;
  // Monk's times each leg from its own start.
  const pixelsFrom = (corner: PixelPoint): number => distance(geometry.centreOf({ ...move.origin, ...corner }), step);
  const spaces = Math.max(...move.legs.map(({ origin }) => pixelsFrom(origin))) / geometry.grid.size;
  const until = move.ended + (spaces / SPACES_A_SECOND) * 1000 + LATE_MS;
  const hasActed = (): boolean => listHalting(tile).every((action) => move.claims.has(keyFor({ tile, action }, token)));
  return { tile, path, entry, until, hasActed };
}

export const isAwaited = ({ until, hasActed }: Expected): boolean => performance.now() < until && !hasActed();

export function listExpected(token: TokenDocument): Expected[] {
  const tiles = sceneOf(token).tiles.filter((tile) => listHalting(tile).length > 0) as ActiveTile[];
  const walks = trailOf(token).filter(({ kind, ended }) => kind === "walk" && performance.now() < ended + MOST_WAIT_MS);
  return walks.flatMap((move) => tiles.flatMap((tile) => expectTile(tile, new Path(token, move)) ?? []));
}

const isPlate = (tile: TileDocument): boolean => listHalting(tile).some(({ action }) => action === `${ID}.spring`);

/** The plates that a token's companions have entered, and that may halt it short of where it is. */
function listCompanionsPlates(token: TokenDocument): Expected[] {
  const move = trailOf(token).at(-1);
  if (!move) return [];
  const own = new Path(token, move);
  return sceneOf(token)
    .tokens.filter((each) => each !== token)
    .flatMap(listExpected)
    .filter(({ tile, path, entry }) => isPlate(tile) && setOutTogether(path.move, move) && own.hasLeft(entry));
}

async function awaitTiles(token: TokenDocument, fall: PendingFall, own: Expected[]): Promise<void> {
  await pause(COMPANIONS_MS);
  const awaited = [...own, ...listCompanionsPlates(token)];
  if (awaited.length === 0) return;
  await pause(Math.max(...awaited.map(({ until }) => until)) - performance.now());
  if (!refereesToken(token, fall.mover) || !(await isElected())) return;
  await pause(MARGIN_MS);
  await waitWhile(hasRuns, performance.now() + MOST_WAIT_MS);
}

/** Keeps the fall at the end of a move from the referee, while a tile before it may take the token back. */
export async function postponeFall(token: TokenDocument): Promise<void> {
  const fall = fallOn(token);
  if (!fall) return;
  const comesFirst = ({ tile, path, entry }: Expected): boolean => {
    const isThePit = !fall.climb && markedOn(tile).length > 0 && tile.pointWithin(path.geometry.centreOf());
    return !isThePit && path.hasLeft(entry);
  };
  const awaited = listExpected(token).filter(comesFirst).filter(isAwaited);
  if (awaited.length === 0 && !sceneOf(token).tiles.some(isPlate)) return;
  postponedFalls.add(fall);
  await awaitTiles(token, fall, awaited).catch(reportError);
  postponedFalls.delete(fall);
  scheduleDuty("resolvePendingFalls", game.user);
}
