/** Offers a GM to switch off another module's gravity, where that would hide a fall on the viewed scene. */
import { readFlag, writeFlag } from "../foundry/flags";
import { onAnyHook, onHook } from "../foundry/hooks";
import { titleOf } from "../foundry/other-modules";
import { sources } from "../foundry/sources/table";
import { onGroundChange } from "../foundry/terrain";
import { say, t } from "../foundry/text";
import { askQuestion, isAsking, type Prompt } from "./apps/question";
import { listRivalGravities, type RivalGravity } from "./check/gravity";

/** The modules whose gravity this GM has chosen to keep. Check this scene still lists them. */
const listKept = (): string[] => readFlag(game.user, "keptGravity")?.list ?? [];

function buildOffer(scene: Scene, { module, why, gravity }: RivalGravity): Prompt {
  return {
    isAside: true,
    text: say(why),
    note: t("Gravity.loses", { module: titleOf(module) }),
    buttons: [
      { action: "switch-off-gravity", icon: "fa-power-off", label: t("Check.Mend.gravity") },
      { action: "keep-gravity", icon: "fa-xmark", label: t("Gravity.keep") },
    ],
    answer: (action) =>
      action === "keep-gravity"
        ? writeFlag(game.user, "keptGravity", { list: [...listKept(), module] })
        : gravity.switchOff(scene),
  };
}

/** The scene for which each module's offer was last opened. One that is closed unanswered stays closed on that scene. */
const offered = new Map<string, Scene>();

function reviewOffers(): void {
  const { scene } = canvas;
  const rivals = scene ? listRivalGravities(scene).filter(({ module }) => !listKept().includes(module)) : [];
  for (const { module = "" } of sources.filter(({ gravity }) => gravity)) {
    const subject = `gravity-${module}`;
    const rival = rivals.find((each) => each.module === module);
    if (!scene || !rival) askQuestion(subject, null);
    else if (offered.get(module) !== scene || isAsking(subject)) {
      offered.set(module, scene);
      askQuestion(subject, buildOffer(scene, rival));
    }
  }
}

export function offerToSwitchOffGravity(): void {
  onHook("canvasReady", reviewOffers);
  onGroundChange((scene) => scene === canvas.scene && reviewOffers());
  for (const action of ["create", "update"]) onAnyHook(`${action}Setting`, reviewOffers);
  reviewOffers();
}
