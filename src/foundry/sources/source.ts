import type { Area } from "../../terrain/area";
import type { Passage } from "../../terrain/ground";
import type { Place } from "../markings";

/** A document that ground is stored on. */
export type Holder = Place | Scene;

/**
 * Reads one area or passage, or throws what is wrong with it. `order` is for its area. A source that lists the very same
 * function again says that nothing of it has changed, and it is not called again.
 */
export type Part = (order: number) => Area | Passage;

export const partThatFails =
  (error: unknown): Part =>
  () => {
    throw error;
  };

/** Another module's own way of lowering a token that walks off an edge, which would hide the fall. */
export interface Gravity {
  isOn(scene: Scene): boolean;
  /** It has one switch for all the world's scenes. */
  isWorldWide?: boolean;
  switchOff(scene: Scene): Promise<unknown>;
}

/** Somewhere that ground comes from. It is asked about a holder when that is first read, and after each write to it. */
export interface GroundSource {
  /** The id of the module whose ground it is, if that is not this one or Foundry. */
  module?: string;
  listInTile?(tile: TileDocument): Part[];
  listInRegion?(region: RegionDocument): Part[];
  listInScene?(scene: Scene): Part[];
  /** What its tiles and regions are read against. When that changes, the whole scene is read again. */
  frameOf?(scene: Scene): unknown;
  /** Starts to listen for changes that are no write to a holder. */
  start?(): void;
  gravity?: Gravity;
}

export const isScene = (holder: Holder): holder is Scene => holder.documentName === "Scene";
