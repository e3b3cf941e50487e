import type { FallCause } from "../resolve/causes";
import type { ChangeKind, Changes } from "../resolve/changes";
import { isAverted, type CardContent } from "../resolve/content";
import type { Cause } from "../resolve/incident";
import type { RollRequest } from "../resolve/rolls";
import type { Logged } from "../rules/clock/aftermath";
import type { Scale } from "../rules/lengths";
import type { Rolled } from "../rules/record";
import type { Words } from "../rules/words";
import type { PixelPoint } from "../terrain/geometry";
import type { CornerPosition } from "../terrain/position";
import type { Audience, Mode } from "./audience";
import type { Stance } from "./token";

/** What a change did to each of an actor's gauges of points. */
export type Difference = { path: string; by: number }[];

/** What each kind of change has to remember in order to be undone. `had` says that it was so already. */
export interface Differences {
  /**
   * Every place where the incident has left the token, and what kept it up before the fall. One that `refunds` replaces
   * a move that was paid for. An incident's first move names the fall that it comes `after`, as a pending fall does.
   */
  move: { from: CornerPosition[]; stance?: Stance; refunds?: boolean; after?: string };
  chute: {
    /** Where the token came out, and how many refits that scene had had. */
    arrival?: CornerPosition;
    refits?: number;
    /** The uuid of the region where it came out. */
    led?: string;
    /** The region that it led to was gone. */
    lost?: boolean;
    /** The uuid of that region, while its scene has no known unit. */
    unmeasured?: string;
    /** A rider is held at the bottom until its mount has gone through. */
    awaitsMount?: boolean;
  };
  untie: object;
  marking: { had: boolean };
  damage: {
    dealt?: Difference;
    /** The hit points that it left, and how much of it temporary ones took. */
    left?: number;
    absorbed?: number;
    /** The creature's count of healing when it was dealt. */
    healedBefore?: number;
    /** Likewise of new temporary hit points, and those that it had when this was rerolled, if any were new. */
    renewedBefore?: number;
    keeps?: { path: string; temp: number };
    /** How much of an earlier roll of this fall had been healed, and so is not taken again. */
    healed: number;
    /** The wounds that the creature had before this fall. */
    wounds: string[];
  };
  condition: { had: boolean };
  item: { had: boolean };
  wound: { cured: boolean };
  regain: object;
  /** `save` is the one that a coup de grâce forced. */
  blow: { dealt?: Difference; save?: Logged["check"]; upright?: boolean };
  tracks: object;
  object: object;
}

interface Progress {
  /** Unique, and stored with a change of hit points so that none is made twice. */
  step: string;
  /** `void` is no longer wanted, and has yet to be taken back. */
  state: "due" | "done" | "void";
  /** It could not be made, and is left to the GM. */
  manual?: boolean;
}

/** A change in the ledger. */
export type Entry<Kind extends ChangeKind = ChangeKind> = {
  [Each in Kind]: { uuid: string; kind: Each; change: Changes[Each]; difference: Differences[Each] } & Progress;
}[Kind];

/** A change that could not be taken back, or a token that could not be moved to where the incident now ends. */
export interface Leftover {
  kind: ChangeKind;
  uuid: string;
  /** The document is deleted; the token's first scene is; the token has moved on; or the card has no right to it. */
  why: "gone" | "sceneGone" | "movedOn" | "unowned";
}

export type Stage =
  /** Nothing is rolled until somebody clicks Land. */
  | "waiting"
  /** It descends turn by turn. */
  | "falling"
  /** The harm is rolled and waits for a click. */
  | "rolled"
  | "applied"
  | "undone";

/** A check that an incident waits for somebody to roll. One that has landed stays as it is meanwhile, and any other is `waiting`. */
export interface AwaitedCheck {
  request: RollRequest;
  /** The stage and the rolls with which it is then worked out. */
  stage: Stage;
  rolls: Rolled[];
  /** The GM has had the referee roll it. */
  waived?: boolean;
}

export interface Push {
  feet: number;
  /** Degrees clockwise from north, or a point in pixels to be pushed away from, or pulled toward. */
  direction?: number;
  from?: PixelPoint;
  toward?: PixelPoint;
  /** False for a spell or the like that has a rule of its own. */
  collide?: boolean;
}

export type PushRequest = Push & { user: string; mode: Mode };

export interface Incident {
  id: string;
  cause: Cause;
  stage: Stage;
  rolls: Rolled[];
  rerolls: number;
  /** Goes up with each change, so that a second click on the same card does nothing. */
  revision: number;
  content: CardContent;
  entries: Entry[];
  /** The unit of the scene where it happened. Without one, lengths are in feet. */
  scale?: Scale;
  awaits?: AwaitedCheck;
  /** Players can see its card, but not what is on it: the GM has yet to allow it, or has since hidden somebody in it. */
  veiled?: boolean;
  /** A player started it and it reaches what that player does not own. */
  needsGm?: boolean;
  /** The push that a player has asked for. It is worked out afresh when the GM allows it. */
  request?: PushRequest;
  /** The key of the offer on a game's own card that this push has taken. */
  offer?: string;
  /** It has dealt damage once, so dealing it again starts no concentration check. */
  dealt?: boolean;
  /** What is remembered of damage that was taken back, in case it is dealt again. */
  withdrawn?: Entry[];
  /** An incident that is `undone`, is not unfinished and has none of these has given back all that it took. */
  leftovers?: Leftover[];
  /** How many of its scene's refits its places have been through. */
  refits?: number;
  /** The hook that follows a fall has been called. */
  proclaimed?: boolean;
  /** Why its entries could not all be made. */
  failure?: Words;
}

/** Stored on a chat message as `flags["hard-landing"].card`. */
export interface Card {
  /** Tokens that fall together share this, and so share a card. */
  batch: string;
  audience: Audience;
  incidents: Incident[];
}

export const isUnfinished = ({ entries, failure }: Incident): boolean =>
  Boolean(failure) || entries.some(({ state }) => state !== "done");
export const isInTheAir = ({ stage }: Incident): boolean => stage === "waiting" || stage === "falling";

export type FallIncident = Incident & { cause: FallCause };
export const isFall = (incident: Incident): incident is FallIncident => incident.cause.kind === "fall";

/** Whether its faller has saved itself before it could land. */
export const wasAverted = (incident: Incident): boolean => isFall(incident) && isAverted(incident.content.view?.ending);

/** The last place to which an incident has taken the token that it is about. */
export function endOfIncident({ cause, entries }: Incident): CornerPosition | undefined {
  const move = entries.find(({ kind, uuid }) => kind === "move" && uuid === cause.victim.token);
  return move?.kind === "move" ? move.change.via.at(-1) : undefined;
}

export interface FallResult {
  /** The id of the chat message, or `null` for a drop too short for one. */
  card: string | null;
  stage: Incident["stage"];
  /** `null` for a player from whom the card keeps them. */
  feet: number | null;
  damage: number | null;
}
