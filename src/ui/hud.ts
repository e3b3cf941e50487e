import { chatMode } from "../foundry/chat";
import { on } from "../foundry/documents";
import { markedTile } from "../foundry/markings";
import { unitOf } from "../foundry/scenes";
import { launch, render, t } from "../foundry/text";
import { release } from "../play/falls/pending";
import { orderTrap, type TrapAction } from "../play/falls/traps";
import { pendingOn, stanceOn } from "../play/moves/token-state";
import { jumpOf } from "../play/moves/walker";
import { canFly, isAirborne } from "../play/party";
import { setting } from "../play/settings";
import { buildOf } from "../play/toughness/objects";
import { RULESETS } from "../rules/rulesets";
import { inUnits, scaleOf } from "./forms/fields";
import { trapButtons } from "./marking/section";
import { openMarking } from "./marking/sheets";
import { openCollision } from "./orders/collide";
import { canDrop, fallNow, openFall, send } from "./orders/fall";
import { openHit } from "./orders/hit";
import { openPush } from "./orders/push";
import { openCreature } from "./windows/creature";
import { openObject } from "./windows/object";
import { openTracks } from "./windows/tracks";

type Tool = [action: string, icon: string, run: () => unknown];

interface Hud<Document> {
  document: Document;
  close(): unknown;
}

/** The HUD's own document first, then the others that are selected with it. */
function selected<Document>(own: Document, layer: { controlled: { document: Document }[] } | undefined): Document[] {
  return [...new Set([own, ...(layer?.controlled ?? []).map(({ document }) => document)])];
}

async function addTools(
  hud: Hud<unknown>,
  element: HTMLElement,
  offered: (Tool | false | null | undefined)[],
  note?: string,
): Promise<void> {
  const tools = offered.filter((tool): tool is Tool => Boolean(tool));
  const html = await render("hud", {
    note,
    tools: tools.map(([action, icon]) => ({ action, icon, label: t(`Hud.${action}`) })),
  });
  element.querySelector(".hl-hud")?.remove();
  element.insertAdjacentHTML("beforeend", html);
  for (const [action, , run] of tools) {
    element.querySelector(`[data-hl-action="${action}"]`)!.addEventListener("click", () => {
      launch(run);
      void hud.close();
    });
  }
}

function jumpNote(token: TokenDocument): string | undefined {
  const jump = jumpOf(token);
  const scale = scaleOf(token.parent);
  return (
    jump &&
    t("Hud.jumps", {
      long: inUnits(jump.long, scale),
      high: inUnits(jump.high, scale),
      drop: inUnits(jump.drop, scale),
      unit: scale.name,
    })
  );
}

function tokenTools(hud: Hud<TokenDocument>, element: HTMLElement): Promise<void> {
  const { document: token } = hud;
  const tokens = (): TokenDocument[] => selected(token, canvas.tokens ?? undefined);
  const { isGM } = game.user;
  const toughness = isGM && RULESETS[setting("ruleset")].toughness;
  const aloft = unitOf(token.parent!) !== null && canDrop(token);
  const flies = isAirborne(token) || canFly(token.actor);
  const climbs = token.movementAction === "climb" || (stanceOn(token).aloft && !flies);
  const tools: (Tool | false | null | undefined)[] = [
    ["fall", "fa-person-falling", () => fallNow(tokens())],
    aloft && ["fall-from", "fa-ruler-vertical", () => openFall(tokens())],
    aloft && flies && ["dive", "fa-dove", () => openFall([token], "dive")],
    aloft && climbs && ["climb-check", "fa-hands", () => send([token], { as: "climb" })],
    ["push", "fa-hand-fist", () => openPush(tokens())],
    ["collide", "fa-explosion", () => openCollision(token)],
    toughness && ["hit", "fa-hand-back-fist", () => openHit(tokens())],
    toughness && token.actor && ["tracks", "fa-list-check", () => openTracks(token.actor!)],
    toughness && ["object", "fa-cube", () => openObject(token)],
    ["creature", "fa-sliders", () => openCreature(token)],
    isGM && pendingOn(token) && ["release", "fa-unlock", () => release({ token: token.uuid })],
  ];
  return addTools(hud, element, tools, jumpNote(token));
}

function tileTools(hud: Hud<TileDocument>, element: HTMLElement): Promise<void> {
  const { document: tile } = hud;
  const tiles = (): TileDocument[] => selected(tile, canvas.tiles ?? undefined);
  const trap = (action: string) => (): unknown =>
    orderTrap({
      areas: tiles()
        .filter(markedTile)
        .map(({ uuid }) => uuid),
      action: action as TrapAction,
      mode: chatMode(),
    });
  const toughness = RULESETS[setting("ruleset")].toughness;
  return addTools(hud, element, [
    ["mark", "fa-mountain", () => openMarking(tiles())],
    ...trapButtons(markedTile(tile)?.marking ?? {}).map(({ action, icon }): Tool => [action, icon!, trap(action)]),
    toughness && ["object", "fa-cube", () => openObject(tile)],
    toughness && buildOf(tile) && ["hit", "fa-hand-back-fist", () => openHit(tiles().filter(buildOf))],
  ]);
}

export function registerHuds(): void {
  on("renderTokenHUD", (hud: Hud<TokenDocument>, element: HTMLElement) => launch(() => tokenTools(hud, element)));
  on("renderTileHUD", (hud: Hud<TileDocument>, element: HTMLElement) => launch(() => tileTools(hud, element)));
}
