/** Starts one window: the globals, the game system, the module, and then Foundry's order of start-up hooks. */
import "./session.js";
import { deepFreeze, ForcedDeletion, ForcedReplacement } from "../common/data.js";
import { plainSystem } from "../common/plain-system.js";
import { WORLD_TYPES } from "../common/schemas.js";
import { DOUBLED } from "../modules/index.js";
import { chat } from "./apps/chat.js";
import { controls } from "./apps/controls.js";
import { notifications } from "./apps/notifications.js";
import { drawSidebar } from "./apps/sidebar.js";
import { addModuleLayers, canvas } from "./canvas/canvas.js";
import { registerKeys } from "./canvas/keys.js";
import "./canvas/mouse.js";
import { ACTION_DEFAULTS, CONFIG, CONST, documents } from "./config.js";
import { driver } from "./driver.js";
import { buildCollection, game } from "./game.js";
import { Hooks } from "./hooks.js";
import { foundry } from "./namespace.js";
import { fromUuid, fromUuidSync } from "./packs.js";
import { startPlayground } from "./playground/start.js";
import { Roll } from "./roll.js";
import { config, inModule, module, prefix, release, v14 } from "./session.js";
import { strict } from "./strict.js";

const { manifest } = module;

/** A module's sheet goes in the `modules` layer unless it names another (foundryvtt#6842). */
function loadStyle(entry) {
  const { src = entry, layer = "modules" } = entry;
  const style = document.createElement("style");
  style.textContent = `@import "${inModule(src)}"${layer ? ` layer(${layer})` : ""};`;
  document.head.append(style);
  return new Promise((resolve) => (style.onload = style.onerror = resolve));
}

const ui = strict("ui", { notifications, chat, controls });
Object.assign(globalThis, documents, { CONFIG, CONST, Hooks, Roll, canvas, foundry, fromUuid, fromUuidSync, game, ui });
if (v14) Object.assign(globalThis, { _del: new ForcedDeletion(), _replace: ForcedReplacement.create });
driver.theme(config.theme);
buildCollection("Setting");

const styles = Promise.all((manifest.styles ?? []).map(loadStyle));
const system = config.plain
  ? plainSystem(config.systemId, config.plain)
  : (await import(`${prefix}/host/systems/${config.systemId}.js`)).default;
const { id, version, primaryTokenAttribute = null, actorTypes } = system;
game.system = strict("game.system", { id, title: id, version, primaryTokenAttribute });
game.documentTypes.Actor = actorTypes;
await system.install?.(config.systemOptions);
for (const path of manifest.esmodules ?? []) await import(inModule(path));
for (const other of config.modules ?? [])
  if (DOUBLED.includes(other)) await (await import(`${prefix}/host/modules/${other}.js`)).install();
await styles;
if (config.playground) startPlayground();

Hooks.callAll("init");
const { actions } = CONFIG.Token.movement;
// A package adds its movement actions to this list as it starts (midi-qol forcedMovement/service.ts).
for (const name of config.actions ?? []) actions[name] ??= { ...actions.walk, label: name };
Hooks.callAll("i18nInit");
for (const [name, action] of Object.entries(actions)) actions[name] = { ...ACTION_DEFAULTS, ...action };
deepFreeze(actions);
registerKeys();
for (const type of WORLD_TYPES.slice(1)) buildCollection(type);
Hooks.callAll("setup");
addModuleLayers();
await controls.render({ reset: true });
await canvas.draw(game.scenes.active);
drawSidebar();
game.ready = true;
Hooks.callAll("ready");
release();
if (config.draw) await driver.draw();
globalThis.host = Object.assign(driver, { system });
