import { launch, notify } from "../../foundry/text";
import { befall } from "../../rules/clock/happenings";
import { MOST_POINTS, requireNumber } from "../../rules/require";
import { HOUR } from "../../rules/terms";
import { words } from "../../rules/words";
import { tableDice } from "../dice";
import { ownActor } from "../referee/guards";
import { request } from "../referee/queue";
import { system } from "../system";
import { nameOf, postNotices } from "./notices";
import { project } from "./project";
import { aftermathOf, chartNow, commit, governs, type OpenChart } from "./state";
import { actorTurn, now } from "./time";

/** Stores a chart, shows it on the actor and tells the table. */
export async function conclude(chart: OpenChart): Promise<void> {
  const { actor, aftermath } = chart;
  const asks = aftermath.doubt?.id !== aftermathOf(actor).doubt?.id && aftermath.doubt;
  await commit(chart);
  await project(actor);
  await postNotices([chart], asks ? { actor: actor.uuid, doubt: asks.id } : {});
}

/** A death effect. */
export function slay(chart: OpenChart, step?: string): Promise<void> {
  const event = {
    kind: "death-effect",
    hp: Math.max(0, chart.patient.hp ?? 0),
    turn: actorTurn(chart.actor).turn,
    at: now(),
  } as const;
  return befall(chart, event, tableDice(chart.actor), { source: step, took: event.hp });
}

function doubt(chart: OpenChart, about: "dice" | "healing", points: number): void {
  chart.aftermath.doubt = { id: foundry.utils.randomID(), about, points };
  chart.notices.push({ words: words(`Fallen.Doubt.${about}`, { points }), secret: true });
}

const reportBlow = request(
  "blow",
  async (blow: { actor: string; damage: number; before: number; dice?: number }, user) => {
    const chart = chartNow(ownActor(user, blow.actor));
    const { damage, dice } = blow;
    const stage = chart.aftermath.down?.state.stage;
    if (!chart.patient.mortal || chart.patient.hp! > 0) return;
    await befall(chart, { kind: "felled", damage, dice, at: now() }, tableDice(chart.actor), {
      took: requireNumber("before", blow.before, -MOST_POINTS, MOST_POINTS),
    });
    if (stage === "fallen" && dice === undefined) doubt(chart, "dice", damage);
    await conclude(chart);
  },
);

const reportCure = request("cure", async (cure: { actor: string; points: number; spell?: boolean }, user) => {
  const chart = chartNow(ownActor(user, cure.actor));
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
      if (damage >= before) launch(() => reportBlow({ actor: actor.uuid, damage, before, dice }));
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
