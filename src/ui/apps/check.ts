/** The GM's window that lists what would surprise them in the viewed scene. */
import { onHook } from "../../foundry/hooks";
import { scaleOf } from "../../foundry/scale";
import { viewScene } from "../../foundry/scenes";
import { onGroundChange } from "../../foundry/terrain";
import { say, t } from "../../foundry/text";
import { existing, requireGm } from "../../referee/guards";
import { checkScene, type SceneFinding } from "../check/findings";
import { checkHolds } from "../check/holds";
import { explainLastMove, lastSelected } from "../check/last-move";
import { explainMisses } from "../check/misses";
import { pressOnce } from "../forms/press";
import { HardLandingWindow, templatePart } from "./base";
import { refreshWindow, showWindow } from "./open-windows";

const NAME = "check";

class CheckWindow extends HardLandingWindow {
  static override DEFAULT_OPTIONS = {
    window: { title: "HARDLANDING.Check.title", icon: "fa-solid fa-list-check" },
    position: { width: 400, left: 120, top: 420 },
    actions: { press: pressOnce(this.#press) },
  };

  static override PARTS = { body: templatePart("check") };

  #findings: SceneFinding[] = [];

  protected override async _prepareContext(): Promise<object> {
    const { scene } = canvas;
    const scale = scaleOf(scene);
    this.#findings = scene ? [...checkScene(scene), ...checkHolds(scene)] : [];
    const token = lastSelected();
    return {
      findings: this.#findings.map(({ why, at, mend }, index) => ({
        text: say(why, scale),
        buttons: [
          at && { action: "go", icon: "fa-location-crosshairs", label: t("Check.go"), data: { index } },
          mend && { action: "mend", icon: "fa-wrench", label: t(`Check.Mend.${mend.label}`), data: { index } },
        ].filter(Boolean),
      })),
      move: token
        ? [t("Check.Move.of", { name: token.name, why: explainLastMove(token) }, scale), ...explainMisses(token)].join(
            " ",
          )
        : t("Check.Move.select"),
    };
  }

  static async #press(this: CheckWindow, _event: Event, { dataset }: HTMLElement): Promise<void> {
    const { at, level, mend } = existing(this.#findings[Number(dataset.index)]);
    await viewScene(existing(canvas.scene), level);
    if (at) canvas.pan({ x: at.x, y: at.y });
    if (dataset.hlAction === "mend") await mend?.run();
    // A mend may be a change of another module's setting, which no hook below tells of.
    refresh();
  }
}

const refresh = foundry.utils.debounce(() => refreshWindow(NAME), 100);

export async function openCheck(): Promise<void> {
  requireGm(game.user);
  const app = new CheckWindow();
  const hooks = [
    "canvasReady",
    "controlToken",
    "createToken",
    "updateToken",
    "deleteToken",
    "updateChatMessage",
  ] as const;
  const stops = [onGroundChange(refresh), ...hooks.map((hook) => onHook(hook, refresh))];
  app.addEventListener("close", () => stops.forEach((stop) => stop()));
  await showWindow(NAME, app);
}
