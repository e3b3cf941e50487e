/**
 * Holds the module's work while a window fetches what it cannot judge without: its adapter, and the late code that
 * its world uses. Foundry waits for no promise, so play may have begun by then.
 */
import { Refusal } from "../rules/words";
import { runDetached } from "./text";

let state: "loading" | "loaded" | "failed" = "loading";
let latest: Promise<void> = Promise.resolve();
const held: (() => unknown)[] = [];

export const isLoading = (): boolean => state === "loading";
export const isLoaded = (): boolean => state === "loaded";

/** Does work now, or in its turn once the window has loaded. If that fails, it is not done. */
export function whenLoaded(work: () => unknown): void {
  if (isLoaded()) work();
  else if (isLoading()) held.push(work);
}

/** Refuses if the window has failed to load. */
export const awaitLoaded = (): Promise<void> => latest;

/** Holds all work until this load, and any before it, is done. After a failure the module is off in this window. */
export function holdWorkFor(load: () => Promise<unknown>): void {
  if (state === "failed") return;
  state = "loading";
  const turn = latest.then(load).then(
    () => {
      if (latest !== turn) return;
      state = "loaded";
      // One piece of work may start another load, for which the rest must wait.
      for (const work of held.splice(0))
        if (isLoaded()) runDetached(work);
        else held.push(work);
    },
    (error: unknown) => {
      console.warn(error);
      state = "failed";
      held.length = 0;
      throw new Refusal("notLoaded");
    },
  );
  latest = turn;
  // The user cannot be told of a failure before `ready`, which then does so.
  if (game.ready) runDetached(awaitLoaded);
  else turn.catch(() => {});
}
