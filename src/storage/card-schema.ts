import * as v from "valibot";
import type { Attempt, Means, Route, Strike, TableRules } from "../resolve/causes";
import { BLOWS, type ChangeKind } from "../resolve/changes";
import type { CardContent, CardLine } from "../resolve/content";
import type { CreatureSnapshot } from "../resolve/snapshot";
import { DAMAGE_TYPES } from "../rules/damage-types";
import type { Faller, Landing, Leg } from "../rules/fall-parts";
import type { HouseRule } from "../rules/house/rule";
import type { Injury } from "../rules/injuries/matrix";
import { RULESET_IDS } from "../rules/rulesets";
import type { Hold } from "../rules/slopes/footing";
import type { Words } from "../rules/words";
import type { Audience } from "./audience";
import type { Card, Incident } from "./card";
import { flag, having, number, position, rolls, text, texts, waypoints } from "./parts";
import { tieSchema } from "./ties";

const sentence = having<Words>({ key: text });
const creature = having<CreatureSnapshot>({
  name: text,
  faller: having<Faller>({}),
  assumed: texts,
  resisted: v.array(v.array(v.union([number, text]))),
});
const legs = v.array(having<Leg>({ kind: text, feet: number }));
const landing = having<Landing>({ surface: text });

const route = having<Route>({
  via: waypoints,
  brink: position,
  over: position,
  rest: position,
  trail: waypoints,
  hold: having<Hold>({}),
  legs,
  landing,
  found: texts,
  opened: texts,
});

const attempt = v.optional(
  having<Attempt>({
    kind: text,
    feet: number,
    path: waypoints,
    paid: v.optional(waypoints),
    onward: v.optional(waypoints),
    jump: v.optional(
      v.object({ jumper: v.looseObject({}), shortfalls: v.array(v.object({ feet: number, over: position })) }),
    ),
  }),
);

const ruleset = v.union([v.picklist([...RULESET_IDS, "none"]), having<HouseRule>({ name: text })]);
const common = { victim: creature, rules: having<TableRules>({ ruleset }) };

const fall = v.looseObject({
  ...common,
  kind: v.literal("fall"),
  start: position,
  safe: position,
  route,
  means: having<Means>({}),
  attempt,
  climbDown: attempt,
  casters: v.optional(texts),
  offers: texts,
  tie: v.optional(v.looseObject({ kind: text, incident: text })),
  party: v.optional(
    v.looseObject({
      members: v.array(v.looseObject({ token: text, at: position })),
      links: v.array(v.looseObject({ held: number, feet: number })),
    }),
  ),
  cuts: v.optional(v.array(v.object({ token: text, tie: tieSchema }))),
  strike: v.optional(having<Strike>({ target: creature, route })),
  descent: v.optional(v.object({ rounds: number, due: number, at: position })),
});
const hit = v.looseObject({ ...common, kind: v.literal("hit"), drops: v.array(fall) });

const disarm = v.looseObject({ ...common, kind: v.literal("disarm"), area: text, dc: number });

const CHANGES: Record<ChangeKind, v.ObjectEntries> = {
  move: { start: position, safe: position, via: waypoints, paid: v.optional(waypoints) },
  chute: { area: text, bottom: position },
  untie: { tie: tieSchema },
  marking: { field: v.picklist(["hidden", "sprung", "disarmed"]), value: flag },
  damage: { amount: number, typed: v.optional(v.record(v.picklist(DAMAGE_TYPES), number)) },
  condition: { condition: text },
  item: {},
  wound: { injury: having<Injury>({ letter: text }) },
  regain: { rate: number },
  blow: { blow: v.picklist(BLOWS), amount: number },
  tracks: { names: texts },
  object: { conditions: texts },
};

const entry = v.variant(
  "kind",
  Object.entries(CHANGES).map(([kind, change]) =>
    v.looseObject({
      kind: v.literal(kind),
      uuid: text,
      step: text,
      state: text,
      change: v.looseObject(change),
      difference: v.looseObject({}),
    }),
  ),
);

const stage = v.picklist(["waiting", "falling", "rolled", "applied", "undone"]);
const asked = v.looseObject({ purpose: text });

const incident = having<Incident>({
  id: text,
  cause: v.variant("kind", [fall, hit, disarm, v.looseObject({ ...common, kind: v.literal("blow") })]),
  stage,
  rolls,
  revision: number,
  scale: v.optional(v.object({ feet: number, name: text })),
  awaits: v.optional(
    v.looseObject({
      request: v.union([v.looseObject({ dice: asked }), v.looseObject({ check: asked })]),
      stage,
      rolls,
    }),
  ),
  content: having<CardContent>({
    title: sentence,
    lines: v.array(having<CardLine>({ why: sentence })),
    results: v.array(v.looseObject({ words: sentence })),
    view: v.nullable(
      having<NonNullable<CardContent["view"]>>({ legs, landing, ending: text, rope: v.optional(number) }),
    ),
  }),
  entries: v.array(entry),
  withdrawn: v.optional(v.array(entry)),
  leftovers: v.optional(v.array(v.object({ kind: text, uuid: text, why: text }))),
  refits: v.optional(number),
});

export const cardSchema = having<Card>({
  audience: having<Audience>({ whisper: texts }),
  incidents: v.array(incident),
});
