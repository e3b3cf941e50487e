/** All that only a referee runs. `send.ts` loads it when a window first has to referee, which most players' never do. */
import { noteGms } from "../foundry/cards";
import { openLeftTraps } from "../incidents/left-traps";
import { resolvePendingFalls } from "../incidents/pending-falls";
import { finishAbandoned } from "../incidents/revise";
import { settleChangedTies } from "../incidents/tied-falls";
import { advanceClock, dropSwitchedOff } from "./clock";

export { COMMANDS } from "./table";
export { showHealthState } from "../actors/show-health";
export { continueWithoutCard } from "../incidents/lost-cards";
export { endPush } from "../movement/push-end";
export { listExemptions } from "../tokens/exempt";

/** What the referee looks at without being asked. */
export const DUTIES = {
  resolvePendingFalls,
  finishAbandoned,
  openLeftTraps,
  advanceClock,
  dropSwitchedOff,
  noteGms,
  settleChangedTies,
};
