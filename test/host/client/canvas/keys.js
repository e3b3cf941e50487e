/** Foundry's own keys: arrows, Q and E, T, Escape and Ctrl+Z. */
import { invertChanges, without } from "../../common/data.js";
import { instances } from "../apps/application.js";
import { beforeOwnUpdate } from "../documents/writes.js";
import { Hooks } from "../hooks.js";
import { quirks } from "../session.js";
import { Drag, moveTokens } from "./drag.js";
import { objectAt } from "./mouse.js";

const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** What would take back each update that this window made to tokens of the scene in view, whoever's code made it. */
let history = [];
Hooks.on("canvasTearDown", () => (history = []));
beforeOwnUpdate.push((documents, { type, data, options }) => {
  if (type !== "Token" || options.isUndo || !documents[0].rendered) return;
  if (quirks.undoWholeDrag && Object.values(options._movement ?? {}).some(({ chain }) => chain.length)) return;
  const undone = (changes) => without(changes, quirks.undoKeepsFlags ? ["flags"] : []);
  // A later leg may change what the first did not.
  const whole = (source) =>
    quirks.undoWholeDrag && options._movement && { x: source.x, y: source.y, elevation: source.elevation };
  history = [
    ...history.slice(-99),
    documents.map(({ _source }, index) => ({ ...invertChanges(_source, undone(data[index])), ...whole(_source) })),
  ];
});

/** It arrives as a move with the method `undo` and the option `isUndo` (crucible documents/token.mjs). */
async function undoHistory() {
  const updates = history.pop()?.filter(({ _id }) => canvas.scene.tokens.has(_id));
  if (updates) await canvas.scene.updateEmbeddedDocuments("Token", updates, { isUndo: true });
}

function shift(across, down, up) {
  const { grid } = canvas;
  if (Drag.current) return Drag.current.raise(up * grid.distance);
  const waypoints = ({ _source: from }) => {
    const step = grid.snapToken({ ...from, x: from.x + across * grid.size, y: from.y + down * grid.size });
    return [
      { ...(!up && step), elevation: from.elevation + up * grid.distance, snapped: !grid.isGridless, checkpoint: true },
    ];
  };
  void moveTokens(canvas.tokens.controlled, waypoints, "keyboard");
}

function target({ isShift }) {
  const token = objectAt(canvas.tokens, canvas.mousePosition);
  if (token) token.setTarget(!token.isTargeted, { releaseOthers: !isShift });
}

function dismiss() {
  if (Drag.current) Drag.current.cancel();
  else if (instances.size) for (const application of instances.values()) void application.close();
  else canvas.activeLayer.releaseAll();
}

export function registerKeys() {
  const bind = (key, action, modifiers = []) => {
    const onDown = (context) => {
      action(context);
      return true;
    };
    game.keybindings.register("core", key, { uneditable: [{ key, modifiers }], reservedModifiers: ["Shift"], onDown });
  };
  for (const [key, [across, down]] of Object.entries(ARROWS)) bind(key, () => shift(across, down, 0));
  bind("KeyE", () => shift(0, 0, 1));
  bind("KeyQ", () => shift(0, 0, -1));
  bind("KeyT", target);
  // API13 PlaceablesLayer#undoHistory.
  canvas.tokens.undoHistory = undoHistory;
  bind("KeyZ", undoHistory, ["Control"]);
  bind("Escape", dismiss);
}
