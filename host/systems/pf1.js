/** Pathfinder 1e 10.8. Everything is from `module/documents/actor/actor-pf.mjs` unless another file is named. */
import {
  askSituation,
  ABILITIES,
  clamp,
  d20,
  each,
  extend,
  itemsOf,
  modifier,
  replaceStatuses,
  say,
  setting,
} from "./common.js";

const AT = "system.attributes";
const RELATIVE = ["hp", "wounds", "vigor"];
// module/registry/conditions.mjs
const CONDITIONS = ["prone", "stunned", "unconscious", "dead", "dying", "stable", "petrified"];

const usesVigor = (actor) =>
  game.settings.get("pf1", "healthConfig").variants[actor.type === "character" ? "pc" : "npc"].useWoundsAndVigor;

function damageToHitPoints({ hp }, amount, asNonlethal) {
  const nonlethal = asNonlethal ? Math.min(amount, hp.max - hp.nonlethal) : 0;
  const absorbed = clamp(amount - nonlethal, 0, hp.temp);
  const value = Math.min(hp.max, hp.value - (amount - nonlethal - absorbed));
  return { "hp.nonlethal": hp.nonlethal + nonlethal, "hp.temp": hp.temp - absorbed, "hp.value": value };
}

function damageToVigor({ vigor, wounds }, amount, asNonlethal) {
  const absorbed = clamp(amount, 0, vigor.temp);
  const left = vigor.value - (amount - absorbed);
  const wounded = asNonlethal ? Number(left < 0 && vigor.value === 0) : Math.max(0, -left);
  return {
    "vigor.temp": vigor.temp - absorbed,
    "vigor.value": clamp(left, 0, vigor.max),
    "wounds.value": Math.max(0, wounds.value - wounded),
  };
}

const actorClass = (Base) =>
  class ActorPF extends Base {
    prepareDerivedData() {
      super.prepareDerivedData();
      const { abilities, attributes } = this.system;
      if (!abilities) return;
      const changes = itemsOf(this, "buff").flatMap(({ system }) => (system.active ? system.changes : []));
      const buffs = (id) =>
        changes.reduce((sum, { target, formula }) => sum + (target === id ? Number(formula) : 0), 0);
      for (const [id, ability] of Object.entries(abilities)) {
        ability.total = ability.value === null ? null : ability.value + buffs(id);
        ability.mod = modifier(ability.total ?? 10);
      }
      for (const key of RELATIVE) attributes[key].value = attributes[key].max + attributes[key].offset;
      attributes.ac = { normal: { total: 10 + abilities.dex.mod + buffs("ac") } };
      attributes.attack = { general: buffs("attack") };
      attributes.savingThrows = { fort: { total: abilities.con.mod }, ref: { total: abilities.dex.mod } };
      this.system.skills = {
        hea: { mod: abilities.wis.mod },
        // The path that Eligarf/stealthy 3.13.2 reads, in scripts/systems/pf1.js.
        per: { mod: abilities.wis.mod },
        acr: { mod: abilities.dex.mod },
        clm: { mod: abilities.str.mod },
      };
    }

    async _preUpdate(changes, options, user) {
      await super._preUpdate(changes, options, user);
      for (const key of RELATIVE) {
        const pool = changes.system?.attributes?.[key];
        if (pool?.value === undefined) continue;
        pool.offset ??= pool.value - this.system.attributes[key].max;
        delete pool.value;
      }
    }

    async applyDamage(amount, { asNonlethal = false, forceDialog = false } = {}) {
      if (!amount) return console.warn("pf1 applies no damage of 0.");
      if (globalThis.pf1.skipConfirmPrompt !== forceDialog) throw new Error("pf1 would open its damage dialog.");
      const values = (usesVigor(this) ? damageToVigor : damageToHitPoints)(this.system.attributes, amount, asNonlethal);
      const changed = Object.entries(values)
        .map(([path, value]) => [`${AT}.${path}`, value])
        .filter(([path, value]) => foundry.utils.getProperty(this, path) !== value);
      return [await this.update(Object.fromEntries(changed))];
    }

    setCondition(id, active) {
      return this.toggleStatusEffect(id, { active });
    }

    // module/dice/d20roll.mjs: it gives a message or a message's data, never a Roll
    async #roll(bonus, { skipDialog, chatMessage = true } = {}) {
      const situation = skipDialog ? 0 : await askSituation();
      if (situation === null) return undefined;
      const roll = await d20(bonus + situation);
      return chatMessage ? say(this, "A d20 roll", { rolls: [roll] }) : { rolls: [JSON.stringify(roll)] };
    }

    rollSavingThrow(id, options) {
      return this.#roll(this.system.attributes.savingThrows[id].total, options);
    }

    rollAbilityTest(id, options) {
      return this.#roll(this.system.abilities[id].mod, options);
    }

    rollSkill(id, options) {
      return this.#roll(this.system.skills[id].mod, options);
    }
  };

export default {
  id: "pf1",
  version: "10.8",
  primaryTokenAttribute: "attributes.hp",
  actorTypes: ["character", "npc", "vehicle", "haunt", "trap"],
  // The real maximums are derived from class items and Constitution.
  actorData: ({ hp = 10, max = hp, temp = 0, player = true } = {}) => ({
    type: player ? "character" : "npc",
    system: {
      abilities: each(ABILITIES, () => ({ value: 10 })),
      attributes: {
        hp: { max, offset: hp - max, temp, nonlethal: 0 },
        vigor: { max, offset: hp - max, temp },
        wounds: { max: 20, offset: 0 },
        hd: { total: 1 },
        bab: { total: 0 },
        speed: { land: { total: 30 }, fly: { total: 0 } },
      },
      traits: { size: "med", dr: { value: [], custom: "" } },
    },
    items: [{ name: "Wanderer", type: "class", system: { hd: 8, level: 1 } }],
  }),
  hitPoints: ({ system: { attributes } }) => ({
    hp: attributes.hp.max + attributes.hp.offset,
    temp: attributes.hp.temp,
  }),
  hurt: (actor, n) => actor.applyDamage(n),
  install({ woundsAndVigor = false } = {}) {
    extend("Actor", actorClass);
    CONFIG.time.roundTime = 6;
    globalThis.pf1 = { skipConfirmPrompt: false, registry: { conditions: new Set(CONDITIONS) } };
    setting("pf1", "healthConfig", { variants: each(["pc", "npc"], () => ({ useWoundsAndVigor: woundsAndVigor })) });
    replaceStatuses(CONDITIONS);
  },
};
