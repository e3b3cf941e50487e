/**
 * Foundry has no compare-and-set, so of two edits of hit points that cross, the later wipes out the earlier. Each edit
 * therefore says what it started from, and the window that has just written a fall's damage puts back what was lost.
 * Two edits of which neither is the module's are left alone: they may be one edit sent twice, or a correction.
 */
import { onAnyHook } from "../../foundry/hooks";
import { notify, runDetached } from "../../foundry/text";
import { words } from "../../rules/words";
import type { Difference } from "../../storage/card";
import { isOwn } from "./commit";
import { directionOf, moved, pending, touches } from "./gauges";
import type { Gauge, Profile } from "./profile";
import { inTurn } from "./queue";
import { call, type Data } from "./untyped";

const OPTION = "hardLandingEdit";
/** Marks an update that puts points back. Unlike the module's other writes, it counts as a blow under Fallen. */
const MENDS = "hardLandingMends";
/** How long after a write of the module's own an edit may still cross with it. */
const WATCH_MS = 10_000;

/** An edit of one actor, the latest that its window knew of, and what it meant to do to each gauge. */
interface Edit {
  actor: string;
  id: string;
  after?: string;
  gauges: { path: string; from: number; to: number }[];
}

/** One update may be of several actors, and a game system may hand its options on to another. */
const editsIn = (options: Data): Edit[] => (Array.isArray(options[OPTION]) ? options[OPTION] : []);

const findEdit = (actor: Actor, options: Data): Edit | undefined =>
  editsIn(options).find((edit) => edit.actor === actor.uuid);

/** The latest edit of each actor that has reached this window, and whether it was made without knowing of the one before. */
const latest = new WeakMap<Actor, { id: string; crossed: boolean }>();

/** An actor that the module has lately written to from this window. */
interface Watch {
  until: number;
  /** Its gauges as the latest update left them. */
  gauges: Gauge[];
  /** Its gauges before each write of the module's that no other edit has come after. */
  beforeOwn: Gauge[][];
}

const watched = new WeakMap<Actor, Watch>();
/** The ids of the module's edits that this window has sent and not yet had back. */
const sent = new Set<string>();

function watchOn(actor: Actor): Watch | undefined {
  const watch = watched.get(actor);
  return watch && performance.now() <= watch.until ? watch : undefined;
}

const valueOf = (gauges: Gauge[], path: string): number | undefined =>
  gauges.find((gauge) => gauge.path === path)?.value;

async function putBack(profile: Profile, actor: Actor, lost: Difference): Promise<void> {
  const gauges = profile.gauges(actor);
  if (!gauges) return;
  const data: Data = {};
  let overflow = 0;
  // What temporary hit points cannot take a second time comes off hit points, which are the first gauge.
  for (const gauge of gauges.toReversed()) {
    const by =
      (lost.find(({ path }) => path === gauge.path)?.by ?? 0) +
      (gauge === gauges[0] ? overflow * directionOf(gauge) : 0);
    if (by) data[gauge.path] = moved(gauge, by);
    if (gauge.buffer) overflow += Math.min(0, gauge.value + by);
  }
  await call(actor, "update", data, { ...profile.quietly?.(), [MENDS]: true });
  notify("info", words("Stored.crossed", { name: actor.name }));
}

/** A sheet submits values that it has not changed, and Foundry may then not write them. */
const writtenBy = ({ gauges }: Edit, before: Gauge[], after: Gauge[]): Edit["gauges"] =>
  gauges.filter(
    ({ path, from, to }) =>
      valueOf(after, path) !== valueOf(before, path) || (to !== from && valueOf(after, path) === to),
  );

/** The value from which the changes that an edit has wiped out began. Somebody else's wipes out only the module's. */
function startOfLoss(
  { path, from }: Edit["gauges"][number],
  { gauges, beforeOwn }: Watch,
  own: boolean,
): number | undefined {
  const values = [...beforeOwn, gauges].map((each) => valueOf(each, path));
  return own || values.includes(from) ? from : values[0];
}

function followUpdate(profile: Profile, actor: Actor, edit: Edit | undefined, watch: Watch, crossed: boolean): void {
  const before = watch.gauges;
  const after = profile.gauges(actor) ?? [];
  const own = Boolean(edit && sent.delete(edit.id));
  const written = edit ? writtenBy(edit, before, after) : [];
  const lost = (crossed ? written : [])
    .map((gauge) => ({
      path: gauge.path,
      by: Number(valueOf(before, gauge.path)) - Number(startOfLoss(gauge, watch, own)),
    }))
    .filter(({ by }) => by);
  if (own) watch.beforeOwn.push(before);
  else if (written.length) watch.beforeOwn = [];
  watch.gauges = after;
  if (lost.length) runDetached(() => inTurn(actor, () => putBack(profile, actor, lost)));
}

/** Every window says what its edits started from. */
export function stampEdits(profile: Profile): void {
  onAnyHook("preUpdateActor", (actor: Actor, changes: Data, options: Data) => {
    const gauges = (changes.system ? (profile.gauges(actor) ?? []) : [])
      .filter((gauge) => touches([gauge], changes))
      .map((gauge) => ({ path: gauge.path, from: gauge.value, to: pending(gauge, changes) }));
    const edits = editsIn(options).filter((edit) => edit.actor !== actor.uuid);
    const id = foundry.utils.randomID();
    if (gauges.length) edits.push({ actor: actor.uuid, id, after: latest.get(actor)?.id, gauges });
    if (edits.length || OPTION in options) options[OPTION] = edits;
  });

  onAnyHook("updateActor", (actor: Actor, _changes: Data, options: Data) => {
    const edit = findEdit(actor, options);
    if (edit) latest.set(actor, { id: edit.id, crossed: edit.after !== latest.get(actor)?.id });
  });
}

const isModules = (options: Data): boolean => isOwn(options) || Boolean(options[MENDS]);

/** For a window that writes the module's own edits. Its hooks must come after those of `stampEdits`. */
export function mendCrossedEdits(profile: Profile): void {
  onAnyHook("preUpdateActor", (actor: Actor, _changes: Data, options: Data) => {
    const edit = findEdit(actor, options);
    if (!edit || !isModules(options)) return;
    sent.add(edit.id);
    watched.set(actor, {
      gauges: profile.gauges(actor) ?? [],
      beforeOwn: watchOn(actor)?.beforeOwn ?? [],
      until: performance.now() + WATCH_MS,
    });
  });

  onAnyHook("updateActor", (actor: Actor, _changes: Data, options: Data) => {
    const edit = findEdit(actor, options);
    const watch = watchOn(actor);
    // The module's edit from another window is that window's to mend. If both did, their mends would cross for ever.
    const isOursToMend = edit && (sent.has(edit.id) || !isModules(options));
    if (watch) followUpdate(profile, actor, edit, watch, Boolean(isOursToMend && latest.get(actor)?.crossed));
  });
}
