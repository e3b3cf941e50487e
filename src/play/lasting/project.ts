import { closeWounds, ended } from "../../rules/clock/aftermath";
import { befall } from "../../rules/clock/happenings";
import { flagOf } from "../../foundry/documents";
import { tableDice } from "../dice";
import { allIncidents } from "../incidents/cards";
import { system } from "../system";
import { traitsOf } from "../traits";
import { conditionsOf, marksOf } from "./marks";
import { chartOf, commit, type OpenChart } from "./state";
import { now } from "./time";

/** Brings the state into line with what has happened to the actor outside it. */
async function reconcile(chart: OpenChart): Promise<void> {
  const { actor, patient, aftermath } = chart;
  const state = aftermath.down?.state;
  if (state && (!patient.mortal || (state.stage !== "dead" && patient.hp! > 0))) {
    aftermath.down = null;
    // The dead stay dead when the rule is switched off.
    if (state.stage === "dead") aftermath.imposed = aftermath.imposed.filter((each) => each !== "dead");
  } else if (state?.until !== undefined && system().has(actor, "petrified") === (state.stoppedAt === undefined)) {
    await befall(
      chart,
      { kind: state.stoppedAt === undefined ? "petrified" : "restored", at: now() },
      tableDice(actor),
    );
  }
  const { down, imposed, wounds } = chart.aftermath;
  const raised = imposed.includes("dead") && !patient.dead;
  chart.aftermath = {
    ...chart.aftermath,
    wounds: wounds.map((wound) => (raised && wound.letter === "P" ? ended(wound) : wound)),
  };
  Object.assign(chart.aftermath, closeWounds(chart.aftermath, patient));
  if (!down) chart.aftermath.doubt = null;
}

/** What is over is kept only while a card could still undo it. */
function forget({ aftermath }: OpenChart): void {
  const undoable = ({ id, dealt }: { id: string; dealt: number }): boolean =>
    dealt !== 0 && allIncidents().some(({ incident }) => incident.entries.some(({ step }) => step === id));
  aftermath.wounds = aftermath.wounds.filter((wound) => !wound.over || undoable(wound));
  aftermath.regains = aftermath.regains.filter((regain) => regain.due !== undefined || undoable(regain));
}

/** Makes an actor's effects and conditions show its lasting state. */
export async function project(actor: Actor): Promise<void> {
  if (!flagOf(actor, "lasting")) return;
  const chart = chartOf(actor);
  await reconcile(chart);
  forget(chart);
  const { aftermath } = chart;
  const traits = traitsOf(actor);
  const wanted = conditionsOf(aftermath, traits);
  const fresh = wanted.filter((each) => !aftermath.imposed.includes(each) && !system().has(actor, each));
  for (const each of aftermath.imposed) if (!wanted.includes(each)) await system().set(actor, each, false);
  const imposed = aftermath.imposed.filter((each) => wanted.includes(each));
  for (const each of fresh) if (await system().set(actor, each, true)) imposed.push(each);
  aftermath.imposed = imposed;
  await commit(chart);
  await system().show(actor, marksOf(aftermath, traits, now()));
}
