/** The fields that mark an area, which a tile's sheet, a behaviour's sheet and our own window share. */
import { sendCommand } from "../../commands/send";
import { chatMode } from "../../foundry/chat";
import { findMarked, markedIn } from "../../foundry/markings";
import { feetScale, scaleOf } from "../../foundry/scale";
import { unknownUnit } from "../../foundry/scenes";
import { onGroundChange } from "../../foundry/terrain";
import { runDetached, t, wordsOf } from "../../foundry/text";
import { existing } from "../../referee/guards";
import type { Scale } from "../../rules/lengths";
import { isSameData } from "../../rules/same";
import { appliesTo, blanksFor, LENGTHS, valueIn, type Field } from "../../terrain/fields";
import { AREA_KINDS } from "../../terrain/kinds";
import { fieldsOf, landformOf, LANDFORMS, type Landform } from "../../terrain/landforms";
import type { Marking } from "../../terrain/marking";
import { changeKind, depthOf, inSceneUnits, reviseMarking, type Edits, type Site } from "../../terrain/revise-marking";
import { changesFor, TRAP_ACTIONS } from "../../terrain/traps";
import { closestTo } from "../forms/events";
import { labelOf, requireInput } from "../forms/fields";
import { showProblem } from "../forms/problem";
import { FieldRefusal, isBlank, readText } from "../forms/read";
import {
  fillRow,
  listDestinations,
  readEntry,
  readLandform,
  readRow,
  ROWS,
  rowsFor,
  showChoices,
  showDownhill,
  showLastArea,
  showRows,
  showUnit,
  type Row,
} from "./form-fields";
import { markerFor, type Marker } from "./marker";
import { PRESETS } from "./presets";
import { listPublishedPits } from "./published-pits";
import type { Revised } from "./save";
import { describeBlanks, summarizeArea } from "./summary";
import { trapButtons } from "./trap-buttons";

/** The refusals of a whole marking that one of its fields can put right. */
const BLAMED: Record<string, Row> = { "Refusal.topBelowBottom": "top", "Refusal.pitAboveGround": "depth" };

/** A marking as the form shows it: in the scene's units, and a pit by its depth. */
function valuesOf(marking: Partial<Marking>, site: Site): Edits {
  const values = inSceneUnits(marking, site);
  const { kind, height } = values;
  if (!kind || !AREA_KINDS[kind]?.sunken || typeof height !== "number") return values;
  return { ...values, height: null, depth: depthOf(height, site) };
}

/** The last area of a landform as it was built, before anybody sprang or found it. */
function valuesOfLast(scene: Scene, landform: Landform): Edits {
  const last = findMarked(markedIn(scene).findLast(({ marking }) => landformOf(marking) === landform)?.id);
  if (!last) return {};
  const { stored, site } = markerFor(last);
  const { inFeet, ...values } = valuesOf({ ...stored, ...changesFor("reset", stored) }, site);
  // A ramp's heights and its way down follow from where it lies.
  return site.ground || inFeet ? { ...values, top: null, bottom: null, downhill: null } : {};
}

/**
 * A new drawing takes only its height from the last area, unless the GM asks for more. A patch or an opening takes none,
 * since a blank finds the ground that it is drawn on, where the last one's height may find nothing.
 */
function plainStart({ kind, height, depth }: Edits): Edits {
  const hasOwnHeight = kind && AREA_KINDS[kind].usualHeight !== undefined;
  return { ...(hasOwnHeight && { height, depth }), opensFloor: true };
}

/** All that the GM has changed in a form. */
export interface FormState {
  /** What each changed field holds, as it was typed or ticked. */
  values: [Row | "kind", string | boolean][];
  copiesLast: boolean;
  /** The unit that its lengths are in. */
  scale: Scale;
}

export class MarkingForm {
  /** Told the label of each field that the GM changes. */
  onEdit: ((label: string) => void) | undefined;
  /** Told what saving would make: of every area if they slope, and else of the first. */
  onRevise: ((revised: Revised[]) => void) | undefined;
  /** The fields that the GM has changed. The others follow what is stored, and are not saved. */
  private readonly touched = new Set<Row | "kind">();
  /** For a new drawing, the last area of its kind, and whether the GM has asked for all of that. */
  private last: Edits = {};
  private copiesLast = false;
  private scale = feetScale();

  constructor(
    readonly element: HTMLElement,
    private readonly readMarkers: () => Marker[],
    /** What ground that is not marked yet starts as. */
    private readonly start: Edits = {},
  ) {
    const noteChange = (event: Event): void => {
      const name = closestTo(event, "[data-field]")?.dataset.field as Row | undefined;
      if (!name) return;
      this.touched.add(name);
      if (event.type === "input") this.onEdit?.(labelOf(element, name));
      else this.tidy(name);
      this.refresh();
    };
    for (const type of ["input", "change"]) element.addEventListener(type, noteChange);
    element.addEventListener("click", (event) => this.press(event));
    element.addEventListener("keydown", (event) => {
      // A browser sends a form on Enter only from a text field.
      if (event.key === "Enter" && closestTo(event, "select")) element.closest("form")?.requestSubmit();
    });
    this.follow();
  }

  get landform(): Landform | undefined {
    return readLandform(this.element);
  }

  /** The height, depth or top: whichever the kind has. */
  private get leadingRow(): Row | undefined {
    return this.landform && rowsFor(this.element, this.landform)[0];
  }

  get isTouched(): boolean {
    return this.touched.size > 0;
  }

  get state(): FormState {
    const values = [...this.touched].map((name): FormState["values"][number] => [name, readEntry(this.element, name)]);
    return { values, copiesLast: this.copiesLast, scale: this.scale };
  }

  restore({ values, copiesLast, scale }: FormState): void {
    this.scale = scale;
    this.copiesLast = copiesLast;
    this.touched.clear();
    for (const [name, value] of values) {
      this.touched.add(name);
      fillRow(this.element, name, value);
    }
    this.follow();
  }

  /** Puts the cursor in the field that matters most. */
  focus(): void {
    const { element, leadingRow } = this;
    if (!leadingRow) return;
    requireInput(element, leadingRow).focus();
    requireInput(element, leadingRow).select();
  }

  /** Shows what is stored now in each field that has not been changed here. */
  follow(): void {
    const { element, touched } = this;
    const markers = this.readMarkers();
    const [first] = markers;
    if (!first) return;
    this.followUnit(scaleOf(first.scene));
    if (!touched.has("kind")) fillRow(element, "kind", landformOf(first.stored) ?? landformOf(this.start));
    this.last = this.landform && !first.document ? valuesOfLast(first.scene, this.landform) : {};
    const values = { ...this.readStart(first), ...this.readOwn(markers) };
    listDestinations(element, touched.has("landsIn") ? readText(element, "landsIn") : (values.landsIn ?? ""));
    for (const row of ROWS) if (!touched.has(row)) fillRow(element, row, valueIn(values, row));
    const offered = markers.flatMap(({ stored }) => trapButtons(stored)).map(({ action }): string => action);
    for (const button of element.querySelectorAll<HTMLElement>(".hl-chips [data-hl-action]"))
      button.hidden = !offered.includes(button.dataset.hlAction ?? "");
    const forDrawings = this.landform === "hill" ? "Area.severalHills" : "Area.several";
    existing(element.querySelector(".hl-several")).textContent =
      markers.length > 1 ? t(first.document ? "Area.severalChanged" : forDrawings, { count: markers.length }) : "";
    this.refresh();
  }

  /** Calls `follow` after each change to any scene's ground, for as long as the form is in its window. */
  followMap(follow = (): unknown => this.follow()): void {
    const stop = onGroundChange(() => {
      if (this.element.closest("form")?.isConnected === false) stop();
      else runDetached(follow);
    });
  }

  /** What each would be if the form were saved. Throws a refusal, which names the field where it can. */
  revise(markers = this.readMarkers()): Revised[] {
    const { landform, element } = this;
    try {
      return markers.map((marker) => {
        // Areas of several kinds each keep their own, unless one has been picked.
        const own = this.touched.has("kind") ? landform : landformOf(marker.stored) || landform;
        return { marker, marking: own ? reviseMarking(marker.stored, this.readEdits(marker, own), marker.site) : null };
      });
    } catch (error) {
      const row = BLAMED[wordsOf(error).key];
      throw row ? new FieldRefusal(element, row, wordsOf(error)) : error;
    }
  }

  private readStart({ document, stored, site }: Marker): Edits {
    const { landform } = this;
    if (!landform) return {};
    const { kind } = fieldsOf(landform);
    if (!document)
      return {
        ...plainStart(this.last),
        ...(this.copiesLast && this.last),
        ...(landform === landformOf(this.start) && this.start),
      };
    return valuesOf(kind === stored.kind ? stored : changeKind(stored, kind), site);
  }

  /** One field cannot show values that differ, so then it is blank and each keeps its own. */
  private readOwn(markers: Marker[]): Partial<Marking> {
    const own = markers[0]?.own ?? {};
    const isAlike = markers.every((marker) => isSameData(marker.own, own));
    return isAlike ? own : blanksFor(Object.keys(own) as Field[]);
  }

  private readEdits({ scene, stored, own, site }: Marker, landform: Landform): Edits {
    const { element, touched } = this;
    const { kind, sides } = fieldsOf(landform);
    const rows = rowsFor(element, landform).filter((row) => touched.has(row) || stored.kind !== kind);
    const read = (row: Row): unknown =>
      row in own && !touched.has(row) ? own[row as Field] : readRow(element, row, scaleOf(scene));
    const edits: Edits = { kind, ...Object.fromEntries(rows.map((row) => [row, read(row)])) };
    if (sides !== valueIn(stored, "sides")) edits.sides = sides;
    if (edits.depth === null && (own.height ?? 0) < 0) return { ...edits, depth: undefined, height: own.height };

    const hasLengths = (marking: Edits): boolean => LENGTHS.some((field) => typeof marking[field] === "number");
    if (site.ground || !hasLengths(edits)) return edits;
    // What is typed while the unit is not known is in feet, and cannot be mixed with lengths in that unit.
    if (hasLengths(stored) && !stored.inFeet) throw unknownUnit(scene);
    return { ...edits, inFeet: true };
  }

  /** A length that has been typed stays as long when the scene's unit changes. */
  private followUnit(scale: Scale): void {
    const factor = this.scale.feet / scale.feet;
    for (const row of LENGTHS) if (factor !== 1 && this.touched.has(row)) this.tidy(row, factor);
    this.scale = scale;
    showUnit(this.element, scale);
  }

  /** Rewrites what was typed as it will be saved, times `factor`. What cannot be read is left for the GM to mend. */
  private tidy(row: Row, factor = 1): void {
    try {
      const value = readRow(this.element, row, this.scale);
      fillRow(this.element, row, typeof value === "number" ? value * factor : value);
    } catch (error) {
      showProblem(this.element, error);
    }
  }

  /** The rows in which a copy of the last area differs from a plain start. */
  private listCopyable(): Row[] {
    const { last, touched } = this;
    const { kind, sides } = last;
    const plain = plainStart(last);
    if (!kind) return [];
    return ROWS.filter(
      (row) => appliesTo({ kind, sides }, row) && !touched.has(row) && valueIn(last, row) !== valueIn(plain, row),
    );
  }

  /** Shows the rows that go with the kind, what the blank ones come to, and the worst fall. */
  private refresh(): void {
    const { element, landform } = this;
    showChoices(element, landform);
    showRows(element, landform);
    showLastArea(element, this.listCopyable(), this.copiesLast);
    const markers = this.readMarkers();
    const fields = landform && fieldsOf(landform);
    const isSloped = fields && (fields.sides === "slope" || AREA_KINDS[fields.kind].ramp);
    let revised: Revised[] = [];
    const summary = existing(element.querySelector(".hl-summary"));
    summary.textContent = "";
    try {
      showDownhill(element);
      revised = this.revise(isSloped ? markers : markers.slice(0, 1));
      const [{ marker, marking } = {}] = revised;
      if (marker && marking) {
        for (const [row, text] of Object.entries(describeBlanks(marking, marker)))
          requireInput(element, row).placeholder = text;
        summary.textContent = summarizeArea(marking, marker);
      }
      showProblem(element, null);
    } catch (error) {
      showProblem(element, error);
    }
    this.onRevise?.(revised);
    element.dispatchEvent(new Event("refresh"));
  }

  /** Makes a change to several fields, as one step in the history. */
  private edit(label: string, values: Partial<Record<Row | "kind", unknown>>): void {
    for (const [name, value] of Object.entries(values) as FormState["values"]) {
      this.touched.add(name);
      fillRow(this.element, name, value);
    }
    this.onEdit?.(label);
    this.follow();
    // The window finds its place again, and a sheet previews the change.
    for (const type of ["input", "change"]) this.element.dispatchEvent(new Event(type, { bubbles: true }));
    this.focus();
  }

  /** A height that the GM has given goes to the new kind, whatever that calls it. */
  private pickLandform(landform: Landform | undefined): void {
    const { element, touched, leadingRow: from } = this;
    const [to] = landform ? rowsFor(element, landform) : [];
    const [first, ...others] = this.readMarkers();
    const isGiven = from && (touched.has(from) || (first?.stored.kind && others.length === 0));
    const carried = isGiven && to && to !== from && !isBlank(element, from) ? { [to]: readText(element, from) } : null;
    if (carried && from) touched.delete(from);
    this.edit(labelOf(element, "kind"), { kind: landform ?? "", ...carried });
  }

  /** The buttons cannot be `actions`, since on Foundry's sheets those are not ours. */
  private press(event: Event): void {
    const button = closestTo(event, "button");
    const { bearing, hlAction, pit, preset: name } = button?.dataset ?? {};
    const preset = PRESETS.find((each) => each.name === name);
    if (button?.closest('[data-field="kind"]'))
      this.pickLandform(LANDFORMS.find((each) => each === button.getAttribute("value")));
    if (preset) this.edit(t(`Preset.${preset.name}`), preset.values);
    const published = pit && listPublishedPits(this.scale)[Number(pit)];
    if (published) this.edit(published.label, published.values);
    if (bearing) this.edit(labelOf(this.element, "downhill"), { downhill: bearing });
    if (hlAction === "like-last" || hlAction === "start-plain") {
      this.copiesLast = hlAction === "like-last";
      this.edit(t("Area.likeLast"), {});
    }
    const action = TRAP_ACTIONS.find((each) => each === hlAction);
    if (!action) return;
    this.touched.delete("hidden");
    const areas = this.readMarkers().flatMap(({ document }) => document?.uuid ?? []);
    runDetached(() => sendCommand("trap", { areas, action, mode: chatMode() }));
  }
}
