import { woundOf, type Aftermath } from "../../rules/clock/aftermath";
import { unfell } from "../../rules/clock/happenings";
import type { Injury } from "../../rules/injuries/matrix";
import type { Difference } from "../../systems/adapter";
import type { EntryKind } from "../incidents/entries";
import { receiptFor, refund } from "../incidents/receipts";
import { roundSeconds } from "../system";
import { slay, takeBackBlow } from "./fallen";
import { chartOf, commit } from "./state";
import { now } from "./time";

type Nothing = Record<string, never>;

/** Removes a wound or a regeneration, gives back what it has done so far, and ends any Fallen state that it caused. */
async function takeBackFlow(actor: Actor, step: string, list: "wounds" | "regains"): Promise<void> {
  const chart = chartOf(actor);
  const { aftermath, patient } = chart;
  const index = aftermath[list].findIndex(({ id }) => id === step);
  if (index < 0) return;
  const [flow] = aftermath[list].splice(index, 1) as Aftermath["wounds"];
  if (patient.hp !== null) patient.hp -= flow!.dealt;
  Object.assign(aftermath, unfell(aftermath, step, 0));
  await commit(chart);
}

export const wound: EntryKind<Actor, { injury: Injury; damage: number; upTo: number; intelligence: number }, Nothing> =
  {
    documents: ["Actor"],
    prepare: () => ({}),
    async apply({ document: actor, change, step }) {
      const chart = chartOf(actor);
      if (chart.aftermath.wounds.some(({ id }) => id === step)) return;
      chart.aftermath.wounds.push(woundOf(step, change.injury, change, now(), roundSeconds()));
      await commit(chart);
    },
    revert: ({ document, step }) => takeBackFlow(document, step, "wounds"),
  };

export const regain: EntryKind<Actor, { rate: number; left: number; upTo: number }, Nothing> = {
  documents: ["Actor"],
  prepare: () => ({}),
  async apply({ document: actor, change: { rate, left, upTo }, step }) {
    const chart = chartOf(actor);
    if (chart.aftermath.regains.some(({ id }) => id === step)) return;
    chart.aftermath.regains.push({ id: step, rate, left, upTo, dealt: 0, due: now() + roundSeconds() });
    await commit(chart);
  },
  revert: ({ document, step }) => takeBackFlow(document, step, "regains"),
};

/** A killing injury under the Fallen rule. `damage` ties it to the blow that it follows, so a reroll renews it. */
export const deathEffect: EntryKind<Actor, { damage: number }, { dealt?: Difference }> = {
  documents: ["Actor"],
  prepare: () => ({}),
  async apply({ document: actor, step, difference }) {
    if (!receiptFor(actor, step)) {
      const chart = chartOf(actor);
      await slay(chart, step);
      await commit(chart, { step });
    }
    difference.dealt = receiptFor(actor, step);
  },
  async revert({ document: actor, step, difference }) {
    await refund(actor, step, difference.dealt);
    await takeBackBlow(actor, step, 0);
  },
};
