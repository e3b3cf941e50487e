import { inPlainUnits, type Scale } from "../rules/lengths";
import { countOf, listTypeOf, Refusal, words, type Value, type Words, type Key } from "../rules/words";
import { ID } from "./documents";

/** The gaps in a sentence that hold a length. They are given in feet, and shown with their unit. */
const LENGTHS = ["feet", "each", "free"];

let numbers: Intl.NumberFormat | undefined;
let plurals: Intl.PluralRules | undefined;
let notesList: Intl.ListFormat | undefined;

/** Foundry's translators call Chinese `cn`, for which `Intl` would take the browser's language. */
const getLocale = (): string => (game.i18n.lang === "cn" ? "zh" : game.i18n.lang);

/** A number in the user's language. Its digits are 0 to 9 and not grouped, so it can be typed back, or name a die. */
export function formatNumber(number: number): string {
  numbers ??= new Intl.NumberFormat(getLocale(), {
    useGrouping: false,
    numberingSystem: "latn",
    maximumFractionDigits: 20,
  });
  return numbers.format(number + 0);
}

/** Notes that are no part of a sentence: "a, b, c". */
export const formatNotes = (notes: string[]): string =>
  (notesList ??= new Intl.ListFormat(getLocale(), { style: "narrow" })).format(notes);

/** A list in a sentence: "a, b, and c". */
export const formatList = (items: string[], type?: Intl.ListFormatType): string =>
  new Intl.ListFormat(getLocale(), { type }).format(items);

function textOf(gap: string, value: Value, scale?: Scale): string {
  if (Array.isArray(value))
    return formatList(
      value.map((each) => textOf(gap, each, scale)),
      listTypeOf(gap),
    );
  if (typeof value === "object") return say(value, scale);
  if (typeof value !== "number") return String(value);
  if (!LENGTHS.includes(gap)) return formatNumber(value);
  return t("length", { length: scale ? inPlainUnits(value, scale) : value, unit: scale?.name ?? t("ft") });
}

/** The key of a sentence's plural form, if it has forms. One that is not translated takes the English form. */
function chooseForm(key: string, values: Record<string, Value>): string {
  const { i18n } = game;
  const other = `${key}.other`;
  if (!i18n.has(other) || i18n.has(key, false)) return key;
  const count = countOf(i18n.localize(other), values);
  if (!i18n.has(other, false)) return count === 1 ? `${key}.one` : other;
  plurals ??= new Intl.PluralRules(getLocale());
  const form = `${key}.${plurals.select(count)}`;
  return i18n.has(form, false) ? form : other;
}

/** Words in the user's language, as plain text. Lengths are in feet unless a scale is given. */
export function say({ key, values = {} }: Words, scale?: Scale): string {
  const filled = Object.entries(values).map(([gap, value]) => [gap, textOf(gap, value, scale)]);
  return game.i18n.format(chooseForm(`HARDLANDING.${key}`, values), Object.fromEntries(filled));
}

export const t = (key: Key, values?: Record<string, Value>, scale?: Scale): string => say(words(key, values), scale);

/** Foundry's notifications take HTML. */
export function notify(level: "info" | "warn" | "error", message: Words, scale?: Scale): void {
  ui.notifications[level](foundry.utils.escapeHTML(say(message, scale)), { console: false });
}

export const wordsOf = (error: unknown): Words =>
  error instanceof Refusal
    ? error.words
    : words("Refusal.fault", { message: error instanceof Error ? error.message : String(error) });

/** Tells the user why something was not done. A fault, unlike a refusal, also goes to the console. */
export function reportError(error: unknown): void {
  if (!(error instanceof Refusal)) console.error(`${ID} |`, error);
  notify(error instanceof Refusal ? "warn" : "error", wordsOf(error));
}

/** Starts work that nobody waits for. */
export function runDetached(work: () => unknown): void {
  void (async () => work())().catch(reportError);
}

/** Foundry makes rolls and links of `[[…]]`, `@…` and `&…[…]` in stored text, unless an element breaks them up. */
export const makeInert = (html: string): string => html.replace(/[[@]|:(?=\/\/)/g, "<span>$&</span>");

/** Partials, and what the chat log needs at once. */
const PRELOADED = ["field", "chips", "line", "ailment", "side-view", "card"];
export const templatePath = (name: string): string => `modules/${ID}/templates/${name}.hbs`;
let loading: Promise<unknown> | undefined;
let loaded: Partial<Record<string, (context: object) => string>> = {};

export function loadPartials(): void {
  Handlebars.registerHelper("hl-number", (value: unknown) => (typeof value === "number" ? formatNumber(value) : value));
  const paths = Object.fromEntries(PRELOADED.map((name) => [`hl-${name}`, templatePath(name)]));
  loading = foundry.applications.handlebars
    .loadTemplates(paths)
    .then((all) => (loaded = Object.fromEntries(PRELOADED.map((name, index) => [name, all[index]]))));
}

export async function awaitPartials(): Promise<void> {
  await loading;
}

export async function renderHtml(name: string, context: object): Promise<string> {
  await loading;
  return (await foundry.applications.handlebars.renderTemplate(templatePath(name), { ...context })).trim();
}

/** Draws in the same task if it can, so that the chat log scrolls to a message's full height. */
export async function drawHtml(name: "card" | "chips", context: object, use: (html: string) => void): Promise<void> {
  use(loaded[name]?.(context).trim() ?? (await renderHtml(name, context)));
}

/** A word that floats up from a token, in this window only. */
export function floatText(token: TokenDocument, message: Words): void {
  if (!token.object || (token.hidden && !game.user.isGM)) return;
  const style = { fontSize: 28, fill: 0xffffff, stroke: 0x000000, strokeThickness: 4 };
  void canvas.interface?.createScrollingText(token.getCenterPoint(), say(message), style);
}
