import type { Incline, Landing, Rating } from "../rules/fall-parts";
import { readLanding } from "../rules/input";
import { MOST_LID_DC, USUAL_LID_DC } from "../rules/lids";
import { MOST_FEET, MOST_SPIKES, requireFlag, requireName, requireNumber, requireWhole } from "../rules/require";
import { readStoredRating, tableRating } from "../rules/slopes/rating";
import { GRADES, GRIPS, TEXTURES, type Grade } from "../rules/terms";
import { Refusal } from "../rules/words";
import type { LENGTHS } from "./fields";
import { dot, heading, type Box, type PixelPoint } from "./geometry";
import { AREA_KINDS, KINDS, takesSides, type AreaKind, type Kind } from "./kinds";
import { FOOTINGS, LIDS, MOST_DC, SIDES, type Footing, type Lid, type Marking } from "./marking";
import { USUAL_DOWNHILL } from "./pose";
import type { Plane, Ramp, Side } from "./ramp";
import { sizeOf, type Shape } from "./shape";
import { isOpenTrap, isRevealedLid } from "./traps";

export interface Slope extends Incline {
  /** Only if it was typed. */
  rating?: Rating;
  footing: Footing;
}

/** Sloped sides as they were marked. What is blank follows from the ground around them. */
export interface Sides {
  /** In pixels. */
  run: number | null;
  slope: Omit<Slope, "grade"> & { grade?: Grade };
  feetPerPixel: number;
}

/** A surface is Foundry's own ground, and a block another module's. Both are _borrowed_. */
export type Origin = "marking" | "surface" | "block";

/** Marked or borrowed ground. Heights are in feet, and the rest in pixels. */
export interface Area extends Box, Pick<AreaKind, "form"> {
  id: string;
  /** Its place in the scene's lists, which settles a tie between areas in the same way in every window. */
  order: number;
  kind: Kind;
  sunken: boolean;
  shape: Shape;
  size: number;
  /** A ramp's top. `null` for a patch or an opening that was given none. */
  height: number | null;
  /** How far a pit goes below the ground around it, if it was given that and not its height. */
  depth: number | null;
  /** It is a slope that reaches a ledge, or one of a row that does, so its sides are faces. */
  faced: boolean;
  /** The DC of the check to climb its faces, if it was given one. */
  climbDc: number | null;
  /** The height of the level that it is drawn on. */
  storey: number;
  landing: Landing;
  /** It is water whose surface is at its height, above the ground. */
  pool: boolean;
  hidden: boolean;
  /** The DCs to notice it while it is hidden, and to disarm its lid, if it was given them. */
  noticeDc: number | null;
  disarmDc: number | null;
  ramp: Ramp | null;
  slope: Slope | null;
  sides: Sides | null;
  /** The slope that its sides make, which has its id. `fit-sides.ts` works that out, and widens its box to hold it. */
  side: SideArea | null;
  /** What a patch makes of a slope beneath it. */
  coat: Partial<Pick<Slope, "texture" | "grip">> | null;
  /** Only while it is shut. One that is disarmed does not open by itself. */
  lid: { opens: Exclude<Lid, "none">; chance: number; save: boolean; dc: number } | null;
  /** An open lid, or a floor that has given way. */
  sprung: boolean;
  disarmed: boolean;
  /** Its lid is shut and has been revealed, so everybody is shown its outline. */
  outlined: boolean;
  /** It is an open trap that has no tile to show that. */
  gapes: boolean;
  /** The uuid of the region that it leads to, if it is a chute. */
  landsIn: string;
  opensFloor: boolean;
  /** It takes along whoever stands on it when it is moved. */
  platform: boolean;
  /** The heights of a link's ends, where they were typed. */
  ends: { top: number | null; bottom: number | null } | null;
  /** The locals know of this trap. */
  known: boolean;
  origin: Origin;
  /**
   * It is an unmarked tile that is taken for a floor, so its level may have more floor than this. If it is `sprung`, a floor
   * that was traced on it has taken its place, and it only leaves that floor's edge in doubt.
   */
  guessed?: true;
  /** Where a block ends below, unless it is the ground itself. */
  underside: number | null;
}

export const isBorrowed = (area: Area | null | undefined): boolean => Boolean(area && area.origin !== "marking");

/** All ground has a height. A patch, an opening or a ladder need not. */
export type AreaWithHeight = Area & { height: number };
export const hasHeight = (area: Area): area is AreaWithHeight => area.height !== null;

/** A slope or a flight of stairs. */
export type RampArea = AreaWithHeight & { ramp: Ramp };

/** An area that a token can tumble down. */
export type SlopeArea = Area & { ramp: Ramp; slope: Slope };
export const isSlope = (area: Area | null | undefined): area is SlopeArea => Boolean(area?.slope);

/** Solid ground at a point. With no area it is unmarked floor. */
export interface Solid {
  area: Area | null;
  height: number;
}

export type SideArea = SlopeArea & {
  ramp: Side;
  /** What its hill or hollow makes of the ground so far at a point, where `plain` lies beneath them all. */
  layOver(area: SidedArea, at: PixelPoint, plain: Area | null, ground: Solid | undefined): Solid | null;
};

/** A ledge or pit whose sides slope. */
export type SidedArea = Area & { height: number; side: SideArea };

/** Where a marking lies. */
export interface Outline {
  id: string;
  order?: number;
  origin?: Origin;
  underside?: number | null;
  shape: Shape;
  /** Turns a bearing on an unrotated tile into one on the map. */
  bearing?(degrees: number): number;
  storey: number;
  feetPerUnit: number;
  feetPerPixel: number;
}

export const USUAL_ANGLE: Record<Grade, number> = { gentle: 22, moderate: 40, severe: 60 };

export function gradeOf(descent: number, run: number): Grade {
  const angle = Math.round((Math.atan2(descent, run) * 180) / Math.PI);
  return angle <= 30 ? "gentle" : angle <= 50 ? "moderate" : "severe";
}

function feetOf(marking: Marking, field: (typeof LENGTHS)[number], { feetPerUnit }: Outline): number | null {
  const value = marking[field] ?? null;
  const unit = marking.inFeet ? 1 : feetPerUnit;
  const most = Math.floor(MOST_FEET / unit);
  return value === null ? null : requireNumber(field, value, -most, most) * unit;
}

function rampOf(marking: Marking, outline: Outline, grade: Grade): Plane {
  const bearing = requireNumber("downhill", marking.downhill ?? USUAL_DOWNHILL, -360, 360);
  const downhill = heading(outline.bearing?.(bearing) ?? bearing);
  const reach = outline.shape.rings.flat().map((corner) => dot(corner, downhill));
  const start = Math.min(...reach);
  const run = Math.max(...reach) - start;
  const rise = Math.round(run * outline.feetPerPixel * Math.tan((USUAL_ANGLE[grade] * Math.PI) / 180));
  const typedTop = feetOf(marking, "top", outline);
  const bottom = feetOf(marking, "bottom", outline) ?? (typedTop === null ? outline.storey : typedTop - rise);
  const top = typedTop ?? bottom + rise;
  if (top <= bottom) throw new Refusal("topBelowBottom");
  return { top, bottom, downhill, start, run };
}

function readSlope(marking: Marking): Sides["slope"] {
  return {
    texture: requireName("texture", marking.texture || "normal", TEXTURES),
    grip: requireName("grip", marking.grip || "firm", GRIPS),
    footing: requireName("footing", marking.footing || "check", FOOTINGS),
    ...(marking.rating && { rating: readStoredRating(String(marking.rating)) }),
    ...(marking.grade && { grade: requireName("grade", marking.grade, GRADES) }),
  };
}

function sidesOf(marking: Marking, outline: Outline): Sides | null {
  if (!takesSides(AREA_KINDS[marking.kind]) || requireName("sides", marking.sides || "cliff", SIDES) === "cliff")
    return null;
  const { feetPerPixel } = outline;
  const feet = feetOf(marking, "run", outline);
  if (feet !== null && feet <= 0) throw new Refusal("noRun");
  return { run: feet && feet / feetPerPixel, slope: readSlope(marking), feetPerPixel };
}

function coatOf(marking: Marking): Area["coat"] {
  if (AREA_KINDS[marking.kind].form !== "cover" || !(marking.texture || marking.grip)) return null;
  const { texture, grip } = readSlope(marking);
  return { ...(marking.texture && { texture }), ...(marking.grip && { grip }) };
}

/** A slope's heights follow from its grade, its grade from its heights, and either from a rating alone. */
function inclineOf(marking: Marking, outline: Outline): Pick<Area, "ramp" | "slope"> {
  const slope = readSlope(marking);
  const { rating, grade: chosen } = slope;
  const assumed = chosen ?? (rating && rating.die <= 3 ? "gentle" : "moderate");
  const ramp = rampOf(marking, outline, assumed);
  const measured = typeof marking.top === "number" && typeof marking.bottom === "number";
  const grade = chosen ?? (measured ? gradeOf(ramp.top - ramp.bottom, ramp.run * outline.feetPerPixel) : assumed);
  return { ramp, slope: { ...slope, grade } };
}

function lidOf(marking: Marking): Area["lid"] {
  const opens = requireName("lid", marking.lid || "none", LIDS);
  const chance = requireWhole("lidChance", marking.lidChance ?? 2, 1, 6);
  const dc = requireWhole("lidDc", marking.lidDc ?? USUAL_LID_DC, 1, MOST_LID_DC);
  if (opens === "none" || marking.sprung) return null;
  return { opens: marking.disarmed ? "gm" : opens, chance, save: Boolean(marking.lidSave), dc };
}

function dcOf(marking: Marking, field: "climbDc" | "noticeDc" | "disarmDc"): number | null {
  const dc = marking[field] ?? null;
  return dc === null ? null : requireWhole(field, dc, 1, MOST_DC);
}

function isPool({ kind, pool, surface, height }: Marking): boolean {
  if (!pool || AREA_KINDS[kind].form !== "cover") return false;
  if (surface !== "water" || typeof height !== "number") throw new Refusal("badPool");
  return true;
}

function endsOf(marking: Marking, outline: Outline): Area["ends"] {
  const top = feetOf(marking, "top", outline);
  const bottom = feetOf(marking, "bottom", outline);
  if (top !== null && bottom !== null && top <= bottom) throw new Refusal("topBelowBottom");
  return { top, bottom };
}

export function requireDepth(depth: number): number {
  if (depth === 0) throw new Refusal("noDepth");
  return Math.abs(depth);
}

/** A pit with a depth is dug in its level, until `fit-areas.ts` finds other ground around it. */
function heightAndDepthOf(marking: Marking, outline: Outline): Pick<Area, "height" | "depth"> {
  const { sunken, usualHeight } = AREA_KINDS[marking.kind];
  const height = feetOf(marking, "height", outline);
  const depth = sunken && height === null ? feetOf(marking, "depth", outline) : null;
  if (depth !== null) return { height: outline.storey - requireDepth(depth), depth: requireDepth(depth) };
  return { height: height ?? (usualHeight === undefined ? null : outline.storey + usualHeight), depth };
}

/** Throws a `Refusal` that says what is wrong with a malformed marking. */
export function areaOf(marking: Marking, outline: Outline): Area {
  const kind = requireName("kind", marking.kind, KINDS);
  const { form, ramp: incline, takesLid } = AREA_KINDS[kind];
  const sunken = Boolean(AREA_KINDS[kind].sunken);
  const { id, order = 0, origin = "marking", underside = null, shape, storey } = outline;
  const size = sizeOf(shape);
  if (!(size >= 1)) throw new Refusal("noShape");

  const { ramp, slope } =
    incline === "slippery"
      ? inclineOf(marking, outline)
      : { ramp: incline ? rampOf(marking, outline, "moderate") : null, slope: null };
  const { height, depth } = ramp ? { height: ramp.top, depth: null } : heightAndDepthOf(marking, outline);
  const landing = readLanding({
    surface: marking.surface || undefined,
    spikes: requireWhole("spikes", marking.spikes ?? 0, 0, MOST_SPIKES),
    runout: marking.runout || undefined,
    runoutFeet: feetOf(marking, "runoutLength", outline) ?? 0,
    waterfall: marking.waterfall,
    extraDamage: marking.extraDamage,
  });
  const { minX, minY, maxX, maxY } = shape.edges;
  return {
    minX,
    minY,
    maxX,
    maxY,
    id,
    order,
    kind,
    form,
    sunken,
    shape,
    size,
    storey,
    landing,
    ramp,
    slope,
    sides: sidesOf(marking, outline),
    side: null,
    coat: coatOf(marking),
    height,
    depth,
    faced: false,
    climbDc: dcOf(marking, "climbDc"),
    noticeDc: dcOf(marking, "noticeDc"),
    disarmDc: dcOf(marking, "disarmDc"),
    pool: isPool(marking),
    hidden: requireFlag("hidden", marking.hidden ?? false),
    lid: takesLid ? lidOf(marking) : null,
    sprung: Boolean(marking.sprung),
    disarmed: Boolean(marking.disarmed),
    outlined: isRevealedLid(marking),
    gapes: isOpenTrap(marking) && !marking.tileShown,
    landsIn: (takesLid && marking.landsIn) || "",
    opensFloor: form === "steps" && Boolean(marking.opensFloor),
    platform: form === "deck" && Boolean(marking.platform),
    ends: form === "link" ? endsOf(marking, outline) : null,
    known: Boolean(marking.known),
    origin,
    underside,
  };
}

export const ratingOf = (slope: Slope): Rating | null =>
  slope.grade === "severe" ? null : (slope.rating ?? tableRating(slope));

/** Slopes with the same name are one slope, however many tiles they are cut into. */
export const slopeName = ({ grade, texture, grip, footing }: Slope): string => `${grade} ${texture} ${grip} ${footing}`;
