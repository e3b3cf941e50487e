import { resolveFall } from "../../src/rules";

/** Dice that show a number (at most their faces), or a number by faces. Checks pass, fail or come to a total. */
export function loaded(shows, checks) {
  const asked = [];
  return {
    asked,
    async roll({ count, faces }) {
      return Array(count).fill(Math.min(faces, typeof shows === "object" ? shows[faces] : shows));
    },
    async check(ask) {
      if (checks === undefined) throw new Error(`no ${ask.kind} check is due`);
      asked.push(ask);
      if (typeof checks === "number") return { total: checks, success: checks >= ask.dc };
      return { total: checks === "pass" ? 19 : 2, success: checks === "pass" };
    },
  };
}

/** Fair dice from a seed. */
export function seeded(seed) {
  const next = (faces) => {
    seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
    return Math.floor((seed / 2 ** 32) * faces) + 1;
  };
  return {
    roll: async ({ count, faces }) => Array.from({ length: count }, () => next(faces)),
    async check({ dc = 11 }) {
      const total = next(20);
      return { total, success: total >= dc };
    },
  };
}

export const drop = (feet) => ({ kind: "drop", feet });
export const slope = (feet, texture = "smooth", grade = "moderate", grip = "slick", more) => ({
  kind: "slope",
  feet,
  texture,
  grade,
  grip,
  ...more,
});

/** The least and the most damage of a fall. */
export async function range(ruleset, legs, { checks, ...more } = {}) {
  const input = { ruleset, legs: [legs].flat().map((leg) => (typeof leg === "number" ? drop(leg) : leg)), ...more };
  return [(await resolveFall(input, loaded(1, checks))).damage, (await resolveFall(input, loaded(100, checks))).damage];
}
