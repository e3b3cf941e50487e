import { ID } from "../foundry/documents";
import { readFlag, writeFlag } from "../foundry/flags";
import { pause } from "../foundry/pause";
import { withRetries } from "./retries";

/**
 * One user can be logged in twice, so the referee is one window: the one whose random id is in the user's flag.
 * Another takes over if that one does not answer.
 */

export type Signal =
  | { type: "roll-call" }
  | { type: "here"; window: string; busy: boolean }
  | { type: "request"; id: string; name: string; payload: unknown }
  | { type: "taken"; id: string }
  | { type: "reply"; id: string; result?: unknown; refusal?: { key: string } };

const CHANNEL = `module.${ID}`;
const ANSWER_MS = 1200;
const SETTLE_MS = 250;
/** A window that is busy for longer is waiting for somebody's dice. */
const MOST_CALLS = 40;

let thisWindow = "";
let isBusy = (): boolean => false;
let elected = false;
let asking: Promise<boolean> | null = null;
const hearers = new Set<(signal: Signal, sender: string) => void>();

export const sendSignal = (signal: Signal): void => void game.socket?.emit(CHANNEL, signal);

/** Gives the function that stops listening. The sender's id comes from the server. */
export function onSignal(hearer: (signal: Signal, sender: string) => void): () => void {
  hearers.add(hearer);
  return () => void hearers.delete(hearer);
}

const namedWindow = (): string | undefined => readFlag(game.user, "seat")?.window;

/** Asks every window to speak up, and gives whether one that passes the test does so in time. */
function rollCall(
  passes: (here: Signal & { type: "here" }, sender: string) => boolean,
  wait: number,
): Promise<boolean> {
  return new Promise((resolve) => {
    const end = (found: boolean): void => {
      stop();
      clearTimeout(timer);
      resolve(found);
    };
    const stop = onSignal((signal, sender) => signal.type === "here" && passes(signal, sender) && end(true));
    const timer = setTimeout(end, wait, false);
    sendSignal({ type: "roll-call" });
  });
}

async function standForElection(): Promise<boolean> {
  const named = namedWindow();
  if (named !== thisWindow) {
    if (named && (await rollCall(({ window }, sender) => window === named && sender === game.user.id, ANSWER_MS)))
      return false;
    if (namedWindow() !== named) return standForElection();
    await withRetries(() => writeFlag(game.user, "seat", { window: thisWindow }));
  }
  // Whoever refereed before may be in the middle of a fall, and another window may be claiming the seat too.
  for (let calls = 0; calls < MOST_CALLS && (await rollCall(({ busy }) => busy, SETTLE_MS)); calls++) {
    await pause(SETTLE_MS);
  }
  return (elected = namedWindow() === thisWindow);
}

/** Whether this is the window that acts for its user. */
export async function isElected(): Promise<boolean> {
  if (elected && namedWindow() === thisWindow) return true;
  return (asking ??= standForElection().finally(() => (asking = null)));
}

/** After the referee's user changes, the seat is checked again before it is used. */
export const forgetElection = (): void => void (elected = false);

export function openChannel(busy: () => boolean): void {
  thisWindow = foundry.utils.randomID();
  isBusy = busy;
  game.socket?.on(CHANNEL, (signal: Signal | null, sender: string) => {
    if (signal?.type === "roll-call") sendSignal({ type: "here", window: thisWindow, busy: isBusy() });
    else if (signal) for (const hearer of [...hearers]) hearer(signal, sender);
  });
}
