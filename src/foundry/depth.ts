import type { Area } from "../terrain/area";
import { flagOf, on } from "./documents";
import { onGroundChange, surveyOf, type Survey } from "./survey";

interface Sorted {
  elevation: number;
}

/** The elevation that the map is drawn at, while it is lowered. */
let lowered: number | null = null;

const bottomOf = ({ ramp, height, storey }: Area): number => ramp?.bottom ?? height ?? storey;

function mapElevation(scene: Scene, { areas, unit, ground }: Survey): number | null {
  const sunken = areas.filter((area) => bottomOf(area) < area.storey).map((area) => bottomOf(area) / unit);
  const lowest = ground.storeys[0]!.base / unit;
  const fallen = scene.tokens.filter((token) => token._source.elevation < lowest && Boolean(flagOf(token, "landed")));
  const depths = [...sunken, ...fallen.map((token) => token._source.elevation)];
  return depths.length ? Math.min(...depths) - 1 : null;
}

/** Tiles that lie on the map sink with it, and no area's tile is drawn over those who stand in it. Bridges stay. */
function sink({ document, mesh }: Tile): void {
  const survey = canvas.scene && surveyOf(canvas.scene);
  const area = survey?.areas.find(({ id }) => id === document.uuid);
  if (!survey || !mesh || area?.kind === "floor") return;
  const bottom = area ? bottomOf(area) / survey.unit : Infinity;
  const elevation = lowered !== null && document.elevation === 0 ? lowered : Math.min(document.elevation, bottom);
  if (area || elevation !== document.elevation) (mesh as Sorted).elevation = elevation;
}

function lower(): void {
  const survey = canvas.ready && canvas.scene ? surveyOf(canvas.scene) : null;
  if (!survey) return;
  const group = canvas.primary as unknown as { background?: Sorted; sortDirty: boolean };
  const wanted = mapElevation(canvas.scene!, survey);
  if (wanted !== null) lowered = Math.min(wanted, lowered ?? Infinity);
  if (lowered !== null && group.background) group.background.elevation = Math.min(lowered, group.background.elevation);
  canvas.tiles?.placeables.forEach(sink);
  group.sortDirty = true;
}

/** Foundry draws what is below elevation 0 behind the map, so each window lowers the map, storing nothing. */
export function keepPitsVisible(): void {
  on("canvasReady", lower);
  on("canvasTearDown", () => void (lowered = null));
  on("refreshTile", sink);
  on("updateToken", (token: TokenDocument, changes: object) => {
    if (token.parent === canvas.scene && token._source.elevation < 0 && flagOf(changes, "landed")) lower();
  });
  onGroundChange((scene) => scene === canvas.scene && lower());
}
