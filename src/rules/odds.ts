import { chanceOfKnockout } from "./d20-advanced/hit";
import { scaleOf, type Plan, type Step } from "./plan";
import { certain, diceOfDice, mapped, meanOf, plus, plusDice, type Spread } from "./spread";
import { words, type Words } from "./words";

/** One way that a plan's checks can go. */
export interface Odds {
  given: { why: Words; success: boolean }[];
  /** What would be rolled: 6d6, 3d3 × 2. */
  terms: Words[];
  /** `null` where the ruleset has no hit points. */
  damage: Spread | null;
  mean: number;
  /** The chance that hits against Toughness leave it unconscious. */
  knockout: number;
}

interface Branch {
  given: Odds["given"];
  steps: Step[];
}

/** A fall with more checks than this is shown by its worst and best branches, to keep the work bounded. */
const MOST_BRANCHES = 4;

function branches(steps: Step[]): Branch[] {
  let found: Branch[] = [{ given: [], steps: [] }];
  for (const step of steps) {
    const ways = waysOf(step);
    found = found.flatMap((so) =>
      ways.map((way) => ({ given: [...so.given, ...way.given], steps: [...so.steps, ...way.steps] })),
    );
    if (found.length > MOST_BRANCHES) found = [found[0]!, found.at(-1)!];
  }
  return found;
}

function waysOf(step: Step): Branch[] {
  if (step.kind !== "test" && step.kind !== "ladder") return [{ given: [], steps: [step] }];
  const [pass, fail] =
    step.kind === "test" ? [step.pass, step.fail] : [step.rungs.at(-2)!.steps, step.rungs.at(-1)!.steps];
  const after = (success: boolean, steps: Step[]): Branch[] =>
    branches(steps).map((way) => ({ ...way, given: [{ why: step.why, success }, ...way.given] }));
  return [...after(false, fail), ...after(true, pass)];
}

function termOf(step: Step): Words[] {
  if (step.kind === "spikes") return [words("Rule.Term.spikes", { density: step.density })];
  if (step.kind === "hit") return [words("Rule.Term.hit", { bonus: step.bonus < 0 ? step.bonus : `+${step.bonus}` })];
  if (step.kind !== "pool" || step.nonlethal) return [];
  const scale = scaleOf(step);
  const dice = words(step.faces === 1 ? "Rule.Term.flat" : "Rule.Term.dice", { count: step.count, faces: step.faces });
  if (scale === 1) return [dice];
  return [scale > 1 ? words("Rule.Term.times", { dice, by: scale }) : words("Rule.Term.over", { dice, by: 1 / scale })];
}

function damageOf(steps: Step[], relief: number): Spread {
  let total = certain(0);
  for (const step of steps) {
    if (step.kind !== "pool" || step.nonlethal) continue;
    // The only face that a rule blanks is the highest, which makes the die one of 0 to faces − 1.
    const [low, high] = step.blank ? [0, step.faces - 1] : [1, step.faces];
    const rolled = step.faces === 1 ? certain(step.count) : plusDice(certain(0), step.count, low, high);
    const scale = scaleOf(step);
    total = plus(
      total,
      mapped(rolled, (shown) => Math.floor(shown * scale)),
    );
  }
  total = mapped(total, (damage) => Math.max(0, damage - relief));
  return steps.reduce((all, step) => (step.kind === "spikes" ? plus(all, diceOfDice(step.density)) : all), total);
}

/** The exact odds of a plan for each way that its checks can go, the worst first. */
export function oddsOf(plan: Plan): Odds[] {
  return branches(plan.steps).map(({ given, steps }) => {
    const bonuses = steps.flatMap((step) => (step.kind === "hit" ? [step.bonus] : []));
    const damage = bonuses.length ? null : damageOf(steps, plan.relief);
    const knockout = chanceOfKnockout(bonuses, plan.target);
    return { given, terms: steps.flatMap(termOf), damage, mean: damage ? meanOf(damage) : 0, knockout };
  });
}
