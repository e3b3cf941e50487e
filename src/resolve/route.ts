import type { Dice } from "../rules/dice";
import { readLanding } from "../rules/input";
import type { Hold } from "../rules/slopes/footing";
import { areasUnder, besideEdge, groundUnder, type Body } from "../terrain/body";
import { courseFrom, type Course } from "../terrain/course";
import { DUST, withSprung, type CentrePoint, type Ground } from "../terrain/ground";
import { isStanding } from "../terrain/passages";
import { samePosition, type CornerPosition, type TokenBody } from "../terrain/position";
import type { Route } from "./causes";
import { lidOpens } from "./lids";

const CLIFF: Hold = { grade: "cliff", grip: "firm" };

/** What a faller has to hold on to where its course starts. */
export const holdAtTopOf = ({ legs: [first] }: Course): Hold =>
  first?.kind === "slope" ? { grade: first.grade, texture: first.texture, grip: first.grip } : CLIFF;

/** A typed fall on flat ground has no edge to catch. */
export const hasHandhold = (ground: Ground, body: Body, from: CentrePoint, { legs, rest }: Course): boolean =>
  legs[0]?.kind === "slope" || (rest.height < from.height - DUST && besideEdge(ground, body, from));

/** A route that ends where its last move does, with no fall. */
export function stillRoute(at: CornerPosition, via: CornerPosition[] = [], rammed = 0): Route {
  const rest = via.at(-1) ?? at;
  return {
    via,
    rammed,
    brink: rest,
    over: rest,
    rest,
    hold: CLIFF,
    legs: [],
    landing: readLanding(),
    trail: [],
    found: [],
    opened: [],
    lidSave: false,
    handhold: false,
  };
}

export interface Slip {
  over: CornerPosition;
  /** The last place where it stood. */
  safe: CornerPosition;
  head?: number;
  opened?: string[];
  /** Its course, if that is not simply down from `over`. */
  course?: Course;
}

/** Only lids and floors that are really under the token count as opened. */
export async function traceRoute(
  geometry: TokenBody,
  whole: Ground,
  { over, safe, head, opened = [], course: given }: Slip,
  secretDice: Dice,
): Promise<Route> {
  const place = geometry.centreOf(over);
  const lids = areasUnder(whole, geometry, place).filter(
    ({ id, lid, form, disarmed }) => opened.includes(id) && !disarmed && (lid ?? form === "deck"),
  );
  const groundNow = (): Ground =>
    withSprung(
      whole,
      lids.map(({ id }) => id),
    );
  let course = given ?? courseFrom(groundNow(), geometry, place, head);
  // A lid may open under one who lands on it, as under one who steps on it.
  while (!given && course.legs.length) {
    const { lid } = groundUnder(groundNow(), geometry, course.rest).layer;
    if (!lid || !(await lidOpens(lid, secretDice))) break;
    lids.push(lid);
    course = courseFrom(groundNow(), geometry, place, head);
  }
  const { legs, landing, trail, rest, found, chute } = course;
  // A trap that is already open or in sight is claimed too, so that undoing an earlier fall does not shut it over this one.
  const traps = legs.length
    ? areasUnder(whole, geometry, rest).filter(({ sunken, sprung: open, lid }) => open || (sunken && !lid))
    : [];
  const ids = [...lids, ...traps.filter((trap) => trap.sprung)].map(({ id }) => id);
  const save = lids.find(({ id, lid }) => lid?.save && opened.includes(id))?.lid;
  const slides = legs[0]?.kind === "slope";
  const end = geometry.positionAt(rest);
  const handhold = hasHandhold(whole, geometry, place, course);
  return {
    via: [],
    rammed: 0,
    over,
    legs,
    landing,
    opened: ids,
    brink: slides ? over : safe,
    hold: holdAtTopOf(course),
    trail: trail.map((each) => geometry.positionAt(each)),
    rest: samePosition(end, over) ? over : end,
    found: [
      ...new Set([
        ...found,
        ...[...lids.filter(({ hidden }) => hidden), ...traps.filter(({ hidden }) => !hidden)].map(({ id }) => id),
      ]),
    ],
    lidSave: Boolean(save),
    lidDc: save?.dc,
    chute,
    handhold,
    midAir: !handhold && !isStanding(whole, geometry, geometry.centreOf(safe)),
  };
}
