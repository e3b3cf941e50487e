import { ID } from "../foundry/documents";
import { onHook, type HookName } from "../foundry/hooks";
import { pause } from "../foundry/pause";
import { viewedLevel } from "../foundry/scenes";
import { t } from "../foundry/text";
import { existing } from "../referee/guards";
import { drained } from "../referee/queue";
import type { Scenario } from "../scenario";
import { buildScene, type BuiltScene } from "../ui/build-scene";
import { viewLevel } from "./gestures";

export interface Scratch extends BuiltScene {
  /** A token by its id in the scenario. */
  tokenOf(id: string): TokenDocument;
  /** The module's messages about this scene's tokens, oldest first. */
  messages(): ChatMessage[];
  /** Waits until nothing more is being written. */
  quiet(): Promise<void>;
}

const WRITES: HookName[] = [
  "updateToken",
  "updateActor",
  "createActiveEffect",
  "deleteActiveEffect",
  "createChatMessage",
  "updateChatMessage",
];

/** Builds a scenario in the running world, views it, uses it, and removes all that it made, whatever happens. */
export async function withScratch<Result>(
  scenario: Scenario,
  use: (scratch: Scratch) => Promise<Result>,
): Promise<Result> {
  // Every name holds the tag. The GM may be speaking as a scratch token, so a message of ours also has our flags.
  const tag = foundry.utils.randomID(8);
  const nameOf = (id: string): string => `${id} ${tag}`;
  const earlier = new Set(game.messages.keys());
  const messages = (): ChatMessage[] =>
    game.messages.filter(
      (message) => !earlier.has(message.id) && ID in message.flags && JSON.stringify(message._source).includes(tag),
    );

  let writes = 0;
  const stops = WRITES.map((hook) => onHook(hook, () => void writes++));
  // The world's Fallen setting is left alone, so the scratch actors are excused from it.
  const tokens = scenario.tokens?.map((token) => ({
    ...token,
    actorFlags: { ...token.actorFlags, traits: { ...(token.actorFlags?.traits as object), fallen: "no" } },
  }));
  const made: Partial<BuiltScene> = {};
  const viewed = canvas.scene;
  const level = canvas.scene ? viewedLevel()?.id : undefined;
  try {
    const started = performance.now();
    const built = await buildScene({ ...scenario, name: t("SelfCheck.scene"), tokens }, nameOf, made);
    // Building took at least four trips to the server.
    const silence = Math.min(1000, Math.max(30, performance.now() - started));
    const quiet = async (): Promise<void> => {
      for (let before = -1; before !== writes;) {
        before = writes;
        await pause(silence);
        await drained();
      }
    };
    // Foundry tests a move against walls only on the scene in view.
    if (canvas.initialized) await viewLevel(built.scene);
    return await use({ ...built, tokenOf: (id) => existing(built.scene.tokens.getName(nameOf(id))), messages, quiet });
  } finally {
    await drained();
    for (const stop of stops) stop();
    if (viewed) await viewLevel(viewed, level);
    for (const document of [...messages(), made.scene, ...(made.actors ?? [])]) await document?.delete();
  }
}
