import type { Mode } from "../../foundry/chat";
import { stamped, whole, type Data } from "../../foundry/documents";
import type { Rolled } from "../../rules/record";
import { courseFrom, dropTo, type Course } from "../../terrain/course";
import { visible, type Place } from "../../terrain/ground";
import type { Event, Verdict } from "../../terrain/move";
import { turnOf } from "../lasting/time";
import { landedOn, stanceOn, storedPending, type Pending, type PendingFall, type Question } from "./token-state";
import type { Trip } from "./trip";

export interface Mover {
  id: string;
  mode: Mode;
}

/** Where the token goes, and what is stored on it. */
export interface Sequel {
  path: Place[];
  state: Data;
}

/** The tokens of one drag are judged within this many milliseconds of each other. */
const TOGETHER_MS = 150;
let batch = { id: "", at: -Infinity };

function currentBatch(): string {
  const now = performance.now();
  batch = { id: now - batch.at < TOGETHER_MS ? batch.id : foundry.utils.randomID(), at: now };
  return batch.id;
}

export function pendingFall(token: TokenDocument, at: Spot, mover: Mover, more?: Partial<PendingFall>): PendingFall {
  return {
    kind: "fall",
    id: foundry.utils.randomID(),
    at,
    safe: at,
    mover: mover.id,
    mode: mover.mode,
    head: 0,
    opened: [],
    rolls: [],
    batch: currentBatch(),
    after: landedOn(token)?.incident ?? "",
    ...more,
  };
}

export function questionOf(about: Question["about"], at: Spot, mover: Mover, more: Partial<Question>): Question {
  return {
    kind: "question",
    id: foundry.utils.randomID(),
    at,
    mover: mover.id,
    mode: mover.mode,
    about,
    choices: ["fell", "did-not-fall"],
    feet: 0,
    rest: [],
    opened: [],
    from: at.elevation,
    ...more,
  };
}

export const feetOf = ({ legs }: Pick<Course, "legs">): number => legs.reduce((total, { feet }) => total + feet, 0);

function pendingFor(trip: Trip, path: Place[], event: Event, rolls: Rolled[], mover: Mover): Pending | null {
  const { token, figure, ground, origin, opened, walker } = trip;
  const here = (): Spot => trip.spotAt(path, path.length - 1);
  const end = path.at(-1) ?? figure.placeOf(origin);
  const stop = (about: Question["about"], choices: Question["choices"], feet: number): Question =>
    questionOf(about, here(), mover, { choices, feet: Math.round(feet), rest: trip.restOf(path), opened });

  switch (event.kind) {
    case "climb":
      return stop("climb", ["climb", "stay"], event.feet);
    case "gap":
      return stop(
        "gap",
        event.canCross ? ["cross", "fell", "stay"] : ["fell", "did-not-fall", "stay"],
        feetOf(event.course),
      );
    case "edge":
    case "hidden":
    case "slope": {
      const head = event.kind === "slope" ? event.head : 0;
      const safe = trip.spotAt(path, event.safe);
      if (trip.mode(event.kind) !== "ask") return pendingFall(token, here(), mover, { safe, head, opened, rolls });
      const feet = feetOf(courseFrom(event.kind === "hidden" ? ground : visible(ground), figure, end, head));
      path.length = event.safe + 1;
      return stop(event.kind, ["fell", "did-not-fall", "stay"], feet);
    }
    case "lowered": {
      const mode = trip.manner.byHand && !trip.manner.arranging ? trip.mode("lowered") : "off";
      const course = dropTo(ground, figure, { ...end, height: event.from }, end.height);
      if (mode === "off" || walker.harmless(course)) return null;
      const safe = figure.spotAt({ ...end, height: event.from });
      if (mode === "auto") return pendingFall(token, here(), mover, { safe, lowered: true });
      return questionOf("lowered", here(), mover, { feet: feetOf(course), from: safe.elevation });
    }
    case "aloft": {
      const mode = trip.manner.arranging ? "off" : trip.mode("flight");
      const course = courseFrom(ground, figure, end);
      if (mode === "off") return null;
      if (mode === "auto" || walker.harmless(course)) return pendingFall(token, here(), mover);
      return questionOf("aloft", here(), mover, { feet: feetOf(course) });
    }
    default:
      return null;
  }
}

/** `state` is empty when there is nothing new to store. */
export function sequelOf(trip: Trip, verdict: Verdict, rolls: Rolled[], mover: Mover): Sequel {
  const path = [...verdict.path];
  const pending = verdict.event && pendingFor(trip, path, verdict.event, rolls, mover);
  const before = stanceOn(trip.token);
  const footing = verdict.footing ?? "";
  const stance = path.length ? { aloft: verdict.aloft, footing, turn: footing && turnOf(trip.token) } : before;
  const restated =
    stance.aloft !== before.aloft || stance.footing !== before.footing || (footing && stance.turn !== before.turn);
  return {
    path,
    state: {
      ...((pending ?? storedPending(trip.token)) && whole("pending", pending)),
      ...(restated && stamped("stance", stance)),
    },
  };
}
