import { showHealthState } from "../actors/show-health";
import { listIncidentsWithId } from "../foundry/card-index";
import { allIncidents, cardMayTouch, mayTouch } from "../foundry/cards";
import { findActor, findDocument, findToken, type Stored } from "../foundry/documents";
import { hasNewerData, refuseNewerData, writeFlag } from "../foundry/flags";
import { wordsOf } from "../foundry/text";
import { positionOf } from "../foundry/tokens";
import type { Change, ChangeKind } from "../resolve/changes";
import { rideOf } from "../resolve/ties";
import { isSameData } from "../rules/same";
import type { Card, Entry, Incident, Leftover } from "../storage/card";
import { system, systemWriter } from "../systems/current";
import type { CornerPosition } from "../terrain/position";
import { findPlaceInHold, offsetFrom } from "../tokens/carriers";
import { isFalling, landedOn } from "../tokens/state";
import { isVouched, listVouchers, writeCounterfoils, type Voucher } from "./counterfoils";
import type { EntryContext, EntryKind } from "./entry-kind";
import { ENTRY_KINDS } from "./kinds";
import { actorOf, isWitnessed } from "./witness";

const same = (a: Change, b: Change): boolean =>
  a.kind === b.kind && a.uuid === b.uuid && isSameData(a.change, b.change);
const documentOf = ({ kind, uuid }: Pick<Change, "kind" | "uuid">): Stored | null =>
  findDocument(uuid, ...ENTRY_KINDS[kind].documents);
const isMove = ({ kind }: Pick<Change, "kind">): boolean => kind === "move";
const rankOf = ({ kind }: Entry): number => (ENTRY_KINDS[kind].revertsFirst ? 1 : 0);
const partOf = ({ change }: Change): unknown => "part" in change && change.part;
const replaces = (change: Change, entry: Entry): boolean =>
  entry.kind === change.kind && entry.uuid === change.uuid && partOf(entry) === partOf(change);
const hadAlready = ({ difference }: Pick<Entry, "difference">): boolean =>
  "had" in difference && difference.had === true;

function prepareEntry<Kind extends ChangeKind>(
  wanted: Change<Kind>,
  document: Stored,
  step: string,
  earlier?: Entry<Kind>,
): Entry<Kind> {
  return {
    ...wanted,
    step,
    state: "due",
    difference: ENTRY_KINDS[wanted.kind].prepare(document, wanted.change, earlier),
  };
}

/** Makes the incident's entries those that these changes call for. What is still wanted stays as it is. */
export function updateEntries(incident: Incident, changes: Change[]): void {
  const wanted = changes.filter((change, index) => changes.findIndex((other) => same(change, other)) === index);
  const live = incident.entries.filter(({ state }) => state !== "void");
  const dropped = live.filter((entry) => !wanted.some((change) => same(change, entry)));
  const added = wanted.flatMap((change, index): Entry[] => {
    const document = documentOf(change);
    if (!document || live.some((entry) => same(change, entry))) return [];
    const earlier = [...dropped, ...(incident.withdrawn ?? [])].find((entry) => replaces(change, entry));
    if (earlier && ENTRY_KINDS[change.kind].continues)
      incident.entries = incident.entries.filter((entry) => entry !== earlier);
    const step = `${incident.id}.${incident.revision}.${index}`;
    return [prepareEntry(change, document, step, earlier)];
  });
  const remembered = dropped.flatMap((entry): Entry[] => {
    const document = ENTRY_KINDS[entry.kind].remembered && documentOf(entry);
    return document ? [prepareEntry(entry, document, entry.step, entry)] : [];
  });
  const withdrawn = [...(incident.withdrawn ?? []), ...remembered].filter(
    (entry) => !wanted.some((change) => replaces(change, entry)),
  );
  incident.withdrawn = withdrawn.length && incident.stage !== "undone" ? withdrawn : undefined;
  for (const entry of dropped) entry.state = "void";
  incident.entries.push(...added);
}

export interface LedgerContext {
  /** `null` for a drop too short for a card. */
  message: ChatMessage | null;
  card: Card;
  /** Its incidents have only just been drafted. */
  opening?: boolean;
  /** Who has pressed one of its buttons. */
  user?: User;
  /** What it was believed for before it was changed. */
  vouchers?: Voucher[];
}

/** Passes a shared change on to a later incident that needs it too. Gives whether there was one. */
async function handOn(
  { message, card }: LedgerContext,
  incident: Incident,
  entry: Entry,
  document: Stored,
): Promise<boolean> {
  const claim = (other: Incident): Entry | undefined =>
    other.entries.find((each) => each.state === "done" && same(each, entry));
  /** The entry that takes a change over takes it back in its turn. */
  const inherit = (other: Incident): boolean => {
    const theirs = claim(other);
    if (theirs) Object.assign(theirs.difference, { had: false });
    return Boolean(theirs);
  };
  if (card.incidents.some((other) => other !== incident && inherit(other))) return true;

  const all = allIncidents();
  const later = all.slice(all.findLastIndex((each) => each.message === message) + 1);
  const heir = message && later.find((each) => claim(each.incident) && cardMayTouch(each.message, document));
  if (!heir) return false;
  const claimed = claim(heir.incident);
  if (claimed && hadAlready(claimed) && (game.user.isGM || heir.message.isAuthor)) {
    const vouchers = listVouchers(heir.message, heir.card);
    const theirs = structuredClone(heir.card);
    for (const other of theirs.incidents) if (other.id === heir.incident.id) inherit(other);
    await writeFlag(heir.message, "card", theirs);
    await writeCounterfoils(heir.message, theirs, vouchers);
  }
  return true;
}

/**
 * Whether a card may make or take back this change. Where its author has no right to, a counterfoil must vouch for it.
 * Failing that the document must bear it out, and an author who is still at the table makes it take a rightful click.
 */
function isEntitled(
  { message, user, vouchers = [] }: LedgerContext,
  { id }: Incident,
  entry: Entry,
  document: Stored,
): boolean {
  const kind: EntryKind<ChangeKind> = ENTRY_KINDS[entry.kind];
  if (!mayTouch(game.user, document)) return false;
  if (!message || cardMayTouch(message, document) || kind.granted?.(document, entry.change, id)) return true;
  if (isVouched(vouchers, id, actorOf(document))) return true;
  return (!message.author || mayTouch(user, document)) && isWitnessed(message, id, entry, document);
}

function findRemount({ card }: LedgerContext, { cause }: Incident, uuid: string): CornerPosition | undefined {
  const ride = cause.kind === "fall" && rideOf(cause);
  const victim = findToken(uuid);
  const held = victim ? findPlaceInHold(victim) : undefined;
  if (held || !ride) return held;
  const isMount = ({ id }: Incident): boolean => id === ride.incident;
  const mount = card.incidents.find(isMount) ?? listIncidentsWithId(ride.incident)[0]?.incident;
  const token = mount?.stage === "undone" && !mount.leftovers?.some(isMove) && findToken(mount.cause.victim.token);
  // A card that could not be saved still lists a move that has been taken back.
  const isBack = token && !(mount.entries.some(isMove) && (landedOn(token) ?? isFalling(token)));
  return isBack ? offsetFrom(positionOf(token), ride.offset) : undefined;
}

const listSentOnTo = ({ card: { incidents } }: LedgerContext, incident: Incident, uuid: string): CornerPosition[] =>
  incidents
    .slice(incidents.indexOf(incident) + 1)
    .flatMap(({ stage, cause }) =>
      stage === "undone" && cause.kind === "fall" && cause.victim.token === uuid ? cause.safe : [],
    );

/** A shared change outlasts its entry if it was there before, or once it has been passed on. */
async function staysInPlace(
  ledger: LedgerContext,
  incident: Incident,
  entry: Entry,
  document: Stored,
): Promise<boolean> {
  const kind: EntryKind<ChangeKind> = ENTRY_KINDS[entry.kind];
  return Boolean(kind.shared) && (hadAlready(entry) || (await handOn(ledger, incident, entry, document)));
}

/** Gives whether it was allowed to. */
async function applyEntry(ledger: LedgerContext, incident: Incident, entry: Entry): Promise<boolean> {
  const kind: EntryKind<ChangeKind> = ENTRY_KINDS[entry.kind];
  const { uuid, change, difference, step } = entry;
  const leave = (why: Leftover["why"]): void => void (incident.leftovers ??= []).push({ kind: entry.kind, uuid, why });
  // Only the last attempt to move a token says where it is.
  if (isMove(entry)) incident.leftovers &&= incident.leftovers.filter((each) => !isMove(each) || each.uuid !== uuid);
  const document = documentOf(entry);
  const isOwed = entry.state === "void" && !entry.manual;
  if (document && isOwed) refuseNewerData(document);
  if (!document || !isEntitled(ledger, incident, entry, document) || hasNewerData(document)) {
    if (isOwed && !hadAlready(entry)) leave(document ? "unowned" : "gone");
    entry.manual = Boolean(document) && !hadAlready(entry);
    return false;
  }

  const context: EntryContext<ChangeKind, Stored> = {
    document,
    uuid,
    change,
    difference,
    step,
    incident: incident.id,
    entries: incident.entries,
    card: ledger.message?.id ?? null,
    opening: Boolean(ledger.opening),
    again: Boolean(incident.dealt),
    remount: isMove(entry) && isOwed ? findRemount(ledger, incident, uuid) : undefined,
    sentOnTo: listSentOnTo(ledger, incident, uuid),
    leave,
  };
  if (entry.state === "due") {
    if ((await kind.apply(context)) === false) entry.manual = true;
  } else if (!(await staysInPlace(ledger, incident, entry, document))) await kind.revert(context);
  return true;
}

async function refreshActors(entries: Entry[]): Promise<void> {
  const actors = entries.flatMap(({ uuid }) => findActor(uuid) ?? findToken(uuid)?.actor ?? []);
  for (const actor of new Set(actors)) {
    await system().ownFalling?.clear(actor);
    await showHealthState(actor);
  }
}

/** The conditions that creatures have now, which this incident or a later one has given them and still wants. */
function listWantedConditions({ message, card }: LedgerContext, incident: Incident): { actor: Actor; id: string }[] {
  const all = allIncidents();
  const later = message ? all.slice(all.findLastIndex((each) => each.message === message) + 1) : [];
  return [...card.incidents.slice(card.incidents.indexOf(incident)), ...later.map((each) => each.incident)]
    .flatMap(({ entries }) => entries)
    .flatMap((entry) => {
      if (entry.kind !== "condition" || entry.state !== "done") return [];
      const actor = findActor(entry.uuid);
      const id = entry.change.condition;
      return actor?.isOwner && system().has(actor, id) ? [{ actor, id }] : [];
    });
}

/** A creature that is brought up from 0 HP loses what its game system gave it there, which a fall may have given too. */
async function revertEntry(ledger: LedgerContext, incident: Incident, entry: Entry): Promise<boolean> {
  const wanted = entry.kind === "damage" ? listWantedConditions(ledger, incident) : [];
  const isAllowed = await applyEntry(ledger, incident, entry);
  for (const { actor, id } of wanted) if (!system().has(actor, id)) await systemWriter().set(actor, id, true);
  return isAllowed;
}

/** Takes back what is void, newest first, then makes what is due. A failure is recorded on the incident. */
export async function applyEntries(ledger: LedgerContext, incident: Incident): Promise<void> {
  const inState = (state: Entry["state"]): Entry[] => incident.entries.filter((entry) => entry.state === state);
  const touched = inState("done").filter((entry) => {
    const document = documentOf(entry);
    return document && isEntitled(ledger, incident, entry, document);
  });
  delete incident.failure;
  try {
    for (const entry of inState("void")
      .sort((a, b) => rankOf(a) - rankOf(b))
      .reverse()) {
      if (await revertEntry(ledger, incident, entry)) touched.push(entry);
      incident.entries.splice(incident.entries.indexOf(entry), 1);
    }
    for (const entry of inState("due")) {
      if (await applyEntry(ledger, incident, entry)) touched.push(entry);
      entry.state = "done";
    }
    if (incident.entries.some(({ kind }) => kind === "damage")) incident.dealt = true;
    await refreshActors(touched);
  } catch (error) {
    incident.failure = wordsOf(error);
  }
}
