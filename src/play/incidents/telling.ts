import { findActor, type Data } from "../../foundry/documents";
import type { Target } from "../../rules/d20-advanced/hit";
import type { Dice } from "../../rules/dice";
import { recordedDice, type Rolled } from "../../rules/record";
import { words, type Words } from "../../rules/words";
import { tableDice, type Thrown } from "../dice";
import type { Party } from "../party";
import { blankAccount, type Account, type CardLine, type Entry } from "./incident";
import type { Changes } from "./entries";

export type Change = Pick<Entry, "uuid" | "kind" | "change">;

export interface Told {
  account: Account;
  changes: Change[];
  thrown: Thrown[];
  /** It ended before it could land, so there is nothing to wait for. */
  over: boolean;
}

interface Shared extends Told {
  record: Rolled[];
  byHand: boolean;
  /** The token of the incident's first party. */
  subject: string | null;
  targets: Map<string, Target>;
}

/** An incident being worked out. Each part of it has its own scope, which keeps its rolls apart from the others'. */
export class Telling {
  private constructor(
    readonly told: Shared,
    /** False while the fall has yet to land. */
    readonly lands: boolean,
    private readonly scope: string,
  ) {}

  static of(record: Rolled[], subject: string | null, lands: boolean, byHand: boolean): Telling {
    const account = blankAccount();
    return new Telling(
      { account, changes: [], thrown: [], over: false, record, byHand, subject, targets: new Map() },
      lands,
      "",
    );
  }

  within(name: string): Telling {
    return new Telling(this.told, this.lands, `${this.scope}${name}/`);
  }

  dice(party: Pick<Party, "actor" | "hidden">, secret = false): Dice {
    const { record, thrown, byHand } = this.told;
    const dice = recordedDice(
      record,
      tableDice(findActor(party.actor), secret ? undefined : thrown, byHand && !secret),
    );
    return {
      roll: (ask) => dice.roll({ ...ask, purpose: this.scope + ask.purpose }),
      check: (ask) => dice.check({ ...ask, purpose: this.scope + ask.purpose }),
    };
  }

  say(lines: CardLine[], more?: Partial<CardLine>): void {
    const scoped = lines.map((line) => ({
      ...line,
      ...more,
      ...(line.purpose && { purpose: this.scope + line.purpose }),
    }));
    this.told.account.lines.push(...scoped);
  }

  note(key: string, values?: Words["values"], more?: Partial<CardLine>): void {
    this.say([{ why: words(key, values) }], more);
  }

  result({ name }: Pick<Party, "name">, result: Words, secret = false): void {
    this.told.account.results.push({ name, words: result, ...(secret && { secret }) });
  }

  /** How many changes of a kind a document has had so far. */
  count(kind: keyof Changes, uuid: string | null): number {
    return this.told.changes.filter((change) => change.kind === kind && change.uuid === uuid).length;
  }

  /** A party's Toughness as the hits so far have left it. */
  targetOf(party: Party): Target {
    return this.told.targets.get(party.object ?? party.actor ?? "") ?? party.faller.target;
  }

  change<Kind extends keyof Changes>(kind: Kind, uuid: string | null, change: Changes[Kind]): void {
    // Through JSON, so that it compares equal to what a card has stored.
    if (uuid) this.told.changes.push({ uuid, kind, change: JSON.parse(JSON.stringify(change)) as Data });
  }
}
