/** Has the referee look at the ties whenever a tied token moves, changes or goes. Only a world with a tie loads it. */
import { scheduleDuty } from "../commands/send";
import { allTokens, sceneOf, tokensOf } from "../foundry/documents";
import { flagOf } from "../foundry/flags";
import { changesOf, onHook } from "../foundry/hooks";
import { onRefereeChange, refereesToken } from "../referee/queue";
import { holdOn, strayed } from "../tokens/carriers";
import { knownHolds, rememberHold, unsettledScenes } from "../tokens/known-holds";
import { hasTies } from "../tokens/ties";

const isTied = (token: TokenDocument): boolean => hasTies(token) || knownHolds.has(token) || strayed.has(token);

function settle(tokens: TokenDocument[]): void {
  const tied = tokens.filter(isTied);
  // The referee notes each hold as it deals with it, and every other window keeps up in case it takes over.
  for (const token of tied.filter((each) => !refereesToken(each, ""))) {
    if (!holdOn(token)) strayed.delete(token);
    rememberHold(token);
  }
  const owned = tied.filter(({ isOwner }) => isOwner);
  for (const token of owned) unsettledScenes.add(sceneOf(token));
  if (owned.length) scheduleDuty("settleChangedTies", game.user);
}

const settleAround = ({ parent }: TokenDocument): void => settle(parent?.tokens.contents ?? []);

export function watchTies(): void {
  const settleAll = (): void => settle(allTokens());
  for (const hook of ["createToken", "updateToken", "moveToken", "stopToken", "deleteToken"] as const)
    onHook(hook, (...[token]) => void ((flagOf(token, "ties") ?? knownHolds.has(token)) && settleAround(token)));
  onHook("updateActor", (actor) => settle(tokensOf(actor)));
  for (const [, after] of [...changesOf("ActiveEffect"), ...changesOf("Item")])
    onHook(after, (...[{ parent }]) => void (parent instanceof Actor && settle(tokensOf(parent))));
  onHook("createScene", settleAll);
  onRefereeChange(settleAll);
  allTokens().forEach(rememberHold);
  settleAll();
}
