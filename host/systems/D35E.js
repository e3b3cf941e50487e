/** D35E, from a fork of 2.4.3. Files are under `module/` in its repository. */
import { ABILITIES, barOf, clamp, each, extend, itemsOf, modifier } from "./common.js";

const HP = "system.attributes.hp";
const CONDITIONS = ["prone", "stunned", "unconscious", "helpless", "staggered", "dying", "dead", "stable"];

/** actor/update/actorUpdater.js: conditions are added to the update, and nothing takes them off again. */
function withConditions(actor, data) {
  const { hp, conditions } = actor.system.attributes;
  const flat = foundry.utils.flattenObject(data);
  const [value, nonlethal] = [flat[`${HP}.value`], flat[`${HP}.nonlethal`]];
  const key = (id) => `system.attributes.conditions.${id}`;
  const put = (values) => Object.entries(values).forEach(([id, on]) => (flat[key(id)] = on));
  if (value <= -10) put({ dead: true, dying: false });
  else if (value < 0) put({ dead: false, dying: true });
  else if (nonlethal === hp.max) put({ staggered: true });
  else if (nonlethal > hp.max) put({ staggered: false, unconscious: true });
  if (flat[key("dying")] && !conditions.dying) put({ unconscious: true });
  if (flat[key("unconscious")] && !conditions.unconscious) put({ helpless: true });
  return flat;
}

/** actor/actions/conditions.js: effects mirror the conditions, and any other effect is deleted. */
async function mirrorConditions(actor) {
  const on = CONDITIONS.filter((id) => actor.system.attributes.conditions[id]);
  const stray = actor.effects.filter((effect) => !on.some((id) => effect.statuses.has(id))).map(({ id }) => id);
  const missing = on.filter((id) => !actor.statuses.has(id)).map((id) => ({ name: id, statuses: [id] }));
  if (stray.length) await actor.deleteEmbeddedDocuments("ActiveEffect", stray);
  if (missing.length) await actor.createEmbeddedDocuments("ActiveEffect", missing);
}

const actorClass = (Base) =>
  class ActorPF extends Base {
    // actor/helpers/actorChangesHelper.js. The real totals are stored with each update.
    prepareDerivedData() {
      super.prepareDerivedData();
      const { abilities, attributes } = this.system;
      if (!abilities) return;
      const rows = itemsOf(this, "buff").flatMap(({ system }) => (system.active ? system.changes : []));
      const buffs = (target) => rows.reduce((sum, row) => sum + (row[2] === target ? Number(row[0]) : 0), 0);
      for (const [id, ability] of Object.entries(abilities)) {
        ability.total = ability.value === null ? null : ability.value + buffs(id);
        ability.mod = modifier(ability.total ?? 10);
      }
      attributes.ac = { normal: { total: 10 + abilities.dex.mod + buffs("ac") } };
      attributes.attack = { general: buffs("attack") };
      attributes.savingThrows = { fort: { total: abilities.con.mod }, ref: { total: abilities.dex.mod } };
      this.system.skills = {
        hea: { mod: abilities.wis.mod },
        // template.json: Search
        src: { mod: abilities.int.mod },
        tmb: { mod: abilities.dex.mod },
        clm: { mod: abilities.str.mod },
        jmp: { mod: abilities.str.mod },
      };
    }

    // actor/entity.js: it gives the actor whether or not anything was stored
    async update(data, options = {}) {
      if (!this.system.attributes) return super.update(data, options);
      await super.update(withConditions(this, data), options);
      await mirrorConditions(this);
      return this;
    }
  };

export default {
  id: "D35E",
  version: "2.4.3",
  primaryTokenAttribute: "attributes.hp",
  actorTypes: ["character", "npc", "trap", "object"],
  actorData: ({ hp = 10, max = hp, temp, player = true } = {}) => ({
    type: player ? "character" : "npc",
    system: {
      abilities: each(ABILITIES, () => ({ value: 10 })),
      attributes: {
        hp: { value: hp, max, min: -100, temp: temp || null, nonlethal: null },
        hd: { total: 1 },
        bab: { total: 0 },
        speed: { land: { total: 30 }, fly: { total: 0 } },
        conditions: each(CONDITIONS, () => false),
      },
      traits: { size: "med" },
    },
    items: [{ name: "Wanderer", type: "class", system: { hd: 8, levels: 1 } }],
  }),
  hitPoints: barOf,
  // actor/helpers/actorDamageHelper.js, in its simple mode
  hurt(actor, n) {
    const { value, max, temp, nonlethal } = actor.system.attributes.hp;
    const absorbed = clamp(n, 0, temp ?? 0);
    return actor.update({
      [`${HP}.nonlethal`]: Math.max(0, (nonlethal ?? 0) + Math.min(n, 0)),
      [`${HP}.temp`]: (temp ?? 0) - absorbed,
      [`${HP}.value`]: clamp(value - n + absorbed, -100, max),
    });
  },
  install: () => extend("Actor", actorClass),
};
