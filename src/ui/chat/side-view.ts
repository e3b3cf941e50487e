import { t } from "../../foundry/text";
import { isAverted, type CardContent, type FallEnding } from "../../resolve/content";
import type { Leg } from "../../rules/fall-parts";
import type { Scale } from "../../rules/lengths";
import { SURFACES } from "../../rules/terms";
import { words } from "../../rules/words";
import { between, type PixelPoint } from "../../terrain/geometry";

const WIDTH = 260;
const TOP = 16;
const FLOOR = 60;
const HEIGHT = 72;
const LEDGE = 34;
const LANDING = 64;
const MOST_LABELS = 4;
/** How a slope's length divides into across and down. */
const TILT = { gentle: [0.93, 0.37], moderate: [0.77, 0.64], severe: [0.4, 0.92] } as const;

const path = (points: PixelPoint[]): string => points.map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`).join(" ");

interface Stretch {
  from: PixelPoint;
  to: PixelPoint;
  feet: number;
}

interface Outline {
  start: PixelPoint;
  stretches: Stretch[];
  /** Where the faller starts. */
  top: PixelPoint;
  /** The corners of the rock. After a start in mid-air, they begin where the first drop ends. */
  profile: PixelPoint[];
}

/** Where each leg is drawn. Lengths go by their square roots, so that a short leg still shows beside a long one. */
function profileOf(legs: Leg[], midAir?: boolean): Outline {
  const parts = legs.map((leg) => {
    const [x, y] = leg.kind === "drop" ? ([0, 1] as const) : TILT[leg.grade];
    return { x: x * Math.sqrt(leg.feet), y: y * Math.sqrt(leg.feet), feet: leg.feet };
  });
  const across = parts.reduce((total, { x }) => total + x, 0);
  const down = parts.reduce((total, { y }) => total + y, 0);
  const room = Math.min(WIDTH - LEDGE - LANDING, (across / down) * (FLOOR - TOP) * 2.2);
  const start = { x: (WIDTH - LANDING - room + LEDGE) / 2 - 10, y: TOP };
  const stretches: Stretch[] = [];
  const profile = midAir ? [] : [start];
  for (const { x, y, feet } of parts) {
    const from = stretches.at(-1)?.to ?? start;
    const to = { x: from.x + (across && (x / across) * room), y: from.y + (y / down) * (FLOOR - TOP) };
    stretches.push({ from, to, feet });
    profile.push(to);
  }
  return { start, stretches, profile, top: { x: start.x + (midAir ? 16 : -10), y: TOP - 6 } };
}

/** Where the faller is drawn, for each way that a fall can end. */
const restingPlaces = (edge: PixelPoint, foot: PixelPoint): Record<Exclude<FallEnding, "passes">, PixelPoint> => ({
  lands: { x: foot.x + 16, y: FLOOR - 5 },
  floats: { x: foot.x + 16, y: FLOOR - 5 },
  caught: { x: foot.x + 16, y: FLOOR - 14 },
  dives: { x: foot.x + 22, y: FLOOR - 12 },
  holds: { x: edge.x + 5, y: TOP + 1 },
  flies: { x: edge.x + 34, y: TOP - 6 },
  falls: { x: edge.x + 11, y: TOP + 2 },
});

/** The context of the template `side-view`. An attempt that has succeeded has no picture. */
export function sideViewOf(view: NonNullable<CardContent["view"]>, scale?: Scale): object | null {
  const { legs, landing, ending, rope, midAir } = view;
  if (ending === "passes") return null;
  const { start, stretches, top, profile } = profileOf(legs, midAir);
  const { from: brink, to: end } = stretches.at(-1) ?? { from: start, to: start };
  const { from, to } = stretches[Math.floor(rope ?? -1)] ?? {};
  const stop = from && to && between(from, to, (rope ?? 0) % 1);
  const rest = stop ? { x: stop.x + 6, y: stop.y + (from.x === to.x ? 4 : -4) } : restingPlaces(start, end)[ending];
  const holder = stop ? { x: start.x - 26, y: TOP - 5 } : { x: rest.x + 20, y: rest.y };
  const line = stop
    ? [holder, ...profile.slice(0, Math.ceil(rope ?? 0)).map(({ x, y }) => ({ x: x + 4, y: y - 2 }))]
    : [holder];
  const comesDown = !isAverted(ending) && ending !== "falls";
  // A leg on which the rope stops the faller has no label, since its length is not how far the faller went.
  const labelled = legs.length <= MOST_LABELS ? stretches.slice(0, rope) : [];
  return {
    width: WIDTH,
    height: HEIGHT,
    floor: FLOOR,
    rest,
    ending,
    start: top,
    rope: rope !== undefined && { ...holder, points: path([...line, rest]) },
    alt: t(
      `Card.Ends.${stop ? "roped" : ending}`,
      { way: legs.map(({ kind, feet }) => words(`Card.View.${kind}`, { feet })) },
      scale,
    ),
    rock: path([
      { ...start, ...profile[0], x: 0 },
      ...profile,
      { x: WIDTH, y: FLOOR },
      { x: WIDTH, y: HEIGHT },
      { x: 0, y: HEIGHT },
    ]),
    trail: path([top, ...(comesDown ? profile.slice(0, -1).map(({ x, y }) => ({ x: x + 8, y: y - 6 })) : []), rest]),
    surface: SURFACES.find((name) => name === landing.surface),
    patch: { x: end.x, width: WIDTH - end.x },
    spikes:
      landing.spikes > 0 &&
      path(Array.from({ length: 17 }, (_, index) => ({ x: end.x + 2 + index * 3.5, y: FLOOR - (index % 2) * 9 }))),
    waterfall: landing.waterfall && { x: end.x, y: brink.y, height: FLOOR - brink.y },
    labels: labelled.map(({ from: a, to: b, feet }) => ({
      x: Math.round((a.x + b.x) / 2 + (a.x === b.x ? 24 : 14)),
      y: Math.round((a.y + b.y) / 2 - (a.x === b.x ? -2 : 8)),
      text: t("Preview.feet", { feet }, scale),
    })),
  };
}
