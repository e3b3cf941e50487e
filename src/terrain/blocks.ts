/** What another module's blocks make of the ground at a point. */
import type { Area, AreaWithHeight } from "./area";
import type { PixelPoint } from "./geometry";
import { STANDING } from "./ground";
import { rampHeight } from "./ramp";

export const isBlock = (area: Area | null | undefined): boolean => area?.origin === "block";

/** Solid from its foot to its height. */
interface Column {
  area: Area | null;
  height: number;
  foot: number;
  lid: Area | null;
}

/**
 * Joins the blocks that touch or overlap, lowest first. `floor` is the level's unmarked floor, if it has any, and a block with
 * no underside takes its place. `foot` is how far down the level's ground goes.
 */
export function stackBlocks(blocks: AreaWithHeight[], at: PixelPoint, floor: Column[], foot: number): Column[] {
  const stack = blocks.some(({ underside }) => underside === null) ? [] : [...floor];
  const columns = blocks.map((area) => {
    const height = area.ramp ? rampHeight(area.ramp, at) : area.height;
    return { area, height, foot: Math.min(height, area.underside ?? foot), lid: null };
  });
  for (const column of columns.sort((a, b) => a.foot - b.foot)) {
    const under = stack.at(-1);
    if (!under || column.foot > under.height + STANDING) stack.push(column);
    else if (column.height > under.height) stack.splice(-1, 1, { ...column, foot: under.foot });
  }
  return stack;
}
