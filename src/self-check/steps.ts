/** Plays a scenario's steps as the one GM, whichever seat they name. */
import type { Action } from "../commands/buttons/table";
import { sendCommand } from "../commands/send";
import { cardOn } from "../foundry/cards";
import { generation, ID, idOf } from "../foundry/documents";
import { pause } from "../foundry/pause";
import { positionOf } from "../foundry/tokens";
import { underWay } from "../movement/sightings";
import { existing } from "../referee/guards";
import { SPACE, type Dice, type Step } from "../scenario";
import type { Choice } from "../storage/token";
import { system, systemWriter } from "../systems/current";
import { samePosition } from "../terrain/position";
import { questionOn } from "../tokens/state";
import { pressArrow, type ArrowKey } from "./gestures";
import type { Scratch } from "./scratch";
import { waitFor } from "./waiting";

type Api = Record<string, (...args: unknown[]) => Promise<unknown>>;

/** Foundry makes a face of a random number, and a small one gives a high face. */
export function loadDice(dice: Dice | undefined): void {
  CONFIG.Dice.randomUniform = () => (dice === "ones" ? 0.99999 : 0.00001);
}

async function click(choice: string, scratch: Scratch): Promise<void> {
  const [asked] = scratch.scene.tokens.contents.flatMap((token) => {
    const question = questionOn(token);
    return question?.choices.some((each) => each === choice) ? [{ token: token.uuid, question: question.id }] : [];
  });
  if (asked) await sendCommand("answer", { ...asked, choice: choice as Choice });
  else {
    const message = existing(scratch.messages().findLast(cardOn));
    const { id, revision } = existing(cardOn(message)?.incidents.at(-1));
    await sendCommand("act", { message: idOf(message), incidents: [{ id, revision }], action: choice as Action });
  }
}

/** Falls that come closer together than a person could make them are taken for one drag, and share a card. */
async function makeMove(scratch: Scratch, token: TokenDocument, move: () => Promise<unknown>): Promise<void> {
  if (scratch.messages().length) await pause(200);
  const from = positionOf(token);
  await move();
  // The module may make the move afresh, and a slow server is silent meanwhile. A move that is refused shows nothing.
  await waitFor(() => questionOn(token) ?? !(samePosition(from, positionOf(token)) || underWay.has(token)), 1);
  await scratch.quiet();
}

export async function playStep(step: Step, scratch: Scratch): Promise<void> {
  const token = step.token ? scratch.tokenOf(String(step.token)) : existing(scratch.scene.tokens.contents[0]);
  const { api } = game.modules.get(ID) as unknown as { api: Api };
  // With no animation to wait for, a move's later legs follow at once.
  const move = (waypoints: object[], method: string): Promise<void> =>
    makeMove(scratch, token, () => token.move(waypoints, { method, animate: false } as never));

  if (step.dice) loadDice(step.dice);
  if (step.drag) {
    const action = step.action ?? token.movementAction;
    const waypoints = step.drag.map(([x, y]) => ({
      x: x * SPACE,
      y: y * SPACE,
      action,
      explicit: true,
      checkpoint: true,
    }));
    // A GM's drag has rights that a player's lacks. A key has none, and is a person's move too.
    await move(waypoints, step.by === "gm" ? "dragging" : "keyboard");
  }
  for (const key of step.keys ?? "") await makeMove(scratch, token, () => pressArrow(token, key as ArrowKey));
  // v13 has no method for the HUD, so there it is as though Q or E had been pressed.
  if (step.elevation !== undefined)
    await move([{ elevation: step.elevation }], generation() >= 14 ? "hud" : "keyboard");
  if (step.hurt) {
    const actor = existing(token.actor);
    await systemWriter().shift(actor, system().hitPoints(actor, -step.hurt), () => ({}));
  }
  if (step.api) await existing(api[step.api[0]])(token, step.api[1]);
  if (step.click) await click(step.click, scratch);
  await scratch.quiet();
}
