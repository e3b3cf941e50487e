import { launch, notify } from "../../foundry/text";
import { befall, unfell } from "../../rules/clock/happenings";
import { MOST_POINTS, requireNumber } from "../../rules/require";
import { HOUR } from "../../rules/terms";
import { words } from "../../rules/words";
import { tableDice } from "../dice";
import { ownActor } from "../referee/guards";
import { request } from "../referee/queue";
import { system } from "../system";
import { nameOf, postNotices } from "./notices";
import { project } from "./project";
import { aftermathOf, chartOf, commit, governs, hasLasting, type OpenChart } from "./state";
import { actorTurn, now } from "./time";

/** Stores a chart, shows it on the actor and tells the table. */
export async function conclude(chart: OpenChart): Promise<void> {
  const { actor, aftermath } = chart;
  const asks = aftermath.doubt?.id !== aftermathOf(actor).doubt?.id && aftermath.doubt;
  await commit(chart);
  await project(actor);
  await postNotices([chart], asks ? { actor: actor.uuid, doubt: asks.id } : {});
}

/** A blow of the ledger's own, to a creature that the Fallen rule may cover. */
export async function strikeDown(actor: Actor, step: string, damage: number, dice: number): Promise<void> {
  if (!governs(actor) || damage <= 0) return;
  const chart = chartOf(actor);
  if (chart.patient.hp! > 0 || chart.aftermath.down?.blows.some(({ id }) => id === step)) return;
  await befall(
    chart,
    { kind: chart.aftermath.down ? "hurt" : "felled", damage, dice, at: now() },
    tableDice(actor),
    step,
  );
  await commit(chart);
}

/** A death effect. */
export function slay(chart: OpenChart, step?: string): Promise<void> {
  const event = {
    kind: "death-effect",
    hp: Math.max(0, chart.patient.hp ?? 0),
    turn: actorTurn(chart.actor).turn,
    at: now(),
  } as const;
  return befall(chart, event, tableDice(chart.actor), step);
}

export async function takeBackBlow(actor: Actor, step: string, dice: number): Promise<void> {
  if (!hasLasting(actor)) return;
  const chart = chartOf(actor);
  Object.assign(chart.aftermath, unfell(chart.aftermath, step, dice));
  await commit(chart);
}

function doubt(chart: OpenChart, about: "dice" | "healing", points: number): void {
  chart.aftermath.doubt = { id: foundry.utils.randomID(), about, points };
  chart.notices.push({ words: words(`Fallen.Doubt.${about}`, { points }), secret: true });
}

const reportBlow = request("blow", async (blow: { actor: string; damage: number; dice?: number }, user) => {
  const chart = chartOf(ownActor(user, blow.actor));
  const { damage, dice } = blow;
  const stage = chart.aftermath.down?.state.stage;
  if (!chart.patient.mortal || chart.patient.hp! > 0) return;
  await befall(chart, { kind: stage ? "hurt" : "felled", damage, dice, at: now() }, tableDice(chart.actor));
  if (stage === "fallen" && dice === undefined) doubt(chart, "dice", damage);
  await conclude(chart);
});

const reportCure = request("cure", async (cure: { actor: string; points: number; spell?: boolean }, user) => {
  const chart = chartOf(ownActor(user, cure.actor));
  const points = requireNumber("points", cure.points, 0, MOST_POINTS);
  const before = chart.aftermath.down?.state;
  if (cure.spell) await befall(chart, { kind: "healed", points, at: now() }, tableDice(chart.actor));
  const hours = ((before?.until ?? 0) - (chart.aftermath.down?.state.until ?? before?.until ?? 0)) / HOUR;
  if (hours > 0) chart.notices.push({ words: words("Fallen.sooner", { hours }) });
  else if (chart.aftermath.down) doubt(chart, "healing", points);
  await conclude(chart);
});

/** Damage hooks fire only in the window that applies it, so any window blocks healing and reports a blow. */
export function watchHealth(): void {
  system().watch({
    governs,
    struck(actor, { damage, before, dice }) {
      if (damage >= before) launch(() => reportBlow({ actor: actor.uuid, damage, dice }));
    },
    healing(actor, { points, spell }) {
      const stone = spell && system().has(actor, "petrified");
      if (!stone && !aftermathOf(actor).down) return true;
      notify("info", words("Fallen.blocked", { name: nameOf(actor) }));
      if (spell !== false) launch(() => reportCure({ actor: actor.uuid, points, spell }));
      return false;
    },
  });
}
