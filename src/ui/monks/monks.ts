/** What we use of Monk's Active Tile Triggers (monks-active-tiles.js and action-config.js, in 13.06 and 14.01). */
import type { Data, Stored } from "../../foundry/documents";
import type { PixelPoint } from "../../terrain/geometry";
import type { TrapAction } from "../../terrain/traps";

export type ActionName = "fall" | "push" | TrapAction;

/** What a picker holds: uuids, `tagger:` and a tag, or a word such as `token`, `tile` or `within`. */
export type Picked = string | { id?: string };

/** One action on a tile, as its form has stored it. */
export interface StoredAction {
  id: string;
  action: string;
  data?: { entity?: Picked; height?: unknown; distance?: unknown; direction?: unknown };
}

export type ActiveTile = TileDocument & { pointWithin(point: PixelPoint): boolean };

/** One pass through a tile's actions, at one of them. */
export interface Run {
  _id: string;
  tile: ActiveTile;
  action: StoredAction;
  /** The trigger, such as `enter` or `click`. */
  method?: string;
  tokens: TokenDocument[];
  /** The user in whose window the trigger was noticed. */
  userId: string;
  /** The corners between which a token was about to be moved. */
  src?: PixelPoint;
  original?: PixelPoint;
  /** `regionData` is the data of a region's event, which may have come over a socket. */
  value: { tokens?: TokenDocument[]; regionData?: { token?: { _id: string }; movement?: { id: string } | null } };
  /** What the earlier actions gave. One that waits, such as Delay, gives `pause`. */
  values: { pause?: boolean; action: StoredAction }[];
}

export interface Monks {
  registerTileGroup(module: string, label: string): unknown;
  registerTileAction(module: string, name: string, action: Data): unknown;
  getEntities(run: Run, collection: string, picked: Picked): Promise<(Stored | null)[]>;
  /** A document's name is given as it is, in what is meant as HTML. */
  entityName(picked: Picked, collection: string): Promise<string>;
  /** The picker that waits for a click, and what gives it one. */
  waitingInput?: { waitingfield?: { data(key: string): unknown } } | null;
  controlEntity(placeable: unknown): unknown;
}

/** The speed from which Monk's times a trigger. */
export const SPACES_A_SECOND = 6.2;

interface TileFlags {
  "monks-active-tiles"?: { active?: boolean; trigger?: string | string[]; actions?: StoredAction[] };
}

/** The actions of a tile that entering sets off. `both` is an old name for Enter and Exit. */
export function listEntryActions(tile: TileDocument): StoredAction[] {
  const { active, trigger, actions } = (tile.flags as TileFlags)["monks-active-tiles"] ?? {};
  return (active && [trigger].flat().some((each) => each === "enter" || each === "both") && actions) || [];
}

export const movesTokens = (name: ActionName): name is "fall" | "push" => name === "fall" || name === "push";

export const collectionFor = (name: ActionName): string => (movesTokens(name) ? "tokens" : "tiles");

export const idPicked = (picked?: Picked): string => (typeof picked === "string" ? picked : picked?.id) ?? "";

/** Monk's reads a picker's default only for its own actions, so ours is applied here. */
export function pickedFor(name: ActionName, { data }: StoredAction): Picked {
  if (data?.entity && idPicked(data.entity)) return data.entity;
  return movesTokens(name) ? "token" : "tile";
}
