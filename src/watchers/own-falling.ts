/** Keeps a game system's own falling from charging a fall twice, or dropping a token through marked ground. */
import { sendCommand } from "../commands/send";
import { chatMode } from "../foundry/chat";
import { sceneOf, tokensOf } from "../foundry/documents";
import { sceneOptionsOf } from "../foundry/scenes";
import { terrainOf } from "../foundry/terrain";
import { reportError } from "../foundry/text";
import { system } from "../systems/current";
import { isOffGround } from "../tokens/mounts";
import { isFalling } from "../tokens/state";

const isJudged = (token: TokenDocument): boolean =>
  Boolean(terrainOf(token.parent)) && sceneOptionsOf(sceneOf(token)).mode !== "off";

/** A game system knows Foundry's own surfaces, and no other ground. */
function hasUnknownGround({ parent }: TokenDocument): boolean {
  const terrain = terrainOf(parent);
  return Boolean(terrain && (terrain.hasMarkings || terrain.hasBlocks));
}

/** A linked actor may have been left in the air on some other scene, which has no bearing on this one. */
function isSeenTo(actor: Actor): boolean {
  const all = tokensOf(actor);
  const inPlay = all.filter(({ parent }) => parent?.isView || parent?.active);
  const tokens = inPlay.length ? inPlay : all;
  return (
    tokens.length > 0 && tokens.every((token) => isFalling(token) || (hasUnknownGround(token) && !isOffGround(token)))
  );
}

async function takeFall(token: TokenDocument): Promise<void> {
  if (!isFalling(token) && isOffGround(token)) await sendCommand("fall", { tokens: [token.uuid], mode: chatMode() });
}

export function watchOwnFalling(): void {
  system().ownFalling?.yieldTo({
    isSeenTo,
    takeFall: (token) => (isJudged(token) || hasUnknownGround(token) ? takeFall(token).catch(reportError) : null),
  });
}
