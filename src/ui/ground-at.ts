/** The ground at a point, as a macro may read it. */
import { HILLS } from "../foundry/hills";
import { requireTerrain } from "../foundry/terrain";
import { positionOf } from "../foundry/tokens";
import { MOST_FEET, requireNumber } from "../rules/require";
import { Refusal } from "../rules/words";
import { fitAreas } from "../terrain/fit-areas";
import { boxOf, type PixelPoint } from "../terrain/geometry";
import type { Ground } from "../terrain/ground";
import type { Kind } from "../terrain/kinds";
import { layerBeneath, layersAt } from "../terrain/layers";
import { groundSeenBy } from "../terrain/sight";
import { checkOptions, isDocument, oneToken, requirePoint, type Placed } from "./api-arguments";

/** Pixels, and the scene's units. */
type MapPoint = PixelPoint & { elevation?: number };

export interface GroundFound {
  elevation: number;
  /** `null` where nothing is marked. */
  kind: Kind | null;
}

function locate(given: MapPoint | Placed<TokenDocument>): { point: MapPoint; scene: Scene | null } {
  if (!isDocument(given)) return { point: given, scene: canvas.scene };
  const token = oneToken(given, "point");
  const position = positionOf(token);
  return { point: { ...token.getCenterPoint(position), elevation: position.elevation }, scene: token.parent };
}

/** A pit or a hill that is in sight takes its heights from the ground around it, which may be hidden. */
function findKnownGround(ground: Ground, at: PixelPoint): Ground {
  const seen = groundSeenBy(game.user, ground);
  if (seen === ground) return ground;
  const fitted = fitAreas(seen, [boxOf([at])], (around, area) => HILLS.open().fitSide(around, area));
  return { ...seen, near: (box) => seen.near(box).map((area) => fitted.get(area) ?? area) };
}

/** The highest ground at a point. At an elevation, it is the ground that is next below, or that the point is inside. */
export function groundAt(given: MapPoint | Placed<TokenDocument>, options?: { scene?: Scene }): GroundFound {
  const { point, scene: found } = locate(given);
  const { scene = found } = checkOptions(options, "scene");
  if (scene?.documentName !== "Scene") throw new Refusal("noScene");
  const at = requirePoint(point);
  const { ground, unit } = requireTerrain(scene);
  const layers = layersAt(findKnownGround(ground, at), at);
  const from = point.elevation ?? null;
  const { area, height } =
    from === null ? layers[0] : layerBeneath(layers, requireNumber("elevation", from, -MOST_FEET, MOST_FEET) * unit);
  // Adding 0 turns −0 into 0.
  return { elevation: Math.round((height / unit) * 100) / 100 + 0, kind: area?.slope ? "slope" : (area?.kind ?? null) };
}
