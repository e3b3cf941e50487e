import type { Dice } from "../dice";
import { advanceFallen, type FallenEvent } from "../fallen/advance";
import { words, type Words } from "../words";
import { closeWounds, type Aftermath, type Patient } from "./aftermath";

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

/** Takes a creature through one event of the Fallen rule. `blow` names a ledger step that Undo may take back. */
export async function befall(chart: Chart, event: FallenEvent, dice: Dice, blow?: string): Promise<void> {
  const { patient, aftermath } = chart;
  if (!patient.mortal) return;
  const before = aftermath.down?.state ?? null;
  const told: Dice = {
    roll: (ask) => dice.roll(ask),
    async check(ask) {
      const made = await dice.check(ask);
      const result = words(
        made.success || (ask.kind === "fortitude" && made.natural === 20) ? "Card.success" : "Card.failure",
      );
      chart.notices.push({ words: words(`Fallen.Check.${ask.kind}`, { total: made.total, dc: ask.dc ?? 0, result }) });
      return made;
    },
  };
  const state = await advanceFallen(patient.mortal, before, event, told);
  const blows = [...(aftermath.down?.blows ?? []), ...(blow ? [{ id: blow, before }] : [])];
  const turn = state?.stage === "fallen" && (event.kind === "death-effect" ? event.turn : aftermath.down?.turn);
  aftermath.down = state && { state, blows, ...(turn && { turn }) };
  if (patient.hp !== null && state?.stage !== before?.stage) patient.hp = state ? 0 : Math.max(1, patient.hp);
  if (state?.stage !== before?.stage) chart.notices.push({ words: words(`Fallen.Becomes.${state?.stage ?? "up"}`) });
  chart.aftermath = closeWounds(aftermath, patient);
}

/** The hit points below which a loss over time takes nothing. */
export const floorOf = ({ mortal, deathAt }: Patient): number => (mortal ? 0 : (deathAt ?? 0));

/** One loss of hit points to a wound. Gives how many it took. */
export async function bleed(chart: Chart, id: string, loss: number, at: number, dice: Dice): Promise<number> {
  const { patient } = chart;
  if (patient.hp === null) return 0;
  const taken = Math.max(0, Math.min(loss, patient.hp - floorOf(patient)));
  patient.hp -= taken;
  chart.aftermath.wounds.find((wound) => wound.id === id)!.dealt -= taken;
  const known = chart.aftermath.down?.blows.some((blow) => blow.id === id);
  if (patient.hp <= 0) await befall(chart, { kind: "felled", damage: loss, at }, dice, known ? undefined : id);
  return taken;
}

/** Takes back what a ledger step did under the Fallen rule. */
export function unfell(aftermath: Aftermath, id: string, dice: number): Aftermath {
  const { down } = aftermath;
  const index = down?.blows.findIndex((blow) => blow.id === id) ?? -1;
  if (!down || index < 0) return aftermath;
  const { before } = down.blows[index]!;
  if (before?.stage !== "fallen")
    return { ...aftermath, down: before && { state: before, blows: down.blows.slice(0, index) } };
  const { state } = down;
  const blows = down.blows.toSpliced(index, 1);
  if (state.stage !== "fallen")
    return { ...aftermath, down: { state: state.stage === "dead" && !dice ? before : state, blows } };
  const lighter = dice ? { ...state, dc: state.dc! - dice, dice: state.dice! - dice } : before;
  return { ...aftermath, down: { state: lighter, blows } };
}
