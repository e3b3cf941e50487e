import { adapterFor } from "../systems";
import type { Adapter } from "../systems/adapter";
import { setting } from "./settings";

let adapter: Adapter | undefined;

/** The adapter of the world's game system. */
export const system = (): Adapter => (adapter ??= adapterFor(game.system.id, () => setting("paths")));

export const roundSeconds = (): number => CONFIG.time.roundTime || system().roundSeconds;
