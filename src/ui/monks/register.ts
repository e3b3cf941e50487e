/** Gives Monk's Active Tile Triggers our actions, with their forms and summaries. */
import { ID, type Data } from "../../foundry/documents";
import { onAnyHook, onHook } from "../../foundry/hooks";
import { reportError, runDetached, say, t, wordsOf } from "../../foundry/text";
import { words, type Words } from "../../rules/words";
import { TRAP_ACTIONS } from "../../terrain/traps";
import { postponeFall } from "./expected";
import { readHeight, readPush, USUAL_DISTANCE, WAYS, type Way } from "./fields";
import {
  collectionFor,
  idPicked,
  movesTokens,
  pickedFor,
  type ActionName,
  type Monks,
  type Run,
  type StoredAction,
} from "./monks";
import { keepTrails } from "./trails";
import { takeTurn } from "./turns";

/** A picker is offered a document, or its object on the canvas. */
const kindOf = (offered: { documentName: string } | { document: { documentName: string } }): string =>
  ("documentName" in offered ? offered : offered.document).documentName;

const isToken = (offered: Parameters<typeof kindOf>[0]): boolean => kindOf(offered) === "Token";
const isPlace = (offered: Parameters<typeof kindOf>[0]): boolean => ["Tile", "Region"].includes(kindOf(offered));

const nameWay = (way: Way): string => t(way === "away" || way === "toward" ? `Monks.${way}` : `Compass.${way}`);

function listControls(name: ActionName): Data[] {
  const picker = { id: "entity", type: "select", subtype: "entity", defaultType: collectionFor(name) };
  if (!movesTokens(name)) {
    const options = { show: ["tile", "previous", "tagger"] };
    return [{ ...picker, name: t("Monks.trap"), placeholder: t("Monks.thisTile"), options, restrict: isPlace }];
  }
  const options = { show: ["token", "within", "players", "previous", "tagger"] };
  const who = { ...picker, name: t("Monks.tokens"), placeholder: t("Monks.triggering"), options, restrict: isToken };
  if (name === "fall")
    return [who, { id: "height", type: "text", name: t("Monks.height"), placeholder: t("Monks.toGround") }];
  const list = (): Data => Object.fromEntries(WAYS.map((way) => [way, nameWay(way)]));
  return [
    who,
    { id: "distance", type: "text", name: t("Monks.distance"), placeholder: USUAL_DISTANCE },
    { id: "direction", type: "list", name: t("Monks.direction"), list, defvalue: "away" },
  ];
}

async function describeAction(monks: Monks, name: ActionName, action: StoredAction): Promise<Words> {
  const picked = pickedFor(name, action);
  const [, tag] = /^tagger:(.*)/s.exec(idPicked(picked)) ?? [];
  const who = tag ? words("Monks.tagged", { tag }) : await monks.entityName(picked, collectionFor(name));
  if (name === "push") {
    const { distance, way } = readPush(action, canvas.scene);
    return words("Monks.Summary.push", { who, distance, way: nameWay(way) });
  }
  const height = name === "fall" && readHeight(action, canvas.scene);
  return height ? words("Monks.Summary.fallHeight", { who, height }) : words(`Monks.Summary.${name}`, { who });
}

/** The line in a tile's list of actions, as HTML. It is where a GM first learns that what was typed will not do. */
async function summarise(monks: Monks, name: ActionName, action: StoredAction): Promise<string> {
  const summary = await describeAction(monks, name, action).catch((error: unknown) =>
    words("Monks.Summary.refused", { action: words(`Monks.Name.${name}`), why: wordsOf(error) }),
  );
  return foundry.utils.escapeHTML(say(summary));
}

export function registerActions(monks: Monks): void {
  keepTrails();
  onHook("moveToken", (token) => runDetached(() => postponeFall(token)));
  monks.registerTileGroup(ID, "HARDLANDING.title");
  for (const name of ["fall", "push", ...TRAP_ACTIONS] as const)
    monks.registerTileAction(ID, name, {
      name: `HARDLANDING.Monks.Name.${name}`,
      requiresGM: !movesTokens(name),
      // The language may not have been loaded yet, and Monk's does not translate every part of a control.
      get ctrls() {
        return listControls(name);
      },
      content: (_registered: unknown, action: StoredAction) => summarise(monks, name, action),
      fn: (run: Run) =>
        takeTurn(run._id, async (at) => (await import("./run")).runAction(monks, name, run, at)).catch(reportError),
    });
  // Monk's pickers hear of a click on anything but a region.
  onAnyHook("controlRegion", (region: unknown, isControlled: boolean) => {
    if (isControlled && monks.waitingInput?.waitingfield?.data("restrict") === isPlace) monks.controlEntity(region);
  });
}
