/** Reads what a GM has typed and chosen in the form of an action. Each function refuses what it cannot use. */
import { scaleOf } from "../../foundry/scale";
import { parseLength } from "../../rules/lengths";
import { requireName } from "../../rules/require";
import { Refusal } from "../../rules/words";
import { COMPASS } from "../compass";
import type { StoredAction } from "./monks";

export const WAYS = ["away", "toward", ...COMPASS] as const;
export type Way = (typeof WAYS)[number];

export const USUAL_DISTANCE = "10 ft";

export const typedIn = (value: unknown): string => String(value ?? "").trim();

function readFeet(text: string, scene?: Scene | null): number {
  const feet = parseLength(text, scaleOf(scene).feet);
  if (feet < 1) throw new Refusal("noDistance");
  return feet;
}

/** Gives the text back, or nothing for a fall to the ground beneath. */
export function readHeight({ data }: StoredAction, scene?: Scene | null): string | undefined {
  const height = typedIn(data?.height);
  if (height) readFeet(height, scene);
  return height || undefined;
}

export function readPush({ data }: StoredAction, scene?: Scene | null): { distance: string; way: Way } {
  const distance = typedIn(data?.distance) || USUAL_DISTANCE;
  readFeet(distance, scene);
  return { distance, way: requireName("direction", data?.direction || "away", WAYS) };
}
