/** The stored card is plain. This adds the side view, each creature's state, the GM's secrets and this user's buttons. */
import { hasHealthState } from "../../actors/health-state";
import {
  actionsFor,
  BUTTONS,
  canBeChanged,
  FOR_ALL,
  isFolded,
  offering,
  type Action,
} from "../../commands/buttons/table";
import { cardOn } from "../../foundry/cards";
import { findActor, idOf } from "../../foundry/documents";
import { lacksRuleset, loadRulebook, RULEBOOK } from "../../foundry/rulebook";
import { drawHtml, runDetached, say, t } from "../../foundry/text";
import type { AilmentLister } from "../../incidents/card-results";
import { buildCardView, listShown } from "../../incidents/card-view";
import { isSameData } from "../../rules/same";
import { words } from "../../rules/words";
import { isFall, isInTheAir, isUnfinished, type Incident } from "../../storage/card";
import { keepCardsCurrent } from "./refresh";
import { sideViewOf } from "./side-view";
import { loadAilments } from "./topics";

/** What the user has unfolded and last pressed, since each change to a card draws it afresh. */
const unfolded = new Set<string>();
let pressed: { message: string; selector: string } | null = null;

/** Loaded for the first card on which a creature has a health state. One with none has no ailments. */
let listAilments: AilmentLister | undefined;

const mayShowAilments = ({ content }: Incident): boolean =>
  content.results.flatMap(({ actor }) => findActor(actor) ?? []).some(hasHealthState);

function lacksItsRules(incident: Incident): boolean {
  if (!isFall(incident)) return false;
  const { rules, route } = incident.cause;
  return route.landing.extraDamage ? RULEBOOK.isMissing : lacksRuleset(rules.ruleset);
}

function viewOf(message: ChatMessage, incident: Incident, many: boolean): object {
  const { content, scale, veiled } = incident;
  const { user } = game;
  const actions = actionsFor(message, incident, user);
  const buildButton = (action: Action): object => {
    const { label, icon, isOn } = BUTTONS[action];
    return {
      action,
      label: say(label?.(incident, user) ?? words(`Action.${action}`)),
      icon,
      toggle: Boolean(isOn),
      on: isOn?.(incident) ?? false,
    };
  };
  const rowOf = (action: Action): string =>
    BUTTONS[action].icon ? "buttons" : isFolded(incident, action, user) ? "more" : "means";
  const listRow = (row: string): object[] => actions.filter((action) => rowOf(action) === row).map(buildButton);
  const waits = isInTheAir(incident) || incident.stage === "rolled" || Boolean(incident.awaits);
  const view = buildCardView(incident, user.isGM, (actor, secrets) => listAilments?.(actor, secrets) ?? []);
  return {
    ...view,
    results: view.results.map((each) => ({
      ...each,
      opensHealth: each.ailments.length > 0 && findActor(each.actor)?.isOwner,
    })),
    notes: [
      ...view.notes,
      ...(waits && !canBeChanged(message, user) && !message.author?.active ? [t("Card.noGm")] : []),
    ],
    folded: many,
    applying: isUnfinished(incident) && !incident.failure,
    // The arrow beside an only roll would do what Reroll does.
    canReroll: actions.includes("reroll") && [...view.lines, ...view.minor].filter(({ purpose }) => purpose).length > 1,
    view: content.view && (user.isGM || !veiled) && sideViewOf(content.view, scale),
    buttons: listRow("buttons"),
    means: listRow("means"),
    more: listRow("more"),
  };
}

function buildContext(message: ChatMessage, incidents: Incident[]): object {
  const names = Object.keys(FOR_ALL) as (keyof typeof FOR_ALL)[];
  const forAll = names.filter((name) => offering(message, incidents, FOR_ALL[name]).length > 1);
  return {
    live: true,
    incidents: incidents.map((incident) => viewOf(message, incident, incidents.length > 1)),
    buttons: forAll.map((action) => ({ action, label: t(`Action.${action}`) })),
  };
}

function rememberPress(message: ChatMessage, button: HTMLElement): void {
  const id = button.closest<HTMLElement>("[data-incident]")?.dataset.incident ?? "";
  const { purpose, hlAction } = button.dataset;
  const own = purpose ? `[data-purpose="${CSS.escape(purpose)}"]` : `[data-hl-action="${hlAction}"]`;
  pressed = { message: idOf(message), selector: `[data-incident="${CSS.escape(id)}"] ${own}` };
}

function activate(message: ChatMessage, card: HTMLElement, incidents: Incident[]): void {
  card.addEventListener("click", (event) => {
    const button = (event.target as HTMLElement).closest<HTMLElement>("[data-hl-action]");
    // The first click of a double click redraws the card, and another button may then be under the second.
    if (!button || event.detail > 1) return;
    rememberPress(message, button);
    runDetached(async () => (await import("./press")).pressCardButton(message, button, incidents));
  });
  for (const details of card.querySelectorAll("details")) {
    const { fold } = details.dataset;
    if (!fold) continue;
    details.open = unfolded.has(fold);
    details.addEventListener("toggle", () => {
      // The newest card's fold opens below the end of the log. One that is only drawn again must not move the log.
      if (details.open && !unfolded.has(fold)) details.scrollIntoView({ block: "nearest" });
      unfolded[details.open ? "add" : "delete"](fold);
    });
  }
  if (pressed?.message !== message.id) return;
  const { selector } = pressed;
  const { ownerDocument } = card;
  setTimeout(
    () =>
      ownerDocument.activeElement === ownerDocument.body &&
      card.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true }),
  );
}

/** What each message's element was last drawn from. */
const drawnFrom = new WeakMap<HTMLElement, object>();

async function drawCard(message: ChatMessage, html: HTMLElement): Promise<void> {
  if (cardOn(message)?.incidents.some(lacksItsRules)) await loadRulebook();
  if (!listAilments && cardOn(message)?.incidents.some(mayShowAilments))
    listAilments = (await loadAilments()).ailmentsOf;
  const incidents = listShown(cardOn(message)?.incidents ?? []);
  if (!incidents.length || !message.isContentVisible || !html.querySelector(".hl-card")) return;
  const context = buildContext(message, incidents);
  if (isSameData(drawnFrom.get(html), context)) return;
  drawnFrom.set(html, context);
  await drawHtml("card", context, (live) => {
    const stale = html.querySelector(".hl-card");
    if (stale) stale.outerHTML = live;
    const card = html.querySelector<HTMLElement>(".hl-card");
    if (card) activate(message, card, incidents);
  });
}

export function registerCard(): void {
  // A card that somebody has mangled is left as its plain text.
  keepCardsCurrent((message, html) => void drawCard(message, html).catch((error: unknown) => console.error(error)));
  window.addEventListener("pointerdown", () => (pressed = null), { capture: true });
}
