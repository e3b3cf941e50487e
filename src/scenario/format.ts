/** A scenario is a table as data. Places are in grid spaces, and heights in the scene's units. */
import type { ExtraDamage } from "../rules/extra-damage";
import type { RulesetId } from "../rules/rulesets";
import type { Marking } from "../terrain/marking";

export type Generation = 13 | 14;
export type Spot = [x: number, y: number];
export type Rect = [x: number, y: number, width: number, height: number];
export type Compass = "north" | "east" | "south" | "west";
export type MarkAs = "tile" | "region";
/** `gm`, `gm2`, `player` or `player2`. A user's second window is `gm#2`. */
export type Seat = string;
/** What every die shows, what each size of die shows, or a seed. */
export type Dice = "ones" | "top" | number | { seed: number } | Record<number, number>;
type Data = Record<string, unknown>;

export type Outline = ({ rect: Rect; polygon?: never } | { polygon: Spot[]; rect?: never }) & {
  /** Degrees clockwise about the centre of its bounds. */
  rotation?: number;
  /** Only a region can have them. */
  holes?: Rect[];
  /** One of the scenario's `levels`, or the id of one of its `scene`'s. Without one it is on all of them. */
  level?: string;
};

export type ScenarioArea = Outline &
  Omit<Marking, "downhill" | "extraDamage"> & {
    id?: string;
    extraDamage?: ExtraDamage;
    /** Before rotation. */
    downhill?: Compass | number;
    markAs?: MarkAs;
    /** The path of a tile's picture. */
    image?: string;
  };

/** A v14 surface that stops movement. */
export type ScenarioSurface = Outline & { elevation: number };

/** A region through which Foundry itself moves tokens. It acts between `bottom` and `top`, or at any elevation. */
export type ScenarioPassage = Outline & {
  type: "changeLevel" | "teleportToken";
  bottom?: number;
  top?: number;
  disabled?: boolean;
};

/** The part of a scene exported by Foundry that a scenario builds on. The rest is passed through. */
export interface ExportedScene {
  grid: { size: number };
  levels?: { _id: string; elevation: { bottom: number | null; top: number | null } }[];
  initialLevel?: string | null;
  tiles?: Data[];
  regions?: Data[];
  walls?: Data[];
  flags?: Data;
}

export interface ScenarioLevel {
  id: string;
  bottom: number;
  top: number;
}

/** An outline blocks nothing. */
export type ScenarioWall = [x1: number, y1: number, x2: number, y2: number, kind?: "door" | "outline"];

export interface ScenarioToken {
  /** Also its name. */
  id: string;
  at: Spot;
  elevation?: number;
  level?: string;
  size?: number;
  hidden?: boolean;
  movementAction?: string;
  /** Tokens that name the same actor are unlinked copies of it. `null` is a token with no actor. */
  actor?: string | null;
  linked?: boolean;
  /** Whether the player owns it. By default that is so unless it is hidden. */
  owner?: boolean;
  hp?: number;
  max?: number;
  temp?: number;
  statuses?: string[];
  type?: string;
  system?: Data;
  items?: Data[];
  /** This module's flags on the token, and on its actor. */
  flags?: Data;
  actorFlags?: Data;
}

export interface Step {
  by?: Seat;
  /** Several tokens are selected together; the first leads. */
  token?: string | string[];
  dice?: Dice;
  drag?: Spot[];
  action?: string;
  hold?: string;
  unconstrained?: boolean;
  /** `false` keeps hold of the dragged token, with its ruler showing. */
  drop?: boolean;
  keys?: string;
  elevation?: number;
  movementAction?: string;
  hud?: string;
  fill?: Record<string, string | number | boolean>;
  click?: string;
  status?: { id: string; active?: boolean };
  hurt?: number;
  heal?: number;
  ctrlZ?: boolean;
  combat?: "start" | "next-turn" | "next-round" | "previous-round" | "end";
  time?: number;
  reload?: Seat;
  disconnect?: Seat;
  connect?: Seat;
  view?: "other" | "main";
  set?: Data;
  api?: [name: string, options?: Data];
  /** The text of a script macro, in which `token(name)` gives a token's document. */
  macro?: string;
}

export interface Scenario {
  name: string;
  generation?: Generation;
  system?: string;
  systemOptions?: Data;
  /** Plays `system` as a game system with no code. A token's `system` is then its actor's whole data. */
  plain?: { primaryTokenAttribute?: string | null };
  ruleset?: RulesetId;
  settings?: Data;
  /** The ids of more movement actions, which another package registers at start-up. Each moves as walking does. */
  actions?: string[];
  /** The ids of other modules that are active. The host has doubles of some, and none of their own code runs. */
  modules?: string[];
  quirks?: string[] | Record<string, boolean>;
  online?: Seat[];
  dice?: Dice;
  grid?: { type?: "square" | "hex" | "gridless"; distance?: number; units?: string };
  /** Takes the place of `grid`, `size`, `map` and `levels`. Places count from the corner of its padding. */
  scene?: ExportedScene;
  /** Width and height. */
  size?: Spot;
  /** The path of the background image. */
  map?: string;
  sceneFlags?: Data;
  markAs?: MarkAs;
  areas?: ScenarioArea[];
  walls?: ScenarioWall[];
  levels?: ScenarioLevel[];
  surfaces?: ScenarioSurface[];
  passages?: ScenarioPassage[];
  tokens?: ScenarioToken[];
  steps?: Step[];
  expect?: {
    cards?: number;
    questions?: number;
    playerNeverSees?: string[];
    /** Text that the chat log must hold. */
    playerSees?: string[];
    gmSees?: string[];
    tokens?: Record<string, { at?: Spot; elevation?: number; hp?: number; temp?: number; statuses?: string[] }>;
  };
}
