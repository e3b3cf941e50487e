import { unitOf } from "../../foundry/scenes";
import { t, wordsOf } from "../../foundry/text";
import { parseInches, parseLength, parseNumber } from "../../rules/lengths";
import { Refusal } from "../../rules/words";

/** One row of a form. Its label is `Field.<key>.label`, with a `.hint` if there is one. */
export interface Field {
  name: string;
  /** A `length` is typed in any unit, and read in feet; so are `inches`, in inches. A `number` is whole. */
  type: "select" | "check" | "text" | "length" | "inches" | "number" | "decimal";
  value?: string | number | boolean | null;
  key?: string;
  /** Text that takes the place of the label, such as an item's name. */
  label?: string;
  /** Each is labelled `<group>.<choice>`, and a blank one `<group>.none`. The group is `Field.<key>` unless given. */
  choices?: readonly string[];
  group?: string;
  least?: number;
  most?: number;
  /** A blank is read as `null`, and not refused. */
  optional?: boolean;
  placeholder?: string;
}

export interface Section {
  legend?: string;
  fields: (Field | false | null | undefined)[];
}

/** The unit that lengths are shown in. */
export interface Scale {
  feet: number;
  name: string;
}

export type Values = Record<string, string | number | boolean | null>;

export const feetScale = (): Scale => ({ feet: 1, name: t("ft") });

export function scaleOf(scene: Scene | null | undefined): Scale {
  const feet = scene && unitOf(scene);
  return feet ? { feet, name: scene.grid.units } : feetScale();
}

export const inUnits = (feet: number, scale: Scale): number => Math.round((feet / scale.feet) * 100) / 100 + 0;
export const fieldsIn = (sections: Section[]): Field[] =>
  sections.flatMap(({ fields }) => fields.filter((field): field is Field => Boolean(field)));
const labelOf = ({ name, key = name, label }: Field): string => label ?? t(`Field.${key}.label`);

function rowOf(field: Field, scale: Scale, prefix: string): object {
  const { name, key = name, type, value, choices, group = `Field.${key}`, placeholder } = field;
  return {
    id: `hard-landing-${foundry.utils.randomID()}`,
    field: name,
    name: prefix + name,
    label: labelOf(field),
    placeholder,
    hint: !field.label && game.i18n.has(`HARDLANDING.Field.${key}.hint`) ? t(`Field.${key}.hint`) : "",
    check: type === "check",
    numeric: !["select", "check", "text"].includes(type),
    value: type === "length" && typeof value === "number" ? inUnits(value, scale) : (value ?? ""),
    unit: type === "length" ? scale.name : "",
    options: choices?.map((choice) => ({
      value: choice,
      label: t(`${group}.${choice.replace(".", "") || "none"}`),
      selected: choice === (value ?? ""),
    })),
  };
}

/** The context of the template `fields`. */
export function sectionsOf(sections: Section[], scale: Scale, prefix = ""): object[] {
  return sections
    .map((section) => ({
      legend: section.legend && t(section.legend),
      rows: fieldsIn([section]).map((field) => rowOf(field, scale, prefix)),
    }))
    .filter(({ rows }) => rows.length);
}

function parse(field: Field, text: string, scale: Scale): Values[string] {
  const { type, optional, least = 0, most = Infinity } = field;
  if (type === "select" || type === "text") return text.trim();
  if (!text.trim()) {
    if (optional) return null;
    throw new Refusal("blank");
  }
  const value =
    type === "length"
      ? parseLength(text, scale.feet)
      : type === "inches"
        ? parseInches(text)
        : parseNumber(text.replace(/\s*[%°]\s*$/, ""));
  if (type === "number" && !Number.isInteger(value)) throw new Refusal("whole");
  if (value < least) throw new Refusal("tooSmall", { least: type === "length" ? inUnits(least, scale) : least });
  if (value > most) throw new Refusal("tooLarge", { most: type === "length" ? inUnits(most, scale) : most });
  return value;
}

export const inputFor = (root: ParentNode, name: string): HTMLInputElement =>
  root.querySelector<HTMLInputElement>(`[data-field="${name}"] :is(input, select)`)!;

/** Throws a refusal that names the field. */
export function readField(root: ParentNode, field: Field, scale: Scale): Values[string] {
  const input = inputFor(root, field.name);
  try {
    return field.type === "check" ? input.checked : parse(field, input.value, scale);
  } catch (error) {
    throw new Refusal("inField", { field: labelOf(field), why: wordsOf(error) });
  }
}

export const readFields = (root: ParentNode, sections: Section[], scale: Scale): Values =>
  Object.fromEntries(fieldsIn(sections).map((field) => [field.name, readField(root, field, scale)]));
