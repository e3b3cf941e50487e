/** What this window remembers of each token that a script is pushing. */
import type { MoveWaypoint } from "../terrain/position";
import type { Rider } from "../tokens/mounts";
import type { Mover } from "./mover";

/** One forced move, or several in a row. */
export interface ScriptedPush {
  mover: Mover;
  from: MoveWaypoint;
  waypoints: MoveWaypoint[];
  /** Those who rode the token when it began. */
  riders: Rider[];
  /** Runs out when no more of it is to be expected. */
  timer?: ReturnType<typeof setTimeout>;
}

export const pushes = new WeakMap<TokenDocument, ScriptedPush>();

/** Whether a script's push has made its last move so far, and has yet to be judged. */
export const hasUnjudgedPush = (token: TokenDocument): boolean => Boolean(pushes.get(token)?.timer);
