/** The tools with which a GM marks a map. Only a GM loads them. */
import { sources } from "../../foundry/sources/table";
import { runDetached } from "../../foundry/text";
import { watchPoses } from "../../watchers/poses";
import { registerOverlay } from "../canvas/overlay";
import { watchLastMoves } from "../check/last-move";
import { addControls } from "../controls";
import { offerHealthTools } from "../health-tools";
import { registerTileHud } from "../hud/tile";
import { extendItemSheets } from "../item-sheets";
import { followControls } from "./drawing-tool";
import { recordMoves } from "./move-steps";
import { extendSheets } from "./sheets";
import { recordWrites } from "./stored-steps";
import { watchUnits } from "./unit-change";

export function startMarkingTools(): void {
  watchPoses();
  watchUnits();
  registerOverlay();
  registerTileHud();
  extendSheets();
  extendItemSheets();
  watchLastMoves();
  recordWrites();
  recordMoves();
  addControls();
  followControls();
  offerHealthTools();
  if (sources.some(({ gravity }) => gravity))
    runDetached(async () => (await import("../gravity-offer")).offerToSwitchOffGravity());
}
