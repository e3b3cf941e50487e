/** What this window last knew of each carried token. The documents cannot say that a hold, or Grappled, has just ended. */
import { carrierOf } from "./carriers";

export const knownHolds = new WeakMap<TokenDocument, { carrier: TokenDocument; grappled: boolean }>();

/** The scenes in which a tied token has moved, changed or gone since this window last settled their ties. */
export const unsettledScenes = new WeakSet<Scene>();

/** pf2e's word is Grabbed. */
export const isGrappled = ({ actor }: TokenDocument): boolean =>
  ["grappled", "grabbed"].some((status) => actor?.statuses.has(status));

export function rememberHold(token: TokenDocument): void {
  const carrier = carrierOf(token);
  if (carrier) knownHolds.set(token, { carrier, grappled: isGrappled(token) });
  else knownHolds.delete(token);
}
