/** Unties ropes, and hauls up or cuts loose one who hangs. */
import { findToken, idOf, owns, sceneOf } from "../foundry/documents";
import { replaceFlag } from "../foundry/flags";
import { carryToken } from "../foundry/moves";
import { positionOf } from "../foundry/tokens";
import { withBystanders } from "../incidents/bystanders";
import { openIncidents } from "../incidents/open";
import { settleTies, withTies } from "../incidents/tied-falls";
import { findReturn } from "../ledger/return";
import { existing } from "../referee/guards";
import { Refusal } from "../rules/words";
import { firmGroundNear } from "../terrain/body";
import type { CentrePoint } from "../terrain/ground";
import type { CornerPosition } from "../terrain/position";
import { measureRope } from "../terrain/ropes";
import { offsetFrom } from "../tokens/carriers";
import { isOffGround, ridersAt } from "../tokens/mounts";
import {
  findOtherEnd,
  hangsOnRope,
  listHoldingRopes,
  listRoped,
  mayWorkRope,
  ropeMapOf,
  ropesOf,
} from "../tokens/ropes";
import { stanceWithFooting } from "../tokens/stances";
import { isFalling, isHanging, landedOn, stanceUpdate } from "../tokens/state";
import { listCuts, storeTies } from "../tokens/ties";
import { draftDrop } from "./fall";
import { beginOpening, tokensIn, type Order } from "./orders";

/** Ends every rope and anchor of these tokens. Whoever hung on one is then asked about. */
export async function untieRopes(order: Order, user: User): Promise<void> {
  const byScene = Map.groupBy(tokensIn(order, user), sceneOf);
  for (const [scene, tokens] of byScene)
    await storeTies(scene, { remove: tokens.flatMap(ropesOf).map(({ tie }) => tie) });
  await settleTies([...byScene.keys()]);
}

function requireHanging(uuid: string, user: User): TokenDocument {
  const token = existing(findToken(uuid));
  if (!mayWorkRope(user, token) || (token.hidden && !owns(user, token))) throw new Refusal("notOwner");
  if (!token.isOwner) throw new Refusal("needsGm");
  if (isFalling(token) || !hangsOnRope(token)) throw new Refusal("notHanging", { name: token.name });
  return token;
}

/** The top of the rope that a token hangs on, and how many feet of it lead there. */
function findTop(token: TokenDocument): { top: CentrePoint; feet: number } {
  const passed = new Set<TokenDocument>();
  let top = existing(ropeMapOf(token)).geometry.centreOf();
  let feet = 0;
  for (let next: TokenDocument | undefined = token; next && isHanging(next);) {
    passed.add(next);
    const rope = listHoldingRopes(next).find(({ other }) => !other || !passed.has(other));
    top = (rope && findOtherEnd(next, rope)) ?? top;
    feet += rope?.tie.feet ?? 0;
    next = rope?.other as TokenDocument | undefined;
  }
  return { top, feet };
}

/**
 * Where it slipped, if that is ground above it and within the rope's reach, since its owner can edit that record.
 * Otherwise it is the nearest ground that is level with its holder, or failing that the air there.
 */
function findWayUp(token: TokenDocument): CornerPosition {
  const map = existing(ropeMapOf(token));
  const { ground, geometry } = map;
  const here = positionOf(token);
  const { top, feet } = findTop(token);
  const { safe } = landedOn(token) ?? {};
  const isNear = safe && safe.elevation >= here.elevation && measureRope(map, geometry.centreOf(safe), top) <= feet;
  const level = { ...geometry.centreOf(), height: top.height };
  const rim = isNear && !isOffGround(token, safe) ? safe : null;
  return rim ?? geometry.positionAt(firmGroundNear(ground, geometry, level) ?? level);
}

async function haul(token: TokenDocument, end: CornerPosition): Promise<void> {
  const riders = ridersAt(token).filter((rider) => rider.token.isOwner);
  const stance = isOffGround(token, end) ? {} : stanceUpdate(token, stanceWithFooting(token, end));
  for (const rider of riders) await carryToken(rider.token, [offsetFrom(end, rider.offset)], { carried: true });
  const extraUpdate = { ...stance, ...replaceFlag("pending", null) };
  await carryToken(token, [end], { extraUpdate, reasons: { [idOf(token)]: "climb" } });
}

/** Those who hang from it come up after it. */
export async function haulUp(order: Order, user: User): Promise<void> {
  const token = requireHanging(order.tokens[0] ?? "", user);
  const hangsFrom = (upper: TokenDocument, lower: TokenDocument): boolean =>
    lower.isOwner && hangsOnRope(lower) && listHoldingRopes(lower).every(({ other }) => other === upper);
  const ends = listRoped([token], hangsFrom).map((each) => ({ each, end: findWayUp(each) }));
  for (const { each, end } of ends)
    await haul(each, isOffGround(each, end) ? end : findReturn(each, { start: positionOf(each), safe: end, via: [] }));
}

/** It falls from where it hangs, with those who hang from it. Undo ties it again. */
export async function cutRope(order: Order, user: User): Promise<void> {
  const opening = beginOpening(order.mode, user);
  const token = requireHanging(order.tokens[0] ?? "", user);
  const draft = await draftDrop(token, { tokens: [token.uuid], mode: order.mode }, "cut");
  if (draft.cause.kind === "fall") draft.cause.cuts = listCuts(token, listHoldingRopes(token));
  await openIncidents(await withBystanders(withTies([{ ...draft, quiet: false }])), opening);
}
