import type { Look } from "../rules/noticing";
import type { Test } from "../rules/plan";
import type { Area, SlopeArea } from "./area";
import type { Body } from "./body";
import type { Course } from "./course";
import type { Gap } from "./gaps";
import type { Face } from "./faces";
import type { CentrePoint } from "./ground";
import type { Reason, Shield } from "./judge/reasons";

/** A rider is at most this many feet above its mount. */
export const SADDLE = 10;

export const GAITS = ["walk", "fly", "climb", "swim", "burrow", "jump", "teleport"] as const;
export type Gait = (typeof GAITS)[number];

/** A space that a path visits. Its height is the one that the mover asked for, and its gait is how it arrives. */
export interface PathStep extends CentrePoint {
  gait: Gait;
}

export interface Walker {
  body: Body;
  /** It has wings to open, so only what it cannot see makes it fall. */
  canFly?: boolean;
  /** It has a climb speed, and so goes up and down a face with no question and no fall. */
  canClimb?: boolean;
  neverFalls?: boolean;
  /** It goes up onto higher ground without being asked. */
  rises?: boolean;
  /** It has been told to climb down the face at which it stands. */
  descends?: boolean;
  /** It has hold of a face already. */
  clings?: boolean;
  /** It hangs on a rope, and keeps within its reach. */
  onRope?: boolean;
  /** It is going on from a face that it has climbed. */
  pastFace?: boolean;
  /** Why edges, hidden drops or slopes do nothing to it but change its height. */
  shielded?: { edge?: Shield; hidden?: Shield; slope?: Shield };
  /** The edges of borrowed ground do nothing to it at all. */
  ignoresBorrowed?: boolean;
  /** It has been asked about a ladder already, or has said that it falls. */
  ignoresLadders?: boolean;
  /** It is spared by the traps that the locals know. */
  local?: boolean;
  /** Whether it would be on a mount here. */
  ridesAt?(place: CentrePoint): boolean;
  /** It was standing when the move began, if only on a lid that has opened since. */
  stood?: boolean;
  /** It was left in the air by flying, climbing or a mount. */
  aloft?: boolean;
  /** A hand has raised it off ground of this height. */
  raisedOver?: number;
  /** It is being pushed: it gets no question and no footing check, and higher ground stops it. */
  forced?: boolean;
  /** It has gone the whole way already, so it falls only from where it ends. */
  swept?: boolean;
  /** The names of slopes on which its footing holds. */
  footing?: readonly string[];
  /** Lids that have held under it in this move. */
  held?: readonly string[];
  /** Lids that have opened under it in this move. */
  opened?: readonly string[];
  /** The answer already given about a gap. */
  gap?: "cross" | "fall";
  /** The widest gap that it can cross by itself, in feet. Without this it has no limit. */
  longJump?: () => number;
  /** The GM or a check takes it over its first gap, however wide. */
  leaps?: boolean;
  /** Feet that it can jump up. */
  highJump?: number;
  /** A diagonal space counts as one. */
  onSquares?: boolean;
  /** Whether a fall would do nothing at all. */
  harmless(course: Pick<Course, "legs" | "landing" | "chute">): boolean;
}

/** A jump over a gap. `past` is the index of the stop where it lands, if it comes down on its feet. */
export interface Jump {
  gap: Gap;
  past?: number;
}

/** A creature's notice of a hidden area, by the uuids of its token and of the marking. */
export interface Notice {
  token: string;
  area: string;
  look: Look;
}

/** What ends a move, or has to be settled before it can be judged further. */
export type MoveEvent =
  /** It falls from the last place of the path. `safe` is the index of the last one where it stood, or −1 for its origin. */
  | { kind: "hidden"; safe: number }
  /** The same, over an edge in plain sight. A `doubtful` one was not drawn as an edge: that of borrowed ground, or a slope's side. */
  | { kind: "edge"; safe: number; doubtful: boolean }
  /** It tumbles from there; `certain` if no check can save it. */
  | { kind: "slope"; safe: number; area: SlopeArea; head: number; certain: boolean }
  | { kind: "lid"; area: Area }
  /** Its next step would be onto something hidden, which it or a rider notices. */
  | { kind: "notice"; notices: Notice[] }
  | { kind: "gap"; course: Course; canCross: boolean; jump?: Jump }
  | { kind: "climb"; feet: number; hidden: boolean }
  /**
   * It takes to a face, which needs a check or the GM's word. `past` is the index of the first stop on or beyond that.
   * One that is `lifted` by hand may not be climbing at all.
   */
  | { kind: "face"; face: Face; test: Test | null; needsGm: boolean; lifted?: boolean; safe: number; past: number }
  /** It stands at one end of a ladder, whose other end is this many feet higher. */
  | { kind: "ladder"; feet: number }
  /** Higher ground has stopped a push. */
  | { kind: "blocked" }
  /** It ends in the air with nothing to keep it there. */
  | { kind: "aloft" }
  | { kind: "lowered"; from: number };

export type EventOf<Kind extends MoveEvent["kind"]> = MoveEvent & { kind: Kind };

/** The events after which the token falls from the end of its path. */
export type Slip = EventOf<"edge" | "hidden" | "slope">;
export const isSlip = (event: MoveEvent | null): event is Slip =>
  event?.kind === "edge" || event?.kind === "hidden" || event?.kind === "slope";

/** How many pixels of a tumble lie behind the token when it slips. */
export const headOf = (slip: Slip): number => (slip.kind === "slope" ? slip.head : 0);

export interface Verdict {
  /** The stops that it reaches, at the heights that it will have. */
  path: CentrePoint[];
  event: MoveEvent | null;
  /** Why it has not fallen, so far as it has come: the last decision that had anything to say. */
  reason: Reason;
  /** The slope on which its footing holds at the end. */
  footing: string | null;
  /** Whether flying or climbing leaves it in the air. */
  aloft: boolean;
  /** Feet by which a hand has raised it. */
  lift: number;
  /** It would have fallen, but for being shielded. */
  spared: boolean;
}
