import { stamped, storedOn, whole, write, type Stored } from "../../foundry/documents";
import { byLedger, mark, markingOf } from "../../foundry/markings";
import { carry, note } from "../../foundry/moves";
import { t } from "../../foundry/text";
import { sameSpot, spotOf } from "../../foundry/tokens";

import type { Condition } from "../../systems/adapter";

import { storedPending, type Landed, type Pending } from "../moves/token-state";
import { system } from "../system";
import type { EntryKind } from "./entries";

export interface Travel {
  /** Where the token is when the incident starts, and where Undo returns it. */
  start: Spot;
  safe: Spot;

  via: Spot[];
  /** It is still in the air, and may not be moved. */
  held?: boolean;
  /** It ends under its own wings. */
  aloft?: boolean;
  /** `safe` may be on a lid or a floor that another fall keeps open. */
  overTrap?: boolean;
}

const endOf = ({ via, start }: Travel): Spot => via.at(-1) ?? start;

export const move: EntryKind<TokenDocument, Travel, { from: Spot[] }> = {
  documents: ["Token"],
  continues: true,
  harmless: true,
  prepare: (_, { start }, earlier) => ({
    from: earlier ? [endOf(earlier.change), ...earlier.difference.from] : [start],
  }),

  async apply({ document: token, change, difference, incident, card }) {
    const here = spotOf(token);
    const end = endOf(change);
    const pending = storedPending(token);
    const landed = whole("landed", {
      incident,
      card,
      start: change.start,
      safe: change.safe,
      rest: end,
    } satisfies Landed);
    const theirs = pending && pending.id !== incident && pending.kind !== "question";
    // Two people dragged it over the edge at once. Recording this fall shows the other to be stale.
    if (theirs && pending.kind === "fall" && difference.from.length === 1) return note(token, landed);
    if (theirs) return;
    if (![...difference.from, end].some((spot) => sameSpot(spot, here))) {
      return pending?.id === incident ? note(token, whole("pending", null)) : undefined;
    }
    const held: Pending | null = change.held && card ? { kind: "held", id: incident, card, at: end } : null;
    const riding = {
      ...whole("pending", held),
      ...landed,
      ...stamped("stance", { aloft: Boolean(change.aloft), footing: "" }),
    };
    const rest = change.via.slice(change.via.findLastIndex((spot) => sameSpot(spot, here)) + 1);
    const straight = difference.from.length > 1 && !change.held && rest.length === change.via.length;
    await carry(token, rest.length && !straight ? rest : [end], { riding });
  },

  async revert({ document: token, change, difference, incident }) {
    const pending = storedPending(token);
    const inAnother = pending && pending.id !== incident && pending.kind !== "question";
    const stayed = [endOf(change), ...difference.from].some((spot) => sameSpot(spot, spotOf(token)));
    const riding = { ...whole("pending", null), ...(change.overTrap && stamped("stance", { aloft: true })) };
    if (stayed && !inAnother) await carry(token, [change.safe], { riding });
    else if (pending?.id === incident) await note(token, riding);
  },
};

export const marking: EntryKind<
  Stored & { documentName: string },
  { field: "hidden" | "sprung"; value: boolean },
  { had: boolean }
> = {
  documents: ["Tile", "RegionBehavior"],
  shared: true,
  harmless: true,
  prepare: (area, { field, value }) => ({ had: Boolean(markingOf(area)?.[field]) === value }),
  async apply({ document, change: { field, value } }) {
    if (Boolean(markingOf(document)?.[field]) !== value) await mark(document, { [field]: value }, byLedger());
  },
  async revert({ document, change: { field, value } }) {
    if (Boolean(markingOf(document)?.[field]) === value) await mark(document, { [field]: !value }, byLedger());
  },
};

export const condition: EntryKind<Actor, { condition: Condition }, { had: boolean }> = {
  documents: ["Actor"],
  shared: true,
  prepare: (actor, change) => ({ had: system().has(actor, change.condition) }),
  apply: ({ document, change }) => system().set(document, change.condition, true),
  revert: ({ document, change }) => system().set(document, change.condition, false),
};

type Broken = { broken?: boolean; name?: string };

/** A broken item is marked, never deleted. */
export const item: EntryKind<Item, Record<string, never>, { had: boolean }> = {
  documents: ["Item"],
  shared: true,
  prepare: (thing) => ({ had: Boolean(storedOn<Broken>(thing, "item")?.broken) }),
  async apply({ document: thing }) {
    if (storedOn<Broken>(thing, "item")?.broken) return;
    const { name } = thing._source;
    await write(thing, { name: t("Gear.broken", { name }), ...stamped("item", { broken: true, name }) });
  },
  async revert({ document: thing }) {
    const { broken, name = "" } = storedOn<Broken>(thing, "item") ?? {};
    const renamed = thing._source.name !== t("Gear.broken", { name });
    if (broken) await write(thing, { ...(!renamed && { name }), ...stamped("item", { broken: false }) });
  },
};
