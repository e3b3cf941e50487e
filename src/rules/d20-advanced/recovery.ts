import { rollOne, type Dice } from "../dice";
import { DAY } from "../terms";
import { intervalOf, isAbility, TRACKS, type Recovery, type Track, type TrackName, type Tracks } from "./tracks";

const RECOVERY_DC = 10;

export interface Recovered {
  name: TrackName;
  /** `null` where it needed no check. */
  passed: boolean | null;
}

/** When a track next tries to recover, or `Infinity` while it cannot. */
function dueOf(name: TrackName, tracks: Tracks, { resting }: Recovery): number {
  const track = tracks[name];
  if (!track || tracks.dying || track.held) return Infinity;
  const waitsForRest = !resting && (name === "injured" || name === "staggered");
  return Math.min(waitsForRest ? Infinity : track.due, track.dailyAt ?? Infinity);
}

export function nextRecovery(tracks: Tracks, recovery: Recovery): { name: TrackName; due: number } | null {
  const all = TRACKS.map((name) => ({ name, due: dueOf(name, tracks, recovery) }));
  const next = all.reduce((soonest, each) => (each.due < soonest.due ? each : soonest));
  return next.due === Infinity ? null : next;
}

/** Makes the one recovery that is due next. */
export async function recoverNext(
  tracks: Tracks,
  recovery: Recovery,
  dice: Dice,
): Promise<{ tracks: Tracks; recovered: Recovered }> {
  const { name, due } = nextRecovery(tracks, recovery)!;
  const { [name]: found, ...others } = tracks;
  const track = found as Track;
  const daily = track.dailyAt === due;
  const unchecked = daily || isAbility(name) || name === "dazed" || name === "advantage";
  const passed = unchecked
    ? null
    : (await rollOne(dice, `recovery.${name}`, 20)) + recovery.bonus + track.failures >= (track.dc ?? RECOVERY_DC);

  const next = { ...track, due: due + intervalOf(name, track, recovery) };
  if (passed === false) next.failures++;
  else Object.assign(next, { failures: 0, level: name === "injured" || isAbility(name) ? track.level - 1 : 0 });
  if (passed !== false && name === "injured")
    Object.assign(next, { dailyAt: due + DAY, sources: track.sources?.slice(1) });
  return { tracks: next.level > 0 ? { ...others, [name]: next } : others, recovered: { name, passed } };
}
