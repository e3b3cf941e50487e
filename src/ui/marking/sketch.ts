/** Outlines that are on the GM's screen alone until their form is saved. */
import { carryEdits } from "../../foundry/clipping";
import { onHook } from "../../foundry/hooks";
import { refitsOf, refitSince } from "../../foundry/refits";
import { levelAt, levelsOf, viewedLevel } from "../../foundry/scenes";
import { existing } from "../../referee/guards";
import { isSameData } from "../../rules/same";
import { areaOf } from "../../terrain/area";
import { fitArea } from "../../terrain/fit-areas";
import { fitSide } from "../../terrain/fit-sides";
import { middleOf, type PixelPoint } from "../../terrain/geometry";
import { withArea } from "../../terrain/ground";
import { drawDownhill } from "../canvas/area-drawing";
import { newLayer, wipe } from "../canvas/pen";
import { SideDrawing } from "../canvas/side-drawing";
import type { Piece } from "./marker";
import { drawOutline } from "./outlines";
import type { Revised } from "./save";

/** What a sketch holds at one time, and what that was drawn against. */
export interface SketchState {
  pieces: Piece[];
  /** The outline that the area had. A new drawing has none. */
  stored?: PixelPoint[][];
  /** The number of refits that the scene had had. */
  refits: number;
}

function drawWayDown(layer: PIXI.Graphics, { marking, marker }: Revised): void {
  const { ground, outline } = marker.site;
  if (!ground || !marking) return;
  const area = fitArea(ground, areaOf(marking, outline), fitSide);
  drawDownhill(layer.lineStyle(ground.space / 14, 0xffffff), area, middleOf(area.shape.edges), ground.space);
  if (area.side) new SideDrawing(area.side, layer, ground.space, 0xffffff).redraw(withArea(ground, area));
}

export class Sketch {
  readonly scene = existing(canvas.scene);
  private readonly drawnOn = viewedLevel();
  private current: SketchState;
  private revised: Revised[] = [];
  private layer: PIXI.Graphics | null = null;
  /** Set for as long as it is shown. */
  private stopRedrawing: (() => void) | undefined;

  /** `readStored` gives the outline of the area that is being edited. */
  constructor(private readonly readStored?: () => PixelPoint[][]) {
    const stored = readStored?.();
    this.current = { pieces: stored ? [{ rings: stored }] : [], stored, refits: refitsOf(this.scene).length };
  }

  get state(): SketchState {
    return this.current;
  }

  get pieces(): Piece[] {
    return this.current.pieces;
  }

  get isChanged(): boolean {
    return !isSameData(this.pieces[0]?.rings, this.current.stored);
  }

  /** The level that it was drawn on, or the one that has taken its place. */
  get level(): SceneLevel | null {
    const { scene, drawnOn } = this;
    const findLevel = (wanted?: string): SceneLevel | undefined => levelsOf(scene).find(({ id }) => id === wanted);
    return drawnOn && (findLevel(drawnOn.id) ?? findLevel(levelAt(scene, drawnOn.elevation.base)) ?? null);
  }

  get isInView(): boolean {
    return this.scene === canvas.scene && this.level?.id === viewedLevel()?.id;
  }

  /** Takes up a state, on the scene and the area as they are now. Only the GM's own strokes are carried over. */
  restore(state: SketchState): void {
    const { pieces, stored: before } = refitSince(this.scene, state.refits, state);
    const stored = this.readStored?.();
    // The form works the sides out again.
    this.revised = [];
    this.current = {
      pieces: before && stored ? pieces.map(({ rings }) => ({ rings: carryEdits(before, rings, stored) })) : pieces,
      stored,
      refits: refitsOf(this.scene).length,
    };
    this.draw();
  }

  /** Catches up with a change to the map. */
  follow(): void {
    this.restore(this.current);
  }

  show(): void {
    this.stopRedrawing ??= onHook("canvasReady", () => this.draw());
    this.follow();
  }

  /** Shows the slopes and sloped sides that saving these would make. */
  showSides(revised: Revised[]): void {
    this.revised = revised;
    this.draw();
  }

  hide(): void {
    this.stopRedrawing?.();
    this.stopRedrawing = undefined;
    this.draw();
  }

  private draw(): void {
    this.layer = wipe(this.layer);
    if (!this.stopRedrawing || !this.isInView) return;
    this.layer = newLayer();
    for (const { rings } of this.pieces) drawOutline(this.layer, rings);
    for (const each of this.revised) drawWayDown(this.layer, each);
  }
}
