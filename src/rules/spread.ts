/** The chances of each total, starting at `from`. `least` and `most` are the true extremes. */
export interface Spread {
  from: number;
  chances: Float64Array;
  least: number;
  most: number;
}

/** Tails this thin are below what a double can add to a chance; dropping them keeps thousands of dice quick. */
const THIN = 1e-24;

export const certain = (total: number): Spread => ({
  from: total,
  chances: Float64Array.of(1),
  least: total,
  most: total,
});

/** Adds dice that show each number from `low` to `high` equally often. */
export function plusDice(spread: Spread, count: number, low: number, high: number): Spread {
  const faces = high - low + 1;
  let { from, chances } = spread;
  for (let die = 0; die < count; die++) {
    const next = new Float64Array(chances.length + faces - 1);
    for (let index = 0; index < chances.length; index++) {
      const share = chances[index]! / faces;
      for (let face = 0; face < faces; face++) next[index + face]! += share;
    }
    let [first, last] = [0, next.length - 1];
    while (next[first]! < THIN) first++;
    while (next[last]! < THIN) last--;
    from += low + first;
    chances = next.subarray(first, last + 1);
  }
  return { from, chances, least: spread.least + count * low, most: spread.most + count * high };
}

export function plus(a: Spread, b: Spread): Spread {
  const chances = new Float64Array(a.chances.length + b.chances.length - 1);
  a.chances.forEach((first, i) => b.chances.forEach((second, j) => (chances[i + j]! += first * second)));
  return { from: a.from + b.from, chances, least: a.least + b.least, most: a.most + b.most };
}

/** Passes each total through a function that never falls as the total rises. */
export function mapped(spread: Spread, change: (total: number) => number): Spread {
  const from = change(spread.from);
  const chances = new Float64Array(change(spread.from + spread.chances.length - 1) - from + 1);
  spread.chances.forEach((chance, index) => (chances[change(spread.from + index) - from]! += chance));
  return { from, chances, least: change(spread.least), most: change(spread.most) };
}

/** Roll `count` d6, then that many d6. */
export function diceOfDice(count: number): Spread {
  const counts = plusDice(certain(0), count, 1, 6);
  const chances = new Float64Array(counts.most * 6 + 1);
  let dice = plusDice(certain(0), counts.from, 1, 6);
  for (const weight of counts.chances) {
    const { from } = dice;
    dice.chances.forEach((chance, index) => (chances[from + index]! += chance * weight));
    dice = plusDice(dice, 1, 1, 6);
  }
  return { from: 0, chances, least: counts.least, most: counts.most * 6 };
}

export const meanOf = ({ from, chances }: Spread): number =>
  chances.reduce((mean, chance, index) => mean + chance * (from + index), 0);

export function chanceOfAtLeast(spread: Spread, total: number): number {
  if (total <= spread.least) return 1;
  if (total > spread.most) return 0;
  return spread.chances.reduce((all, chance, index) => (spread.from + index >= total ? all + chance : all), 0);
}
