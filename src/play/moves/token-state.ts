import type { Mode } from "../../foundry/chat";
import { storedOn, wholeOn } from "../../foundry/documents";
import { sameSpot, spotOf } from "../../foundry/tokens";
import type { Rolled } from "../../rules/record";

interface Moved {
  id: string;
  /** It counts only while the token is here. */
  at: Spot;
  mover: string;
  mode: Mode;
}

/** A fall that the referee has yet to resolve. */
export interface PendingFall extends Moved {
  kind: "fall";
  /** The last place where it stood. */
  safe: Spot;
  /** Pixels of a tumble that lie behind it. */
  head: number;
  /** Lids that opened under it. */
  opened: string[];
  /** The footing check that it failed. */
  rolls: Rolled[];
  batch: string;
  /** Its last fall, as the mover's window knew it. If another has come since, this one was judged on stale facts. */
  after: string;
  /** It was lowered from `safe`, and falls no further than it has. */
  lowered?: boolean;
}

export type Choice = "fell" | "did-not-fall" | "cross" | "climb" | "stay";

export interface Question extends Moved {
  kind: "question";
  about: "gap" | "edge" | "hidden" | "slope" | "climb" | "lowered" | "aloft";
  choices: Choice[];
  feet: number;
  /** The rest of the move that it stopped. */
  rest: MoveWaypoint[];
  opened: string[];
  /** The elevation that it was lowered from. */
  from: number;
}

/** A token whose card waits, or that is part of the way down a long fall. */
export interface Held {
  kind: "held";
  id: string;
  at: Spot;
  card: string;
}

export type Pending = PendingFall | Question | Held;

/** The token's last fall, for Ctrl+Z. */
export interface Landed {
  incident: string;
  card: string | null;
  start: Spot;
  safe: Spot;

  rest: Spot;
}

export interface Stance {
  /** Flying or climbing left it in the air. */
  aloft: boolean;
  /** The slope on which its footing holds, and the turn in which it was found. */
  footing: string;
  turn: string;
}

export const storedPending = (token: TokenDocument): Pending | undefined => wholeOn<Pending>(token, "pending");
export const landedOn = (token: TokenDocument): Landed | undefined => wholeOn<Landed>(token, "landed");

export function pendingOn(token: TokenDocument): Pending | undefined {
  const pending = storedPending(token);
  if (!pending?.at || !sameSpot(pending.at, spotOf(token))) return undefined;
  return pending.kind !== "held" || game.messages.has(pending.card) ? pending : undefined;
}

/** A fall has it, whether or not the referee has taken that up. */
export function isFalling(token: TokenDocument): boolean {
  const kind = pendingOn(token)?.kind;
  return kind === "fall" || kind === "held";
}

export function stanceOn(token: TokenDocument): Stance {
  const { aloft = false, footing = "", turn = "" } = storedOn<Partial<Stance>>(token, "stance") ?? {};
  return { aloft, footing, turn };
}
