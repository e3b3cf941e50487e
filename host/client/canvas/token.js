import { only } from "../../common/data.js";
import { actionOf, between, positionOf } from "../documents/path.js";
import { Hooks } from "../hooks.js";
import { sleep, track } from "../pending.js";
import { config, quirks } from "../session.js";
import { PlaceableObject } from "./placeables.js";

const COLOURS = [0x2f6fba, 0xb0542f, 0x7b4fa8, 0x2c8a6a, 0xa8324f];
const FRAME = 16;

function text(fontSize, anchorY) {
  const made = new PIXI.Text("", Object.assign(CONFIG.canvasTextStyle.clone(), { fontSize }));
  made.anchor.set(0.5, anchorY);
  return made;
}

/** pf2e's double keeps its conditions as items. */
const listStatuses = ({ statuses, items }) => [
  ...new Set([...statuses, ...items.filter(({ type }) => type === "condition").map(({ system }) => system.slug)]),
];

/** A status that is not on the list is known only by the effect that gives it. */
function nameStatus(id, { effects }) {
  const status =
    Object.values(CONFIG.statusEffects).find((each) => each.id === id) ??
    effects.find((effect) => [...effect.statuses][0] === id);
  // The doubles name a status by its id.
  return game.i18n.localize(status?.name ?? id).replace(/^./, (letter) => letter.toUpperCase());
}

/** API13 Token. */
export class Token extends PlaceableObject {
  /** Where it is on screen while that lags behind its document. */
  animated = null;
  movementAnimationPromise = null;
  isDragged = false;
  ruler = null;
  #animations = Promise.resolve();
  #above = this.addChild(text(32, 1));
  #below = this.addChild(text(30, 0));

  get actor() {
    return this.document.actor;
  }
  get w() {
    return this.document.getSize().width;
  }
  get h() {
    return this.document.getSize().height;
  }
  get bounds() {
    return new PIXI.Rectangle(this.document.x, this.document.y, this.w, this.h);
  }
  get isVisible() {
    return this.visible;
  }
  get isTargeted() {
    return game.user.targets.has(this);
  }
  /** foundryvtt#11897. The host has no difficult terrain to add. */
  createTerrainMovementPath(waypoints) {
    return waypoints;
  }
  contains({ x, y }) {
    return this.bounds.contains(x, y);
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    if (releaseOthers)
      for (const other of game.user.targets) if (other !== this) other.setTarget(false, { releaseOthers: false });
    game.user.targets[targeted ? "add" : "delete"](this);
    this.refresh();
    Hooks.callAll("targetToken", game.user, this, targeted);
  }

  _draw() {
    const { name, parent } = this.document;
    const radius = Math.min(this.w, this.h) * 0.43;
    const colour = COLOURS[parent.tokens.contents.indexOf(this.document) % COLOURS.length];
    const disc = new PIXI.Graphics().lineStyle(5, 0xf4efe2).beginFill(colour).drawCircle(0, 0, radius);
    disc.addChild(text(radius, 0.5)).text = name.slice(0, 1).toUpperCase();
    this.ruler ??= new CONFIG.Token.rulerClass(this);
    void this.ruler.draw();
    return canvas.primary.addMesh(disc, "TOKENS", 0);
  }

  _refresh(frame) {
    const { w, h, document } = this;
    this.position.set(document.x, document.y);
    this.mesh.position = this.center;
    if (this.controlled) frame.lineStyle(4, 0xff9829).drawRoundedRect(0, 0, w, h, 8);
    if (this.isTargeted) frame.lineStyle(5, 0xe53935).drawCircle(w / 2, h / 2, w * 0.55);
    const bar = this.isOwner && document.getBarAttribute("bar1");
    if (bar?.max) {
      const share = Math.min(Math.max(bar.value / bar.max, 0), 1);
      frame
        .lineStyle(0)
        .beginFill(0x111111)
        .drawRect(4, h - 12, w - 8, 12);
      frame.beginFill(share > 0.5 ? 0x5fbf4a : 0xe0852e).drawRect(6, h - 10, (w - 12) * share, 8);
    }
    const elevation = Math.round(document.elevation * 10) / 10;
    this.#above.text = elevation ? `${elevation > 0 ? "+" : ""}${elevation} ${canvas.grid.units}` : "";
    this.#below.text = [
      config.playground && document.name,
      bar?.max && `${bar.value}/${bar.max}`,
      ...(this.actor ? listStatuses(this.actor).map((id) => nameStatus(id, this.actor)) : []),
    ]
      .filter(Boolean)
      .join("\n");
  }

  /** Whether a token other than its mount is this far below its top. */
  #hasNeighbourAt(down) {
    const point = { x: this.center.x, y: this.y + down };
    return this.layer.placeables.some(
      (other) => other.visible && other.contains(point) && !other.contains(this.center),
    );
  }

  /** Labels are placed only when a picture is drawn. A mount's go outside those of its riders, and none covers a neighbour. */
  updateTransform() {
    const { w, h, bounds } = this;
    const isRider = (other) => other.visible && other.w < w && bounds.contains(other.center.x, other.center.y);
    const riders = w > canvas.grid.size ? this.layer.placeables.filter(isRider) : [];
    const tops = riders.map((rider) => rider.y - this.y - rider.#above.height);
    const bottoms = riders.map((rider) => rider.y - this.y + rider.h + rider.#below.height);
    this.#above.position.set(w / 2, Math.min(0, ...tops) + 4);
    this.#below.position.set(w / 2, Math.max(h, ...bottoms));
    if (config.playground && w <= canvas.grid.size) {
      if (this.#hasNeighbourAt(-h / 2)) this.#above.y = this.#above.height - 10;
      if (this.#hasNeighbourAt(h * 1.5)) this.#below.y = h - this.#below.height - 6;
    }
    super.updateTransform();
  }

  /**
   * `plan` is this user's TokenPlannedMovement, or nothing once the drag has ended. A ruler that has been hidden or
   * cleared need not be refreshed again (API13 BaseTokenRuler; lancer-automations overrides all three).
   */
  showPlan(plan) {
    this.isDragged = Boolean(plan);
    if (this.ruler.visible !== this.ruler.isVisible) {
      this.ruler.visible = this.ruler.isVisible;
      this.ruler._onVisibleChange();
    }
    if (plan)
      this.ruler.refresh({ passedWaypoints: [], pendingWaypoints: [], plannedMovement: { [game.user.id]: plan } });
  }

  #show(position) {
    this.animated = position && only(position, ["x", "y", "elevation"]);
    Object.assign(this.document, this.animated ?? positionOf(this.document._source));
    this.refresh();
  }

  async #travel({ origin, passed }, animate) {
    const corners = [origin, ...passed.waypoints.filter(({ intermediate }) => !intermediate)];
    for (let index = 1; animate && index < corners.length && !this.destroyed; index++) {
      const [from, to] = [corners[index - 1], corners[index]];
      const spaces = Math.hypot(to.x - from.x, to.y - from.y) / canvas.grid.size;
      const duration = actionOf(to).teleport ? 0 : Math.max(spaces, 1) * config.msPerSpace;
      const start = performance.now();
      do {
        await sleep(FRAME);
        if (!this.destroyed) this.#show(between(from, to, Math.min((performance.now() - start) / duration, 1)));
      } while (performance.now() - start < duration);
    }
  }

  /** Legs are animated one after another, while the document is already at the end of the last (dnd5e#5990). */
  animateMovement(movement, { animate = true }) {
    if (!animate && !this.animated) return Promise.resolve();
    if (!this.animated) this.#show(movement.origin);
    const ended = this.#animations.then(async () => {
      await this.#travel(movement, animate);
      if (this.#animations !== ended || this.destroyed) return;
      if (!quirks.stalledAnimations) this.movementAnimationPromise = null;
      this.#show(null);
    });
    this.#animations = ended;
    void track("animation", ended);
    return (this.movementAnimationPromise = quirks.stalledAnimations ? new Promise(() => {}) : ended);
  }

  destroy() {
    game.user.targets.delete(this);
    this.ruler.destroy();
    super.destroy();
  }
}
