import { pause } from "../foundry/pause";

/** Asks until there is an answer, or the time is up, and gives the last one. */
export async function waitFor<Answer>(ask: () => Answer, seconds = 4): Promise<Answer> {
  const deadline = performance.now() + seconds * 1000;
  while (!ask() && performance.now() < deadline) await pause(25);
  return ask();
}
