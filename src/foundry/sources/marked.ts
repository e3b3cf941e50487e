/** The tiles and regions that the GM has marked. */
import { Refusal } from "../../rules/words";
import { areaOf } from "../../terrain/area";
import { sceneOf } from "../documents";
import { hasNewerMarking, markedOn, type Place } from "../markings";
import { outlineOf } from "../places";
import { partThatFails, type GroundSource, type Part } from "./source";

function listMarkings(place: Place): Part[] {
  const parts = markedOn(place).map(
    (marked): Part =>
      (order) =>
        areaOf(marked.marking, { ...outlineOf(sceneOf(place), marked), order }),
  );
  return hasNewerMarking(place) ? [partThatFails(new Refusal("newerMarking")), ...parts] : parts;
}

export const MARKED_TILES: GroundSource = { listInTile: listMarkings };
export const MARKED_REGIONS: GroundSource = { listInRegion: listMarkings };
