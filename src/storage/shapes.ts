import * as v from "valibot";
import { MATERIALS } from "../rules/adnd/gear";
import type { HitCondition } from "../rules/d20-advanced/hit";
import { SUBSTANCES, type Substance } from "../rules/d20-advanced/objects";
import { PUSH_TRIGGERS, PUSH_WAYS, type PushRule } from "../rules/pushes";
import { SIZES } from "../rules/terms";
import type { StoredMarking } from "../terrain/marking";
import { HEALTH_FLAG, storedHealthSchema, traitsSchema } from "./actor";
import { cardSchema } from "./card-schema";
import { difference, flag, having, number, text, texts, whole } from "./parts";
import { tieRequestSchema, tieSchema } from "./ties";
import { haltSchema, landedSchema, pendingSchema, stanceSchema } from "./token";

/** Every flag that the module stores under `flags["hard-landing"]`, with its schema and the format that it is written in. */

export const SCENE_MODES = ["", "off", "ask", "auto"] as const;

const shape = <Type>(
  format: number,
  schema: v.GenericSchema<unknown, Type>,
): { format: number; schema: v.GenericSchema<unknown, Type> } => ({ format, schema });
const orBlank = <Schema extends v.GenericSchema>(
  schema: Schema,
): v.SchemaWithFallback<v.OptionalSchema<Schema, undefined>, undefined> => v.fallback(v.optional(schema), undefined);

const point = v.object({ x: number, y: number });

/**
 * What is stored on a tile as its `area`, and on a region as the `system` of its behaviour.
 * `terrain/area.ts` checks the fields that a GM fills in, so that it can name a bad one.
 */
const areaSchema = having<StoredMarking>({
  tileElevation: v.fallback(v.nullish(number), null),
  levelBase: v.fallback(v.nullish(number), null),
  corners: v.fallback(v.optional(v.array(number)), []),
});

const pushSchema: v.GenericSchema<unknown, PushRule | "none"> = v.union([
  v.literal("none"),
  v.object({
    feet: number,
    way: v.picklist(PUSH_WAYS),
    on: v.picklist(PUSH_TRIGGERS),
    largest: orBlank(v.picklist(SIZES)),
  }),
]);

export const SHAPES = {
  // On a scene.
  /** A blank `mode` is automatic on marked ground, and asks anywhere else. `unitFeet` is for a unit that is not known. */
  scene: shape(1, v.object({ mode: orBlank(v.picklist(SCENE_MODES)), unitFeet: orBlank(v.nullable(number)) })),
  /** The ids of the tokens that a GM has set never to fall. A token's own flag can be written by its player. */
  exempt: shape(1, v.object({ tokens: texts })),
  /** The uuids that tokens have now, which a chute has taken from this scene to another. */
  departed: shape(1, v.object({ list: v.array(v.object({ id: text, to: text })) })),
  /** The earlier uuids of tokens that a chute has brought here, for when their earlier scene is deleted. */
  arrived: shape(1, v.object({ list: v.array(v.object({ from: text, to: text })) })),
  /** Each change of its size, padding or unit that has moved what is on it, oldest first. */
  refits: shape(1, v.object({ list: v.array(v.object({ scale: point, shift: point, factor: number })) })),
  /** A unit that its heights have yet to leave: the feet in it and in a space, and who was standing among blocks. */
  formerUnit: shape(
    1,
    whole(v.object({ feet: number, spaceFeet: number, name: text, standing: v.optional(v.array(text)) })),
  ),
  demo: shape(1, v.object({ hints: orBlank(flag) })),

  // On a tile. A region's `area` is the `system` of its behaviour.
  area: shape(3, areaSchema),
  /** The incident that a GM's window has let open this trap. */
  granted: shape(1, v.object({ incident: text })),

  /** What its secret rolls to notice are drawn from until it is reset, and the ids of the actors whom the GM has let walk on. */
  noticing: shape(1, v.object({ seed: text, walkedOn: texts })),

  // On a tile, wall or token.
  object: shape(
    1,
    v.object({
      substance: orBlank(v.picklist(["", ...(Object.keys(SUBSTANCES) as Substance[]), "device"])),
      inches: orBlank(number),
      rank: orBlank(number),
    }),
  ),
  /** The hits that an object has taken, and what a destroyed wall used to block. */
  damage: shape(1, whole(having<ObjectDamage>({ hits: v.array(v.object({ step: text, conditions: texts })) }))),

  // On a token.
  token: shape(1, v.object({ neverFalls: orBlank(flag) })),
  pending: shape(2, whole(pendingSchema)),
  halt: shape(1, whole(haltSchema)),
  stance: shape(2, stanceSchema),
  landed: shape(1, whole(landedSchema)),
  /** The fall after which it has moved, or let its turn go by, so that its owner can no longer save it from that. */
  movedOn: shape(1, v.object({ incident: text })),
  /** The drag in which it was taken along as a rider. */
  carried: shape(1, v.object({ batch: text })),
  /** Its copy of each tie that it is an end of. */
  ties: shape(1, v.object({ list: v.array(tieSchema) })),
  tieRequest: shape(1, whole(tieRequestSchema)),
  /** Written by the self-check, on its own tokens. */
  probe: shape(1, v.object({ value: number })),

  // On an actor, its items and its effects.
  traits: shape(2, traitsSchema),
  [HEALTH_FLAG]: shape(2, storedHealthSchema),
  /** Proof, in the same update as a change of hit points, that a step of the ledger has been made, and `by` which user. */
  receipts: shape(1, v.object({ list: v.array(v.object({ step: text, difference, by: v.optional(text) })) })),
  /** The hit points that it has been healed by, since a fall first took temporary ones. */
  healed: shape(1, v.object({ total: number })),
  /** The temporary hit points that it has been given since then, beyond those that it had left. */
  renewed: shape(1, v.object({ total: number })),
  /** Its last few incidents on cards that a player wrote and so can edit, each as the JSON that the module stored. */
  counterfoils: shape(1, v.object({ list: v.array(v.object({ key: text, json: text })) })),
  /** The statuses that it lacked when a write of ours took its last hit point: only those are the system's doing. */
  lackedAtZero: shape(2, v.object({ list: texts })),
  /** In pf2e, the conditions and effects that it had before each of the last few blows that left it at 0 HP. */
  beforeZero: shape(
    1,
    v.object({
      list: v.array(
        v.object({
          step: text,
          felled: flag,
          had: v.array(v.object({ slug: text, value: number })),
          alive: v.optional(flag),
        }),
      ),
    }),
  ),
  /** `name` is the one that it had before it broke. */
  item: shape(1, v.object({ material: orBlank(v.picklist(MATERIALS)), broken: orBlank(flag), name: orBlank(text) })),
  /** The push that a GM has given an item, in place of any that the game gives it. */
  push: shape(1, whole(pushSchema)),
  /** An effect that shows part of the health state, and the data that it was made from. */
  mark: shape(1, v.object({ key: text, asked: text })),
  /** In D35E, the buff that stands for the status Searching. */
  searching: shape(1, v.object({})),

  // On a chat message.
  card: shape(3, cardSchema),
  /** The blow or cure that the message asks the GM about. */
  notice: shape(1, v.object({ actor: orBlank(text), doubt: orBlank(text) })),
  welcome: shape(1, v.object({})),

  /** On a roll table: which of the injury tables it is. */
  table: shape(1, v.object({ key: text })),
  /** On a user: which of that user's windows referees. */
  seat: shape(1, v.object({ window: text })),
  /** On a GM: the ids of the modules whose gravity they have chosen to keep. */
  keptGravity: shape(1, v.object({ list: texts })),
};

interface ObjectDamage {
  hits: ObjectHit[];
  blocked?: Record<string, unknown>;
}

export interface ObjectHit {
  step: string;
  conditions: HitCondition[];
}

export type FlagName = keyof typeof SHAPES;
export type Flags = { [Name in FlagName]: v.InferOutput<(typeof SHAPES)[Name]["schema"]> };
export type SceneOptions = Flags["scene"];

export const isFlagName = (name: string): name is FlagName => Object.hasOwn(SHAPES, name);
