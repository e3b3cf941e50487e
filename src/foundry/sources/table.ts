import { isTile } from "../markings";
import { MARKED_REGIONS, MARKED_TILES } from "./marked";
import { PASSAGES } from "./passages";
import { isScene, partThatFails, type GroundSource, type Holder, type Part } from "./source";
import { SURFACES } from "./surfaces";

/** Where ground comes from. Of two areas that are otherwise equal, that of the earlier source counts. Other modules' are added. */
export const sources: GroundSource[] = [MARKED_TILES, MARKED_REGIONS, SURFACES, PASSAGES];

/** A source that throws has one part, which throws the same. */
export function listParts(source: GroundSource, holder: Holder): Part[] {
  try {
    if (isScene(holder)) return source.listInScene?.(holder) ?? [];
    return (isTile(holder) ? source.listInTile?.(holder) : source.listInRegion?.(holder)) ?? [];
  } catch (error) {
    return [partThatFails(error)];
  }
}

export const holdsParts = (holder: Holder, among = sources): boolean =>
  among.some((source) => listParts(source, holder).length > 0);

export const scenesHoldGround = (): boolean => sources.some((source) => source.listInScene);
