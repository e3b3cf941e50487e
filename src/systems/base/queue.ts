const tails = new Map<string, Promise<unknown>>();

/** Runs one actor's jobs one after another, so that each reads what the last has stored. */
export function inTurn<T>(actor: Actor, job: () => Promise<T>): Promise<T> {
  const { uuid } = actor;
  const result = (tails.get(uuid) ?? Promise.resolve()).then(job);
  const leave = (): void => void (tails.get(uuid) === tail && tails.delete(uuid));
  const tail: Promise<void> = result.then(leave, leave);
  tails.set(uuid, tail);
  return result;
}

/** Notes on actors that last while the present task does: through a chain of awaits, but no trip to the server. */
export class Moment<T> {
  readonly #notes = new Map<string, { value: T }>();

  note({ uuid }: Actor, value: T): void {
    const note = { value };
    this.#notes.set(uuid, note);
    setTimeout(() => this.#notes.get(uuid) === note && this.#notes.delete(uuid));
  }

  get({ uuid }: Actor): T | undefined {
    return this.#notes.get(uuid)?.value;
  }

  take(actor: Actor): T | undefined {
    const value = this.get(actor);
    this.#notes.delete(actor.uuid);
    return value;
  }
}
