import { listIncidentsWithId } from "../foundry/card-index";
import { cardOn } from "../foundry/cards";
import type { Data } from "../foundry/documents";
import { advanceDescents } from "../incidents/descent";
import { goOnAfterAttempts } from "../incidents/go-on";
import { landFall } from "../incidents/land";
import { reportToParties } from "../incidents/party-reports";
import { listRequested } from "../incidents/requests";
import { reviseIncidents, type NextStep } from "../incidents/revise";
import { followLeader, listLeaders } from "../incidents/tied-falls";
import { findMovedSince } from "../incidents/ties/rope";
import { existing } from "../referee/guards";
import { isIdle, leaderOf } from "../resolve/ties";
import { Refusal } from "../rules/words";
import { isFall, type Card, type Incident } from "../storage/card";
import { actionsFor, PRESSES, requireOffered, type Action } from "./buttons/table";
import { allowPush } from "./push";
import { cutRope, haulUp } from "./ropes";

export interface Click {
  message: string;
  /** Each incident that the button is for, with the revision of it that the user was looking at. */
  incidents: { id: string; revision: number }[];
  action: Action;
  details?: Data;
}

/** A fall follows what has been done to its leader, on this card or another: undoing it, amending it, or saving its faller. */
function reviseFollower(
  message: ChatMessage,
  follower: Incident,
  card: Card,
  action: Action,
  user: User,
): NextStep | null {
  const id = leaderOf(follower.cause) ?? "";
  const leader = card.incidents.find((each) => each.id === id) ?? listIncidentsWithId(id)[0]?.incident;
  if (!leader || !isFall(follower) || follower.stage === "undone") return null;
  if (action === "undo") return "undo";
  const amends =
    action === "amend" && (isIdle(follower.cause) || actionsFor(message, follower, user).includes("amend"));
  const goesOn = follower.stage === "waiting" && !follower.awaits && leader.stage !== "waiting";
  if (goesOn && leader.stage === "falling" && follower.cause.descent) follower.stage = "falling";
  else if (goesOn) landFall(follower);
  return followLeader(follower, leader, amends) || goesOn ? "rework" : null;
}

/** The ids of a card's incidents that follow from these, which are added to them. A card lists each after its leader. */
function takeFollowers(message: ChatMessage, reached: Set<string>): string[] {
  return (cardOn(message)?.incidents ?? []).flatMap(({ id, cause }) => {
    if (reached.has(id) || !reached.has(leaderOf(cause) ?? "")) return [];
    reached.add(id);
    return id;
  });
}

/** A hidden follower is on a card of its own, and may lead others in its turn. */
async function reviseOtherCards(author: User | null, reached: Set<string>, action: Action, user: User): Promise<void> {
  const { size } = reached;
  for (const message of game.messages.filter((each) => each.author === author)) {
    const ids = takeFollowers(message, reached);
    if (ids.length)
      await reviseIncidents(
        message,
        ids,
        (follower, card) => reviseFollower(message, follower, card, action, user),
        user,
      );
  }
  if (reached.size > size) await reviseOtherCards(author, reached, action, user);
}

/**
 * What came last is taken back first. But the first of a file returns to the edge before those behind it, and a
 * follower to wherever its leader has.
 */
function orderForUndo(incidents: Incident[]): Incident[] {
  const depth = (incident: Incident): number => listLeaders(incident, incidents).length;
  // All of a token's own incidents take the place in the file of its last.
  const walked = (incident: Incident): number => {
    const { cause } = incidents.findLast((each) => each.cause.victim.token === incident.cause.victim.token) ?? incident;
    return (cause.kind === "fall" && cause.walked) || 0;
  };
  return incidents.toReversed().sort((a, b) => depth(a) - depth(b) || walked(a) - walked(b));
}

/** One who has been cut loose since would be charged for the same drop twice, and one hauled up for a drop that it never made. */
function refuseSecondFall(incident: Incident): void {
  const name = findMovedSince(incident);
  if (name !== undefined) throw new Refusal("leftRope", { name });
}

export async function pressButton(
  { message: id, incidents: seen, action, details = {} }: Click,
  user: User,
): Promise<void> {
  const message = existing(game.messages.get(id));
  const shown = existing(cardOn(message));
  const { incidents } = shown;
  const revisions = new Map(seen.map(({ id, revision }) => [id, revision]));
  const ordered = action === "undo" ? orderForUndo(incidents) : incidents;
  const clicked = ordered.filter(({ id, revision }) => revisions.get(id) === revision);
  for (const incident of clicked) requireOffered(message, incident, user, action);
  const mode = shown.audience.whisper.length ? "gm" : "public";
  if (action === "haul" || action === "cut") {
    const tokens = clicked.flatMap(({ cause }) => cause.victim.token ?? []);
    return tokens.length ? (action === "haul" ? haulUp : cutRope)({ tokens, mode }, user) : undefined;
  }
  if (action === "reroll") clicked.forEach(refuseSecondFall);
  const isRequest = clicked.some(({ request }) => request);
  if (isRequest && action === "apply" && (message.author?.isGM ?? true)) return allowPush(message);

  const pressed = isRequest && action === "undo" ? listRequested(shown) : clicked;
  const ids = pressed.map(({ id }) => id);
  const reached = new Set(ids);
  await reviseIncidents(
    message,
    [...ids, ...takeFollowers(message, reached)],
    (incident, card) =>
      ids.includes(incident.id)
        ? PRESSES[action](incident, { details, user, author: message.author })
        : reviseFollower(message, incident, card, action, user),
    user,
  );
  await reviseOtherCards(message.author, reached, action, user);
  await reportToParties(incidents.filter((each) => reached.has(each.id)));
  if (action === "roll" || action === "reroll") {
    const card = existing(cardOn(message));
    const attempts = card.incidents.filter((each) => ids.includes(each.id));
    await goOnAfterAttempts(attempts, user, { mode, batch: card.batch });
  }
  // The rounds of a long fall, or its whole combat, may have gone by while a check waited.
  if (action === "roll") await advanceDescents();
}
