import type { Mode } from "../../foundry/chat";
import { findToken } from "../../foundry/documents";
import { byLedger, findMarked, mark, markingOf } from "../../foundry/markings";
import { requireSurvey, sceneOf } from "../../foundry/survey";
import { Figure, spotOf } from "../../foundry/tokens";
import { requireName } from "../../rules/require";
import { firmGroundNear, stanceAt } from "../../terrain/body";
import { sprung } from "../../terrain/ground";
import { openIncidents, type Draft } from "../incidents/open";
import { isFalling } from "../moves/token-state";
import { isAirborne } from "../party";
import { existing, requireGm } from "../referee/guards";
import { request } from "../referee/queue";
import { neverFalls } from "../traits";
import type { FallCause } from "./cause";
import { occasionOf } from "./order";
import { routeOf } from "./route";
import { causeOf, draftOf } from "./start";

const TRAP_ACTIONS = ["spring", "reset", "reveal"] as const;
export type TrapAction = (typeof TRAP_ACTIONS)[number];

/** The falls of those whom nothing would hold if these lids opened and these floors gave way. */
export function fallsThrough(scene: Scene, opened: string[]): { token: TokenDocument; cause: FallCause }[] {
  const { ground, unit } = requireSurvey(scene);
  return scene.tokens.contents.flatMap((token) => {
    if (neverFalls(token) || isAirborne(token) || isFalling(token)) return [];
    const figure = new Figure(token, unit);
    const stands = (on: typeof ground): boolean => Boolean(stanceAt(on, figure, figure.placeOf()).layer);
    if (!stands(ground) || stands(sprung(ground, opened))) return [];
    const here = spotOf(token);
    const firm = firmGroundNear(sprung(ground, opened), figure, figure.placeOf());
    const route = routeOf(figure, ground, { over: here, safe: firm ? figure.spotAt(firm) : here, opened });
    return [{ token, cause: causeOf(token, firm ? route : { ...route, lidSave: false, handhold: false }) }];
  });
}

/** Adds the falls of those who were standing on a lid that one of these opens. Only a GM's window can open it for them. */
export function withBystanders(drafts: Draft[]): Draft[] {
  const falls = drafts.flatMap(({ cause }) => (cause.kind === "fall" && cause.route.opened.length ? [cause] : []));
  const scenes = new Set(game.user.isGM ? falls.flatMap(({ party }) => findToken(party.token)?.parent ?? []) : []);
  const others = [...scenes].flatMap((scene) =>
    fallsThrough(
      scene,
      falls.flatMap(({ route }) => route.opened),
    ),
  );
  const bystanders = others.filter(({ token }) => !drafts.some(({ cause }) => cause.party.token === token.uuid));
  return [...drafts, ...bystanders.map(({ token, cause }) => draftOf(token, cause))];
}

export const orderTrap = request("trap", async (order: { areas: string[]; action: TrapAction; mode: Mode }, user) => {
  requireGm(user);
  const action = requireName("action", order.action, TRAP_ACTIONS);
  const occasion = occasionOf(order.mode, user);
  const areas = order.areas.map((uuid) => existing(findMarked(uuid)));
  if (action === "spring") {
    const scenes = new Set(areas.flatMap((area) => sceneOf(area as never) ?? []));
    const falls = [...scenes].flatMap((scene) => fallsThrough(scene, order.areas));
    await openIncidents(
      falls.map(({ token, cause }) => draftOf(token, cause)),
      occasion,
    );
  }
  for (const area of areas) {
    const { sprung: open, hidden, lid = "none", kind } = markingOf(area) ?? {};
    const springs = kind === "floor" || lid !== "none";
    if (action === "spring" && springs && !open) await mark(area, { sprung: true }, byLedger());
    else if (action === "reset" && open) await mark(area, { sprung: false, ...(lid !== "none" && { hidden: true }) });
    else if (action === "reveal" && hidden) await mark(area, { hidden: false });
  }
});
