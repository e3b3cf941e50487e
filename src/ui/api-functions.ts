/** What the API does for macros. */
import type { CollisionOrder } from "../commands/collide";
import type { FallOrder } from "../commands/fall";
import type { HitOrder } from "../commands/hit";
import { sendCommand, sendPush } from "../commands/send";
import { chatMode } from "../foundry/chat";
import { BEHAVIOR } from "../foundry/markings";
import { notify, t } from "../foundry/text";
import { positionOf } from "../foundry/tokens";
import { existing } from "../referee/guards";
import { requireLegKeys, type LandingInput } from "../rules/input";
import type { Size } from "../rules/terms";
import { Refusal, words } from "../rules/words";
import type { FallResult } from "../storage/card";
import type { PixelPoint } from "../terrain/geometry";
import type { TrapAction } from "../terrain/traps";
import {
  checkOptions,
  documentsOf,
  feetGiven,
  isDocument,
  oneToken,
  tokensGiven,
  type Length,
  type Many,
  type Placed,
} from "./api-arguments";
import { bearingNamed } from "./compass";
import { sendActorFall, sendFall } from "./falling";
import { groundAt } from "./ground-at";
import { nextRound } from "./health-tools";
import type { MarkFields } from "./marking/mark";
import { sendLetGo, sendTie } from "./tying";

/** A macro on the hotbar shows nothing of why it was refused, so its user is told. */
function selection(): TokenDocument[] {
  const selected = canvas.tokens?.controlled ?? [];
  if (selected.length === 0) notify("warn", words("Refusal.noToken"));
  return tokensGiven(selected);
}

const bearing = (direction?: number | string): number | undefined =>
  typeof direction === "string" ? bearingNamed(direction) : direction;

function pointGiven(given: PixelPoint | Placed<TokenDocument>, field: string): PixelPoint {
  if (!isDocument(given)) return { x: given.x, y: given.y };
  const token = oneToken(given, field);
  return pointGiven(token.getCenterPoint(positionOf(token)), field);
}

const shaped = (given: unknown, results: FallResult[]): FallResult | FallResult[] =>
  Array.isArray(given) ? results : existing(results[0]);

interface FallOptions extends LandingInput, Pick<FallOrder, "feet" | "legs" | "ruleset"> {
  height?: Length;
}

function readFallOptions(options: FallOptions | undefined, scene?: Scene | null): Omit<FallOrder, "tokens" | "mode"> {
  const { height, feet, legs, ruleset, ...landing } = checkOptions(
    options,
    "height feet legs ruleset surface spikes waterfall runout runoutFeet extraDamage",
  );
  if (height !== undefined && feet !== undefined) throw new Refusal("heightAndFeet");
  if (Array.isArray(legs)) requireLegKeys(legs);
  return { feet: feet ?? feetGiven(height, scene), legs, ruleset, landing };
}

const falling = (as: FallOrder["as"]) => async (given: Many<Placed<TokenDocument>>, options?: FallOptions) => {
  const tokens = tokensGiven(given);
  return shaped(given, await sendFall(tokens, { as, ...readFallOptions(options, tokens[0]?.parent) }));
};

const trap = (action: TrapAction) => (given: Many<Placed<TileDocument | RegionDocument>>) => {
  const areas = documentsOf(given, "Tile", "Region").flatMap((each) =>
    each.documentName === "Tile"
      ? [each.uuid]
      : each.behaviors.filter(({ type }) => (type as string) === BEHAVIOR).map(({ uuid }) => uuid),
  );
  return sendCommand("trap", { areas, action, mode: chatMode() });
};

const tying = (kind: "rope" | "anchor") => (given: Many<Placed<TokenDocument>>, options?: { length?: Length }) => {
  const tokens = tokensGiven(given);
  const { length } = checkOptions(options, "length");
  const isBlank = String(length ?? "").trim() === "";
  return sendTie(kind, tokens, isBlank ? undefined : feetGiven(length, tokens[0]?.parent));
};

export const API_FUNCTIONS = {
  fall: (given: Many<Placed<TokenDocument>> | Actor | null, options?: FallOptions) =>
    given === null || given instanceof Actor
      ? sendActorFall(given, readFallOptions(options, canvas.scene))
      : falling("fall")(given, options),
  dive: falling("dive"),
  climbCheck: falling("climb"),

  async push(
    given: Many<Placed<TokenDocument>>,
    options: {
      distance: Length;
      direction?: number | string;
      from?: PixelPoint | Placed<TokenDocument>;
      toward?: PixelPoint | Placed<TokenDocument>;
      collide?: boolean;
    },
  ) {
    const tokens = tokensGiven(given);
    const { distance, direction, from, toward, collide } = checkOptions(
      options,
      "distance direction from toward collide",
    );
    const order = {
      feet: feetGiven(distance, tokens[0]?.parent),
      direction: bearing(direction),
      from: from && pointGiven(from, "from"),
      toward: toward && pointGiven(toward, "toward"),
      collide,
    };
    return shaped(given, await sendPush({ ...order, tokens: tokens.map(({ uuid }) => uuid), mode: chatMode() }));
  },

  collide(
    target: Placed<TokenDocument>,
    options: Pick<CollisionOrder, "kind" | "attack"> & {
      mover: Placed<TokenDocument> | { name?: string; size: Size };
      distance?: Length;
      thrower?: Placed<TokenDocument>;
    },
  ) {
    const struck = oneToken(target, "target");
    const { kind, mover, distance, thrower, attack } = checkOptions(options, "kind mover distance thrower attack");
    if (typeof mover !== "object" || !mover || Array.isArray(mover))
      throw new Refusal("notMover", { value: String(mover).slice(0, 40) });
    return sendCommand("collide", {
      mode: chatMode(),
      kind,
      target: struck.uuid,
      attack,
      feet: feetGiven(distance, struck.parent),
      mover: isDocument(mover)
        ? oneToken(mover, "mover").uuid
        : { name: mover.name ?? t("Collide.object"), size: mover.size },
      thrower: thrower && oneToken(thrower, "thrower").uuid,
    });
  },

  async hit(
    given: Many<Placed<TokenDocument | TileDocument | WallDocument>>,
    options: Omit<HitOrder, "mode" | "targets" | "attacker" | "direction"> & {
      attacker?: Placed<TokenDocument>;
      direction?: number | string;
    },
  ) {
    const { attacker, direction, ...rest } = checkOptions(
      options,
      "bonus pulled critical lethal effect attacker direction",
    );
    const targets = documentsOf(given, "Token", "Tile", "Wall").map(({ uuid }) => uuid);
    return shaped(
      given,
      await sendCommand("hit", {
        ...rest,
        targets,
        mode: chatMode(),
        attacker: attacker && oneToken(attacker, "attacker").uuid,
        direction: bearing(direction),
      }),
    );
  },

  carry: (carrier: Placed<TokenDocument>, carried: Many<Placed<TokenDocument>>) =>
    sendTie("carry", [oneToken(carrier, "carrier"), ...tokensGiven(carried)]),
  async release(given: Many<Placed<TokenDocument>>) {
    const results = await sendLetGo(tokensGiven(given));
    return Array.isArray(given) ? results : (results[0] ?? null);
  },

  rope: tying("rope"),
  anchor: tying("anchor"),
  untie: (given: Many<Placed<TokenDocument>>) =>
    sendCommand("untie", { tokens: tokensGiven(given).map(({ uuid }) => uuid), mode: chatMode() }),

  mark: async (given: Many<Placed<TileDocument | RegionDocument>>, fields: MarkFields) =>
    (await import("./marking/mark")).markPlaces(given, fields),
  fill: async (point: PixelPoint, fields: MarkFields) => (await import("./marking/mark")).fillAround(point, fields),
  groundAt,
  spring: trap("spring"),
  reset: trap("reset"),
  reveal: trap("reveal"),
  disarm: trap("disarm"),
  tryDisarm: (given: Placed<TokenDocument>) =>
    sendCommand("disarm", { token: existing(tokensGiven(given)[0]).uuid, mode: chatMode() }),
  fallSelected: async () =>
    (await import("./apps/fall")).fallNow(canvas.tokens?.controlled.map(({ document }) => document) ?? []),
  pushSelected: async () => (await import("./apps/push")).openPush(selection()),
  hitSelected: async () => (await import("./apps/hit")).openHit(selection()),
  nextRound,
  openCasualties: async () => (await import("./apps/casualties")).openCasualties(),
  openRules: async () => (await import("./apps/rules")).openRules(),
  openDemo: async () => (await import("./demo")).openDemo(),
};
