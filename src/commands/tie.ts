/** Ties tokens together, once the owner of each has agreed, or the GM has. */
import { postMessageTo } from "../foundry/chat";
import { findToken, idOf, owns, sceneOf } from "../foundry/documents";
import { readWholeFlag, refuseNewerData, replaceFlag } from "../foundry/flags";
import { callCancellableHook, callHook } from "../foundry/hooks";
import { updateTogether } from "../foundry/moves";
import { t } from "../foundry/text";
import { settleTies } from "../incidents/tied-falls";
import { MOST_TIED } from "../incidents/ties/kind";
import { TIES } from "../incidents/ties/table";
import { existing } from "../referee/guards";
import { TIE_KINDS, type Tie, type TieKindName } from "../resolve/ties";
import { requireName } from "../rules/require";
import { isSameData } from "../rules/same";
import { Refusal } from "../rules/words";
import type { TieRequest } from "../storage/ties";
import { storeTies } from "../tokens/ties";
import { tokensIn } from "./orders";

export interface TieOrder {
  kind: TieKindName;
  tokens: string[];
  feet?: number;
}

export type TieResult = "tied" | "asked" | "cancelled";

function planTies(tokens: TokenDocument[], { kind, feet }: Omit<TieOrder, "tokens">): Tie[] {
  if (tokens.length > MOST_TIED) throw new Refusal("tooManyTied", { most: MOST_TIED });
  if (new Set(tokens.map(sceneOf)).size > 1) throw new Refusal("tiedAcrossScenes");
  tokens.forEach(refuseNewerData);
  return existing(TIES[requireName("kind", kind, TIE_KINDS)].plan)(tokens, feet);
}

/** Calls `hard-landing.preTie`, which can cancel it, and `hard-landing.tie` once it is stored. */
async function makeTies(tokens: TokenDocument[], { kind, feet }: Omit<TieOrder, "tokens">): Promise<TieResult> {
  const add = planTies(tokens, { kind, feet });
  if (!callCancellableHook("hard-landing.preTie", [...tokens], { kind, feet })) return "cancelled";
  const scene = sceneOf(existing(tokens[0]));
  await storeTies(scene, { add });
  await settleTies([scene]);
  callHook("hard-landing.tie", tokens, { kind, feet });
  return "tied";
}

const storeRequest = (scene: Scene, tokens: TokenDocument[], request: TieRequest | null): Promise<void> =>
  updateTogether(
    scene,
    tokens.map((token) => ({ _id: idOf(token), ...replaceFlag("tieRequest", request) })),
  );

export async function tieTokens(order: TieOrder, user: User): Promise<TieResult> {
  const tokens = tokensIn({ ...order, mode: "public" }, user, true);
  const own = tokens.filter((token) => owns(user, token));
  if (own.length === tokens.length) return makeTies(tokens, order);
  if (!own[0]) throw new Refusal("notOwner");
  if (!game.users.activeGM) throw new Refusal("needsGm");
  planTies(tokens, order);
  const { kind, feet } = order;
  await storeRequest(sceneOf(own[0]), own, { id: foundry.utils.randomID(), kind, tokens: tokens.map(idOf), feet });
  return "asked";
}

/** Whispers the answer to the other players who own a token of `agreed`. It names no token, since one may be hidden by now. */
async function tellAnswer(
  agreed: TokenDocument[],
  user: User,
  answer: "allowed" | "refused" | "failed",
): Promise<void> {
  const whisper = game.users
    .filter((each) => each !== user && !each.isGM && agreed.some((token) => owns(each, token)))
    .flatMap(({ id }) => id ?? []);
  if (whisper.length > 0)
    await postMessageTo({ content: t(`Tie.Answer.${answer}`) }, { whisper, blind: false, secret: false });
}

/** `request` is the one that the user was shown, which its asker may since have rewritten on `token`. */
export async function answerTie(
  { token, request, allows }: { token: string; request: TieRequest; allows: boolean },
  user: User,
): Promise<void> {
  const asker = existing(findToken(token));
  const hasAgreed = (each: TokenDocument): boolean => isSameData(readWholeFlag(each, "tieRequest"), request);
  if (!hasAgreed(asker)) return;
  if (!game.user.isGM) throw new Refusal("needsGm");
  const scene = sceneOf(asker);
  const uuids = request.tokens.map((id) => `${scene.uuid}.Token.${id}`);
  const named = uuids.flatMap((uuid) => findToken(uuid) ?? []);
  const own = named.filter((each) => owns(user, each));
  if (own.length === 0) throw new Refusal("notOwner");
  if (allows && named.some((each) => !own.includes(each) && !hasAgreed(each))) return storeRequest(scene, own, request);
  const agreed = scene.tokens.filter(hasAgreed);
  await storeRequest(scene, agreed, null);
  if (!allows) return tellAnswer(agreed, user, "refused");
  let result: TieResult | undefined;
  try {
    result = await makeTies(tokensIn({ tokens: uuids, mode: "public" }, user, true), request);
  } finally {
    await tellAnswer(agreed, user, result === "tied" ? "allowed" : "failed");
  }
}
