import type { Landing, Leg } from "../rules/fall-parts";
import type { Line } from "../rules/line";
import { words, type Words } from "../rules/words";

export interface CardLine extends Line {
  /** For the GM alone. */
  secret?: boolean;
  /** It starts the lines of another creature or thing. */
  heading?: boolean;
  /** One of many small rolls, folded away. */
  minor?: boolean;
}

/**
 * How a fall ends. `falls` has not ended yet, `dives` is pulled out of, `holds` and `flies` never come down,
 * and `passes` is an attempt that has succeeded.
 */
export type FallEnding = "lands" | "floats" | "caught" | "holds" | "flies" | "dives" | "passes" | "falls";

export const isAverted = (ending: FallEnding | undefined): boolean =>
  ending === "holds" || ending === "flies" || ending === "passes";

/** What the card says. */
export interface CardContent {
  title: Words;
  lines: CardLine[];
  /** What came of it, for whom. */
  results: { name: string; actor?: string | null; words: Words; secret?: boolean }[];
  /**
   * The way down, and how it ends. The headline, the picture and the buttons all follow from that. A `rope` goes so many
   * legs down it, and one from `midAir` has no ledge.
   */
  view: { legs: Leg[]; landing: Landing; ending: FallEnding; rope?: number; midAir?: boolean } | null;
  /** What the first creature took. */
  damage: number;
}

export const blankContent = (): CardContent => ({
  title: words("Card.falls"),
  lines: [],
  results: [],
  view: null,
  damage: 0,
});
