/** What a creature has to save itself with now: what its sheet says, unless its settings say otherwise. */
import { formatList } from "../foundry/text";
import { sum } from "../rules/dice";
import { MOST_FEET, MOST_POINTS } from "../rules/require";
import { ORDINARY_CLIMBER } from "../rules/slopes/footing";
import type { Traits } from "../storage/actor";
import type { Feature } from "../systems/adapter";
import { system } from "../systems/current";
import { traitsOf } from "./traits";

export interface SlowFall {
  feet: number;
  points: number;
  /** When it is used without being asked for. */
  used: "never" | "awake" | "always";
  byWall: boolean;
  /** The names of the features that give it. Blank where it was typed. */
  source: string;
}

export interface OwnMeans {
  featherFall: Pick<Feature, "name" | "featherFall">;
  slowFall: SlowFall | null;
  /** The name of what halves its falls, which is blank where that was set by hand. */
  halvedBy: string | null;
  /** The name of what makes its drops count as half as high. */
  heightHalvedBy?: string;
  climbing: number;
  neverProne: boolean;
}

function findFeatherFall({ featherFall }: Traits, features: Feature[]): OwnMeans["featherFall"] {
  if (featherFall)
    return { name: "", featherFall: ({ none: undefined, ready: "shared", always: "always" } as const)[featherFall] };
  const best = (["always", "shared", "own"] as const).map((kind) => features.find((each) => each.featherFall === kind));
  return best.find(Boolean) ?? { name: "" };
}

function findSlowFall({ slowFallFeet, slowFallPoints, slowFallAlways }: Traits, features: Feature[]): SlowFall | null {
  const isTyped = (slowFallFeet ?? slowFallPoints) !== null;
  const typed = { name: "", slowFeet: slowFallFeet ?? 0, slowPoints: slowFallPoints ?? 0, costs: true };
  // A second copy of a feature adds nothing.
  const found = [...new Map(features.map((each) => [each.name, each])).values()];
  const slows = (isTyped ? [typed] : found).filter(({ slowFeet, slowPoints }) => slowFeet || slowPoints) as Feature[];
  if (slows.length === 0) return null;
  const costs = slows.some((each) => each.costs);
  const byWall = slows.some((each) => each.byWall);
  return {
    feet: Math.min(MOST_FEET, sum(slows.map(({ slowFeet = 0 }) => slowFeet))),
    points: Math.min(MOST_POINTS, sum(slows.map(({ slowPoints = 0 }) => slowPoints))),
    used: costs && !slowFallAlways ? "never" : costs || byWall ? "awake" : "always",
    byWall,
    source: formatList(slows.map(({ name }) => name)),
  };
}

export const climbingFrom = (features: Feature[]): number =>
  Math.max(ORDINARY_CLIMBER, ...features.map(({ climbing = 0 }) => climbing));

export function meansOf(actor: Actor | null): OwnMeans {
  const traits = traitsOf(actor);
  const features = (actor ? system().features(actor) : []).map((each) =>
    each.unidentified ? { ...each, name: "" } : each,
  );
  return {
    featherFall: findFeatherFall(traits, features),
    slowFall: findSlowFall(traits, features),
    halvedBy: features.find(({ halves }) => halves)?.name ?? (traits.resists ? "" : null),
    heightHalvedBy: features.find(({ halvesHeight }) => halvesHeight)?.name,
    climbing: traits.climbing ?? climbingFrom(features),
    neverProne: features.some(({ neverProne }) => neverProne),
  };
}
