import type { CheckKind } from "./terms";

export interface Checked {
  total: number;
  success: boolean;
  natural?: number;
}

/** Where the rules get their rolls. A `purpose` names one roll of one incident. */
export interface Dice {
  roll(ask: { purpose: string; count: number; faces: number }): Promise<number[]>;
  check(ask: { purpose: string; kind: CheckKind; dc?: number }): Promise<Checked>;
}

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

export async function rollOne(dice: Dice, purpose: string, faces: number): Promise<number> {
  return sum(await dice.roll({ purpose, count: 1, faces }));
}
