import type { Stored } from "../foundry/documents";
import type { ChangeKind, Changes } from "../resolve/changes";
import type { Differences, Entry, Leftover } from "../storage/card";
import type { CornerPosition } from "../terrain/position";

export interface EntryContext<Kind extends ChangeKind, Document> {
  document: Document;
  /** The uuid that it had then. A token that a chute has since taken to another scene has another. */
  uuid: string;
  change: Changes[Kind];
  difference: Differences[Kind];
  step: string;
  incident: string;
  /** All of the incident's entries. */
  entries: readonly Entry[];
  /** The id of its chat message, if it has one. */
  card: string | null;
  /** The incident is being opened, so whatever has happened to the document since it was drafted only crossed with it. */
  opening: boolean;
  /** The incident has been applied before. */
  again: boolean;
  /** For one who is carried, or a rider whose mount's fall has been undone: its place with that one, wherever that is now. */
  remount?: CornerPosition;
  /** Where the same drag took the token on to, from which it has had a fall or a check that is now undone. */
  sentOnTo: CornerPosition[];
  /** Says on the card why the change could not be made or taken back, where that is nothing for the GM to apply. */
  leave(why: Leftover["why"]): void;
}

/** One kind of change. Making it and taking it back must both be safe to repeat, and safe if the other never ran. */
export interface EntryKind<Kind extends ChangeKind, Document extends Stored = Stored> {
  documents: string[];
  /** Looks at the document before anything is changed. `earlier` is the entry that this one replaces. */
  prepare(document: Document, change: Changes[Kind], earlier?: Entry<Kind>): Differences[Kind];
  /** May fill in the difference. Gives false if it has to be left to the GM. */
  apply(context: EntryContext<Kind, Document>): Promise<boolean | void>;
  revert(context: EntryContext<Kind, Document>): Promise<unknown>;
  /** Whether a GM has let this incident make this change to a document that its card's author does not own. */
  granted?(document: Document, change: Changes[Kind], incident: string): boolean;
  /** It stays while another incident needs it too. Its difference says whether it `had` it already. */
  shared?: boolean;
  /** A new one carries on from the old one, which is not taken back first. */
  continues?: boolean;
  /** If one is taken back and wanted again later, the new one is prepared as if it had replaced it then. */
  remembered?: boolean;
  /** It is taken back before the other kinds, whenever it was made, since they depend on that. */
  revertsFirst?: boolean;
  /** It is made even while the harm waits for a click. */
  harmless?: boolean;
}
