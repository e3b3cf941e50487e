import { launch } from "../../foundry/text";
import { isDead } from "../../rules/clock/aftermath";
import { bleed } from "../../rules/clock/happenings";
import { effectsOf } from "../../rules/injuries/effects";
import { words } from "../../rules/words";
import { tableDice } from "../dice";
import { ownActor } from "../referee/guards";
import { request } from "../referee/queue";
import { roundSeconds } from "../system";
import { conclude } from "./fallen";
import { aftermathOf, chartNow, hasLasting } from "./state";
import { now } from "./time";

const brokenBacks = (actor: Actor): string[] =>
  hasLasting(actor)
    ? aftermathOf(actor)
        .wounds.filter(
          ({ letter, over, movedAt = -Infinity }) => letter === "N" && !over && now() >= movedAt + roundSeconds(),
        )
        .map(({ id }) => id)
    : [];

/** Moving a creature with a broken back hurts it, at most once a round. */
export async function jolt(actor: Actor): Promise<void> {
  const ids = brokenBacks(actor);
  if (ids.length === 0) return;
  const chart = chartNow(actor);
  for (const id of ids) {
    const wound = chart.aftermath.wounds.find((each) => each.id === id)!;
    if (isDead(chart.aftermath, chart.patient)) break;
    wound.movedAt = now();
    const points = effectsOf(wound, wound.damage).whenMoved;
    chart.notices.push({ words: words("Clock.bleeds.N", { points }) });
    await bleed(chart, id, points, now(), tableDice(actor));
  }
  await conclude(chart);
}

const reportMove = request("moved", ({ actor }: { actor: string }, user) => jolt(ownActor(user, actor)));

export function jolted({ actor }: TokenDocument): void {
  if (actor && brokenBacks(actor).length) launch(() => reportMove({ actor: actor.uuid }));
}
