/** A click opens the smallest area there, on the viewed level, and the next click the next. */
import { findMarked, markedTile, shapeOf } from "../../../foundry/markings";
import { terrainOf } from "../../../foundry/terrain";
import { runDetached } from "../../../foundry/text";
import { isOnViewedLevel, markedInView } from "../../../foundry/viewed";
import { distance, type PixelPoint } from "../../../terrain/geometry";
import { layersAt } from "../../../terrain/layers";
import { contains, sizeOf } from "../../../terrain/shape";
import { listMarkingWindows, openMarking } from "../../apps/marking";
import { placeOf, type Markable } from "../marker";
import { Sketch } from "../sketch";
import { spaceSize } from "./tool";

/** Opens an area's form, and shows which area that is. */
export function editArea(document: Markable): Promise<void> {
  return openMarking({ documents: [document], sketch: new Sketch(() => shapeOf(placeOf(document)).rings) });
}

/** The areas at a point, smallest first and of two alike the newer, and then the tiles there that could be marked. */
function listMarkableAt(at: PixelPoint): Markable[] {
  const tiles = (canvas.scene?.tiles.contents ?? []).filter(
    (tile) => !tile.locked && !markedTile(tile) && isOnViewedLevel(tile),
  );
  const ground = terrainOf(canvas.scene)?.ground;
  // A hill's side lies outside its outline.
  const underfoot = ground ? layersAt(ground, at).map(({ area }) => area?.id) : [];
  return [markedInView().flatMap(({ id }) => findMarked(id) ?? []), tiles].flatMap((documents) =>
    documents
      .map((document) => ({ document, shape: shapeOf(placeOf(document)) }))
      .filter(({ document, shape }) => contains(shape, at) || underfoot.includes(document.uuid))
      .reverse()
      .sort((a, b) => sizeOf(a.shape) - sizeOf(b.shape))
      .map(({ document }) => document),
  );
}

export function pickAt(at: PixelPoint, lastClick?: PixelPoint): void {
  const stack = listMarkableAt(at);
  const isAgain = lastClick && distance(lastClick, at) < spaceSize() / 2;
  const open = listMarkingWindows().find((app) => !app.isNew)?.job.documents[0]?.uuid;
  const document = stack[isAgain ? (stack.findIndex(({ uuid }) => uuid === open) + 1) % stack.length : 0];
  if (document && document.uuid !== open) runDetached(() => editArea(document));
}
