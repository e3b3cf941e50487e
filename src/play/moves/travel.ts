import type { Data } from "../../foundry/documents";
import { carry, move } from "../../foundry/moves";
import { float } from "../../foundry/text";
import { words } from "../../rules/words";
import { judgeRolled } from "./chances";
import { sequelOf, type Mover } from "./sequel";
import type { Trip } from "./trip";

/** Makes a judged move. With no options, the token has already gone the way that it was sent, and is put right. */
export async function travel(trip: Trip, mover: Mover, options: Data | null, onward = false): Promise<void> {
  const { token } = trip;
  const { verdict, rolls } = await judgeRolled(trip, mover.mode, trip.manner.consent);
  const { path, state } = sequelOf(trip, verdict, rolls, mover);
  const mark = { onward, ...(Object.keys(state).length > 0 && { riding: state }) };
  if (options) await move(token, trip.waypointsOf(path), options, mark);
  else await carry(token, [trip.spotAt(path, path.length - 1)], mark);
  if (verdict.spared) float(token, words(trip.manner.arranging ? "Move.arranging" : "Move.switchedOff"));
}
