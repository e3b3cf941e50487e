import { ID, on, whole, type Data } from "../../foundry/documents";
import { markOf, note } from "../../foundry/moves";
import { launch } from "../../foundry/text";
import { samePoint, sameSpot, spotOf } from "../../foundry/tokens";
import { landedOn, pendingOn } from "./token-state";

/** Ctrl+Z after a fall takes the token back to firm ground in one go, and changes nothing else. */
export function rewind(token: TokenDocument, { destination }: Movement): false | void {
  const pending = pendingOn(token);
  if (pending && pending.kind !== "question") return false;
  const landed = landedOn(token);
  if (!landed || !sameSpot(landed.rest, spotOf(token))) return;
  const { start, safe, rest, incident } = landed;
  const { x, y, elevation } = destination;
  // The history of a move that did not change elevation holds none, and would leave the token at the foot of its fall.
  const height = elevation === rest.elevation ? start : { ...start, elevation, level: destination.level };
  const back = samePoint(destination, start) ? safe : { ...height, x, y };
  launch(async () => (await Promise.resolve(), note(token, back, { rewinds: incident })));
  return false;
}

/** Foundry's history holds flags too, and must not bring a fall or a question back. */
export function guardRewinds(): void {
  on("preUpdateToken", (_token: TokenDocument, changes: { flags?: Record<string, Data> }, options: Data) => {
    const ours = changes.flags?.[ID];
    if (!options.isUndo || markOf(options) || !ours) return;
    for (const key of Object.keys(ours)) if (/(pending|landed)$/.test(key)) delete ours[key];
    foundry.utils.mergeObject(changes, whole("pending", null));
  });
}
