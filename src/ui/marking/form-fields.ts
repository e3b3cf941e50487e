/** The rows of `templates/sheets/marking.hbs`: which of them are shown, and how each is read and filled in. */
import { requireDestination } from "../../foundry/markings";
import { feetScale, scaleOf } from "../../foundry/scale";
import { setting } from "../../foundry/settings";
import { formatNumber, t } from "../../foundry/text";
import { existing } from "../../referee/guards";
import { tidyExtraDamage } from "../../rules/extra-damage";
import { inUnits, type Scale } from "../../rules/lengths";
import { MOST_LID_DC } from "../../rules/lids";
import { MOST_FEET, MOST_SPIKES } from "../../rules/require";
import { formatRating, parseRating } from "../../rules/slopes/rating";
import { GRADES, GRIPS, RUNOUTS, SURFACES, TEXTURES } from "../../rules/terms";
import { requireDepth } from "../../terrain/area";
import { appliesTo, valueIn } from "../../terrain/fields";
import { AREA_KINDS } from "../../terrain/kinds";
import { fieldsOf, iconOf, LANDFORMS, type Landform } from "../../terrain/landforms";
import { FOOTINGS, LIDS, MOST_DC } from "../../terrain/marking";
import type { Edits } from "../../terrain/revise-marking";
import { ARROWS, bearingNamed, COMPASS } from "../compass";
import { labelChoices, labelOf, requireInput, rowOf, showField } from "../forms/fields";
import {
  isBlank,
  parseField,
  readCheck,
  readChoice,
  readDecimal,
  readFeet,
  readText,
  readWhole,
  type Limits,
} from "../forms/read";
import { nameDestinations } from "./destinations";
import { PRESETS } from "./presets";
import { listPublishedPits } from "./published-pits";
import { trapButtons } from "./trap-buttons";

export type Row = Exclude<
  keyof Edits,
  "kind" | "sides" | "inFeet" | "found" | "sprung" | "disarmed" | "known" | "tileShown"
>;

type Reader = (form: HTMLElement, name: string, scale: Scale) => Edits[Row];

const orBlank =
  (read: Reader): Reader =>
  (form, name, scale) =>
    isBlank(form, name) ? null : read(form, name, scale);
const length = (limits: Limits): Reader =>
  orBlank((form, name, scale) => inUnits(readFeet(form, name, scale, limits), scale));
const whole = (limits: Limits): Reader => orBlank((form, name) => readWhole(form, name, limits));
const tidied =
  (tidy: (text: string) => string): Reader =>
  (form, name) =>
    isBlank(form, name) ? "" : parseField(form, name, tidy);
const anyHeight = length({ least: -MOST_FEET });

/** The picture that is picked. */
export const readLandform = (form: HTMLElement): Landform | undefined => readChoice(form, "kind", LANDFORMS);

const isCover = (landform?: Landform): boolean =>
  Boolean(landform && AREA_KINDS[fieldsOf(landform).kind].form === "cover");

/** What a slope shows for a blank. On a patch these are choices like any other, and a blank leaves the slope's. */
const USUAL = { texture: "normal", grip: "firm" };
const unlessUsual =
  (usual: string): Reader =>
  (form, name) =>
    readText(form, name) === usual && !isCover(readLandform(form)) ? "" : readText(form, name);

const READERS: Record<Row, Reader> = {
  height: anyHeight,
  depth: (form, name, scale) => {
    const depth = anyHeight(form, name, scale);
    return typeof depth === "number" ? parseField(form, name, () => requireDepth(depth)) : null;
  },
  run: length({ least: 1 }),
  climbDc: whole({ least: 1, most: MOST_DC }),
  top: anyHeight,
  bottom: anyHeight,
  downhill: orBlank((form, name) =>
    /\d/.test(readText(form, name))
      ? readDecimal(form, name, { least: -360, most: 360 })
      : parseField(form, name, bearingNamed),
  ),
  rating: tidied((text) => formatRating(parseRating(text))),
  opensFloor: readCheck,
  platform: readCheck,
  grade: readText,
  texture: unlessUsual(USUAL.texture),
  grip: unlessUsual(USUAL.grip),
  footing: readText,
  runout: readText,
  runoutLength: length({}),
  surface: readText,
  pool: readCheck,
  spikes: whole({ most: MOST_SPIKES }),
  waterfall: readCheck,
  extraDamage: tidied(tidyExtraDamage),
  hidden: readCheck,
  noticeDc: whole({ least: 1, most: MOST_DC }),
  lid: readText,
  lidChance: whole({ least: 1, most: 6 }),
  lidSave: readCheck,
  lidDc: whole({ least: 1, most: MOST_LID_DC }),
  disarmDc: whole({ least: 1, most: MOST_DC }),
  landsIn: (form, name) => {
    const uuid = readText(form, name);
    return uuid && parseField(form, name, () => requireDestination(uuid));
  },
};

export const ROWS = Object.keys(READERS) as Row[];

/** Throws a refusal that names the field. */
export const readRow = (form: HTMLElement, row: Row, scale: Scale): Edits[Row] => READERS[row](form, row, scale);

export function fillRow(form: HTMLElement, row: Row | "kind", value: unknown): void {
  const input = requireInput(form, row);
  if (input.type === "checkbox") input.checked = Boolean(value);
  else input.value = typeof value === "number" ? formatNumber(Math.round(value * 100) / 100) : String(value ?? "");
}

/** What a field holds, as it was typed or ticked. */
export function readEntry(form: HTMLElement, row: Row | "kind"): string | boolean {
  const { type, checked, value } = requireInput(form, row);
  return type === "checkbox" ? checked : value;
}

/** The rows that mean something for this landform, as the form now stands. */
export function rowsFor(form: HTMLElement, landform: Landform): Row[] {
  const fields = fieldsOf(landform);
  const { sunken = false } = AREA_KINDS[fields.kind];
  const hasLid = readText(form, "lid") !== "none";
  const also: Partial<Record<Row, boolean>> = {
    height: !sunken,
    rating: setting("slopeRule") === "tumble",
    lidChance: readText(form, "lid") === "chance",
    pool: readText(form, "surface") === "water",
    noticeDc: Boolean(readCheck(form, "hidden")),
    disarmDc: hasLid,
    lidSave: hasLid,
    lidDc: hasLid && Boolean(readCheck(form, "lidSave")),
  };
  return ROWS.filter((row) => appliesTo(fields, row) && (also[row] ?? true));
}

const nameRows = (form: HTMLElement, rows: Row[]): string[] => rows.map((row) => labelOf(form, row));

/** Shows only these rows, and names on the fold those within it that are not blank. */
export function showRows(form: HTMLElement, landform: Landform | undefined): void {
  const rows = landform ? rowsFor(form, landform) : [];
  for (const row of ROWS) showField(form, row, rows.includes(row));
  const fold = existing(form.querySelector("details"));
  const surface = existing(rowOf(form, "surface"));
  const pool = existing(rowOf(form, "pool"));
  const spikes = existing(rowOf(form, "spikes"));
  const nextInFold = existing(rowOf(form, "extraDamage"));
  // What it is like to land on is most of what there is to a patch.
  const isFolded = !isCover(landform);
  if (isFolded !== fold.contains(surface)) (isFolded ? nextInFold : fold).before(surface, pool, spikes);

  const folded = rows.filter((row) => fold.contains(rowOf(form, row)));
  const filled = folded.filter((row) => {
    const { type, checked, value } = requireInput(form, row);
    if (row in USUAL) return readRow(form, row, feetScale()) !== "";
    return type === "checkbox" ? checked && row !== "opensFloor" : value !== String(valueIn({}, row) ?? "");
  });
  fold.hidden = folded.length === 0;
  const names = nameRows(form, filled);
  existing(fold.firstElementChild).textContent = t(names.length ? "Area.moreSet" : "Area.more", { names });
}

/** Shows which landform is picked and what it is for, its presets, and which of those the fields now match. */
export function showChoices(form: HTMLElement, landform: Landform | undefined): void {
  for (const [row, usual] of Object.entries(USUAL)) {
    const select = requireInput(form, row);
    existing(select.querySelector("option")).hidden = !isCover(landform);
    if (!isCover(landform)) select.value ||= usual;
  }
  for (const button of form.querySelectorAll<HTMLButtonElement>('[data-field="kind"] button'))
    button.setAttribute("aria-pressed", String(button.value === (landform ?? "")));
  existing(form.querySelector(".hl-use")).textContent = landform ? t(`KindUse.${landform}`) : "";
  existing(form.querySelector<HTMLElement>(".hl-published")).hidden =
    landform !== "pit" || !form.querySelector("[data-pit]");
  for (const preset of PRESETS) {
    const button = existing(form.querySelector<HTMLElement>(`[data-preset="${preset.name}"]`));
    const isMatched = Object.entries(preset.values).every(([row, value]) => readEntry(form, row as Row) === value);
    button.hidden = !preset.landforms.some((each) => each === landform);
    button.setAttribute("aria-pressed", String(isMatched));
  }
}

/** Shows which arrow the field now matches. Throws a refusal if that cannot be read. */
export function showDownhill(form: HTMLElement): void {
  const downhill = existing(rowOf(form, "downhill")).hidden ? null : readRow(form, "downhill", feetScale());
  for (const arrow of form.querySelectorAll<HTMLElement>("[data-bearing]")) {
    const isMatched = typeof downhill === "number" && (downhill + 360) % 360 === Number(arrow.dataset.bearing);
    arrow.setAttribute("aria-pressed", String(isMatched));
  }
}

export function showUnit(form: HTMLElement, { name }: Scale): void {
  for (const unit of form.querySelectorAll(".units")) unit.textContent = `(${name})`;
}

/** Offers a new drawing these rows of the last area, or says that it has them. */
export function showLastArea(form: HTMLElement, rows: Row[], isCopied: boolean): void {
  const names = nameRows(form, rows);
  for (const note of form.querySelectorAll<HTMLElement>(".hl-last")) {
    note.hidden = rows.length === 0 || note.matches(".hl-copied") !== isCopied;
    existing(note.firstElementChild).textContent = t(isCopied ? "Area.copied" : "Area.lastHas", { names });
  }
}

/** Lists every region in the world as a place to land, and keeps the choice. Their names stay text. */
export function listDestinations(form: HTMLElement, chosen: string): void {
  const regions = nameDestinations().map(({ label, uuid }) => new Option(label, uuid));
  const lost =
    chosen && !regions.some(({ value }) => value === chosen) ? [new Option(t("Field.landsIn.gone"), chosen)] : [];
  requireInput(form, "landsIn").replaceChildren(new Option(t("Field.landsIn.none"), ""), ...lost, ...regions);
  fillRow(form, "landsIn", chosen);
}

/** The context of the template. */
export const prepareRows = (scene: Scene): object => ({
  unit: scaleOf(scene).name,
  kinds: LANDFORMS.map((landform) => ({
    landform,
    icon: iconOf(landform),
    label: t(`Kind.${landform}`),
    use: t(`KindUse.${landform}`),
  })),
  presets: PRESETS.map(({ name }) => ({ name, label: t(`Preset.${name}`) })),
  pits: listPublishedPits(scaleOf(scene)),
  options: {
    grade: labelChoices("Field.grade", ["", ...GRADES]),
    texture: labelChoices("Field.texture", ["", ...TEXTURES]),
    grip: labelChoices("Field.grip", ["", ...GRIPS]),
    footing: labelChoices("Field.footing", FOOTINGS),
    runout: labelChoices("Field.runout", RUNOUTS),
    surface: labelChoices("Field.surface", SURFACES),
    lid: labelChoices("Field.lid", LIDS),
    landsIn: labelChoices("Field.landsIn", [""]),
  },
  compass: COMPASS.map((name, index) => ({ bearing: index * 45, arrow: ARROWS[index], label: t(`Compass.${name}`) })),
  tools: trapButtons(),
});
