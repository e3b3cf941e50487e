import { adnd, classic, geometric } from "./adnd/drops";
import { d20Advanced } from "./d20-advanced/falls";
import { fifth } from "./d20-srd/fifth";
import { pathfinder } from "./d20-srd/pathfinder";
import { third } from "./d20-srd/third";
import type { Ruleset } from "./ruleset";
import { sized } from "./sized/drops";
import type { RulesetId } from "./terms";

export const RULESETS: Record<RulesetId, Ruleset> = {
  classic,
  adnd,
  geometric,
  "5e": fifth,
  "sized-5e": sized,
  "3.5e": third,
  pf2e: pathfinder,
  "d20-advanced": d20Advanced,
};
