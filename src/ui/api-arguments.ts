/** Reads the arguments of the API as macros really give them. */
import { scaleOf } from "../foundry/scale";
import { parseLength } from "../rules/lengths";
import { FIELDS, requireName, requireNumber, requireValid } from "../rules/require";
import { Refusal } from "../rules/words";
import type { PixelPoint } from "../terrain/geometry";

/** A document, or its object on the canvas. */
export type Placed<Document> = Document | { document: Document };

export type Many<Each> = Each | Each[];

/** A number in the scene's units, or text such as "9 m". */
export type Length = number | string;

export const isDocument = (given: unknown): given is Placed<TokenDocument> =>
  typeof given === "object" && given !== null && ("document" in given || "documentName" in given);

export function documentsOf<Document extends { documentName: string }>(
  given: Many<Placed<Document>>,
  ...kinds: string[]
): Document[] {
  const list = (Array.isArray(given) ? given : [given]) as (Placed<Document> | undefined)[];
  const missing = new Refusal(kinds.includes("Token") ? "noToken" : "noArea");
  if (list.length === 0) throw missing;
  return list.map((each) => {
    if (!each) throw missing;
    if (typeof each !== "object") throw new Refusal("notDocument", { value: String(each).slice(0, 60) });
    const document = "documentName" in each ? each : each.document;
    if (!kinds.includes(document?.documentName)) throw missing;
    return document;
  });
}

export function oneToken(given: Placed<TokenDocument>, field: string): TokenDocument {
  const [token, ...more] = tokensGiven(given);
  if (!token || more.length) throw new Refusal("oneToken", { field });
  return token;
}

export const tokensGiven = (given: Many<Placed<TokenDocument>>): TokenDocument[] => documentsOf(given, "Token");

export const requirePoint = (point: PixelPoint | undefined): PixelPoint => ({
  x: requireNumber("x", point?.x, -1e6, 1e6),
  y: requireNumber("y", point?.y, -1e6, 1e6),
});

export function feetGiven(length: Length, scene?: Scene | null): number;
export function feetGiven(length: Length | undefined, scene?: Scene | null): number | undefined;
export function feetGiven(length: Length | undefined, scene?: Scene | null): number | undefined {
  const { feet } = scaleOf(scene);
  return typeof length === "string" ? parseLength(length, feet) : typeof length === "number" ? length * feet : length;
}

/** A misspelt option is refused, since leaving it out would change the result. So is a number that a socket would drop. */
export function checkOptions<Options extends object>(options: Options | undefined, names: string): Options {
  const known = names.split(" ");
  const refuse = (): Refusal => new Refusal("notOptions", { value: String(options).slice(0, 40), choices: known });
  const given = requireValid(FIELDS, options ?? {}, refuse);
  for (const name of Object.keys(given)) requireName("option", name, known);
  refuseNonNumbers(given);
  return given as Options;
}

function refuseNonNumbers(data: object): void {
  for (const [field, value] of Object.entries(data)) {
    if (typeof value === "number" && !Number.isFinite(value))
      throw new Refusal("notFinite", { field, value: String(value) });
    if (Array.isArray(value) || value?.constructor === Object) refuseNonNumbers(value);
  }
}
