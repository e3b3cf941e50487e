/** The window that asks one question. It is not a DialogV2, which always takes the focus (foundryvtt#12895). */
import { ID } from "../../foundry/documents";
import { runDetached, t } from "../../foundry/text";
import type { Button } from "../button";
import { pressOnce } from "../forms/press";
import { HardLandingWindow, templatePart } from "./base";
import { closeWindow, findWindow, listWindows, refreshWindow, showWindow } from "./open-windows";

export interface Prompt<Action extends string = string> {
  /** Only a question that something waits for has one. */
  id?: string;
  text: string;
  note?: string;
  /** Somebody else is asked too, whose question it is. It is then shown aside, as a small notice. */
  otherAsked?: User;
  /** Nothing waits for it, so it is shown aside too. */
  isAside?: boolean;
  buttons: Button<Action>[];
  answer(action: Action): Promise<unknown>;
}

/** Questions go down the middle of the screen, and notices down its right, clear of the sidebar. */
const TOP = 70;
const ROW_HEIGHT = 135;
const ROWS = 4;
const NOTICE_WIDTH = 300;
const SIDEBAR_WIDTH = 360;

function nameAnswerKey(): string | undefined {
  const [binding] = game.keybindings.get(ID, "answer");
  return binding && [...(binding.modifiers ?? []), binding.key.replace(/^(Key|Digit)/, "")].join("+");
}

class QuestionWindow extends HardLandingWindow {
  static override DEFAULT_OPTIONS = {
    window: { title: "HARDLANDING.title", icon: "fa-solid fa-person-falling" },
    actions: { answer: pressOnce(this.#answer) },
  };

  static override PARTS = { body: templatePart("question") };

  constructor(
    public prompt: Prompt,
    readonly row: number,
  ) {
    const top = TOP + (row % ROWS) * ROW_HEIGHT;
    const left = innerWidth - SIDEBAR_WIDTH - NOTICE_WIDTH;
    super(
      prompt.otherAsked || prompt.isAside
        ? { classes: ["hl-aside"], position: { top, left, width: NOTICE_WIDTH } }
        : { position: { top } },
    );
  }

  override get title(): string {
    const { otherAsked } = this.prompt;
    return otherAsked ? t("Question.otherAsked", { name: otherAsked.name }) : super.title;
  }

  protected override async _prepareContext(): Promise<object> {
    const { id, text, note, buttons, otherAsked, isAside } = this.prompt;
    const key = !otherAsked && !isAside && nameAnswerKey();
    return { id, text, note, buttons, keyHint: key && t("Question.keyHint", { key }) };
  }

  protected override async _onFirstRender(): Promise<void> {
    await super._onFirstRender();
    this.element.addEventListener("focusin", () => this.bringToFront());
  }

  static async #answer(this: QuestionWindow, _event: Event, button: HTMLElement): Promise<void> {
    const answered = this.prompt;
    await answered.answer(button.dataset.hlAction ?? "");
    // The answer may have led to the same question further on.
    if (this.prompt.id === answered.id) await this.close({ animate: false });
  }
}

function findFreeRow(): number {
  const taken = listWindows().flatMap((app) => (app instanceof QuestionWindow ? app.row : []));
  let row = 0;
  while (taken.includes(row)) row++;
  return row;
}

export const isAsking = (subject: string): boolean => Boolean(findWindow(`ask-${subject}`));

/** Opens, changes or closes one subject's question. It takes no focus, so the arrow keys go on working. */
export function askQuestion(subject: string, prompt: Prompt | null): void {
  const name = `ask-${subject}`;
  const shown = findWindow(name);
  if (prompt && shown instanceof QuestionWindow && shown.prompt.otherAsked === prompt.otherAsked) {
    const changed = shown.prompt.id !== prompt.id || shown.prompt.text !== prompt.text;
    shown.prompt = prompt;
    if (changed) refreshWindow(name);
    return;
  }
  closeWindow(name);
  if (prompt) runDetached(() => showWindow(name, new QuestionWindow(prompt, findFreeRow())));
}
