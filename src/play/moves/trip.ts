import type { Survey } from "../../foundry/survey";
import { Figure, gaitOf, spotOf, type PathStop } from "../../foundry/tokens";
import { between, distance } from "../../terrain/geometry";
import { DUST, sprung, visible, type Ground, type Place } from "../../terrain/ground";
import { judgeMove } from "../../terrain/judge";
import type { Verdict, Walker } from "../../terrain/move";
import { feetBetween } from "../../terrain/shove";
import { turnOf } from "../lasting/time";
import { isFlying } from "../party";
import type { Trigger, TriggerMode } from "../settings";
import { stanceOn } from "./token-state";
import { triggerMode } from "./triggers";
import { jumpOf, walkerOf } from "./walker";

/** How a move came about, and what has been answered about it. */
export interface Manner {
  /** A person made it, not a script. */
  byHand?: boolean;
  rises?: boolean;
  /** The GM is arranging the scene. */
  arranging?: boolean;
  /** Somebody has said that this does not make it fall. */
  waived?: Trigger;
  gap?: "cross" | "fall";
  /** Somebody has said that it falls. */
  consent?: boolean;
  opened?: string[];
  /** Hidden areas are left out, as they are for a player's preview. */
  blind?: boolean;
}

/** One move of one token, laid over the ground. */
export class Trip {
  readonly figure: Figure;
  readonly origin: Spot;
  readonly stops: PathStop[];
  readonly walker: Walker;
  readonly opened: string[];
  /** A jump ended at the creature's limit. */
  private short = false;

  constructor(
    readonly token: TokenDocument,
    readonly survey: Survey,
    readonly waypoints: MoveWaypoint[],
    readonly manner: Manner,
  ) {
    this.figure = new Figure(token, survey.unit);
    this.origin = spotOf(token);
    this.opened = [...(manner.opened ?? [])];
    const { aloft, footing, turn } = stanceOn(token);
    const off = (trigger: Trigger): boolean =>
      manner.arranging || manner.waived === trigger || this.mode(trigger) === "off";
    const flying = isFlying(token.actor);
    const jump =
      !flying && !manner.arranging && waypoints.some(({ action }) => gaitOf(action) === "jump")
        ? jumpOf(token)
        : undefined;
    this.walker = {
      ...walkerOf(this.figure),
      aloft,
      jump,
      rises: manner.rises || manner.arranging,
      shielded: { edge: off("edge"), hidden: off("hidden"), slope: off("slope") },
      footing: footing && turn === turnOf(token) ? [footing] : [],
      held: [],
      gap: manner.gap ?? ({ off: "cross", auto: "fall", ask: undefined } as const)[this.mode("gap")],
    };
    this.stops = this.figure.stopsOf(this.origin, waypoints, flying);
    if (jump) this.shorten(jump.long);
  }

  mode(trigger: Trigger): TriggerMode {
    const mode = triggerMode(trigger, this.token.parent!, this.survey);
    return mode === "ask" && this.manner.consent && trigger !== "gap" ? "auto" : mode;
  }

  get ground(): Ground {
    const ground = sprung(this.survey.ground, this.opened);
    return this.manner.blind ? visible(ground) : ground;
  }

  /** Ends the first jump that is too long at the last space within its limit, and drops the rest of the path. */
  private shorten(limit: number): void {
    const { ground } = this.survey;
    const { isSquare } = this.token.parent!.grid;
    for (const [index, stop] of this.stops.entries()) {
      const from = this.stops[index - 1] ?? this.figure.placeOf(this.origin);
      const feet = feetBetween(ground, from, stop, isSquare);
      if (stop.gait !== "jump" || feet <= limit + DUST) continue;
      const stride = (ground.space / 4) * (feet / distance(from, stop));
      let end: { x: number; y: number } = from;
      for (let reach = limit; reach > 0 && end === from; reach -= stride) {
        const space = this.figure.snap(between(from, stop, reach / feet));
        if (feetBetween(ground, from, space, isSquare) <= limit + DUST) end = space;
      }
      this.stops.splice(index, Infinity, { ...stop, x: end.x, y: end.y, height: from.height, arrives: false });
      this.short = true;
      return;
    }
  }

  judge(): Verdict {
    return judgeMove(this.ground, this.walker, this.figure.placeOf(this.origin), this.stops);
  }

  /** Whether the verdict sends the token anywhere other than where it was asked to go. */
  alters({ path }: Verdict): boolean {
    return (
      this.short ||
      path.length < this.stops.length ||
      path.some(({ height }, index) => Math.abs(height - this.stops[index]!.height) > DUST)
    );
  }

  spotAt(path: Place[], index: number): Spot {
    return path[index] ? this.figure.spotAt(path[index]) : this.origin;
  }

  /** The mover's own waypoints as far as the path goes, with one more wherever it starts or stops rising. */
  waypointsOf(path: Place[]): MoveWaypoint[] {
    const trend = (index: number): number => {
      const rise = (path[index] ?? path.at(-1)!).height - (path[index - 1] ?? this.figure.placeOf(this.origin)).height;
      return Math.abs(rise) > DUST ? Math.sign(rise) : 0;
    };
    return path.flatMap((place, index) => {
      const { toward, arrives } = this.stops[index]!;
      const { action, snapped, explicit, checkpoint } = this.waypoints[toward]!;
      const last = index === path.length - 1;
      if (!arrives && !last && trend(index) === trend(index + 1)) return [];
      return [
        {
          ...this.figure.spotAt(place),
          action,
          snapped,
          explicit: Boolean(explicit && (arrives || last)),
          checkpoint: Boolean(checkpoint && arrives),
        },
      ];
    });
  }

  /** The waypoints that lie beyond a path that was cut, measured from where it was cut. */
  restOf(path: Place[]): MoveWaypoint[] {
    const next = this.stops[path.length];
    if (!next) return [];
    const cut = this.spotAt(path, path.length - 1);
    const lift = cut.elevation - this.spotAt(this.stops, path.length - 1).elevation;
    return this.waypoints
      .slice(next.toward)
      .map(({ x, y, elevation, action, snapped }) => ({ ...cut, x, y, elevation: elevation + lift, action, snapped }));
  }
}
