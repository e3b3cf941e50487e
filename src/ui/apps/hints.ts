/** The hints that lead through the demo scene. */
import { readFlag } from "../../foundry/flags";
import { onHook } from "../../foundry/hooks";
import { t } from "../../foundry/text";
import { existing } from "../../referee/guards";
import { words } from "../../rules/words";
import { HardLandingWindow, templatePart } from "./base";
import { closeWindow, findWindow, showWindow } from "./open-windows";

/** Each is `Demo.Hint.<name>`. Only a GM can edit the ground, so the last three are left out for a player. */
const HINTS = [
  "ledge",
  "climb",
  "jump",
  "shove",
  "blast",
  "slope",
  "hill",
  "trap",
  "search",
  "disarm",
  "reset",
  "ladder",
  "monk",
  "rider",
  "carry",
  "rope",
  "platform",
  "fill",
  "rules",
] as const;
const FOR_GMS = 3;
const WIDTH = 340;

/** The hint that this window has reached. */
let place = 0;

const listHints = (): readonly (typeof HINTS)[number][] => (game.user.isGM ? HINTS : HINTS.slice(0, -FOR_GMS));

class HintsWindow extends HardLandingWindow {
  static override DEFAULT_OPTIONS = {
    window: { title: "HARDLANDING.Demo.hints", icon: "fa-solid fa-lightbulb" },
    position: { width: WIDTH },
    actions: { back: this.#turn, next: this.#turn },
  };

  static override PARTS = { body: templatePart("hints") };

  protected override async _prepareContext(): Promise<object> {
    const hints = listHints();
    const hint = existing(hints[place]);
    return {
      title: t("Demo.step", {
        number: place + 1,
        count: hints.length,
        title: words(`Demo.Hint.${hint}.title`),
      }),
      text: t(`Demo.Hint.${hint}.text`),
      isFirst: place === 0,
      isLast: place === hints.length - 1,
    };
  }

  static async #turn(this: HintsWindow, _event: Event, { dataset }: HTMLElement): Promise<void> {
    place = Math.max(0, Math.min(listHints().length - 1, place + (dataset.action === "next" ? 1 : -1)));
    const hadFocus = this.element.matches(":focus-within");
    await this.render();
    // The button that was pressed is disabled at the first hint and the last.
    if (hadFocus && !this.element.matches(":focus-within"))
      this.element.querySelector<HTMLElement>("footer :enabled")?.focus();
  }
}

/** Shows the hints while the demo is in view, in the corner beside the sidebar, where its map is empty. */
export async function showHints(): Promise<void> {
  if (!readFlag(canvas.scene, "demo")?.hints || findWindow("hints")) return;
  const stop = onHook("canvasTearDown", () => closeWindow("hints"));
  const app = new HintsWindow({ position: { left: innerWidth - WIDTH - 340, top: innerHeight - 240 } });
  app.addEventListener("close", stop);
  await showWindow("hints", app);
}
