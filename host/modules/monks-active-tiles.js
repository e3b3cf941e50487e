/**
 * Monk's Active Tile Triggers, as far as another module's actions meet it. Each note names what it follows in
 * monks-active-tiles.js or actions.js, in 13.06 for v13 and 14.01 for v14. A tile is never turned here.
 */

const ID = "monks-active-tiles";
/** The host relays only the socket of the module under test, which passes over a message of a type that it does not know. */
const SOCKET = "module.hard-landing";
/** The speed at which a trigger is timed, in spaces a second (`preUpdateToken`). */
const SPEED = 6.2;

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const groups = {};
const actions = {
  // `movement` does not wait for the write that takes the token back (`runActions`, `runTriggers`).
  movement: { fn: ({ tokens: [token], stopAt }) => void token.update(stopAt, { bypass: true }) },
  // `teleport` pastes the token, and lets the timers of the tiles further along its drag run on.
  teleport: {
    fn: ({ tokens: [token], action }) => token.update(action.data, { isPaste: true, bypass: true }).then(() => ({})),
  },
  // `delay` gives `pause`, which stays among the run's `values`.
  delay: { fn: ({ action }) => sleep(action.data.delay * 1000).then(() => ({ pause: true })) },
};

const idOf = (picked) => (typeof picked === "string" ? picked : picked?.id);

const monks = {
  triggerGroups: groups,
  triggerActions: actions,
  registerTileGroup: (module, name) => void (groups[module] ??= { name }),
  // `registerTileAction` drops an action whose module or group is unknown.
  registerTileAction(module, name, action) {
    if (game.modules.has(module) && groups[module]) actions[`${module}.${name}`] ??= action;
  },
  // `getEntities` knows the default of Monk's own actions only, and otherwise takes the run's current collection.
  async getEntities({ tile, tokens, action, value }, collection = "tokens", picked = action.data?.entity) {
    const id = idOf(picked) || "previous";
    if (id === "tile") return [tile];
    if (id === "token") return tokens;
    if (id === "previous") return value[collection] ?? [];
    if (id === "within") return tile.parent.tokens.filter((token) => tile.pointWithin(token.getCenterPoint()));
    // A tag finds nothing while Tagger is off.
    if (id.startsWith("tagger")) return [];
    return id.split(",").flatMap((uuid) => fromUuidSync(uuid) ?? []);
  },
  // `entityName` does not escape a name.
  entityName: async (picked) =>
    ({ tile: "This Tile", token: "Triggering Token" })[idOf(picked)] ?? fromUuidSync(idOf(picked)).name,
};

/** `allowRun`, with the setting `allow-player` as it is by default. */
const mayRun = () => game.user.isGM || !game.users.activeGM;

/** `pointWithin` counts the border in. */
function pointWithin({ x, y }) {
  const v14 = game.release.generation >= 14;
  const left = this.x - (v14 ? this.texture.anchorX * this.width : 0);
  const top = this.y - (v14 ? this.texture.anchorY * this.height : 0);
  return x >= left && x <= left + this.width && y >= top && y <= top + this.height;
}

/** `trigger` and `runActions`. An action that is not registered is passed over. */
async function trigger({ tokens = [], userId = game.user.id, method, options = {} }) {
  if (!mayRun()) {
    const sent = { tile: this.uuid, tokens: tokens.map(({ uuid }) => uuid), method, options };
    return game.socket.emit(SOCKET, { type: ID, triggers: [sent] });
  }
  const value = { tokens, ...options.value };
  const run = { ...options, _id: foundry.utils.randomID(), tile: this, tokens, userId, method, value, values: [] };
  for (const action of this.flags[ID].actions) {
    const registered = actions[action.action];
    if (!registered || (registered.requiresGM && !game.user.isGM)) continue;
    const result = await registered.fn(Object.assign(run, { action }));
    if (result) run.values.push({ ...result, action });
  }
}

/** `runTriggers` gives each its own timer. */
function runTriggers(triggers, userId) {
  for (const { tile, tokens, wait = 0, ...rest } of triggers)
    setTimeout(
      () => fromUuidSync(tile).trigger({ ...rest, userId, tokens: tokens.map((uuid) => fromUuidSync(uuid)) }),
      wait,
    );
}

/** `canTrigger` passes over a tile whose chance is 0. Other chances are not rolled here. */
const listTiles = (scene, method) =>
  scene.tiles.filter(({ flags: { [ID]: own } }) => own?.active && own.chance !== 0 && own.trigger.includes(method));

/** `preUpdateToken` draws a straight line to the update's end, whatever the waypoints, and whether or not it is then stored. */
function findTriggers(token, changes) {
  const src = { x: token.x, y: token.y };
  const original = { x: changes.x ?? src.x, y: changes.y ?? src.y };
  const length = Math.hypot(original.x - src.x, original.y - src.y);
  const line = Array.from({ length: Math.ceil(length) + 1 }, (_, pixels) => {
    const share = Math.min(1, pixels / (length || 1));
    return { x: src.x + (original.x - src.x) * share, y: src.y + (original.y - src.y) * share };
  });
  // 13.06 takes any update that holds an elevation for a change of it.
  const rises = "elevation" in changes && (game.release.generation < 14 || changes.elevation !== token.elevation);
  return ["elevation", "exit", "enter"].flatMap((method) =>
    listTiles(token.parent, method).flatMap((tile) => {
      const within = line.map((corner) => tile.pointWithin(token.getCenterPoint(corner)));
      const pixels = {
        elevation: within[0] && rises ? 0 : -1,
        enter: within[0] ? -1 : within.indexOf(true),
        exit: within.at(-1) ? -1 : within.lastIndexOf(true),
      }[method];
      const wait = (pixels * 1000) / token.parent.grid.size / SPEED;
      const options = { src, original, stopAt: line[pixels] };
      return pixels < 0 ? [] : { tile: tile.uuid, tokens: [token.uuid], method, wait, options };
    }),
  );
}

function listen() {
  game.socket.on(SOCKET, ({ type, triggers }, sender) => {
    // `onMessage` acts in every window of the active GM.
    if (type === ID && game.user.isActiveGM) runTriggers(triggers, sender);
  });
  // Monk's adds this at `ready`, so as to come last.
  Hooks.on("preUpdateToken", (token, changes, options) => {
    const triggers = options.bypass === true ? [] : findTriggers(token, changes);
    if (triggers.length && mayRun()) runTriggers(triggers, game.user.id);
    else if (triggers.length) game.socket.emit(SOCKET, { type: ID, triggers });
  });
}

export function install() {
  Object.assign(CONFIG.Tile.documentClass.prototype, { pointWithin, trigger });
  // Monk's gives itself as `game.MonksActiveTiles`, and calls its hook within `init`.
  game.MonksActiveTiles = monks;
  Hooks.on("init", () => void Hooks.call("setupTileActions", monks));
  Hooks.on("ready", listen);
  // `createToken` does not ask whose token it is, so every window reports it.
  Hooks.on("createToken", (token) => {
    for (const tile of listTiles(token.parent, "create"))
      if (tile.pointWithin(token.getCenterPoint())) void tile.trigger({ tokens: [token], method: "create" });
  });
}
