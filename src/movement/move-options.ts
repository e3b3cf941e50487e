import type { Trigger } from "../foundry/settings";
import type { CornerPosition } from "../terrain/position";
import { mountsAt, type Rider } from "../tokens/mounts";
import { isArranging } from "./arranging";
import type { ClimbOptions } from "./climbs";

/** How a move came about, and what has been answered about it. */
export interface MoveOptions extends ClimbOptions {
  /** A script has already pushed the token the whole way from here. */
  from?: CornerPosition;
  /** Another module has made it for somebody, and it is no push whatever its action. */
  led?: boolean;
  /** An arrow key made it, so Foundry may have rounded its elevation. */
  keyed?: boolean;
  rises?: boolean;
  /** The GM is moving a token that no player owns. */
  local?: boolean;
  /** Those who are dragged along with it. */
  riders?: Rider[];
  /** The GM is arranging the scene. */
  arranging?: boolean;
  /** Somebody has said that this does not make it fall. */
  waived?: Trigger;
  gap?: "cross" | "fall";
  /** The GM or a check takes it over its first gap, however wide. */
  leaps?: boolean;
  /** Somebody has said that it falls. */
  consent?: boolean;
  /** It has just taken a ladder. */
  laddered?: boolean;
  opened?: string[];
  /** How many spaces it was dragged before a question stopped it. */
  walked?: number;
  /** It is judged on what this user can see, as a preview is. */
  seenBy?: User;
}

export function moveOptionsFor(token: TokenDocument, method: string): MoveOptions {
  const { isGM } = game.user;
  return {
    arranging: isArranging(),
    keyed: method === "keyboard",
    rises: isGM && method === "dragging",
    local: isGM && !token.actor?.hasPlayerOwner,
  };
}

/** A drag or an arrow key moves every token that is selected. */
export const movesAlong = (token: TokenDocument, method: string): boolean =>
  (method === "dragging" || method === "keyboard") && Boolean(token.object?.controlled);

/** The token that this one rides and is being moved with. */
export const mountMovedWith = (rider: TokenDocument, method: string): TokenDocument | undefined =>
  movesAlong(rider, method) ? mountsAt(rider).find((mount) => movesAlong(mount, method)) : undefined;
