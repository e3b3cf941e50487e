import { generation, ID } from "../../foundry/documents";
import { t } from "../../foundry/text";
import { spotOf } from "../../foundry/tokens";
import type { Action } from "../../play/incidents/actions";
import { cardOn } from "../../play/incidents/cards";
import { act } from "../../play/incidents/revise";
import { answer } from "../../play/moves/questions";
import { pendingOn, type Choice } from "../../play/moves/token-state";
import { borrowSettings, defaultSettings, type Settings } from "../../play/settings";
import { system } from "../../play/system";
import { SPACE, type Scenario, type Step } from "../../scenario";
import { attempt, skipped, type Finding } from "./finding";
import { withScratch, type Scratch } from "./scratch";

const STEPS = ["by", "token", "dice", "action", "drag", "keys", "elevation", "click", "hurt", "api"];
/** Buttons that are not one action of the GM's on one fall. */
const BY_HAND = ["reroll-one", "offer", "undo-all"];
const TOKEN_FIELDS = [
  "id",
  "at",
  "elevation",
  "level",
  "size",
  "hidden",
  "hp",
  "flags",
  "actorFlags",
  "movementAction",
];
/** Settings that govern real creatures too, and so are never borrowed. */
const KEPT: (keyof Settings)[] = ["atZero", "fallenCovers", "paths", "clock", "welcomed"];
const KEYS: Record<string, [number, number]> = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0] };

function whyNot({
  online,
  system: id,
  quirks,
  tokens = [],
  steps = [],
  settings = {},
  grid,
  dice,
  levels,
  ...rest
}: Scenario): string | null {
  const plain = (shown: Step["dice"]): boolean => shown === undefined || typeof shown === "string";
  if (online) return "seats";
  if (id || tokens.some((token) => Object.keys(token).some((field) => !TOKEN_FIELDS.includes(field)))) return "system";
  if ((rest.generation ?? (levels ? 14 : generation())) !== generation()) return "generation";
  const unplayable = steps.some(
    (step) =>
      !plain(step.dice) ||
      Array.isArray(step.token) ||
      BY_HAND.includes(step.click!) ||
      Object.keys(step).some((key) => !STEPS.includes(key)),
  );
  return unplayable || quirks || !plain(dice) || grid?.type === "hex" || KEPT.some((key) => key in settings)
    ? "step"
    : null;
}

/** Foundry makes a face of a random number, and a small one gives a high face. */
const load = (dice: Step["dice"]): void =>
  void (CONFIG.Dice.randomUniform = () => (dice === "ones" ? 0.99999 : 0.00001));

async function click(choice: string, token: TokenDocument, { messages }: Scratch): Promise<void> {
  const question = pendingOn(token);
  if (question?.kind === "question")
    await answer({ token: token.uuid, question: question.id, choice: choice as Choice });
  else {
    const message = messages.findLast(cardOn)!;
    const { id, revision } = cardOn(message)!.incidents.at(-1)!;
    await act({ message: message.id!, incident: id, revision, action: choice as Action });
  }
}

async function play(
  step: Step,
  scratch: Scratch,
  api: Record<string, (...args: unknown[]) => Promise<unknown>>,
): Promise<void> {
  const { tokens } = scratch.scene;
  const token = tokens.getName(String(step.token)) ?? tokens.contents[0]!;
  // A player's drag is made as a key would make it, since a GM's drag climbs unasked.
  const go = async (waypoints: object[]): Promise<void> => {
    await token.move(waypoints, { method: step.by === "gm" ? "dragging" : "keyboard" });
    await scratch.quiet();
  };
  if (step.dice) load(step.dice);
  if (step.drag)
    await go(
      step.drag.map(([x, y]) => ({
        x: x * SPACE,
        y: y * SPACE,
        action: step.action ?? token.movementAction,
        checkpoint: true,
      })),
    );
  for (const [x, y] of [...(step.keys ?? "")].map((key) => KEYS[key]!))
    await go([{ x: spotOf(token).x + x * SPACE, y: spotOf(token).y + y * SPACE }]);
  if (step.elevation !== undefined) await go([{ elevation: step.elevation }]);
  if (step.hurt) await system().shift(token.actor!, system().hitPoints(token.actor!, -step.hurt), () => ({}));
  if (step.api) await api[step.api[0]]!(token, step.api[1]);
  if (step.click) await click(step.click, token, scratch);
  await scratch.quiet();
}

function compare({ expect = {} }: Scenario, { scene, messages }: Scratch, withHp: boolean): string[] {
  const differ = (what: string, wanted: unknown, got: unknown): string[] =>
    wanted === undefined || JSON.stringify(wanted) === JSON.stringify(got)
      ? []
      : [t("SelfCheck.differs", { what, wanted: JSON.stringify(wanted), got: JSON.stringify(got) })];
  return [
    ...differ("cards", expect.cards, messages.filter(cardOn).length),
    ...differ(
      "questions",
      expect.questions ?? 0,
      scene.tokens.filter((token) => pendingOn(token)?.kind === "question").length,
    ),
    ...Object.entries(expect.tokens ?? {}).flatMap(([id, { at, elevation, hp, statuses }]) => {
      const token = scene.tokens.getName(id)!;
      const spot = spotOf(token);
      return [
        ...differ(`${id}.at`, at, [spot.x / SPACE, spot.y / SPACE]),
        ...differ(`${id}.elevation`, elevation, spot.elevation),
        // Some systems stop at 0.
        ...differ(
          `${id}.hp`,
          withHp && hp !== undefined ? Math.max(0, hp) : undefined,
          Math.max(0, system().health(token.actor!)?.value ?? 0),
        ),
        ...differ(`${id}.prone`, statuses?.includes("prone"), system().has(token.actor!, "prone")),
      ];
    }),
  ];
}

async function playOne(scenario: Scenario, index: number): Promise<Finding> {
  const why = whyNot(scenario);
  if (why) return skipped(scenario.name, why);
  const usual = Object.entries(defaultSettings(scenario.ruleset ?? "classic")).filter(
    ([key]) => !KEPT.includes(key as keyof Settings),
  );
  borrowSettings({ ...Object.fromEntries(usual), ...scenario.settings });
  load(scenario.dice);
  const { api } = game.modules.get(ID) as unknown as { api: Parameters<typeof play>[2] };
  return attempt(scenario.name, () =>
    withScratch({ markAs: index % 2 ? "region" : "tile", ...scenario }, async (scratch) => {
      const withHp = scratch.actors.every(
        (actor, place) => system().health(actor)?.value === (scenario.tokens![place]!.hp ?? 100),
      );
      for (const step of scenario.steps ?? []) await play(step, scratch, api);
      const problems = compare(scenario, scratch, withHp);
      const checked = scratch.messages.some((message) =>
        cardOn(message)?.incidents.some(({ rolls }) => rolls.some((roll) => "total" in roll)),
      );
      if (problems.length && checked) return skipped(scenario.name, "check");
      return problems.length || withHp ? problems : skipped(scenario.name, "hitPoints");
    }),
  );
}

/** Plays the project's own scenarios, under their settings and with loaded dice, and puts both back. */
export async function playScenarios(): Promise<Finding[]> {
  const scenarios = (await (await fetch(`modules/${ID}/dist/scenarios.json`)).json()) as Scenario[];
  const { randomUniform } = CONFIG.Dice;
  const findings: Finding[] = [];
  try {
    for (const [index, scenario] of scenarios.entries()) findings.push(await playOne(scenario, index));
  } finally {
    CONFIG.Dice.randomUniform = randomUniform;
    borrowSettings({});
  }
  return findings;
}
