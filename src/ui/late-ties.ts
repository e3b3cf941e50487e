/** Fetches what watches ties, and what asks about them, when a world first has a use for either. */
import { allTokens } from "../foundry/documents";
import { flagOf, readWholeFlag } from "../foundry/flags";
import { onHook } from "../foundry/hooks";
import { othersMayHold } from "../foundry/other-modules";
import { runDetached } from "../foundry/text";
import { hasTies } from "../tokens/ties";

export function watchForTies(): void {
  let isWatching = false;
  let isAsking = false;
  const ask = (): unknown => isAsking && runDetached(async () => (await import("./apps/tie-prompts")).askAboutTies());
  const look = (token: TokenDocument): void => {
    if (!isWatching && (isWatching = hasTies(token)))
      runDetached(async () => {
        (await import("../watchers/ties")).watchTies();
        (await import("./canvas/ties")).startDrawingTies();
      });
    if (flagOf(token, "tieRequest") && (isAsking ||= Boolean(readWholeFlag(token, "tieRequest")))) ask();
  };
  onHook("createToken", look);
  onHook("updateToken", look);
  onHook("createScene", (scene) => scene.tokens.forEach(look));
  for (const hook of ["deleteToken", "deleteScene", "userConnected"] as const) onHook(hook, ask);
  allTokens().forEach(look);
  if (othersMayHold()) runDetached(async () => (await import("../watchers/grapples")).watchGrapples());
}
