/** What other modules store on documents. Their source was read, and none was run. */
import { sceneOf, type Data, type Stored } from "./documents";

/** A module that is switched off leaves its flags behind. */
function flagsFrom(id: string, document: Stored): Data {
  const flags = (document.flags as Record<string, Data>)[id];
  return flags && game.modules.get(id)?.active !== false ? flags : {};
}

export const isActive = (id: string): boolean => Boolean(game.modules.get(id)?.active);

export const titleOf = (id = ""): string => game.modules.get(id)?.title ?? id;

export const rideableIsActive = (): boolean => isActive("Rideable");

export const ATTACHER = "token-attacher";

/** The id of what Token Attacher moves a token with, which may be a tile (token-attacher.js). */
export const attachmentOf = (token: TokenDocument): unknown => isActive(ATTACHER) && flagsFrom(ATTACHER, token).parent;

const grapplesAreTracked = (): boolean => isActive("midi-qol") || isActive("chris-premades");

export const othersMayHold = (): boolean => grapplesAreTracked() || isActive(ATTACHER);

const grappleIn = (id: string, effect: ActiveEffect): Data => (flagsFrom(id, effect).grapple ?? {}) as Data;

/** Chris's Premades has each side's effect name the other by id, and marks the victim's as `grappled` (tokenUtils.js). */
function premadeGrapplerIn(effect: ActiveEffect): unknown {
  const { identifier } = (flagsFrom("chris-premades", effect).info ?? {}) as Data;
  return identifier === "grappled" && grappleIn("chris-premades", effect).tokenId;
}

/** Whom a grapple names on its victim's effect. Midi-QOL gives the token's uuid (grapple.ts). */
export const grapplerIn = (effect: ActiveEffect): unknown =>
  grappleIn("midi-qol", effect).by ?? premadeGrapplerIn(effect);

/** The token that another module says holds this one. */
export function findOthersHolder(token: TokenDocument): TokenDocument | undefined {
  const effects = (grapplesAreTracked() && token.actor?.effects.contents) || [];
  const named = attachmentOf(token) || effects.map(grapplerIn).find(Boolean);
  return typeof named === "string" ? token.parent?.tokens.get(named.replace(/.*\./, "")) : undefined;
}

/** Rideable flags a rider without naming its mount, which may be a tile. */
export const isFlaggedRider = (token: TokenDocument): boolean => flagsFrom("Rideable", token).RidingFlag === true;

export function isFlaggedRiderOf(rider: TokenDocument, mount: TokenDocument): boolean {
  const ids = flagsFrom("Rideable", mount).RidersFlag;
  return Array.isArray(ids) && ids.includes(rider.id) && isFlaggedRider(rider);
}

/** Rideable and Token Attacher strip the position from any update of one of theirs that lacks their option. */
export const riderOptions = (token: TokenDocument): Data => ({
  ...(isFlaggedRider(token) && { RidingMovement: true }),
  ...(Boolean(attachmentOf(token)) && { [ATTACHER]: { update: true } }),
});

export const ignoresWallRanges = (scene: Scene): boolean => flagsFrom("wall-height", scene).advancedVision === false;

/** The elevations between which Wall Height has a wall stand. Either end may be null, or a number in a string. */
export function wallRange(wall: WallDocument): { bottom: number; top: number } {
  const { bottom, top } = ignoresWallRanges(sceneOf(wall)) ? ({} as Data) : flagsFrom("wall-height", wall);
  const read = (end: unknown, open: number): number =>
    Number.isNaN(parseFloat(String(end))) ? open : parseFloat(String(end));
  return { bottom: read(bottom, -Infinity), top: read(top, Infinity) };
}
