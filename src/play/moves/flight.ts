import { chatMode, type Mode } from "../../foundry/chat";
import { on, whole } from "../../foundry/documents";
import { note } from "../../foundry/moves";
import { surveyOf } from "../../foundry/survey";
import { launch } from "../../foundry/text";
import { Figure, spotOf } from "../../foundry/tokens";
import { stanceAt } from "../../terrain/body";
import { courseFrom } from "../../terrain/course";
import { canFly, isAirborne } from "../party";
import { ownToken } from "../referee/guards";
import { request } from "../referee/queue";
import { system } from "../system";
import { neverFalls } from "../traits";
import { answer } from "./questions";
import { feetOf, pendingFall, questionOf } from "./sequel";
import { pendingOn } from "./token-state";
import { triggerMode } from "./triggers";
import { walkerOf } from "./walker";

interface Flight {
  /** Something keeps it in the air. */
  upheld: boolean;
  /** That is, or includes, its own fly speed. */
  winged: boolean;
}

function flightOf(token: TokenDocument, actor: Actor): Flight {
  if (system().has(actor, "hovering")) return { upheld: true, winged: false };
  const { value = 1, max = 0 } = system().health(actor) ?? {};
  const able = value > 0 || max <= 0;
  const winged = able && canFly(actor);
  return { upheld: winged || (able && isAirborne(token) && !system().has(actor, "prone")), winged };
}

/** With `ask`, the actor has several tokens in the air, and charging each would be a guess. */
const grounded = request("grounded", async (order: { token: string; mode: Mode; ask: boolean }, user) => {
  const token = ownToken(user, order.token);
  const survey = surveyOf(token.parent!);
  if (!survey || neverFalls(token) || pendingOn(token)) return;
  const figure = new Figure(token, survey.unit);
  const course = courseFrom(survey.ground, figure, figure.placeOf());
  const mode = triggerMode("flight", token.parent!, survey);
  if (course.legs[0]?.kind !== "drop" || mode === "off") return;
  const [at, mover] = [spotOf(token), { id: user.id!, mode: order.mode }];
  const asks = (order.ask || mode === "ask") && !walkerOf(figure).harmless(course);
  await note(
    token,
    whole("pending", asks ? questionOf("aloft", at, mover, { feet: feetOf(course) }) : pendingFall(token, at, mover)),
  );
});

function inTheAir(token: TokenDocument): boolean {
  const survey = surveyOf(token.parent!);
  const figure = survey && new Figure(token, survey.unit);
  return Boolean(figure && !stanceAt(survey.ground, figure, figure.placeOf()).layer);
}

/** An actor's tokens that are in play. One left behind on an old scene is not. */
function tokensInPlay(actor: Actor): TokenDocument[] {
  if (actor.token) return [actor.token];
  const scenes = [...new Set([game.scenes.viewed, game.scenes.active])];
  return scenes.flatMap(
    (scene) => scene?.tokens.filter((token) => token.actorLink && token.actorId === actor.id) ?? [],
  );
}

/** How each token of an actor flew just before this window changed it. */
const before = new WeakMap<Actor, [TokenDocument, Flight][]>();

function compare(actor: Actor): void {
  const flights = before.get(actor) ?? [];
  before.delete(actor);
  const lost = flights.filter(([token, was]) => {
    const is = flightOf(token, actor);
    const question = pendingOn(token);
    if (is.upheld && !was.upheld && question?.kind === "question" && question.about === "aloft") {
      launch(() => answer({ token: token.uuid, question: question.id, choice: "did-not-fall" }));
    }
    const unwinged = was.winged && !is.winged && !system().has(actor, "hovering");
    return was.upheld && (!is.upheld || unwinged) && inTheAir(token);
  });
  for (const [{ uuid }] of lost) launch(() => grounded({ token: uuid, mode: chatMode(), ask: lost.length > 1 }));
}

interface Part {
  documentName: string;
  parent: Part | null;
}

const actorOf = (document: Part): Actor | null =>
  document.documentName === "Actor" ? (document as unknown as Actor) : document.parent && actorOf(document.parent);

/** Notices, with no move, that a flier can no longer fly. */
export function watchFlight(): void {
  const changes = [
    "UpdateActor",
    ...["ActiveEffect", "Item"].flatMap((kind) => ["Create", "Update", "Delete"].map((action) => action + kind)),
  ];
  for (const change of changes) {
    on(`pre${change}`, (document: Part) => {
      const actor = actorOf(document);
      if (actor)
        before.set(
          actor,
          tokensInPlay(actor).map((token) => [token, flightOf(token, actor)]),
        );
    });
    on(change[0]!.toLowerCase() + change.slice(1), (document: Part, ...more: unknown[]) => {
      const actor = actorOf(document);
      if (actor && more.at(-1) === game.user.id) compare(actor);
    });
  }
}
