import { findActor } from "../../foundry/documents";
import type { Condition } from "../../rules/d20-advanced/hit";
import { stepped, withoutHit, type TrackName } from "../../rules/d20-advanced/tracks";
import type { EntryKind } from "../incidents/entries";
import { receiptFor } from "../incidents/receipts";
import { chartNow, commit } from "../lasting/state";
import { actorTurn, now } from "../lasting/time";
import { hitsOn, setHits, type Thing } from "./objects";

export const tracks: EntryKind<
  Actor,
  { names: TrackName[]; part: number; attacker?: string },
  Record<string, never>
> = {
  documents: ["Actor"],
  prepare: () => ({}),
  async apply({ document: actor, change, step }) {
    if (receiptFor(actor, step)) return;
    const chart = chartNow(actor);
    const { aftermath, patient } = chart;
    const { turn } = actorTurn(actor);
    const foe = findActor(change.attacker);
    const attacker = foe && actorTurn(foe).turn ? { actor: foe.uuid, turn: actorTurn(foe).turn } : undefined;
    for (const name of change.names) {
      const timing = name === "dazed" && turn ? { turn, attacker } : {};
      aftermath.tracks = stepped(aftermath.tracks, { name, by: 1, source: step, ...timing }, now(), patient.recovery);
    }
    await commit(chart, step);
  },
  async revert({ document: actor, step }) {
    const chart = chartNow(actor);
    chart.aftermath.tracks = withoutHit(chart.aftermath.tracks, step);
    await commit(chart);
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
