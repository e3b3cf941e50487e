/** Offers a GM to switch off another module's gravity, where that would hide a fall on the viewed scene. */
import { readFlag, writeFlag } from "../foundry/flags";
import { onAnyHook, onHook } from "../foundry/hooks";
import { titleOf } from "../foundry/other-modules";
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
    async answer(action) {
      if (action === "keep-gravity") await writeFlag(game.user, "keptGravity", { list: [...listKept(), module] });
      else await gravity.switchOff(scene);
      reviewOffers();
    },
  };
}

/** The last offer that was opened. One that is closed unanswered stays closed on that scene. */
let last = { subject: "", scene: "" };

/** One offer is shown at a time, since a second would cover its buttons. */
function reviewOffers(): void {
  const { scene } = canvas;
  const rival = scene && listRivalGravities(scene).find(({ module }) => !listKept().includes(module));
  const subject = `gravity-${rival?.module}`;
  if (subject !== last.subject) askQuestion(last.subject, null);
  if (!rival || (subject === last.subject && scene.uuid === last.scene && !isAsking(subject))) return;
  last = { subject, scene: scene.uuid };
  askQuestion(subject, buildOffer(scene, rival));
}

export function offerToSwitchOffGravity(): void {
  onHook("canvasReady", reviewOffers);
  onGroundChange((scene) => scene === canvas.scene && reviewOffers());
  for (const action of ["create", "update"]) onAnyHook(`${action}Setting`, reviewOffers);
  reviewOffers();
}
