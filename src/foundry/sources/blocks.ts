/** Ground as other modules give it. */
import * as v from "valibot";
import { MOST_FEET, numberBetween, requireNumber } from "../../rules/require";
import { Refusal } from "../../rules/words";
import { areaOf } from "../../terrain/area";
import type { PixelPoint } from "../../terrain/geometry";
import type { Marking } from "../../terrain/marking";
import { buildShape } from "../../terrain/shape";
import { sceneOf } from "../documents";
import { measuresOf } from "../places";
import { baseOf, groundBaseOf, levelsOf, requireUnit } from "../scenes";
import { isScene, type Holder, type Part } from "./source";

/** Heights are in the scene's units. */
export interface Block {
  /** In pixels. One that lies within another is a hole in it. */
  outlines: PixelPoint[][];
  top: number;
  /** It stands on whatever reaches this height, and has room beneath it elsewhere. With none it is the ground, even below 0. */
  underside?: number | null;
  /** Its top runs down to this height, towards a bearing in degrees clockwise from north. */
  ramp?: { bottom: number; downhill: number };
}

const PIXELS = numberBetween(-1e6, 1e6);

/** One of a block's outlines, as another module stores or gives it. */
export const OUTLINE = v.array(v.object({ x: PIXELS, y: PIXELS }));

function markBlock({ top, underside = null, ramp }: Block): Marking {
  if (ramp) return { kind: "stairs", top, bottom: ramp.bottom, downhill: ramp.downhill };
  return { kind: underside === null ? "ledge" : "floor", height: top };
}

/** `key` tells a block from the others on its holder, and is the same in every window. `read` may throw. */
export const partOfBlock =
  (holder: Holder, key: string, read: () => Block): Part =>
  (order) => {
    const scene = isScene(holder) ? holder : sceneOf(holder);
    const unit = requireUnit(scene);
    const most = Math.floor(MOST_FEET / unit);
    const block = read();
    const { outlines, top, underside = null, ramp } = block;
    // A marking may leave its heights blank, and a block may not.
    requireNumber("top", top, -most, most);
    if (ramp) requireNumber("bottom", ramp.bottom, -most, most);
    if (underside !== null) requireNumber("underside", underside, -most, top);
    if (!outlines.every((outline) => outline.length > 2)) throw new Refusal("noShape");
    return areaOf(markBlock(block), {
      id: `${holder.uuid}@${key}`,
      order,
      origin: "block",
      underside: underside === null ? null : underside * unit,
      shape: buildShape(outlines),
      ...measuresOf(scene, isScene(holder) ? groundBaseOf(levelsOf(scene)) : baseOf(holder), unit),
    });
  };
