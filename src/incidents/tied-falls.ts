/** Falls that follow another, their leader, whatever the kind of tie. Each is an incident of its own. */
import { findToken } from "../foundry/documents";
import { leaderOf } from "../resolve/ties";
import { isFall, type Incident } from "../storage/card";
import { unsettledScenes } from "../tokens/known-holds";
import { isFalling } from "../tokens/state";
import { hasTies, sweepDeadTies } from "../tokens/ties";
import type { Draft } from "./draft";
import type { FollowerOptions } from "./ties/kind";
import { TIES } from "./ties/table";

type Linked = Pick<Draft, "id" | "cause">;

/** The leader of a fall among these, that one's leader, and so on. */
export function listLeaders<Fall extends Linked>(fall: Fall, among: Fall[]): Fall[] {
  const leaders: Fall[] = [];
  for (let id = leaderOf(fall.cause); id;) {
    const leader = among.find((each) => each.id === id);
    if (!leader || leaders.includes(leader)) break;
    leaders.push(leader);
    id = leaderOf(leader.cause);
  }
  return leaders;
}

/** Adds the falls that follow from these. A follower's own fall gives way to that, and keeps its place in the list. */
export function withTies(drafts: Draft[], options: Partial<FollowerOptions> = {}): Draft[] {
  const all = [...drafts];
  const placeOf = (uuid: string | null): number => all.findIndex(({ cause }) => cause.victim.token === uuid);
  const leaders = [...drafts];
  for (const draft of leaders) {
    const { cause } = draft;
    const token = findToken(cause.victim.token);
    if (!token || !all.includes(draft) || cause.kind !== "fall") continue;
    const ahead = [draft, ...listLeaders(draft, all)];
    const mayFall = (other: TokenDocument): boolean => {
      const own = all[placeOf(other.uuid)];
      const isTaken = own && (ahead.includes(own) || listLeaders(own, all).length > 0);
      return !isTaken && !isFalling(other) && (options.mayFall?.(other) ?? true);
    };
    draft.id ??= foundry.utils.randomID();
    for (const kind of Object.values(TIES)) {
      for (const follower of kind.draftFollowers?.({ token, cause, id: draft.id }, { ...options, mayFall }) ?? []) {
        const place = placeOf(follower.cause.victim.token);
        all[place < 0 ? all.length : place] = follower;
        leaders.push(follower);
      }
    }
  }
  return all;
}

/** Tells a fall what has come of its leader, and whether that was `amended`. Gives whether it must be worked out again. */
export function followLeader(follower: Incident, leader: Incident, amended = false): boolean {
  const kind = isFall(follower) && follower.cause.tie && TIES[follower.cause.tie.kind];
  if (!kind || !isFall(leader)) return false;
  if (amended) kind.amend?.(follower, leader);
  return Boolean(kind.follow?.(follower, leader)) || amended;
}

/** Ends the ties that can no longer count, and has each kind put the rest right. */
export async function settleTies(scenes: Scene[]): Promise<void> {
  for (const scene of new Set(scenes)) {
    for (const kind of Object.values(TIES)) await kind.settle?.(scene);
    if (scene.tokens.some(hasTies)) await sweepDeadTies(scene);
  }
}

export async function settleChangedTies(): Promise<void> {
  for (const scene of game.scenes) if (unsettledScenes.delete(scene)) await settleTies([scene]);
}
