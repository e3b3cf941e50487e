import { off, on } from "../../foundry/documents";
import { t } from "../../foundry/text";
import { drained } from "../../play/referee/queue";
import type { Scenario } from "../../scenario";
import { buildStage, type Stage } from "../stage";
import { pause } from "./finding";

export interface Scratch extends Stage {
  /** The messages made since it was built. */
  messages: ChatMessage[];
  /** Waits until nothing more is being written. */
  quiet(): Promise<void>;
}

const WRITES = [
  "updateToken",
  "updateActor",
  "createActiveEffect",
  "deleteActiveEffect",
  "createChatMessage",
  "updateChatMessage",
];

/** Builds a scenario in the running world, uses it, and removes all that it made, whatever happens. */
export async function withScratch<Result>(
  scenario: Scenario,
  use: (scratch: Scratch) => Promise<Result>,
): Promise<Result> {
  const stage: Partial<Stage> = {};
  const messages: ChatMessage[] = [];
  let writes = 0;
  const hooks = WRITES.map((hook) => [hook, on(hook, () => void writes++)] as const);
  hooks.push([
    "createChatMessage",
    on("createChatMessage", (message: ChatMessage) => void (message.isAuthor && messages.push(message))),
  ]);
  // The world's Fallen setting is left alone, so the scratch actors are excused from it.
  const tokens = scenario.tokens?.map((token) => ({
    ...token,
    actorFlags: { ...token.actorFlags, traits: { ...(token.actorFlags?.traits as object), fallen: "no" } },
  }));
  try {
    const started = performance.now();
    const built = await buildStage({ ...scenario, name: t("SelfCheck.scene"), tokens }, (id) => id, stage);
    // Building took at least four trips to the server.
    const silence = Math.min(1000, Math.max(30, performance.now() - started));
    const quiet = async (): Promise<void> => {
      for (let before = -1; before !== writes;) {
        before = writes;
        await pause(silence);
        await drained();
      }
    };
    return await use({ ...built, messages, quiet });
  } finally {
    await drained();
    for (const [hook, id] of hooks) off(hook, id);
    for (const document of [...messages, stage.scene, ...(stage.actors ?? [])]) await document?.delete();
  }
}
