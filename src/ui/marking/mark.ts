/** `api.mark` and `api.fill`. */
import { readEnclosures } from "../../foundry/enclosures";
import { BEHAVIOR, isTile, requireDestination } from "../../foundry/markings";
import { requireUnit, viewedLevel } from "../../foundry/scenes";
import { wordsOf } from "../../foundry/text";
import { requireGm } from "../../referee/guards";
import { tidyExtraDamage, type ExtraDamage } from "../../rules/extra-damage";
import { inUnits, parseLength } from "../../rules/lengths";
import { requireFlag, requireName } from "../../rules/require";
import { formatRating, parseRating } from "../../rules/slopes/rating";
import { Refusal } from "../../rules/words";
import { appliesTo, FIELDS, LENGTHS, usesField, valueIn, type Field } from "../../terrain/fields";
import type { PixelPoint } from "../../terrain/geometry";
import { AREA_KINDS, KINDS, type Kind } from "../../terrain/kinds";
import { reviseMarking, type Edits } from "../../terrain/revise-marking";
import {
  checkOptions,
  documentsOf,
  isDocument,
  requirePoint,
  type Length,
  type Many,
  type Placed,
} from "../api-arguments";
import { bearingNamed } from "../compass";
import { ROWS } from "./form-fields";
import { markerFor, markerForPiece, type Markable, type Marker } from "./marker";
import { createAreas, saveMarkings, type Revised } from "./save";

type LengthField = (typeof LENGTHS)[number];

/** The fields of a marking, as a macro may give them. */
export type MarkFields = Omit<Edits, LengthField | "downhill" | "landsIn" | "extraDamage"> &
  Partial<Record<LengthField, Length | null>> & {
    downhill?: number | string | null;
    extraDamage?: ExtraDamage | null;
    landsIn?: string | Placed<RegionDocument> | null;
  };

const GIVEN = ["sides", ...ROWS] as const;
const NAMES = ["kind", ...GIVEN, "sprung", "disarmed", "known"].join(" ");

function readFields(given: MarkFields, scene: Scene): Edits {
  const entries = Object.entries(checkOptions(given, NAMES)).filter(([, value]) => value !== undefined);
  const unit = requireUnit(scene);
  const read = (field: string, value: unknown): unknown => {
    const blank = field in FIELDS ? valueIn({}, field as Field) : null;
    if (value === null || value === "") return blank;
    if (field === "landsIn")
      return requireDestination(isDocument(value) ? documentsOf(value, "Region")[0]?.uuid : value);
    if (field === "extraDamage") return tidyExtraDamage(value);
    if (field === "rating") return formatRating(parseRating(String(value)));
    if (typeof blank === "boolean") return requireFlag(field, value);
    if (typeof value !== "string") return value;
    if (field === "downhill") return bearingNamed(value);
    return LENGTHS.some((length) => length === field) ? inUnits(parseLength(value, unit), { feet: unit }) : value;
  };
  const edits: Edits = {};
  for (const [field, value] of entries) {
    try {
      Object.assign(edits, { [field]: read(field, value) });
    } catch (error) {
      throw new Refusal("inField", { field, why: wordsOf(error) });
    }
  }
  if ("depth" in edits && "height" in edits) throw new Refusal("depthAndHeight");
  // A DC is of no use without its save, nor a pool without its water.
  return {
    ...(typeof edits.lidDc === "number" && { lidSave: true }),
    ...(edits.pool && { surface: "water" }),
    ...edits,
  };
}

function refuseUnused(edits: Edits, kind: Kind, sides: Edits["sides"]): void {
  const field = GIVEN.find(
    (row) => row in edits && !appliesTo({ kind, sides }, row) && edits[row] !== valueIn({}, row),
  );
  if (!field) return;
  if (!usesField(kind, field)) throw new Refusal("unusedField", { field, kind });
  throw new Refusal(sides === "slope" ? "needsCliff" : "needsSlope", { field });
}

function revise(marker: Marker, given: MarkFields): Revised {
  const edits = readFields(given, marker.scene);
  if ("kind" in edits && !edits.kind) return { marker, marking: null };
  if (!edits.kind && !marker.stored.kind) throw new Refusal("noKind", { choices: KINDS });
  const kind = requireName("kind", edits.kind ?? marker.stored.kind, KINDS);
  refuseUnused(edits, kind, edits.sides ?? marker.stored.sides);
  const suggests =
    usesField(kind, "height") && !("depth" in edits) && (!AREA_KINDS[kind].sunken || (marker.own.height ?? 0) < 0);
  return {
    marker,
    marking: reviseMarking(
      marker.stored,
      { ...(suggests && "height" in marker.own && { height: marker.own.height }), ...edits },
      marker.site,
    ),
  };
}

/** A region's markings, or the region itself if it has none. */
function markablesOf(place: TileDocument | RegionDocument): Markable[] {
  const behaviors = isTile(place) ? [] : place.behaviors.filter(({ type }) => String(type) === BEHAVIOR);
  return behaviors.length ? behaviors : [place];
}

/** Every one is checked before any is written. */
export async function markPlaces(
  given: Many<Placed<TileDocument | RegionDocument>>,
  fields: MarkFields,
): Promise<void> {
  requireGm(game.user);
  const documents = [...new Set(documentsOf(given, "Tile", "Region"))].flatMap(markablesOf);
  const all = documents.map((document) => revise(markerFor(document), fields));
  await saveMarkings(all.filter(({ marker, marking }) => marking ?? marker.stored.kind));
}

export async function fillAround(point: PixelPoint, fields: MarkFields): Promise<RegionDocument | undefined> {
  requireGm(game.user);
  const { scene } = canvas;
  if (!scene) throw new Refusal("noScene");
  const at = requirePoint(point);
  const fill = readEnclosures(scene).fillAt(at);
  if (!fill) throw new Refusal("outsideScene");
  const level = viewedLevel();
  const [region] = await createAreas(scene, level, [
    revise(markerForPiece(scene, level, { rings: fill.rings }), fields),
  ]);
  return region;
}
