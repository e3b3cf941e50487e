/** Monk's runs the tiles of one drag side by side. Here each is done before the one behind it begins. */

const POLL_MS = 50;
/** A run keeps its place this long, for its next action. */
const NEXT_ACTION_MS = 150;

/** The ids of the runs in order, each with the timer at which it gives up its place. */
const line = new Map<string, ReturnType<typeof setTimeout> | undefined>();

export async function waitWhile(holds: () => boolean, until = Infinity): Promise<void> {
  while (holds() && performance.now() < until) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}

/** Takes a place at once, and gives `act` the time at which it did. */
export async function takeTurn(runId: string, act: (at: number) => Promise<void>): Promise<void> {
  const at = performance.now();
  clearTimeout(line.get(runId));
  line.set(runId, undefined);
  await waitWhile(() => line.keys().next().value !== runId);
  await act(at).finally(() => {
    const timer = setTimeout(() => line.delete(runId), NEXT_ACTION_MS);
    line.set(runId, timer);
  });
}
