import { totalFeet } from "../rules/fall-parts";
import { rulesetOf } from "../rules/rulesets";
import { words, type Words, type KeyIn } from "../rules/words";
import type { FallCause, Route, Strike } from "./causes";
import { isAverted, type CardContent, type FallEnding } from "./content";
import { saveGear } from "./gear";
import { traceShortfall } from "./jump";
import type { Resolution } from "./resolution";
import { resolveParty } from "./rope";
import { stillRoute } from "./route";
import type { CreatureSnapshot } from "./snapshot";
import { collide, dodgeFaller, hits } from "./strike";
import { isIdle, ropeOf } from "./ties";
import { moveAlong, resolveWayDown, type WayDown } from "./way-down";

/** Whether it meets nothing on its way, as in a push on level ground. */
export const isOnlyMoved = ({ route, strike }: FallCause): boolean => !route.legs.length && !route.rammed && !strike;

function noteDefaults(resolution: Resolution, cause: FallCause): void {
  const { victim, rules, attempt } = cause;
  if (!rulesetOf(rules.ruleset).jumps || !victim.token || (isOnlyMoved(cause) && !attempt)) return;
  for (const value of victim.assumed) if (value !== "level") resolution.addNote(`Card.Assumed.${value}`);
}

/** One who holds on has found an edge, whatever the map says. */
function viewOf({ legs, landing, midAir }: Route, ending: FallEnding): CardContent["view"] {
  const isInTheOpen = midAir && ending !== "holds" && legs[0]?.kind === "drop";
  return legs.length || ending === "passes" ? { legs, landing, ending, ...(isInTheOpen && { midAir }) } : null;
}

const strikeTitle = ({ name }: CreatureSnapshot, { target, feet }: Strike, how: KeyIn<"Card.Title">): Words =>
  words(`Card.Title.${how}`, { name, target: target.name, feet });

function cutTies(resolution: Resolution, { cuts = [] }: FallCause): void {
  for (const { token, tie } of cuts) resolution.addChange("untie", token, { tie });
}

/** One on a rope whom nobody has pulled. Nothing is done to it. */
function stayPut({ findings: { content } }: Resolution, { victim, route }: FallCause): void {
  content.title = words("Card.Ending.stays", { name: victim.name });
  content.view = viewOf(route, "holds");
}

/** The picture has the rope of one who is stopped by it, and of a party that goes down together. */
function showRope({ findings: { content } }: Resolution, { party, tie, route }: FallCause, { stop }: WayDown): void {
  const isRoped = ropeOf({ tie })?.fate ?? (party?.fates?.filter(Boolean)[1] && party.fates[0]);
  if (content.view && stop) content.view.rope = Math.max(0, stop.leg + stop.share);
  else if (content.view && isRoped) content.view.rope = route.legs.length;
  // A rope's holder is drawn on the ledge.
  if (content.view?.rope !== undefined) delete content.view.midAir;
}

/** A fall that waits for a check. A mover that has yet to hit or miss stays where it is. */
export function holdFall(resolution: Resolution, cause: FallCause, heldAt = cause.route.over): void {
  const { victim, route, strike, start, attempt } = cause;
  const { content } = resolution.findings;
  if (isIdle(cause)) return stayPut(resolution, cause);
  cutTies(resolution, cause);
  // An attempt may yet succeed, so it neither shows nor opens what lies below.
  if (attempt) {
    content.title = words(`Card.Trying.${attempt.kind}`, { name: victim.name, feet: attempt.feet });
    return moveAlong(resolution, cause, stillRoute(start), [heldAt], { held: true });
  }
  content.title = strike
    ? strikeTitle(victim, strike, "aims")
    : words(route.legs[0]?.kind === "slope" ? "Card.Title.slipping" : "Card.Title.undecided", {
        name: victim.name,
        feet: totalFeet(route),
      });
  content.view = strike ? null : viewOf(route, "falls");
  if (strike) moveAlong(resolution, cause, stillRoute(start), [start], { held: true });
  else moveAlong(resolution, cause, route, [heldAt], { held: true });
}

/** Gives the strike if it hits. A mover that floats or flies strikes nobody. */
async function rollStrike(resolution: Resolution, { strike, means }: FallCause): Promise<Strike | null> {
  return strike && !means.cushion && !means.flight && (await hits(resolution, strike)) ? strike : null;
}

/** Resolves the mover's way down, and what that does to whoever it has struck. */
async function resolveMover(
  resolution: Resolution,
  cause: FallCause,
  route: Route,
  struck: Strike | null,
): Promise<WayDown> {
  const { victim, strike } = cause;
  const { dodging } = rulesetOf(cause.rules.ruleset);
  const landed = struck && !dodging ? await collide(resolution, cause, struck) : false;
  if (!strike) return resolveWayDown(resolution, cause, route, landed);

  const title = strikeTitle(victim, strike, struck?.kind ?? "misses");
  // An object that strikes somebody has no way down of its own.
  const way: WayDown = victim.token
    ? await resolveWayDown(resolution, cause, route, landed)
    : { ending: "lands", title };
  if (struck && dodging && way.ending === "lands") await dodgeFaller(resolution, cause, struck, dodging);
  return struck || way.ending === "lands" ? { ...way, title } : way;
}

/** What an earlier working out has found of a rope is found afresh, unless the token or its scene has gone. */
function forgetRope({ given: { facts } }: Resolution, cause: FallCause): void {
  const rope = ropeOf(cause);
  if (rope?.fell) rope.slips = false;
  if (cause.party && facts.mapOf(cause.victim.token ?? "")) delete cause.party.fates;
}

export async function resolveFallCause(resolution: Resolution, cause: FallCause): Promise<void> {
  const { victim, strike, gear, means } = cause;
  const { content } = resolution.findings;
  if (isIdle(cause)) return stayPut(resolution, cause);
  forgetRope(resolution, cause);
  if (cause.stop) resolution.addNote(`Push.Stopped.${cause.stop}`, { name: victim.name });
  noteDefaults(resolution, cause);
  cause.route = await traceShortfall(resolution, cause);
  const struck = await rollStrike(resolution, cause);
  const route = struck?.route ?? cause.route;
  const way = await resolveMover(resolution, cause, route, struck);
  const { ending, title } = way;
  // A leader who has saved itself still has the checks for any others who fall.
  if (!cause.party?.fates) await resolveParty(resolution, cause);
  content.view = viewOf(route, ending);
  showRope(resolution, cause, way);
  content.title = title;
  cutTies(resolution, cause);

  if (struck?.other) {
    const { start, route: theirs } = struck.other;
    const unaided = { ...means, slowFeet: 0, slowPoints: 0, catching: false, acrobat: false };
    await resolveWayDown(
      resolution.within("other"),
      { ...cause, victim: struck.target, start, safe: start, means: unaided },
      theirs,
    );
  }
  if (gear && resolution.given.lands && !isAverted(ending))
    await saveGear(resolution, strike && !victim.token ? strike.target : victim, gear);
}
