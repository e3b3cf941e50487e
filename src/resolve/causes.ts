import type { Material } from "../rules/adnd/gear";
import type { UncannyRule } from "../rules/adnd/uncanny";
import type { Landing, Leg } from "../rules/fall-parts";
import type { InjuryTables } from "../rules/injuries/tables";
import type { Test } from "../rules/plan";
import type { Collision, Jumper } from "../rules/ruleset";
import type { RulesetChoice } from "../rules/rulesets";
import type { Hold } from "../rules/slopes/footing";
import type { SlopeRule } from "../rules/terms";
import type { Shortfall } from "../terrain/gaps";
import type { FallReason } from "../terrain/judge/reasons";
import type { CornerPosition, MoveWaypoint } from "../terrain/position";
import type { CreatureSnapshot } from "./snapshot";
import type { Cut, Party, TiedFall } from "./ties";

/** The way that one token goes. */
export interface Route {
  /** Where it is pushed or thrown before anything else, and after how many feet of that it hits a wall. */
  via: CornerPosition[];
  rammed: number;
  /** Where it stays if it saves itself, and where its fall starts. */
  brink: CornerPosition;
  over: CornerPosition;
  hold: Hold;
  legs: Leg[];
  landing: Landing;
  /** Where each leg ends. */
  trail: CornerPosition[];
  rest: CornerPosition;
  /** Hidden areas that it falls into, lids that open, and whether one of those allows a save. */
  found: string[];
  opened: string[];
  lidSave: boolean;
  lidDc?: number;
  /** The area at whose bottom it ends, if that leads somewhere else. */
  chute?: string;
  /** There is an edge or a slope to catch. */
  handhold: boolean;
  /** It starts with no ground under it or beside it. */
  midAir?: boolean;
}

/** What the faller uses to save itself. */
export interface Means {
  cushion: "" | "feather" | "caught";
  slowFeet: number;
  slowPoints: number;
  /** The names of the features that its feather fall and its slow fall come from. */
  cushionBy?: string;
  slowBy?: string;
  /** The name of whoever has cast its feather fall. */
  castBy?: string;
  /** It meets water in a dive. */
  diving?: boolean;
  catching: boolean;
  acrobat: boolean;
  flight: boolean;
  /** It climbs down the face that it walked off. */
  climbing?: boolean;
}

/** A way past a face or a gap, which spares a creature its fall. */
export interface Attempt {
  /** The card words it as `Card.Attempt.<kind>`, its check as `Rule.Test.<kind>`, and a success as `Card.Ending.<kind>`. */
  kind: "climbs" | "descends" | "jumps";
  feet: number;
  /** With none, it cannot fail. */
  test: Test | null;
  /** Where a success takes it. */
  path: CornerPosition[];
  /** The same way as its mover asked for it, which costs what that move would have. */
  paid?: MoveWaypoint[];
  /** The rest of its move, if that has yet to be judged. */
  onward?: MoveWaypoint[];
  /** A jump goes as far as its check says, and falls from the place that that reaches. */
  jump?: { jumper: Jumper; shortfalls: Shortfall<CornerPosition>[] };
}

/** A creature that the mover falls on or is thrown at. */
export interface Strike {
  kind: Collision;
  feet: number;
  /** Its true distance, where that is not a whole number of feet. */
  exact?: number;
  target: CreatureSnapshot;
  targetAt?: CornerPosition;
  /** Without one, the GM has ruled that it hits. */
  attack?: {
    by: Pick<CreatureSnapshot, "actor" | "hidden">;
    check: "strength-attack" | "dexterity-attack";
    dc: number;
  };
  /** The mover's route on a hit. */
  route: Route;
  /** The target's own, when the two are thrown at each other. */
  other?: { start: CornerPosition; route: Route };
}

export interface Belonging {
  uuid: string;
  name: string;
  material: Material;
  plus: number | null;
}

/** What ends a push before its distance. `short` is a distance of less than a space. */
export type PushStop = "wall" | "map" | "ground" | "unseen" | "creature" | "short";

/** Everything that decides a fall but the dice. */
export interface FallCause {
  kind: "fall";
  victim: CreatureSnapshot;
  rules: TableRules;
  /** Where the token is, and where Undo returns it. */
  start: CornerPosition;
  safe: CornerPosition;
  /** Why it falls. Older cards do not say. */
  reason?: FallReason;
  route: Route;
  stop?: PushStop;
  /** It falls only if it fails a footing check. */
  footing?: boolean;
  /** The DC of the face, if that check is a climber's. */
  climbDc?: number;
  /** It falls only if this fails. */
  attempt?: Attempt;
  /** How it could have climbed down the face that it walked off. */
  climbDown?: Attempt;
  means: Means;
  /** The tokens of the allies who were in range with feather fall ready. */
  casters?: string[];
  /** How many spaces it was dragged before it fell. Of those in a file, the first has the fewest. */
  walked?: number;
  /** The names of users who offer feather fall. */
  offers: string[];
  strike?: Strike;
  gear?: Belonging[];
  /** It follows the fall of another. */
  tie?: TiedFall;
  /** It leads the fall of a roped party. */
  party?: Party;
  /** The ties that it ends. */
  cuts?: Cut[];
  /** Another module has called the fall off. */
  cancelled?: boolean;
  /** A flier's dive, which it pulls out of at the end. */
  dive?: boolean;
  /** A fall of several rounds: how many are behind it, when the next is due, and how far it has come. */
  descent?: { rounds: number; due: number; at: CornerPosition };
}

/** The table's choices when it happened. Changing a setting changes no old card. */
export interface TableRules {
  ruleset: RulesetChoice;
  slopeRule: SlopeRule;
  injuries: "off" | "matrix";
  uncanny: UncannyRule;
  regainRate: number;
  knockback: boolean;
  /** The GM's own injury tables, once they have been rolled on. */
  tables?: Partial<InjuryTables>;
}
