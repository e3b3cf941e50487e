import { tableDice } from "../actors/dice";
import { listIncidentsWithId, listUnfinished } from "../foundry/card-index";
import { cardMayTouch } from "../foundry/cards";
import { allTokens, sceneOf } from "../foundry/documents";
import { replaceFlag } from "../foundry/flags";
import { updateWithoutHistory } from "../foundry/moves";
import { pause } from "../foundry/pause";
import { areasIn, requireTerrain } from "../foundry/terrain";
import { reportError, runDetached } from "../foundry/text";
import { positionOf, TokenGeometry } from "../foundry/tokens";
import { refereesToken } from "../referee/queue";
import { withRetries } from "../referee/retries";
import { traceRoute } from "../resolve/route";
import type { Entry, Incident } from "../storage/card";
import type { PendingFall } from "../storage/token";
import type { Area } from "../terrain/area";
import { dropTo } from "../terrain/course";
import { samePoint } from "../terrain/position";
import { buildCause } from "../tokens/cause";
import { awaitsRider } from "../tokens/mounts";
import { listRoped } from "../tokens/ropes";
import { aloftBy, fallOn, landedOn, stanceUpdate, wasCarriedIn } from "../tokens/state";
import { hasTies } from "../tokens/ties";
import { withBystanders } from "./bystanders";
import { draftClimb, findClimbDown } from "./climbs";
import { draftFall, type Draft } from "./draft";
import { openIncidents } from "./open";
import { settleTies, withTies } from "./tied-falls";

/** Rideable moves a rider after its mount's move is stored. It is given this long to do so. */
const RIDER_MS = 600;
/** The moves of a party that is dragged together are stored one by one. It is at rest when none has come for this long. */
const PARTY_MS = 250;
const MOST_WAIT_MS = 3000;
const POLL_MS = 50;
/** A move may have crossed with a fall whose card is this old. */
const FRESH_MS = 60_000;

interface Waiting {
  token: TokenDocument;
  pending: PendingFall;
}

/** Falls whose move another module may yet take back. Whoever adds one deletes it, and has the referee look again. */
export const postponedFalls = new Set<PendingFall>();

/** Those who were dragged together wait together. */
export const isPostponed = (token: TokenDocument): boolean =>
  [...postponedFalls].some(({ batch }) => batch === fallOn(token)?.batch);

const listWaiting = (): Waiting[] =>
  allTokens().flatMap((token) => {
    const pending = fallOn(token);
    return pending && refereesToken(token, pending.mover) && !isPostponed(token) ? [{ token, pending }] : [];
  });

/** A rider may cross a region's border where its mount does not, and so have more legs to go. */
const hasRiderUnderWay = ({ token, pending }: Waiting): boolean =>
  sceneOf(token).tokens.some((rider) => rider.movement.state === "pending" && wasCarriedIn(rider, pending.batch));

/** Whether a fall's move crossed with a fall that a failed write has kept from landing. */
function hasRival(token: TokenDocument, { after }: PendingFall): boolean {
  const isRival = (entry: Entry): boolean =>
    entry.kind === "move" && entry.state === "due" && entry.uuid === token.uuid && entry.difference.after === after;
  return listUnfinished().some(
    ({ message, incident }) => incident.entries.some(isRival) && cardMayTouch(message, token),
  );
}

/** Whether a fall's move crossed with the landing or the undoing of another, by the token's own flags. */
const claimsCrossing = (token: TokenDocument, { after }: PendingFall): boolean =>
  after !== (landedOn(token)?.incident ?? "");

/** Whether a card that has just been posted bears that claim out. */
const hasFreshCard = (token: TokenDocument, { after }: PendingFall): boolean =>
  [after, landedOn(token)?.incident ?? ""]
    .flatMap(listIncidentsWithId)
    .some(
      ({ message, incident }) =>
        incident.cause.victim.token === token.uuid && Date.now() < message.timestamp + FRESH_MS,
    );

/** How long a faller and its party must be still before no more moves are expected. */
function findRestMs({ token }: Waiting): number {
  if (awaitsRider(token)) return RIDER_MS;
  return listRoped([token]).length > 1 ? PARTY_MS : 0;
}

/** Gives the falls that wait, once it is known where their riders and parties have got to, and who else has gone over. */
async function awaitRest(): Promise<Waiting[]> {
  let restMs = 0;
  let last = { places: "", since: 0 };
  for (let waited = 0; ; waited += POLL_MS) {
    const waiting = listWaiting();
    const places = JSON.stringify(listRoped(waiting.map(({ token }) => token)).map(positionOf));
    if (places !== last.places) last = { places, since: waited };
    restMs = Math.max(restMs, ...waiting.map(findRestMs));
    const isAtRest = waited - last.since >= restMs && !waiting.some(hasRiderUnderWay);
    if (isAtRest || waited >= MOST_WAIT_MS) return waiting;
    await pause(POLL_MS);
  }
}

/** The mover's window says only where the token slipped. The rest is worked out here. */
async function draftFor(token: TokenDocument, pending: PendingFall): Promise<Draft | null> {
  const isRivalled = hasRival(token, pending);
  const stale = isRivalled || claimsCrossing(token, pending);
  // A claim that nothing bears out is neither charged nor believed: the fall is given up, and asked about.
  if (stale && !isRivalled && !hasFreshCard(token, pending)) return null;
  if (pending.climb) {
    const climb = stale ? null : await draftClimb(token, pending.climb, {});
    return climb && { ...climb, id: pending.id };
  }
  const { ground, unit } = requireTerrain(token.parent);
  const geometry = new TokenGeometry(token, unit);
  const { at, head, id, reason, walked } = pending;
  // A token is lowered straight down, so a claim that it came from anywhere else counts for nothing.
  const safe = pending.lowered && !samePoint(pending.safe, at) ? at : pending.safe;
  const opensItself = (area?: Area): boolean => Boolean(area?.lid && area.lid.opens !== "gm");
  const opened = [...new Set(pending.opened)].filter((area) => opensItself(areasIn(token.parent).get(area)));
  const course = pending.lowered
    ? dropTo(ground, geometry, geometry.centreOf(safe), geometry.centreOf(at).height)
    : undefined;
  const route = await traceRoute(
    geometry,
    ground,
    { over: pending.lowered ? safe : at, safe, head, opened, course },
    tableDice(null),
  );
  const rolls = stale ? [] : pending.rolls.filter(({ purpose }) => purpose === "footing");
  const footing = rolls.length > 0 || Boolean(pending.footing && !stale && route.hold.grade !== "cliff");
  const cause = buildCause(token, stale ? { ...route, legs: [], chute: undefined } : route, {
    safe: pending.pushedFrom ?? safe,
    footing,
    reason,
    walked,
    climbDown: reason === "edge" && !stale ? findClimbDown(geometry, ground, safe, route) : undefined,
  });
  return draftFall(token, cause, { id, rolls });
}

/** A fall that cannot be made is given up, and the referee then asks about the token if it is in the air. */
const giveUp = (token: TokenDocument): Promise<void> =>
  updateWithoutHistory(token, { ...replaceFlag("pending", null), ...stanceUpdate(token, aloftBy("walk")) });

async function resolveBatch({ mover, mode, batch }: PendingFall, together: Waiting[]): Promise<void> {
  const user = game.users.get(mover) ?? game.user;
  const drafts: Draft[] = [];
  for (const { token, pending } of together) {
    await draftFor(token, pending).then((draft) => draft && drafts.push(draft), reportError);
  }
  const all = await withBystanders(withTies(drafts, { dragged: (rider) => wasCarriedIn(rider, batch) }));
  await openIncidents(all, { user, mode, batch });
}

export async function resolvePendingFalls(): Promise<void> {
  const waiting = await awaitRest();
  // Those who are carried are brought to where their carrier falls from.
  await settleTies(waiting.flatMap(({ token }) => (hasTies(token) ? sceneOf(token) : []))).catch(reportError);
  const findIncident = (id: string): Incident | undefined => listIncidentsWithId(id).at(-1)?.incident;
  const stillWaits = ({ token, pending }: Waiting): boolean => fallOn(token)?.id === pending.id;
  for (const batch of new Set(waiting.map(({ pending }) => pending.batch))) {
    const together = waiting.filter(
      (each) => each.pending.batch === batch && stillWaits(each) && !findIncident(each.pending.id),
    );
    if (together[0]) await resolveBatch(together[0].pending, together).catch(reportError);
  }

  // A card that failed part-way keeps its token until it is finished or undone.
  for (const each of waiting.filter(stillWaits)) {
    const incident = findIncident(each.pending.id);
    if (!incident || incident.entries.every(({ state }) => state === "done"))
      runDetached(() => withRetries(async () => stillWaits(each) && giveUp(each.token)));
  }
}
