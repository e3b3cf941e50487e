import { isAirborne } from "../actors/movement";
import { sceneOf, type Data } from "../foundry/documents";
import { flagOf, hasNewerData, replaceFlag } from "../foundry/flags";
import { onHook, onHookAtOnce } from "../foundry/hooks";
import { levelsOf } from "../foundry/scenes";
import { terrainOf } from "../foundry/terrain";
import { runDetached } from "../foundry/text";
import { positionOf, TokenGeometry } from "../foundry/tokens";
import { isTransfer } from "../foundry/transfer";
import { groundUnder, supportAt } from "../terrain/body";
import { groundSeenBy, PLAYER } from "../terrain/sight";
import { GROUNDED, stanceUpdate, storedPending } from "../tokens/state";

/** A copy of a token carries none of the original's fall. Unless it is `moved` it keeps its stance, and so is asked about anew. */
function forgetFall(token: TokenDocument, moved: boolean): Data {
  return {
    ...(flagOf(token, "pending") && replaceFlag("pending", null)),
    ...(flagOf(token, "landed") && storedPending(token) && replaceFlag("landed", null)),
    ...(moved && stanceUpdate(token, GROUNDED)),
  };
}

function clearCopiedScene(scene: Scene): void {
  if (!scene.tokens.some((token) => Boolean(storedPending(token)))) return;
  const tokens = scene.tokens.map((token) =>
    foundry.utils.mergeObject(token.toObject() as Data, forgetFall(token, false)),
  );
  scene.updateSource({ tokens }, {});
}

function placeNew(token: TokenDocument): void {
  if (hasNewerData(token)) return;
  const cleared = forgetFall(token, true);
  if (Object.keys(cleared).length) token.updateSource(cleared);
  const terrain = token.parent && terrainOf(token.parent);
  if (!terrain?.uneven) return;
  const { elevation, level } = positionOf(token);
  const base = levelsOf(sceneOf(token)).find(({ id }) => id === level)?.elevation.base ?? 0;
  if (elevation !== base || isAirborne(token)) return;
  const geometry = new TokenGeometry(token, terrain.unit);
  const place = geometry.centreOf();
  const layer = supportAt(terrain.ground, geometry, place).layer ?? groundUnder(terrain.ground, geometry, place).layer;
  // The bottom of a hidden pit would show its depth, so the token goes where the ground seems to be, and the GM is asked.
  const isSecret = layer.area?.hidden && layer.area.sunken;
  const { area, height } = isSecret ? groundUnder(groundSeenBy(PLAYER, terrain.ground), geometry, place).layer : layer;
  // Only a marking or block of its own level moves it.
  if (!area || area.origin === "surface" || area.storey !== place.height) return;
  const { x, y, ...rest } = geometry.positionAt({ ...place, height });
  if (rest.elevation !== elevation) token.updateSource({ x, y, ...rest });
}

/** Sets new tokens on the ground, and keeps a fall from being copied. */
export function watchPlacing(): void {
  // A GM's window always watches its own edits of the ground. A player can edit only a region that they own.
  const stop = onHook("canvasReady", () => {
    if (game.user.isGM || !canvas.scene?.regions.some(({ isOwner }) => isOwner)) return;
    stop();
    runDetached(async () => (await import("./ground-edits")).watchGroundEdits());
  });
  onHook("preCreateToken", (token, _data, options) => void (isTransfer(options) || placeNew(token)));
  onHookAtOnce("preCreateScene", clearCopiedScene);
}
