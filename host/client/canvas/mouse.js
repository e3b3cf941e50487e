/** Selecting, dragging, panning and opening things with the mouse. */
import { Drag } from "./drag.js";
import { redraw, view } from "./picture.js";

/** How far the pointer may wander in what still counts as a click. */
const SLACK = 5;
let press = null;

export function objectAt(layer, point) {
  const area = ({ bounds }) => bounds.width * bounds.height;
  return layer.placeables
    .filter((object) => object.visible && object.contains(point))
    .sort((a, b) => area(a) - area(b))[0];
}

/** A module's own tool leaves the mouse to the module. */
const selecting = () => ui.controls.control.name === canvas.activeLayer.name && game.activeTool === "select";
const pointedAt = () => (selecting() ? objectAt(canvas.activeLayer, canvas.mousePosition) : undefined);

/** Gives the stage what it needs of a PIXI.FederatedPointerEvent. */
function tellStage(nativeEvent) {
  const { type, clientX, clientY, button, buttons, shiftKey, altKey, ctrlKey } = nativeEvent;
  const global = new PIXI.Point(clientX, clientY);
  canvas.mousePosition.copyFrom(canvas.canvasCoordinatesFromClient(global));
  const event = { nativeEvent, global, client: global, clientX, clientY, button, buttons, shiftKey, altKey, ctrlKey };
  Object.assign(event, {
    getLocalPosition: (object) => object.toLocal(global),
    stopPropagation() {},
    preventDefault() {},
  });
  canvas.stage.emit(type, { ...event, type });
  if (type === "pointerdown" && button === 2) canvas.stage.emit("rightdown", { ...event, type: "rightdown" });
  if (buttons || canvas.stage.listenerCount(type)) redraw();
}

/** A drag from bare ground selects the user's tokens whose centres are in its box (API13 PlaceablesLayer#selectObjects). */
function drawBox() {
  const [from, to] = [press.at, canvas.mousePosition];
  const box = new PIXI.Rectangle(
    Math.min(from.x, to.x),
    Math.min(from.y, to.y),
    Math.abs(to.x - from.x),
    Math.abs(to.y - from.y),
  );
  press.outline ??= canvas.interface.addChild(new PIXI.Graphics());
  press.outline.clear().lineStyle(4, 0xff9829).drawShape(box);
  press.boxed = canvas.tokens.placeables.filter(({ visible, center }) => visible && box.contains(center.x, center.y));
}

const HANDLERS = {
  pointerdown(event) {
    view.setPointerCapture(event.pointerId);
    const object = pointedAt();
    if (Drag.current) return event.button === 0 ? Drag.current.addWaypoint() : Drag.current.cancel();
    press?.outline?.destroy();
    press = {
      object,
      button: event.button,
      x: event.clientX,
      y: event.clientY,
      moved: false,
      at: canvas.mousePosition.clone(),
    };
    if (event.button !== 0 || !selecting()) return;
    void canvas.activeLayer.hud?.close();
    press.drawsBox = !object && canvas.activeLayer === canvas.tokens;
    if (!object) canvas.activeLayer.releaseAll();
    else if (event.shiftKey && object.controlled) object.release();
    else if (!object.controlled) object.control({ releaseOthers: !event.shiftKey });
  },
  pointermove(event) {
    if (!press) return;
    press.moved ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLACK;
    if (!press.moved) return;
    const { object, button, at } = press;
    const [dx, dy] = [canvas.mousePosition.x - at.x, canvas.mousePosition.y - at.y];
    if (button === 2) return canvas.pan({ x: canvas.stage.pivot.x - dx, y: canvas.stage.pivot.y - dy });
    if (press.drawsBox) return drawBox();
    if (object?.layer !== canvas.tokens || !object.controlled) return;
    press.drag ??= new Drag([object, ...canvas.tokens.controlled.filter((other) => other !== object)]);
    if (press.drag === Drag.current) press.drag.moveTo({ x: press.drag.start.x + dx, y: press.drag.start.y + dy });
  },
  pointerup(event) {
    // With Ctrl held the drag goes on, and each click places a waypoint.
    if (Drag.current && event.ctrlKey) return press?.placed ? undefined : placeFirstWaypoint();
    Drag.current?.drop();
    if (press?.button === 2 && !press.moved && press.object?.control({ releaseOthers: !press.object.controlled })) {
      void press.object.layer.hud?.bind(press.object);
    }
    for (const token of press?.boxed ?? []) token.control({ releaseOthers: false });
    press?.outline?.destroy();
    press = null;
    redraw();
  },
};

function placeFirstWaypoint() {
  Drag.current.addWaypoint();
  if (press) press.placed = true;
}

for (const [type, handle] of Object.entries(HANDLERS)) {
  view.addEventListener(type, (event) => {
    if (!globalThis.canvas?.ready) return;
    tellStage(event);
    handle(event);
  });
}
view.addEventListener("contextmenu", (event) => event.preventDefault());
view.addEventListener("wheel", ({ deltaY }) => canvas.pan({ scale: canvas.stage.scale.x * (deltaY > 0 ? 0.9 : 1.1) }), {
  passive: true,
});
view.addEventListener("dblclick", () => {
  const { document } = pointedAt() ?? {};
  const owner = document?.documentName === "Token" ? document.actor : document;
  if (owner?.isOwner && "sheetClass" in CONFIG[owner.documentName]) void owner.sheet.render({ force: true });
  else if (owner?.documentName === "Region") void owner.behaviors.contents[0]?.sheet.render({ force: true });
});
