import { MODES } from "../../foundry/chat";
import { allTokens, findToken, on, owns, whole } from "../../foundry/documents";
import { note } from "../../foundry/moves";
import { requireSurvey } from "../../foundry/survey";
import { report } from "../../foundry/text";
import { Figure, sameSpot, spotOf } from "../../foundry/tokens";
import { dropTo } from "../../terrain/course";
import { allIncidents, cardOn, mayTouch } from "../incidents/cards";
import { inTheAir, type Card, type Incident } from "../incidents/incident";
import { openIncidents, type Draft } from "../incidents/open";
import { feetOf, questionOf } from "../moves/sequel";
import { landedOn, pendingOn, storedPending, type PendingFall } from "../moves/token-state";
import { existing, requireGm } from "../referee/guards";
import { attend, onDuty, request } from "../referee/queue";
import { routeOf } from "./route";
import { causeOf, draftOf } from "./start";
import { withBystanders } from "./traps";

function fallOn(token: TokenDocument): PendingFall | undefined {
  const pending = pendingOn(token);
  return pending?.kind === "fall" ? pending : undefined;
}

/** With no GM online, the mover referees its own token; if it has left too, one other owner does. */
function isMine(token: TokenDocument, { mover }: PendingFall): boolean {
  if (game.users.activeGM) return game.user.isActiveGM;
  const owners = game.users.filter((user) => user.active && owns(user, token));
  return (owners.find(({ id }) => id === mover) ?? owners[0]) === game.user;
}

/** The mover's window says only where the token slipped. The rest is worked out here. */
function draftFor(token: TokenDocument, pending: PendingFall): Draft {
  const { ground, unit, areas } = requireSurvey(token.parent!);
  const figure = new Figure(token, unit);
  const { at, safe, head, id } = pending;
  const opened = areas
    .filter(({ id, lid }) => pending.opened.includes(id) && lid && lid.opens !== "gm")
    .map((area) => area.id);
  const course = pending.lowered ? dropTo(ground, figure, figure.placeOf(safe), figure.placeOf(at).height) : undefined;
  const route = routeOf(figure, ground, { over: pending.lowered ? safe : at, safe, head, opened, course });
  const stale = pending.after !== (landedOn(token)?.incident ?? "");
  const rolls = stale ? [] : pending.rolls.filter(({ purpose }) => purpose === "footing");
  const cause = causeOf(token, stale ? { ...route, legs: [] } : route, { safe, footing: rolls.length > 0 });
  return draftOf(token, cause, { id, rolls });
}

const clear = (token: TokenDocument): Promise<void> => note(token, whole("pending", null));

async function sweep(): Promise<void> {
  const waiting = allTokens().flatMap((token) => {
    const pending = fallOn(token);
    return pending && isMine(token, pending) ? [{ token, pending }] : [];
  });
  const carded = new Map(waiting.length ? allIncidents().map(({ incident }) => [incident.id, incident]) : []);
  for (const batch of new Set(waiting.map(({ pending }) => pending.batch))) {
    const together = waiting.filter(
      ({ token, pending }) => pending.batch === batch && fallOn(token)?.id === pending.id,
    );
    const drafts: Draft[] = [];
    for (const { token, pending } of together) {
      const known = carded.get(pending.id);
      try {
        if (!known) drafts.push(draftFor(token, pending));
        else if (known.entries.every(({ state }) => state === "done")) await clear(token);
      } catch (error) {
        report(error);
        await clear(token);
      }
    }
    if (drafts.length === 0) continue;
    const { mover, mode } = together[0]!.pending;
    await openIncidents(withBystanders(drafts), {
      user: game.users.get(mover) ?? game.user,
      mode: MODES.includes(mode) ? mode : "public",
      batch,
    });
  }
}

/** The GM can always free a token that a fall is holding. */
export const release = request("release", async ({ token }: { token: string }, user) => {
  requireGm(user);
  await clear(existing(findToken(token)));
});

/** A fall outlives its card: a long one goes on, on a new card, and one that was waiting becomes a question. */
async function outlive({ incidents, audience }: Card): Promise<void> {
  for (const { id, cause, stage, rolls } of incidents) {
    const token = findToken(cause.party.token);
    const held = token && storedPending(token);
    if (held?.kind !== "held" || held.id !== id || !sameSpot(held.at, spotOf(token!))) continue;
    const mover = { id: game.user.id, mode: audience.whisper.length ? ("gm" as const) : ("public" as const) };
    if (stage === "falling" && cause.kind === "fall") {
      const draft = { id, rolls, stage, hidden: audience.secret, cause: { ...structuredClone(cause), start: held.at } };
      await openIncidents([draft], { user: game.user, mode: mover.mode, batch: id });
    } else
      await note(
        token!,
        whole(
          "pending",
          questionOf("aloft", held.at, mover, { feet: cause.kind === "fall" ? feetOf(cause.route) : 0 }),
        ),
      );
  }
}

export function watchPending(): void {
  on("deleteChatMessage", (message: ChatMessage) => {
    const card = cardOn(message);
    const own = (incident: Incident): boolean => {
      const token = findToken(incident.cause.party.token);
      return inTheAir(incident) && Boolean(token && mayTouch(message.author, token));
    };
    if (card?.incidents.some(own))
      attend(() => outlive({ ...card, incidents: card.incidents.filter(own) }), message.author);
  });
  const look = (token: TokenDocument): void => {
    const pending = fallOn(token);
    if (pending && isMine(token, pending)) attend(sweep, game.user);
  };
  on("updateToken", look);
  onDuty(() => allTokens().forEach(look));
}
