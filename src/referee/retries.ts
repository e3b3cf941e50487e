import { pause } from "../foundry/pause";

/** Milliseconds before each further try. Foundry tells the user of every write that it refuses, so there are few. */
const PAUSES = [500, 3000, 15_000];

/** Does work that is safe to repeat, trying again if it fails. Throws what the last try threw. */
export async function withRetries<Result>(work: () => Promise<Result>): Promise<Result> {
  for (const ms of PAUSES) {
    try {
      return await work();
    } catch {
      await pause(ms);
    }
  }
  return work();
}
