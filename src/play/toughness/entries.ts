import type { Condition } from "../../rules/d20-advanced/hit";
import { levelOf, stepped, type TrackName } from "../../rules/d20-advanced/tracks";
import type { Difference } from "../../systems/adapter";
import type { EntryKind } from "../incidents/entries";
import { receiptFor } from "../incidents/receipts";
import { chartOf, commit } from "../lasting/state";
import { actorTurn, now } from "../lasting/time";
import { hitsOn, setHits, type Thing } from "./objects";

/** Moves an actor's tracks, once for this step. Gives how far each really moved. */
async function stepTracks(actor: Actor, step: string, wanted: Difference): Promise<Difference> {
  const done = receiptFor(actor, step);
  if (done) return done;
  const chart = chartOf(actor);
  const { aftermath, patient } = chart;
  const extra = wanted.map(({ path, by }) => {
    const name = path as TrackName;
    const before = levelOf(aftermath.tracks, name);
    const turn = name === "dazed" && by > 0 && actorTurn(actor).turn;
    aftermath.tracks = stepped(aftermath.tracks, { name, by, ...(turn && { turn }) }, now(), patient.recovery);
    return { path, by: levelOf(aftermath.tracks, name) - before };
  });
  await commit(chart, { step, extra });
  return extra;
}

export const tracks: EntryKind<Actor, { names: TrackName[]; part: number }, { moved?: Difference }> = {
  documents: ["Actor"],
  prepare: () => ({}),
  async apply({ document: actor, change, difference, step }) {
    difference.moved = await stepTracks(
      actor,
      step,
      change.names.map((path) => ({ path, by: 1 })),
    );
  },
  async revert({ document: actor, difference, step }) {
    const moved = difference.moved ?? receiptFor(actor, step);
    if (moved)
      await stepTracks(
        actor,
        `${step}.undo`,
        moved.map(({ path, by }) => ({ path, by: -by })),
      );
  },
};

export const object: EntryKind<Thing, { conditions: Condition[]; part: number }, Record<string, never>> = {
  documents: ["Tile", "Wall", "Token"],
  prepare: () => ({}),
  async apply({ document: thing, change: { conditions }, step }) {
    if (!hitsOn(thing).some((hit) => hit.step === step)) await setHits(thing, [...hitsOn(thing), { step, conditions }]);
  },
  async revert({ document: thing, step }) {
    const others = hitsOn(thing).filter((hit) => hit.step !== step);
    if (others.length < hitsOn(thing).length) await setHits(thing, others);
  },
};
