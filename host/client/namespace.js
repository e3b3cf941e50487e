/** The global `foundry`. */
import * as data from "../common/data.js";
import { ApplicationV2, HandlebarsApplicationMixin, instances } from "./apps/application.js";
import { DialogV2 } from "./apps/dialog.js";
import { escapeHTML, FormDataExtended } from "./apps/forms.js";
import { RegionBehaviorConfig, SceneConfig, TileConfig, WallConfig } from "./apps/sheets.js";
import { getTemplate, loadTemplates, renderTemplate } from "./apps/templates.js";
import { InteractionLayer } from "./canvas/layers.js";
import { PrimaryCanvasGroup } from "./canvas/primary.js";
import { TokenRuler } from "./canvas/ruler.js";
import { Collection } from "./collection.js";
import { CONST, documents } from "./config.js";
import { Document } from "./documents/document.js";
import { Token } from "./canvas/token.js";
import { DataModel, fields, RegionBehaviorType, TypeDataModel } from "./fields.js";
import { readTextFromFile, saveDataToFile } from "./files.js";
import { Hooks } from "./hooks.js";
import { fromUuid, fromUuidSync } from "./packs.js";
import { Die, NumericTerm, OperatorTerm, Roll } from "./roll.js";
import { prefix, v14 } from "./session.js";
import { strict } from "./strict.js";

function debounce(callback, delay) {
  let timer;
  return function (...values) {
    clearTimeout(timer);
    timer = setTimeout(() => callback.apply(this, values), delay);
  };
}

const { ForcedDeletion, ForcedReplacement } = data;
const SHARED =
  "randomID mergeObject deepClone deepFreeze getProperty setProperty hasProperty expandObject flattenObject isEmpty objectsEqual";

function guard(label, branch) {
  for (const [name, inner] of Object.entries(branch)) if (data.isPlain(inner)) guard(`${label}.${name}`, inner);
  return strict(label, branch, ["operators", "Level"]);
}

export const foundry = guard("foundry", {
  CONST,
  abstract: { DataModel, TypeDataModel, Document },
  applications: {
    instances,
    api: { ApplicationV2, HandlebarsApplicationMixin, DialogV2 },
    handlebars: { getTemplate, loadTemplates, renderTemplate },
    sheets: { RegionBehaviorConfig, SceneConfig, TileConfig, WallConfig },
    ux: { FormDataExtended },
  },
  canvas: {
    groups: { PrimaryCanvasGroup },
    layers: { InteractionLayer },
    placeables: { Token, tokens: { TokenRuler } },
  },
  data: {
    fields: { ...fields },
    regionBehaviors: { RegionBehaviorType },
    ...(v14 && { operators: { ForcedDeletion, ForcedReplacement } }),
  },
  dice: { Roll, terms: { Die, NumericTerm, OperatorTerm } },
  documents: { ...documents },
  helpers: { Hooks },
  utils: {
    ...data.only(data, SHARED.split(" ")),
    ...{ Collection, debounce, escapeHTML, fromUuid, fromUuidSync, readTextFromFile, saveDataToFile },
    duplicate: data.wire,
    getRoute: (path) => `${prefix}/${path.replace(/^\/|\/$/g, "")}`,
    isNewerVersion: (a, b) => String(a).localeCompare(String(b), "en", { numeric: true }) > 0,
  },
});
