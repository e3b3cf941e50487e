import type { Checked, Dice } from "../dice";
import { advanceFallen, type FallenEvent } from "../fallen/advance";
import { words, type Words } from "../words";
import { closeWounds, type Aftermath, type Logged, type Patient } from "./aftermath";

export interface Notice {
  words: Words;
  /** For the GM alone. */
  secret?: boolean;
}

/** A creature's lasting state as it is being worked on, with what there is to tell of it. */
export interface Chart {
  aftermath: Aftermath;
  patient: Patient;
  notices: Notice[];
}

/** Takes a creature through one event of the Fallen rule, and logs it. */
export async function befall(
  chart: Chart,
  event: FallenEvent,
  dice: Dice,
  blow: Pick<Logged, "source" | "took"> = {},
): Promise<void> {
  const { patient, aftermath } = chart;
  if (!patient.mortal) return;
  const { state: before = null, log = [], saves = [], turn } = aftermath.down ?? {};
  const logged: Logged = { event, ...blow };
  const told: Dice = {
    roll: (ask) => dice.roll(ask),
    async check(ask) {
      const { total, success, natural } = await dice.check(ask);
      const made = { total, success, ...(natural && { natural }) };
      if (ask.kind === "heal") logged.check = made;
      else saves.push(made);
      const result = words(success || (ask.kind === "fortitude" && natural === 20) ? "Card.success" : "Card.failure");
      chart.notices.push({ words: words(`Fallen.Check.${ask.kind}`, { total, dc: ask.dc ?? 0, result }) });
      return made;
    },
  };
  const state = await advanceFallen(patient.mortal, before, event, told);
  const waits = state?.stage === "fallen" && (event.kind === "death-effect" ? event.turn : turn);
  const start = aftermath.down?.start ?? blow.took ?? 0;
  aftermath.down = state && { state, start, log: [...log, logged], saves, ...(waits && { turn: waits }) };
  if (patient.hp !== null && state?.stage !== before?.stage) patient.hp = state ? 0 : Math.max(1, patient.hp);
  if (state?.stage !== before?.stage) chart.notices.push({ words: words(`Fallen.Becomes.${state?.stage ?? "up"}`) });
  chart.aftermath = closeWounds(aftermath, patient);
}

/** The hit points below which a loss over time takes nothing. */
export const floorOf = ({ mortal, deathAt }: Patient): number => (mortal ? 0 : (deathAt ?? 0));

/** One loss of hit points to a wound. */
export async function bleed(chart: Chart, id: string, loss: number, at: number, dice: Dice): Promise<void> {
  const { patient } = chart;
  if (patient.hp === null) return;
  const took = Math.max(0, Math.min(loss, patient.hp - floorOf(patient)));
  patient.hp -= took;
  chart.aftermath.wounds.find((wound) => wound.id === id)!.dealt -= took;
  if (patient.hp <= 0) await befall(chart, { kind: "felled", damage: loss, at }, dice, { source: id, took });
}

/** Plays a creature's time down again from the hit points that it started with, under the checks already made. */
async function replay(chart: Chart, start: number, log: Logged[], dice: Dice): Promise<void> {
  const saves = [...chart.aftermath.down!.saves];
  const again: Chart = { ...chart, notices: [] };
  const { patient } = chart;
  again.aftermath.down = null;
  patient.hp = Math.min(start, patient.max);
  for (const { event, check } of log) {
    const kept = (made: Checked | undefined, dc = 0): Checked | undefined =>
      made && { ...made, success: made.total >= dc };
    const recorded: Dice = {
      ...dice,
      check: async (ask) => kept(ask.kind === "heal" ? check : saves.shift(), ask.dc) ?? dice.check(ask),
    };
    if (again.aftermath.down || event.kind === "set") await befall(again, event, recorded);
    else if (event.kind === "death-effect") await befall(again, { ...event, hp: patient.hp }, recorded);
    else if ("damage" in event && (patient.hp = Math.max(0, patient.hp - event.damage)) === 0 && event.damage > 0) {
      await befall(again, { kind: "felled", damage: event.damage, at: event.at }, recorded);
    }
  }
  const { down } = again.aftermath as Aftermath;
  chart.aftermath = { ...again.aftermath, down: down && { ...down, start, log, saves: [...down.saves, ...saves] } };
}

/**
 * Gives a creature back the hit points that one source took. If it is down, it is as if that source's blows had never
 * landed: later ones then take what is given back, and may still fell it.
 */
export async function takeBack(chart: Chart, source: string, points: number, dice: Dice): Promise<void> {
  const { patient, aftermath } = chart;
  if (patient.hp === null) return;
  if (!aftermath.down || !patient.mortal) return void (patient.hp += points);
  const { start, log } = aftermath.down;
  const logged = log.reduce((total, each) => total + (each.source === source ? (each.took ?? 0) : 0), 0);
  // Its place is kept, in case a reroll puts another blow there.
  const erased = log.map((each) =>
    each.source === source ? { source, event: { kind: "time" as const, at: each.event.at } } : each,
  );
  await replay(chart, start + points - logged, erased, dice);
}

/** Puts a rerolled blow where the first one was: in the log, or before all of it. */
export async function restrike(
  chart: Chart,
  source: string,
  blow: { damage: number; dice: number },
  dice: Dice,
): Promise<void> {
  const { start, log } = chart.aftermath.down!;
  const place = log.findIndex((each) => each.source === source);
  const event = { kind: "hurt" as const, ...blow, at: log[Math.max(0, place)]!.event.at };
  await replay(chart, start, log.toSpliced(Math.max(0, place), Number(place >= 0), { source, event }), dice);
}
