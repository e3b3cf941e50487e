import { getProperty, mergeObject } from "../common/data.js";
import { config, languageFiles } from "./session.js";
import { report, strict } from "./strict.js";

const english = languageFiles.reduce((all, more) => mergeObject(all, more), {});
const { lang, translations } = config.language ?? { lang: "en", translations: english };
const fallback = config.language ? english : {};

function find(tree, key) {
  const found = getProperty(tree, key);
  return typeof found === "string" ? found : undefined;
}

/**
 * API13 Localization. A key that is not translated falls back to English, which `has` counts unless told not to.
 * A missing key reads as itself; one of the module's own is also an error.
 * dnd5e utils.mjs keeps plural forms below a key, and gives `lang` to `Intl`.
 */
export const i18n = strict("game.i18n", {
  lang,
  translations,
  has: (key, orEnglish = true) =>
    (find(translations, key) ?? (orEnglish ? find(fallback, key) : undefined)) !== undefined,
  localize(key) {
    if (typeof key !== "string") return key;
    if (i18n.has(key)) return find(translations, key) ?? find(fallback, key);
    if (key.startsWith("HARDLANDING.")) report(`The language key ${key} is missing.`);
    return key;
  },
  format: (key, data = {}) => i18n.localize(key).replace(/\{([^}]+)\}/g, (text, name) => data[name]),
});
