import { chatMode, type Mode } from "../../foundry/chat";
import { on, tokensOf, whole } from "../../foundry/documents";
import { note } from "../../foundry/moves";
import { surveyOf } from "../../foundry/survey";
import { launch } from "../../foundry/text";
import { Figure, spotOf } from "../../foundry/tokens";
import { stanceAt } from "../../terrain/body";
import { courseFrom, type Course } from "../../terrain/course";
import { canFly, isDowned } from "../party";
import { ownActor } from "../referee/guards";
import { request } from "../referee/queue";
import { system } from "../system";
import { neverFalls } from "../traits";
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

export function flightOf(actor: Actor): Flight {
  const has = (condition: "hovering" | "flying" | "prone"): boolean => system().has(actor, condition);
  if (has("hovering")) return { upheld: true, winged: false };
  const winged = canFly(actor);
  return { upheld: winged || (has("flying") && !has("prone") && !isDowned(actor)), winged };
}

/** The fall that waits beneath a token that is in the air. */
function dropBeneath(token: TokenDocument): { course: Course; harmless: boolean; mode: string } | null {
  const survey = surveyOf(token.parent!);
  if (!survey || neverFalls(token) || pendingOn(token)) return null;
  const figure = new Figure(token, survey.unit);
  const course = stanceAt(survey.ground, figure, figure.placeOf()).layer
    ? null
    : courseFrom(survey.ground, figure, figure.placeOf());
  const mode = triggerMode("flight", token.parent!, survey);
  return course?.legs[0]?.kind === "drop" && mode !== "off"
    ? { course, mode, harmless: walkerOf(figure).harmless(course) }
    : null;
}

const grounded = request("grounded", async ({ actor, mode }: { actor: string; mode: Mode }, user) => {
  const mover = { id: user.id!, mode };
  for (const token of tokensOf(ownActor(user, actor))) {
    const drop = dropBeneath(token);
    if (!drop) continue;
    const at = spotOf(token);
    const asks = drop.mode === "ask" && !drop.harmless;
    await note(
      token,
      whole(
        "pending",
        asks ? questionOf("aloft", at, mover, { feet: feetOf(drop.course) }) : pendingFall(token, at, mover),
      ),
    );
  }
});

/** How each actor flew just before this window changed it. */
const before = new WeakMap<Actor, Flight>();

function actorOf(document: { documentName: string; parent: unknown }): Actor | null {
  if (document.documentName === "Actor") return document as Actor;
  return document.parent ? actorOf(document.parent as typeof document) : null;
}

function compare(actor: Actor): void {
  const was = before.get(actor);
  before.delete(actor);
  if (!was) return;
  const is = flightOf(actor);
  const lost = !is.upheld || (was.winged && !is.winged && !system().has(actor, "hovering"));
  if (lost && tokensOf(actor).some(dropBeneath)) launch(() => grounded({ actor: actor.uuid, mode: chatMode() }));
}

/** Notices, with no move, that a flier can no longer fly. */
export function watchFlight(): void {
  const changes = [
    "UpdateActor",
    ...["ActiveEffect", "Item"].flatMap((kind) => ["Create", "Update", "Delete"].map((action) => action + kind)),
  ];
  for (const change of changes) {
    on(`pre${change}`, (document: Parameters<typeof actorOf>[0]) => {
      const actor = actorOf(document);
      const flight = actor && flightOf(actor);
      if (flight?.upheld) before.set(actor!, flight);
    });
    on(change[0]!.toLowerCase() + change.slice(1), (document: Parameters<typeof actorOf>[0]) => {
      const actor = actorOf(document);
      if (actor) compare(actor);
    });
  }
}
