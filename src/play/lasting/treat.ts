import { findActor } from "../../foundry/documents";
import { ended } from "../../rules/clock/aftermath";
import { befall } from "../../rules/clock/happenings";
import type { Dice } from "../../rules/dice";
import type { FallenHappening } from "../../rules/fallen/advance";
import { fallen, readMortal, recovering, stable } from "../../rules/fallen/stages";
import { MOST_POINTS, requireName, requireWhole } from "../../rules/require";
import { HOUR } from "../../rules/terms";
import { Refusal } from "../../rules/words";
import { tableDice } from "../dice";
import { existing, requireGm } from "../referee/guards";
import { request } from "../referee/queue";
import { conclude, slay } from "./fallen";
import { chartNow, type OpenChart } from "./state";
import { now } from "./time";

export const STAGES = ["fallen", "stable", "recovering", "dead", "up"] as const;

export type Remedy =
  | "first-aid"
  | "care"
  | "heal-spell"
  | "resurrect"
  | "wish"
  | "death-effect"
  | "coup-de-grace"
  | "dice"
  | "was-spell"
  | "allow-healing"
  | "override"
  | "remove";

export interface Treatment {
  actor: string;
  action: Remedy;
  /** Who makes a Heal check. Without one it is a plain d20. */
  healer?: string;
  amount?: number;
  stage?: (typeof STAGES)[number];
  /** The wound or regeneration to end, or the doubt that is being answered. */
  id?: string;
}

const amountOf = ({ amount }: Treatment): number => requireWhole("amount", amount, 0, MOST_POINTS);

function happen(chart: OpenChart, event: FallenHappening, { healer }: Treatment): Promise<void> {
  const [own, theirs] = [tableDice(chart.actor), tableDice(findActor(healer))];
  const dice: Dice = { roll: (ask) => own.roll(ask), check: (ask) => (ask.kind === "heal" ? theirs : own).check(ask) };
  return befall(chart, { ...event, at: now() }, dice, { took: chart.opening ?? 0 });
}

function endWounds({ aftermath }: OpenChart, ends: (letter: string, id: string) => boolean): void {
  aftermath.wounds = aftermath.wounds.map((wound) => (ends(wound.letter, wound.id) ? ended(wound) : wound));
}

/** Takes the doubt that is being answered, if it is still open. */
function settled({ aftermath }: OpenChart, { id }: Treatment): number | null {
  const points = aftermath.doubt && aftermath.doubt.id === id ? aftermath.doubt.points : null;
  if (points !== null) aftermath.doubt = null;
  return points;
}

function override(chart: OpenChart, treatment: Treatment): Promise<void> {
  const { aftermath, patient } = chart;
  const stage = requireName("stage", treatment.stage, STAGES);
  const mortal = readMortal({
    ...existing(patient.mortal),
    fastHealing: stage === "fallen" ? 0 : patient.mortal!.fastHealing,
  });
  const was = aftermath.down?.state;
  const states = {
    fallen: () => ({ ...(was?.stage === "fallen" ? was : fallen(mortal, now(), 0)), dc: amountOf(treatment) }),
    stable: () => stable(mortal, now()),
    recovering: () => recovering(mortal, now()),
    dead: () => ({ stage: "dead" as const }),
    up: () => null,
  };
  return happen(chart, { kind: "set", state: states[stage]() }, treatment);
}

const TREATMENTS: Record<Remedy, (chart: OpenChart, treatment: Treatment) => unknown> = {
  "first-aid": (chart, treatment) => happen(chart, { kind: "first-aid" }, treatment),
  care(chart, treatment) {
    if (now() < (chart.aftermath.down?.state.caredAt ?? -Infinity) + HOUR) throw new Refusal("careTooSoon");
    return happen(chart, { kind: "care" }, treatment);
  },
  "heal-spell"(chart, treatment) {
    const stage = chart.aftermath.down?.state.stage;
    if (stage && stage !== "recovering") throw new Refusal("pastHealing");
    endWounds(chart, (letter) => letter !== "P");
    return happen(chart, { kind: "heal-spell" }, treatment);
  },
  resurrect(chart, treatment) {
    endWounds(chart, (letter) => letter === "P");
    return happen(chart, { kind: "resurrected" }, treatment);
  },
  wish: (chart, treatment) => happen(chart, { kind: "wish" }, treatment),
  "death-effect": (chart) => slay(chart),
  "coup-de-grace"(chart, treatment) {
    const [damage, { patient }] = [amountOf(treatment), chart];
    if (chart.aftermath.down) return happen(chart, { kind: "coup-de-grace", damage }, treatment);
    existing(patient.mortal);
    patient.hp = Math.max(0, patient.hp! - damage);
    return patient.hp ? undefined : happen(chart, { kind: "felled", damage }, treatment);
  },
  /** With an `id`, these are the dice of a blow that has been counted as one. */
  dice(chart, treatment) {
    const counted = treatment.id === undefined ? 0 : settled(chart, treatment) === null ? Infinity : 1;
    const dice = amountOf(treatment) - counted;
    if (dice > 0 && chart.aftermath.down?.state.stage === "fallen")
      return happen(chart, { kind: "hurt", damage: dice, dice }, treatment);
  },
  "was-spell"(chart, treatment) {
    const points = settled(chart, treatment);
    if (points !== null) return happen(chart, { kind: "healed", points }, treatment);
  },
  async "allow-healing"(chart, treatment) {
    const points = settled(chart, treatment);
    if (points === null) return;
    await override(chart, { ...treatment, stage: "up" });
    chart.patient.hp = Math.max(1, points);
  },
  override,
  remove(chart, { id }) {
    endWounds(chart, (_, each) => each === id);
    for (const regain of chart.aftermath.regains) if (regain.id === id) regain.due = undefined;
  },
};

export const treat = request("treat", async (treatment: Treatment, user): Promise<void> => {
  requireGm(user);
  const chart = chartNow(existing(findActor(treatment.actor)));
  const action = requireName("action", treatment.action, Object.keys(TREATMENTS) as Remedy[]);
  await TREATMENTS[action](chart, treatment);
  await conclude(chart);
});
