import { sum } from "../dice";
import { MOST_POINTS, requireNumber } from "../require";
import { DAY, HOUR, MINUTE, modifierOf } from "../terms";

export interface Mortal {
  /** The die size of each of its classes. */
  hitDice: number[];
  constitution: number;
  fastHealing?: number;
  roundSeconds?: number;
}

export interface FallenState {
  stage: "fallen" | "stable" | "recovering" | "dead";
  /** When the stage runs out. */
  until?: number;
  dc?: number;
  /** Dice of damage taken since it fell. */
  dice?: number;
  /** When long-term care was last tried during recovery. */
  caredAt?: number;
  /** When it was petrified, which stops its clock. */
  stoppedAt?: number;
}

export function readMortal(creature: Mortal): Required<Mortal> {
  const points = (field: string, value: unknown, least = 0): number => requireNumber(field, value, least, MOST_POINTS);
  points("hitDice", creature.hitDice?.length, 1);
  return {
    hitDice: creature.hitDice.map((faces) => points("hitDice", faces, 1)),
    constitution: points("constitution", creature.constitution),
    fastHealing: points("fastHealing", creature.fastHealing ?? 0),
    roundSeconds: points("roundSeconds", creature.roundSeconds ?? 6, 1),
  };
}

export const stable = ({ constitution }: Required<Mortal>, at: number): FallenState => ({
  stage: "stable",
  until: at + constitution * MINUTE,
});

export function fallen(creature: Required<Mortal>, at: number, damage: number): FallenState {
  if (creature.fastHealing) return stable(creature, at);
  const average = Math.floor(sum(creature.hitDice) / creature.hitDice.length);
  const rounds = Math.max(1, average + modifierOf(creature.constitution));
  return { stage: "fallen", until: at + rounds * creature.roundSeconds, dc: Math.floor(damage / 2), dice: 0 };
}

export function recovering({ constitution, fastHealing }: Required<Mortal>, at: number): FallenState {
  const seconds = constitution < 20 ? (20 - constitution) * DAY : Math.max(1, 20 - modifierOf(constitution)) * HOUR;
  return { stage: "recovering", until: at + Math.floor(seconds / Math.max(1, fastHealing)) };
}
