/** Draws each rope and each carrier's hold of which this user sees both ends. */
import { ID } from "../../foundry/documents";
import { flagOf } from "../../foundry/flags";
import { onHook } from "../../foundry/hooks";
import { existing } from "../../referee/guards";
import { along, between, distance, toward, type PixelPoint } from "../../terrain/geometry";
import { carrierOf } from "../../tokens/carriers";
import { findOtherEnd, ropesOf, slackOf } from "../../tokens/ropes";
import { hasTies, type LiveTie } from "../../tokens/ties";
import { DANGER, line, newLayer, wipe } from "./pen";

const HEMP = 0xe0bd7a;
const GRIP = 0x9fdcff;
const OUTLINE = 0x2b2118;
const MOST_DASHES = 100;

let layer: PIXI.Graphics | null = null;
let isDue = false;

function listDashes(from: PixelPoint, to: PixelPoint, space: number): PixelPoint[][] {
  const count = Math.min(MOST_DASHES, Math.ceil(distance(from, to) / (space / 3)));
  return Array.from({ length: count }, (_, index) =>
    [0, 0.55].map((part) => between(from, to, (index + part) / count)),
  );
}

function drawStrands(pen: PIXI.Graphics, strands: PixelPoint[][], colour: number, width: number): void {
  pen.lineStyle(width + existing(canvas.grid).size / 25, OUTLINE, 0.8);
  for (const strand of strands) line(pen, strand);
  pen.lineStyle(width, colour);
  for (const strand of strands) line(pen, strand);
}

/** The rope leaves each token near its rim, so that it hides no face. One that is stretched too far is red dashes. */
function drawRope(pen: PIXI.Graphics, token: Token, rope: LiveTie): void {
  const far = rope.other?.object;
  const end = rope.other ? far?.isVisible && far.center : findOtherEnd(token.document, rope);
  if (!end) return;
  const space = existing(canvas.grid).size;
  const isStretched = slackOf(token.document, rope) < 0;
  const way = distance(token.center, end) < 1 ? { x: 0, y: 0 } : toward(token.center, end);
  const from = along(token.center, way, token.w * 0.3);
  const to = along(end, way, -(far?.w ?? 0) * 0.3);
  if (isStretched) drawStrands(pen, listDashes(from, to, space), DANGER, space / 20);
  else drawStrands(pen, [[from, to]], HEMP, space / 20);
  if (!rope.other) pen.drawCircle(end.x, end.y, space / 8);
}

/** A hold is a claw around the carried token, on an arm from its carrier. */
function drawHold(pen: PIXI.Graphics, token: Token, carrier: Token): void {
  const angle = Math.atan2(carrier.center.y - token.center.y, carrier.center.x - token.center.x);
  const onRim = (turn: number): PixelPoint =>
    along(token.center, { x: Math.cos(angle + turn), y: Math.sin(angle + turn) }, token.w * 0.47);
  const claw = Array.from({ length: 19 }, (_, index) => onRim((index - 9) / 4));
  const reach = Math.max(0, distance(token.center, carrier.center) - token.w * 0.47 - carrier.w * 0.2);
  const arm = [onRim(0), along(onRim(0), { x: Math.cos(angle), y: Math.sin(angle) }, reach)];
  drawStrands(pen, [claw, arm], GRIP, existing(canvas.grid).size / 10);
}

function drawTies(): void {
  isDue = false;
  const tokens = canvas.ready ? (canvas.tokens?.placeables ?? []) : [];
  const seen = tokens.filter((token) => hasTies(token.document) && token.isVisible);
  const ropes = seen.flatMap((token) =>
    ropesOf(token.document).flatMap((rope) => (rope.tie.held === token.id ? { token, rope } : [])),
  );
  const holds = seen.flatMap((token) => {
    const carrier = carrierOf(token.document)?.object;
    return carrier?.isVisible ? { token, carrier } : [];
  });
  if (ropes.length + holds.length === 0) return void (layer = wipe(layer));
  layer ??= Object.assign(newLayer(), { name: `${ID}-ties` });
  layer.clear();
  for (const { token, rope } of ropes) drawRope(layer, token, rope);
  for (const { token, carrier } of holds) drawHold(layer, token, carrier);
}

/** A party that moves refreshes each of its tokens in one frame, and is drawn once. */
function askToDraw(): void {
  if (!isDue) queueMicrotask(drawTies);
  isDue = true;
}

export function startDrawingTies(): void {
  const drawIfTied = (token: TokenDocument): unknown => flagOf(token, "ties") && askToDraw();
  onHook("refreshToken", ({ document }) => void drawIfTied(document));
  for (const hook of ["updateToken", "deleteToken"] as const) onHook(hook, (...[token]) => void drawIfTied(token));
  // Foundry calls `sightRefresh` once it has worked out afresh what this user sees: foundryvtt.com/api, hookEvents.
  for (const hook of ["canvasReady", "sightRefresh"] as const) onHook(hook, askToDraw);
  onHook("canvasTearDown", () => void (layer = wipe(layer)));
  askToDraw();
}
