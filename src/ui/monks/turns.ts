/** Monk's runs the tiles of one drag side by side. Here each is done before the one behind it begins. */
import { pause } from "../../foundry/pause";

export const MOST_WAIT_MS = 10_000;
const POLL_MS = 50;
/** A run keeps its place this long, for its next action. */
const NEXT_ACTION_MS = 150;

/** The ids of the runs in order, each with the timer at which it gives up its place. */
const line = new Map<string, ReturnType<typeof setTimeout> | undefined>();

export const hasRuns = (): boolean => line.size > 0;

export async function waitWhile(holds: () => boolean, until = Infinity): Promise<void> {
  while (holds() && performance.now() < until) await pause(POLL_MS);
}

function joinLine(runId: string): Promise<void> {
  line.set(runId, undefined);
  return waitWhile(() => line.keys().next().value !== runId);
}

/** Lets other runs go first while something holds. */
export async function giveWay(runId: string, holds: () => boolean): Promise<void> {
  if (!holds()) return;
  line.delete(runId);
  await waitWhile(holds);
  await joinLine(runId);
}

/** Takes a place at once, and gives `act` the time at which it did. */
export async function takeTurn(runId: string, act: (at: number) => Promise<void>): Promise<void> {
  const at = performance.now();
  clearTimeout(line.get(runId));
  await joinLine(runId);
  await act(at).finally(() => {
    const timer = setTimeout(() => line.delete(runId), NEXT_ACTION_MS);
    line.set(runId, timer);
  });
}
