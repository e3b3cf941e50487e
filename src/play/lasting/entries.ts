import { woundOf } from "../../rules/clock/aftermath";
import { takeBack } from "../../rules/clock/happenings";
import { sum } from "../../rules/dice";
import type { Injury } from "../../rules/injuries/matrix";
import type { Difference } from "../../systems/adapter";
import { tableDice } from "../dice";
import { pointsTaken } from "../incidents/damage";
import type { EntryKind } from "../incidents/entries";
import { receiptFor } from "../incidents/receipts";
import { setting } from "../settings";
import { roundSeconds } from "../system";
import { slay } from "./fallen";
import { aftermathOf, chartNow, commit } from "./state";
import { now } from "./time";

/** Removes a wound or a regeneration, and takes back what it has done so far. */
async function takeBackFlow(actor: Actor, step: string, list: "wounds" | "regains"): Promise<void> {
  const chart = chartNow(actor);
  const flows: { id: string; dealt: number }[] = chart.aftermath[list];
  const index = flows.findIndex(({ id }) => id === step);
  if (index < 0) return;
  await takeBack(chart, step, -flows.splice(index, 1)[0]!.dealt, tableDice(actor));
  await commit(chart);
}

export const wound: EntryKind<
  Actor,
  { injury: Injury; damage: number; upTo: number; intelligence: number },
  { cured: boolean }
> = {
  documents: ["Actor"],

  /** An injury that has been cured does not come back because the fall's damage is changed. */
  prepare(actor, { injury }, earlier) {
    const same = earlier?.state === "done" && earlier.change.injury.letter === injury.letter;
    return { cured: same && !aftermathOf(actor).wounds.some(({ id, over }) => id === earlier.step && !over) };
  },

  async apply({ document: actor, change, difference, step }) {
    const chart = chartNow(actor);
    if (difference.cured || setting("injuries") === "off" || chart.aftermath.wounds.some(({ id }) => id === step))
      return;
    chart.aftermath.wounds.push(woundOf(step, change.injury, change, now(), roundSeconds()));
    await commit(chart);
  },
  revert: ({ document, step }) => takeBackFlow(document, step, "wounds"),
};

/** `damage` ties it to the blow that it follows, so that a reroll renews it. */
export const regain: EntryKind<Actor, { rate: number; damage: number }, Record<string, never>> = {
  documents: ["Actor"],
  prepare: () => ({}),
  async apply({ document: actor, change: { rate }, step, entries }) {
    const chart = chartNow(actor);
    const blows = entries.filter(
      ({ kind, uuid, state }) => kind === "damage" && uuid === actor.uuid && state === "done",
    );
    const left = sum(
      blows
        .filter(({ change }) => change.spares)
        .map(({ difference }) => pointsTaken(actor, difference.dealt as Difference)),
    );
    if (left <= 0 || chart.aftermath.regains.some(({ id }) => id === step)) return;
    chart.aftermath.regains.push({ id: step, rate, left, dealt: 0, due: now() + roundSeconds() });
    await commit(chart);
  },
  revert: ({ document, step }) => takeBackFlow(document, step, "regains"),
};

/** A killing injury under the Fallen rule. */
export const deathEffect: EntryKind<Actor, { damage: number }, { dealt?: Difference }> = {
  documents: ["Actor"],
  prepare: () => ({}),
  async apply({ document: actor, step, difference }) {
    if (!receiptFor(actor, step)) {
      const chart = chartNow(actor);
      await slay(chart, step);
      await commit(chart, step);
    }
    difference.dealt = receiptFor(actor, step);
  },
  async revert({ document: actor, step, difference }) {
    const dealt = difference.dealt ?? receiptFor(actor, step);
    if (!dealt || receiptFor(actor, `${step}.undo`)) return;
    const chart = chartNow(actor);
    await takeBack(chart, step, pointsTaken(actor, dealt), tableDice(actor));
    await commit(chart, `${step}.undo`);
  },
};
