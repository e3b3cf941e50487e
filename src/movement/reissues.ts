/** Another module may refuse a move that we have judged, and make it again itself, as Midi-QOL does a grappler's. */
import { ID, idOf, type Data } from "../foundry/documents";
import { moveTagOf, type MoveTag } from "../foundry/moves";
import { samePosition, type CornerPosition } from "../terrain/position";

/** What the judge made of one token's move from one place. */
interface Judgement {
  token: string;
  from: CornerPosition;
  tag: MoveTag;
}

/** Midi-QOL drops a move's options but keeps its `constrainOptions`, even when the GM's window makes it (grapple.ts). */
export const withJudgement = (options: Data, token: TokenDocument, from: CornerPosition, tag: MoveTag): Data => ({
  ...options,
  constrainOptions: { ...(options.constrainOptions as Data), [ID]: { token: idOf(token), from, tag } },
});

/** Gives a judged move back the tag that it has lost, if it is one. It may come from a player, so it stores only our flags. */
export function restoreJudgement(token: TokenDocument, { origin, constrainOptions }: Movement, options: Data): boolean {
  const judgement = Reflect.get(constrainOptions, ID) as Judgement | undefined;
  if (judgement?.token !== token.id || !samePosition(judgement.from, origin)) return false;
  const { onward, reasons, extraUpdate = {} } = judgement.tag;
  const flags = Object.entries(extraUpdate).filter(([key]) => key.startsWith(`flags.${ID}.`));
  options[ID] = { onward, reasons, judged: true, extraUpdate: Object.fromEntries(flags), extraFor: token.id };
  return true;
}

/** Levels' stairs stop a move, and send the rest to another storey with the same options. Nobody has judged that (regionHandler.js). */
export function dropSpentTag({ movement }: TokenDocument, { chain }: Movement, options: Data): void {
  const id = moveTagOf(options)?.id;
  if (id && !chain.length && id === moveTagOf(movement.updateOptions as Data)?.id) delete options[ID];
}

/** We give way once this many of a token's judged moves have been refused, each within `ROUND_MS` of the last. */
const MOST_REFUSALS = 2;
const ROUND_MS = 1000;

const refusals = new WeakMap<TokenDocument, { count: number; at: number }>();

function countRefusals(token: TokenDocument): number {
  const last = refusals.get(token);
  return last && performance.now() - last.at < ROUND_MS ? last.count : 0;
}

export const noteRefusal = (token: TokenDocument): void =>
  void refusals.set(token, { count: countRefusals(token) + 1, at: performance.now() });

/** Whether another module keeps refusing this token's judged moves. Its own then goes ahead, and is checked where it ends. */
export const givesWay = (token: TokenDocument): boolean => countRefusals(token) >= MOST_REFUSALS;
