import { Hooks } from "../hooks.js";
import { v14 } from "../session.js";
import { report, strict } from "../strict.js";
import { escapeHTML, label } from "./forms.js";

const element = document.getElementById("scene-controls");
let current = "tokens";

const layerControl = (name, title, icon, order, tools) => ({
  ...{ name, title, icon, order, activeTool: "select", visible: name === "tokens" || game.user.isGM },
  tools: { select: { name: "select", title: "Select", icon: "fa-solid fa-expand", order: 1 }, ...tools },
  onChange: (event, active) => active && canvas[name].activate(),
});

/** A record of controls, each with a record of tools (API14 hookEvents.getSceneControlButtons). */
function prepare() {
  const unconstrainedMovement = {
    ...{ name: "unconstrainedMovement", title: "Unconstrained movement", icon: "fa-solid fa-ghost", order: 2 },
    ...{
      toggle: true,
      active: controls.controls.tokens?.tools.unconstrainedMovement?.active ?? false,
      visible: game.user.isGM,
    },
  };
  const all = {
    tokens: layerControl("tokens", "Tokens", "fa-solid fa-user", 1, { unconstrainedMovement }),
    tiles: layerControl("tiles", "Tiles", "fa-solid fa-cubes", 2),
    regions: layerControl("regions", "Regions", "fa-solid fa-chess-board", 3),
  };
  Hooks.callAll("getSceneControlButtons", all);
  // What a user may not see is left out, so a player has no unconstrainedMovement (dnd5e asks only for a GM's).
  const shown = (record) => Object.fromEntries(Object.entries(record).filter(([, { visible }]) => visible !== false));
  for (const control of Object.values(all)) control.tools = shown(control.tools);
  // v13 throws on leaving a control whose `activeTool` is missing or hidden (foundryvtt#12803, #13037).
  for (const { name, tools, activeTool } of Object.values(shown(all)))
    if (!v14 && !tools[activeTool]) report(`The scene control "${name}" has no active tool.`);
  return shown(all);
}

function menu(kind, record, isActive) {
  const buttons = Object.values(record)
    .sort((a, b) => a.order - b.order)
    .map(
      (
        one,
      ) => `<button type="button" class="control ui-control ${escapeHTML(one.icon)}" data-${kind}="${escapeHTML(one.name)}"
      title="${label(one.title)}" aria-label="${label(one.title)}" aria-pressed="${Boolean(isActive(one))}"></button>`,
    );
  return `<div>${buttons.join("")}</div>`;
}

/** API13 SceneControls. */
export const controls = strict("ui.controls", {
  controls: {},
  get control() {
    return controls.controls[current] ?? null;
  },
  get tool() {
    return controls.control?.tools[controls.control.activeTool] ?? null;
  },
  async render({ reset = false } = {}) {
    if (reset) controls.controls = prepare();
    if (!controls.control) current = "tokens";
    drawButtons();
    Hooks.callAll("renderSceneControls", controls, element, {}, {});
  },
  async activate({ control = current, tool, event = new Event("change") } = {}) {
    const before = [controls.tool, controls.control];
    current = control;
    if (tool) controls.control.activeTool = tool;
    const after = [controls.control, controls.tool];
    for (const left of before) if (!after.includes(left)) left?.onChange?.(event, false);
    for (const entered of after) if (!before.includes(entered)) entered?.onChange?.(event, true);
    // A change of tool alone is no render, and fires no hook (foundryvtt#11789, #12208).
    if (before.includes(controls.control)) drawButtons();
    else await controls.render();
  },
});

function drawButtons() {
  element.innerHTML =
    menu("control", controls.controls, (control) => control === controls.control) +
    menu("tool", controls.control.tools, (tool) => (tool.toggle ? tool.active : tool === controls.tool));
}

element.addEventListener("click", (event) => {
  const { control, tool: name } = event.target.dataset;
  const tool = controls.control.tools[name];
  if (tool?.toggle) tool.active = !tool.active;
  if (tool?.toggle || tool?.button) tool.onChange?.(event, tool.button || tool.active);
  void controls.activate({ event, control, tool: tool?.toggle || tool?.button ? undefined : name });
});
