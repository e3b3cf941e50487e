/** dnd5e 5.3.3, and with `{ version: 6 }` the falling of 6.x. Files are under `module/` in its repository. */
import { ABILITIES, barOf, clamp, d20, each, extend, itemsOf, modifier, replaceStatuses } from "./common.js";
import { askSituation, combatantsOf, say, setting } from "./common.js";
import { installActivities } from "./dnd5e-activities.js";

const HP = "system.attributes.hp";
const SKILLS = { acr: "dex", ath: "str", med: "wis", prc: "wis", slt: "dex" };
const GROUNDING = ["prone", "grappled", "restrained", "paralyzed", "petrified", "unconscious"];
const INCAPACITATING = ["paralyzed", "petrified", "stunned", "unconscious"];
const OTHER_STATUSES =
  "dead stunned incapacitated flying hovering falling stable concentrating ethereal exhaustion coverTotal".split(" ");
const SPEEDS = ["walk", "fly", "climb", "swim"];

/** data/item/spell.mjs: the activity of the wand or feature that casts a spell. */
function findLinkedActivity(actor, spell) {
  const [, itemId, id] = /^\.Item\.(\w+)\.Activity\.(\w+)$/.exec(spell.flags.dnd5e?.cachedFor) ?? [];
  const item = actor.items.get(itemId);
  const activity = item?.system.activities?.get(id);
  if (!activity) return null;
  const { max = 0, spent = 0 } = activity.uses ?? {};
  // documents/activity/mixin.mjs
  const canUse = !activity.visibility?.requireAttunement || item.system.attuned;
  return { ...activity, item, canUse, uses: { max, spent, value: max - spent } };
}

const actorClass = (version) => (Base) =>
  class Actor5e extends Base {
    // data/actor/templates/attributes.mjs and traits.mjs
    prepareDerivedData() {
      super.prepareDerivedData();
      const { abilities, attributes, details, skills, traits } = this.system;
      if (!attributes?.hp) return;
      for (const ability of Object.values(abilities)) {
        ability.mod = modifier(ability.value);
        ability.save = { value: ability.mod + 2 * (ability.proficient ?? 0) };
      }
      for (const [id, skill] of Object.entries(skills)) skill.total = abilities[SKILLS[id]].mod + 2 * skill.value;
      // data/actor/templates/creature.mjs, which also adds advantage and Observant
      if (skills.prc) skills.prc.passive = 10 + skills.prc.total;
      for (const trait of [traits.di, traits.dr, traits.dv]) {
        Object.assign(trait, { value: new Set(trait.value), bypasses: new Set(trait.bypasses) });
      }
      // config.mjs: these conditions carry Incapacitated. traits.mjs: an immunity takes its status away.
      if (INCAPACITATING.some((id) => this.statuses.has(id))) this.statuses.add("incapacitated");
      traits.ci = { value: new Set(traits.ci?.value) };
      for (const id of traits.ci.value) this.statuses.delete(id);
      for (const { system } of this.items)
        if (system.uses) system.uses.value = system.uses.max - (system.uses.spent ?? 0);
      for (const spell of itemsOf(this, "spell")) spell.system.linkedActivity = findLinkedActivity(this, spell);
      const { ac, hp, movement } = attributes;
      hp.effectiveMax = hp.max + (hp.tempmax ?? 0);
      ac.value = ac.calc === "flat" ? ac.flat : 10 + abilities.dex.mod + Number(ac.bonus ?? 0);
      // Hovering keeps no speed. The prone can still crawl.
      const stopping = GROUNDING.filter((id) => this.statuses.has(id));
      for (const kind of SPEEDS) if (stopping.some((id) => id !== "prone" || kind !== "walk")) movement[kind] = 0;
      if (version >= 6) {
        ac.value = ac.override ?? ac.value;
        movement.speeds = each(SPEEDS, (kind) => movement[kind]);
        for (const kind of SPEEDS) delete movement[kind];
      }
      const levels = itemsOf(this, "class").reduce((sum, item) => sum + item.system.levels, 0);
      attributes.hd = { max: levels || Number.parseInt(hp.formula) || 0 };
      if (this.type === "character") details.level = levels;
    }

    // documents/actor/actor.mjs, as are the methods below
    calculateDamage(damages, options = {}) {
      if (Hooks.call("dnd5e.preCalculateDamage", this, damages, options) === false) return false;
      const applies = ({ value, bypasses }, { type, properties = [] }) =>
        options.ignore !== true && value.has(type) && ![...properties].some((id) => bypasses.has(id));
      const { di, dr, dv } = this.system.traits;
      const parts = damages.map((part) => {
        if (applies(di, part)) return 0;
        const resisted = applies(dr, part) || (options.ignore !== true && this.statuses.has("petrified"));
        const value = (resisted ? Math.trunc(part.value / 2) : part.value) * (applies(dv, part) ? 2 : 1);
        return part.type === "healing" ? -part.value : value;
      });
      // Each part meets the traits of its own type, and the threshold is held against their sum.
      const amount = parts.reduce((sum, value) => sum + value, 0);
      const isUnder = options.ignore !== true && amount > 0 && amount < (this.system.attributes.hp.dt ?? 0);
      return Object.assign([...damages], { amount: isUnder ? 0 : amount });
    }

    async applyDamage(damages, options = {}) {
      const { hp } = this.system.attributes;
      if (typeof damages === "number") [damages, options.ignore] = [[{ value: damages }], true];
      const result = this.calculateDamage(damages, options);
      if (!result) return this;
      const absorbed = clamp(result.amount, 0, hp.temp ?? 0);
      const updates = {
        [`${HP}.temp`]: (hp.temp ?? 0) - absorbed,
        [`${HP}.tempmax`]: hp.tempmax ?? 0,
        [`${HP}.value`]: clamp(hp.value - result.amount + absorbed, 0, hp.effectiveMax),
      };
      if (Hooks.call("dnd5e.preApplyDamage", this, result.amount, updates, options) === false) return this;
      await this.update(updates);
      Hooks.callAll("dnd5e.applyDamage", this, result.amount, options);
      return this;
    }

    async #test(bonus, dialog = {}, message = {}) {
      const situation = dialog.configure === false ? 0 : await askSituation();
      if (situation === null) return null;
      const roll = await d20(bonus + situation);
      if (message.create !== false) await say(this, "A d20 test", { rolls: [roll] });
      return [roll];
    }

    rollAbilityCheck({ ability }, ...rest) {
      return this.#test(this.system.abilities[ability].mod, ...rest);
    }

    rollSavingThrow({ ability }, ...rest) {
      return this.#test(this.system.abilities[ability].save.value, ...rest);
    }

    rollSkill({ skill }, ...rest) {
      return this.#test(this.system.skills[skill].total, ...rest);
    }

    async rollDeathSave(config = {}, dialog = {}, message = {}) {
      if (Hooks.call("dnd5e.preRollDeathSave", { ...config, subject: this }, dialog, message) === false) return null;
      return this.#test(0, dialog, message);
    }

    // data/actor/templates/attributes.mjs: preUpdateHP and onUpdateHP
    async _preUpdate(changes, options, user) {
      if ((await super._preUpdate(changes, options, user)) === false) return false;
      const { value, temp } = this.system.attributes?.hp ?? {};
      options.dnd5e = { ...options.dnd5e, hp: { value, temp } };
    }

    _onUpdate(changes, options, userId) {
      super._onUpdate(changes, options, userId);
      if (version >= 6 && changes.system?.attributes?.hp && userId === game.user.id) updateDowned(this);
      const [was, now] = [options.dnd5e?.hp, this.system.attributes?.hp];
      if (!changes.system?.attributes?.hp || !was || userId !== game.user.id || options.isRest) return;
      const lost = was.value + was.temp - now.value - now.temp;
      if (lost > 0 && options.dnd5e.concentrationCheck !== false && this.statuses.has("concentrating")) {
        say(this, `Concentration DC ${Math.max(10, Math.floor(lost / 2))}`);
      }
    }

    // config.mjs: prone is a rider of unconscious, and stays when that ends
    async toggleStatusEffect(id, options) {
      const result = await super.toggleStatusEffect(id, options);
      if (id === "unconscious" && this.statuses.has(id)) await super.toggleStatusEffect("prone", { active: true });
      return result;
    }
  };

/** 6.x, documents/actor/actor.mjs, for the choice "all". It first awaits the write that marks the actor as Bloodied. */
async function updateDowned(actor) {
  if (game.settings.get("dnd5e", "autoApplyDowned") === "none") return;
  await actor.update({ "flags.dnd5e.bloodied": foundry.utils.randomID() });
  if (actor.system.attributes.hp.value) {
    for (const effect of actor.effects.filter(({ flags }) => flags.dnd5e?.autoDowned)) await effect.delete();
  } else if (combatantsOf(actor).length) {
    const status = actor.type === "npc" ? "dead" : "unconscious";
    const effect = { name: status, statuses: [status], flags: { dnd5e: { autoDowned: true } } };
    await actor.createEmbeddedDocuments("ActiveEffect", [effect]);
  }
}

/** Midi-QOL's Hooks.ts, in the versions that check concentration themselves. Later ones heed the system's option too. */
function installMidi() {
  Hooks.on("preUpdateActor", (actor, changes, options) => {
    const isHurt = changes.system?.attributes?.hp?.value < actor.system.attributes.hp.value;
    if (isHurt && !options.noConcentrationCheck && actor.statuses.has("concentrating"))
      say(actor, "Midi-QOL's concentration save");
  });
}

/** documents/chat-message.mjs. 6.x asks the message's data model, and no longer its flag. */
const messageClass = (version) => (Base) =>
  class ChatMessage5e extends Base {
    get canApplyDamage() {
      const isDamage =
        version >= 6 ? this.system.canApplyDamage !== false : (this.flags.dnd5e?.roll?.type ?? "damage") === "damage";
      return isDamage && this.isRoll && this.isContentVisible;
    }
  };

/** The real offer is in the context menu, while a token is controlled. */
function offerDamage(message, html) {
  if (!message.canApplyDamage) return;
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Apply Damage" });
  button.className = "dnd5e-apply-damage";
  button.addEventListener("click", () => {
    const damages = message.rolls.map((roll) => ({ value: roll.total }));
    for (const token of canvas.tokens.controlled) token.actor?.applyDamage(damages, { originatingMessage: message });
  });
  html.append(button);
}

/** 6.x, documents/token.mjs and rules/falling.mjs, for a scene without surfaces: the ground is at 0. */
function installFalling() {
  setting("dnd5e", "disableFalling", false);
  const { actions } = CONFIG.Token.movement;
  actions.fall = { ...actions.walk, label: "Fall", canSelect: () => false };

  Hooks.on("moveToken", (token, movement, _operation, user) => {
    const { actor } = token;
    const { action, elevation } = movement.passed.waypoints.at(-1);
    if (
      user.id !== game.user.id ||
      !actor?.system.attributes ||
      action === "fall" ||
      game.settings.get("dnd5e", "disableFalling")
    )
      return;
    const { speeds, hover } = actor.system.attributes.movement;
    const flies = hover || (speeds.fly && !["prone", "incapacitated"].some((id) => actor.statuses.has(id)));
    const active = elevation > 0 && action !== "climb" && !flies && !actor.system.traits.ci.value.has("falling");
    if (active !== actor.statuses.has("falling")) actor.toggleStatusEffect("falling", { active });
  });

  CONFIG.Token.documentClass.prototype.plummet = async function () {
    const distance = this.elevation;
    if (!this.actor?.statuses.has("falling") || distance <= 0) return;
    await this.move({ elevation: 0, action: "fall" }, { dnd5e: { fall: { distance } } });
    await this.actor.toggleStatusEffect("falling", { active: false });
    if (distance < 10) return;
    const roll = await new Roll(`${Math.min(20, Math.floor(distance / 10))}d6`).evaluate();
    const dnd5e = { roll: { type: "damage" }, context: { fall: true } };
    await say(this.actor, "Falling damage", { rolls: [roll], flags: { dnd5e } });
  };
}

// documents/token.mjs: a new, unlinked monster may have its hit points rolled, unless the creation's options say no
const tokenClass = (Base) =>
  class TokenDocument5e extends Base {
    async _preCreate(data, options) {
      const formula = !this.actorLink && this.actor?.type === "npc" && this.actor.system.attributes.hp.formula;
      if (!formula || (options.dnd5e?.autoRollNPCHP ?? game.settings.get("dnd5e", "autoRollNPCHP")) === "no") return;
      const { total } = await new Roll(formula).evaluate();
      this.updateSource({ delta: { [HP]: { max: total, value: total } } });
    }
  };

export default {
  id: "dnd5e",
  version: "5.3.3",
  primaryTokenAttribute: "attributes.hp",
  actorTypes: ["character", "npc", "vehicle", "group"],
  actorData: ({ hp = 10, max = hp, temp, player = true } = {}) => ({
    type: player ? "character" : "npc",
    system: {
      abilities: each(ABILITIES, () => ({ value: 10, proficient: 0 })),
      attributes: {
        ac: { calc: "default", flat: null, bonus: 0 },
        hp: { value: hp, max, temp: temp || null, tempmax: null, ...(!player && { formula: "1d8" }) },
        movement: { walk: 30, fly: 0, climb: 0, swim: 0, hover: false, units: "ft" },
      },
      bonuses: each(["mwak", "rwak", "msak", "rsak"], () => ({ attack: "" })),
      details: {},
      skills: each(Object.keys(SKILLS), () => ({ value: 0 })),
      spells: { spell1: { value: 0 } },
      traits: { size: "med", ci: { value: [] }, ...each(["di", "dr", "dv"], () => ({ value: [], bypasses: [] })) },
    },
    items: player ? [{ name: "Wanderer", type: "class", system: { levels: 1, hd: { denomination: "d8" } } }] : [],
  }),
  hitPoints: barOf,
  hurt: (actor, n) => actor.applyDamage(n),
  install({ version = 5, midi = false } = {}) {
    extend("Actor", actorClass(version));
    extend("ChatMessage", messageClass(version));
    extend("Token", tokenClass);
    // The active GM deletes the effects that depend on one, such as concentration (active-effect.mjs, 5.3.3).
    Hooks.on("deleteActiveEffect", ({ uuid }) => {
      if (!game.user.isActiveGM) return;
      const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
      for (const actor of new Set([...game.actors, ...tokens.flatMap((token) => token.actor ?? [])]))
        for (const effect of actor.effects) if (effect.flags.dnd5e?.dependentOn === uuid) effect.delete();
    });
    setting("dnd5e", "autoRollNPCHP", "no");
    setting("dnd5e", "rulesVersion", "modern");
    CONFIG.time.roundTime = 6;
    Object.assign(CONFIG.specialStatusEffects, { DEFEATED: "dead", FLY: "flying", HOVER: "hovering" });
    // ../dnd5e.mjs replaces the whole list at this point, so a status added in `init` is lost.
    Hooks.once("i18nInit", () => replaceStatuses([...GROUNDING, ...OTHER_STATUSES]));
    Hooks.on("renderChatMessageHTML", offerDamage);
    installActivities(version);
    if (midi) installMidi();
    if (version >= 6) setting("dnd5e", "autoApplyDowned", "none");
    if (version >= 6) installFalling();
  },
};
