/** Lays a move over a tile, and takes a walker back to a space of it. */
import { replaceFlag } from "../../foundry/flags";
import { takeTokenBack } from "../../foundry/move-history";
import { requireTerrain } from "../../foundry/terrain";
import { gaitOf, positionOf, TokenGeometry } from "../../foundry/tokens";
import { isPostponed } from "../../incidents/pending-falls";
import { between, distance, type PixelPoint } from "../../terrain/geometry";
import type { PathStep } from "../../terrain/move";
import { samePoint, samePosition } from "../../terrain/position";
import { carrierOf, offsetFrom } from "../../tokens/carriers";
import { ridersAt } from "../../tokens/mounts";
import { fallOn, isFalling, storedPending } from "../../tokens/state";
import { hasLandedSince, listMovesFrom, type SeenMove } from "./trails";

/** A tripwire may be this few pixels wide. */
const FINEST = 4;

type Outline = (point: PixelPoint) => boolean;

export class Path {
  readonly geometry: TokenGeometry;
  /** The token's centre where it began, and on each space after that. */
  readonly steps: PathStep[];

  constructor(
    readonly token: TokenDocument,
    readonly move: SeenMove,
  ) {
    this.geometry = new TokenGeometry(token, requireTerrain(token.parent).unit);
    const start: PathStep = { ...this.geometry.centreOf(move.origin), gait: "walk" };
    this.steps = [start, ...this.geometry.stepsAlong(move.origin, move.waypoints, gaitOf)].slice(0, move.kept);
  }

  /** The index of the first step, from `first` on, that ends in an outline or passes through it. −1 if none does. */
  findTouch(isWithin: Outline, first = 0): number {
    return this.steps.findIndex((to, index) => {
      const from = this.steps[index - 1];
      if (index < first) return false;
      if (isWithin(to)) return true;
      if (!from || to.gait === "jump" || to.gait === "teleport") return false;
      // An even count leaves out the middle, where a diagonal step brushes the corner of a space.
      const count = 2 * Math.ceil(distance(from, to) / FINEST / 2);
      return Array.from({ length: count }, (_, each) => between(from, to, (each + 0.5) / count)).some(isWithin);
    });
  }

  /** The index of the step that bears out one of Monk's triggers. −1 if the token never did that. */
  findTrigger(method: string | undefined, isWithin: Outline): number {
    const touch = this.findTouch(isWithin);
    const last = this.steps.length - 1;
    const isOutside = (step: PathStep, index: number): boolean => index >= touch && !isWithin(step);
    if (touch < 0 || (method === "enter" && touch === 0)) return -1;
    if (method === "elevation") return this.steps.findIndex(({ height }) => height !== this.steps[0]?.height);
    if (method === "exit") return this.steps.findIndex(isOutside);
    if (method === "stop") return this.findTouch(isWithin, last);
    return touch;
  }

  /** Whether the token has gone beyond a step, or is about to climb from it. */
  hasLeft(index: number): boolean {
    const step = this.steps[index];
    return Boolean(step && (fallOn(this.token)?.climb ?? !samePoint(step, this.geometry.centreOf())));
  }

  /** Whether the token has fallen in this move, or since. A fall that is postponed does not count if it lies beyond `entry`. */
  hasFallen(entry = -1): boolean {
    const { token, move } = this;
    if (hasLandedSince(token, move)) return true;
    if (isPostponed(token) && this.hasLeft(entry)) return false;
    return isFalling(token) || listMovesFrom(token, move).some(({ fell }) => fell);
  }

  /** Whether the token has done nothing but walk, in this move and since. */
  canBeCutAt(entry: number): boolean {
    return !this.hasFallen(entry) && listMovesFrom(this.token, this.move).every(({ kind }) => kind === "walk");
  }

  /** Takes the token and its riders back to a step, and gives back the movement that came after, which sets off nothing more. */
  async cutAt(step: PathStep): Promise<void> {
    const { token, geometry, move, steps } = this;
    const place = geometry.positionAt(step);
    move.kept = steps.indexOf(step) + 1;
    for (const each of listMovesFrom(token, move)) each.fell = false;
    for (const later of listMovesFrom(token, move).slice(1)) later.kind = "void";
    if (samePosition(place, positionOf(token)) && !fallOn(token)) return;
    // The referee brings a carried token after its carrier.
    for (const rider of ridersAt(token).filter((each) => !carrierOf(each.token)))
      await takeTokenBack(rider.token, offsetFrom(place, rider.offset), { carried: true });
    // A fall or a question at the end of the move was never reached.
    await takeTokenBack(token, place, { extraUpdate: storedPending(token) && replaceFlag("pending", null) });
  }
}
