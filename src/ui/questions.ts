import { actorsWith, allTokens, flagOf, on, owns, type Data } from "../foundry/documents";
import { markOf } from "../foundry/moves";
import { notify, render, t } from "../foundry/text";
import { actionsFor } from "../play/incidents/actions";
import { allIncidents } from "../play/incidents/cards";
import { act } from "../play/incidents/revise";
import { answerJump } from "../play/lasting/clock";
import { spanWords } from "../play/lasting/marks";
import { nameOf } from "../play/lasting/notices";
import { aftermathOf, hasLasting } from "../play/lasting/state";
import { now } from "../play/lasting/time";
import { answer, mayAnswer } from "../play/moves/questions";
import { pendingOn, type Choice } from "../play/moves/token-state";
import { words } from "../rules/words";
import { inUnits, scaleOf } from "./forms/fields";
import { Panel, type Button } from "./forms/panel";

interface Prompt {
  /** Only a question that something waits for has one. */
  id?: string;
  title: string;
  text: string;
  buttons: Button[];
  answer(action: string): Promise<unknown>;
}

const PREFIX = "ask-";
/** The question that each open window asks, by the window's name. */
const asking = new Map<string, string | undefined>();

/** Opens, replaces or closes one subject's question. It takes no focus, so the arrow keys go on working. */
function ask(subject: string, prompt: Prompt | null): void {
  const name = PREFIX + subject.replace(/\W/g, "-");
  if (prompt?.id && asking.get(name) === prompt.id && Panel.names().includes(name)) return;
  asking.delete(name);
  Panel.close(name);
  if (!prompt) return;
  const others = Panel.names().filter((each) => each.startsWith(PREFIX)).length;
  asking.set(name, prompt.id);
  Panel.open({
    name,
    title: prompt.title,
    icon: "fa-person-falling",
    position: { width: 380, top: 70 + (others % 5) * 150 },
    html: () => render("question", prompt),
    async click(action, _button, panel) {
      await prompt.answer(action);
      await panel.close({ animate: false });
    },
  });
}

const ICONS: Record<Choice, string> = {
  fell: "fa-person-falling",
  "did-not-fall": "fa-person",
  cross: "fa-person-running",
  climb: "fa-arrow-up",
  stay: "fa-hand",
};

/** A question about a move goes to the mover and the GMs. */
function askAbout(token: TokenDocument): void {
  const question = pendingOn(token);
  const mine =
    question?.kind === "question" &&
    (game.user.isGM || (question.mover === game.user.id && owns(game.user, token) && mayAnswer(question, game.user)));
  if (!mine) return ask(token.uuid, null);
  const scale = scaleOf(token.parent);
  const values = { name: token.name, height: inUnits(question.feet, scale), unit: scale.name };
  const past = question.about === "lowered" || question.about === "aloft";
  ask(token.uuid, {
    id: question.id,
    title: t("title"),
    text: t(`Question.${question.about}`, values),
    buttons: question.choices.map((action) => ({
      action,
      icon: ICONS[action],
      label: t(`Question.${past ? "Past" : "Choice"}.${action}`, values),
    })),
    answer: (choice) => answer({ token: token.uuid, question: question.id, choice: choice as Choice }),
  });
}

function askAboutJump(actor: Actor): void {
  const asked = game.user.isGM && hasLasting(actor) && aftermathOf(actor).asked;
  if (!asked) return ask(actor.uuid, null);
  ask(actor.uuid, {
    id: `${actor.uuid} ${asked.from}`,
    title: t("title"),
    text: t("Question.jump", { name: nameOf(actor), time: spanWords(now() - asked.from) }),
    buttons: [
      { action: "hold-clock", label: t("Question.Choice.hold-clock"), icon: "fa-pause" },
      { action: "let-pass", label: t("Question.Choice.let-pass"), icon: "fa-skull" },
    ],
    answer: (action) => answerJump({ actor: actor.uuid, passes: action === "let-pass" }),
  });
}

/** Ctrl+Z moves the token back and nothing else, so those who may are offered the card's Undo. */
function offerUndo(token: TokenDocument, id: string, byMe: boolean): void {
  const { message, incident } = allIncidents().find((each) => each.incident.id === id) ?? {};
  if (!message || !incident || incident.stage === "undone") return;
  if (!actionsFor(incident, game.user).includes("undo"))
    return void (byMe && notify("info", words("Question.askGm", { name: token.name })));
  ask(`undo-${id}`, {
    title: t("title"),
    text: t("Question.rewound", { name: token.name }),
    buttons: [
      { action: "undo", label: t("Action.undo"), icon: "fa-rotate-left" },
      { action: "keep", label: t("Question.Choice.keep"), icon: "fa-check" },
    ],
    answer: async (action) =>
      action === "undo" && act({ message: message.id!, incident: id, revision: incident.revision, action }),
  });
}

export function showQuestions(): void {
  on("updateToken", (token: TokenDocument, _changes: Data, options: Data, userId: string) => {
    if (flagOf(token, "pending")) askAbout(token);
    const rewinds = markOf(options)?.rewinds;
    if (rewinds) offerUndo(token, rewinds, userId === game.user.id);
  });
  on("deleteToken", (token: TokenDocument) => ask(token.uuid, null));
  on("deleteScene", (scene: Scene) => scene.tokens.forEach((token) => ask(token.uuid, null)));
  on("updateActor", askAboutJump);
  // A window that was closed unanswered comes back as time goes on.
  for (const hook of ["updateWorldTime", "updateCombat"]) on(hook, () => actorsWith("lasting").forEach(askAboutJump));
  const askAll = (): void =>
    allTokens()
      .filter((token) => flagOf(token, "pending"))
      .forEach(askAbout);
  on("userConnected", askAll);
  askAll();
  actorsWith("lasting").forEach(askAboutJump);
}
