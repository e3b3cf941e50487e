import { actorsWith, findActor, on } from "../../foundry/documents";
import { report } from "../../foundry/text";
import { ended, isDead } from "../../rules/clock/aftermath";
import { nextDue, runClock } from "../../rules/clock/run";
import { recordedDice } from "../../rules/record";
import { RULESETS } from "../../rules/rulesets";
import { words } from "../../rules/words";
import { tableDice } from "../dice";
import { descend } from "../falls/descent";
import { creatureOf } from "../party";
import { existing, requireGm } from "../referee/guards";
import { attend, onDuty, request } from "../referee/queue";
import { onSetting, setting } from "../settings";
import { roundSeconds } from "../system";
import { postNotices, type Report } from "./notices";
import { project } from "./project";
import { aftermathOf, chartNow, chartOf, commit, hasLasting, type Lasting, type OpenChart } from "./state";
import { actorTurn, countRounds, now } from "./time";

/** When this window last ran the clock. */
let lastRun: number | null = null;

/** Brings forward what waits for a creature's turn: a death effect's save when it starts, and the end of Dazed. */
function takeTurns({ actor, aftermath: { down, tracks } }: OpenChart): void {
  const { turn, acting } = actorTurn(actor);
  if (!turn) return;
  if (down?.turn && down.turn !== turn) down.state.until = Math.min(down.state.until!, now());
  const { dazed } = tracks;
  if (!dazed?.turn) return;
  const foe = dazed.level > 1 && findActor(dazed.attacker?.actor);
  const over = foe ? actorTurn(foe).turn !== dazed.attacker!.turn : dazed.turn !== turn && !acting;
  if (over) dazed.due = Math.min(dazed.due, now());
}

/** Runs one creature's deadlines. A jump in time that would kill a character is held until the GM has been asked. */
async function advance(actor: Actor, agreed = false): Promise<Report> {
  const chart = chartOf(actor);
  takeTurns(chart);
  const { aftermath, patient } = chart;
  const due = nextDue(aftermath, patient) ?? Infinity;
  const rolls = aftermath.asked?.rolls ?? [];
  const run = await runClock(aftermath, patient, now(), recordedDice(rolls, tableDice(actor)));
  const from = aftermath.asked?.from ?? Math.min(lastRun ?? Infinity, due - (lastRun === null ? roundSeconds() : 0));
  const dies = due <= now() && isDead(run.aftermath, run.patient);

  if (dies && !agreed && (aftermath.asked || now() - from > roundSeconds()) && creatureOf(actor).playerCharacter)
    aftermath.asked = { from, rolls };
  else {
    Object.assign(chart, run, { aftermath: { ...(run.aftermath as Lasting), asked: null } });
    if (dies && !patient.mortal) chart.notices.push({ words: words("Clock.dies") });
  }
  await commit(chart);
  await project(actor);
  return chart;
}

async function tick(): Promise<void> {
  await countRounds();
  await descend();
  const reports: Report[] = [];
  for (const actor of actorsWith("lasting").filter(hasLasting)) {
    // One actor's broken state must not stop the others' clocks.
    await advance(actor).then((made) => reports.push(made), report);
  }
  lastRun = now();
  await postNotices(reports);
}

/** The GM's answer about a jump in time: it passes, or it passes for everybody but this creature. */
export const answerJump = request("jump", async ({ actor: uuid, passes }: { actor: string; passes: boolean }, user) => {
  requireGm(user);
  const actor = existing(findActor(uuid));
  if (!aftermathOf(actor).asked) return;
  if (!passes) await commit(chartNow(actor));
  await postNotices([await advance(actor, true)]);
});

/** Ends what belongs to a rule that has been switched off. The dead stay dead. */
async function dropSwitchedOff(): Promise<void> {
  for (const actor of actorsWith("lasting").filter(hasLasting)) {
    const chart = chartOf(actor);
    const { aftermath } = chart;
    if (setting("injuries") === "off") {
      if (aftermath.wounds.some(({ letter, over }) => letter === "P" && !over))
        aftermath.imposed = aftermath.imposed.filter((each) => each !== "dead");
      aftermath.wounds = aftermath.wounds.map(ended);
    }
    if (!RULESETS[setting("ruleset")].toughness) aftermath.tracks = {};
    await commit(chart);
  }
  await tick();
}

const touched = new Set<Actor>();

async function projectTouched(): Promise<void> {
  for (const actor of [...touched]) {
    touched.delete(actor);
    if (findActor(actor.uuid)) await project(actor);
  }
}

export function startClock(): void {
  const run = (): void => attend(tick);
  for (const hook of ["updateWorldTime", "updateCombat", "deleteCombat"]) on(hook, run);
  onDuty(run);
  onSetting(["injuries", "atZero", "fallenCovers", "ruleset"], () => attend(dropSwitchedOff));

  const notice = (document: { documentName: string; parent: unknown }): void => {
    const actor = (document.documentName === "Actor" ? document : document.parent) as Actor | null;
    if (actor?.documentName !== "Actor" || !game.user.isActiveGM || !hasLasting(actor)) return;
    touched.add(actor);
    attend(projectTouched);
  };
  for (const hook of ["updateActor", "createActiveEffect", "deleteActiveEffect", "createItem", "deleteItem"])
    on(hook, notice);
}
