import { flightOf, isAirborne } from "../actors/movement";
import { findToken, idOf, owns, sceneOf } from "../foundry/documents";
import { terrainOf } from "../foundry/terrain";
import { positionOf, TokenGeometry } from "../foundry/tokens";
import { withBystanders } from "../incidents/bystanders";
import type { Draft } from "../incidents/draft";
import { fallsIntoTrap } from "../incidents/go-on";
import { openIncidents } from "../incidents/open";
import { settleTies, withTies } from "../incidents/tied-falls";
import { existing } from "../referee/guards";
import { Refusal } from "../rules/words";
import type { FallResult } from "../storage/card";
import { buriedIn } from "../terrain/body";
import { fallsFrom } from "../terrain/course";
import { holdOn } from "../tokens/carriers";
import { neverFalls } from "../tokens/exempt";
import { isOffGround } from "../tokens/mounts";
import { isBuoyant, isFalling, stanceOn } from "../tokens/state";
import { storeTies } from "../tokens/ties";
import { draftDrop } from "./fall";
import { beginOpening, type Order } from "./orders";

/** The carrier's owner can end a hold, and so can the owner of the one in it. */
function requireCarried(uuid: string, user: User): TokenDocument {
  const token = existing(findToken(uuid));
  const carrier = holdOn(token)?.other;
  if (!owns(user, token) && !(carrier && owns(user, carrier))) throw new Refusal("notOwner");
  if (!carrier) throw new Refusal("notCarried", { name: token.name });
  if (!token.isOwner) throw new Refusal("needsGm");
  if (isFalling(token)) throw new Refusal("stillFalling", { name: token.name });
  return token;
}

function wouldFall(token: TokenDocument): boolean {
  const terrain = terrainOf(token.parent);
  const holdsItself = isAirborne(token) || flightOf(token).hovers || isBuoyant(stanceOn(token).gait);
  if (!terrain || holdsItself || neverFalls(token) || !isOffGround(token)) return false;
  const geometry = new TokenGeometry(token, terrain.unit);
  const place = geometry.centreOf();
  return !buriedIn(terrain.ground, geometry, place) && fallsFrom(terrain.ground, geometry, place);
}

/** Each token falls from where it is. The result is `null` for one that has nowhere to fall. */
export async function letGo(order: Order, user: User): Promise<(FallResult | null)[]> {
  const opening = beginOpening(order.mode, user);
  const scenes = order.tokens.flatMap((uuid) => findToken(uuid)?.parent ?? []);
  // A carrier may have moved a moment ago.
  await settleTies(scenes);
  const tokens = [...new Set(order.tokens.map((uuid) => requireCarried(uuid, user)))];
  const falling = tokens.filter(wouldFall);
  const drafts: Draft[] = [];
  for (const token of falling)
    drafts.push(await draftDrop(token, { tokens: [token.uuid], mode: order.mode }, "dropped"));
  const freed = tokens.filter((token) => !falling.includes(token));
  for (const token of freed) await storeTies(sceneOf(token), { remove: [existing(holdOn(token)).tie] });
  const mayFall = (other: TokenDocument): boolean => !tokens.includes(other);
  const results = await openIncidents(await withBystanders(withTies(drafts, { mayFall })), opening);
  await settleTies(scenes);
  for (const token of freed.filter((each) => !isOffGround(each)))
    await fallsIntoTrap(token, positionOf(token), { id: idOf(user), mode: opening.mode, batch: opening.batch });
  return tokens.map((token) => results[falling.indexOf(token)] ?? null);
}
