/** Notices that a scene's unit has changed, and converts its heights or asks the GM. */
import { convertHeights, keepNumbers } from "../../foundry/conversion";
import { idOf, type Data } from "../../foundry/documents";
import { flagOf, readWholeFlag, replaceFlag } from "../../foundry/flags";
import { onHook } from "../../foundry/hooks";
import { placesIn } from "../../foundry/markings";
import { awaitsConversion, sceneOptionsOf, statedUnitOf, surfacesOf } from "../../foundry/scenes";
import { holdsParts, sources } from "../../foundry/sources/table";
import { areasIn, terrainOf } from "../../foundry/terrain";
import { notify, runDetached, t } from "../../foundry/text";
import { enqueue, onRefereeChange } from "../../referee/queue";
import { inUnits } from "../../rules/lengths";
import { words } from "../../rules/words";
import type { SceneOptions } from "../../storage/shapes";
import { listMayStray, restoreFooting } from "../../watchers/ground-edits";
import { askQuestion } from "../apps/question";

/** A space of 5 ft is as long as one of 1.5 m, or of 1.524 m, or of 1.67 yd. */
const SAME_LENGTH = 0.02;
/** The height with which the question shows what each answer does. */
const EXAMPLE = 30;

/** The unit that is being replaced is stored in the same write, so that no window takes 30 ft for 30 m meanwhile. */
function noteFormerUnit(scene: Scene, changes: Data): void {
  const { units = scene.grid.units } = (changes.grid ?? {}) as { units?: string };
  const before = sceneOptionsOf(scene).unitFeet ?? null;
  const { unitFeet = before } = (flagOf(changes, "scene") ?? {}) as SceneOptions;
  if (units === scene.grid.units && unitFeet === before) return;
  const terrain = terrainOf(scene);
  if (!terrain || areasIn(scene).size === 0) return;
  const former = { feet: terrain.unit, spaceFeet: scene.grid.distance * terrain.unit, name: scene.grid.units };
  const standing = listMayStray(scene).map(idOf);
  foundry.utils.mergeObject(changes, replaceFlag("formerUnit", { ...former, standing }));
}

/** A surface may be a publisher's, and another module's heights are never written to. */
function borrowsGround(scene: Scene): boolean {
  const others = sources.filter(({ module }) => module);
  return surfacesOf(scene).length > 0 || [scene, ...placesIn(scene)].some((holder) => holdsParts(holder, others));
}

/** Whether it is plain that the scene is the same place, measured another way. */
function isRemeasured(scene: Scene): boolean {
  const spaceFeet = scene.grid.distance * (statedUnitOf(scene) ?? NaN);
  const former = readWholeFlag(scene, "formerUnit");
  return Math.abs(spaceFeet / (former?.spaceFeet ?? NaN) - 1) <= SAME_LENGTH && !borrowsGround(scene);
}

const namesOf = (scene: Scene): Record<string, string> => ({
  scene: scene.name,
  before: readWholeFlag(scene, "formerUnit")?.name || t("spaces"),
  after: scene.grid.units || t("spaces"),
});

async function settlePlainChange(scene: Scene): Promise<void> {
  if (!readWholeFlag(scene, "formerUnit") || statedUnitOf(scene) === null) return;
  // A unit that has only been renamed, or changed back, leaves nothing to convert.
  if (!awaitsConversion(scene)) return keepNumbers(scene);
  if (!isRemeasured(scene)) return;
  const names = namesOf(scene);
  await convertHeights(scene);
  notify("info", words("Area.converted", names));
}

function askAboutUnit(scene: Scene): void {
  const former = readWholeFlag(scene, "formerUnit");
  const feet = statedUnitOf(scene);
  const isOpen = game.scenes.has(scene.id ?? "") && awaitsConversion(scene) && !isRemeasured(scene);
  if (!former || !feet || !isOpen) return askQuestion(scene.uuid, null);
  const standing = scene.tokens.filter((token) => Boolean(former.standing?.includes(idOf(token))));
  askQuestion(scene.uuid, {
    id: `${scene.uuid} ${feet}`,
    text: t("Question.unit", { ...namesOf(scene), converted: inUnits(EXAMPLE * former.feet, { feet }) }),
    note: standing.length ? t("Question.unitOfOthers") : undefined,
    buttons: [
      { action: "convert", label: t("Question.Choice.convert"), icon: "fa-ruler-vertical" },
      { action: "keep-numbers", label: t("Question.Choice.keep-numbers"), icon: "fa-equals" },
    ],
    async answer(action) {
      await (action === "convert" ? convertHeights(scene) : keepNumbers(scene));
      await restoreFooting(scene, standing);
    },
  });
}

function followUnit(scene: Scene): void {
  if (!flagOf(scene, "formerUnit")) return;
  askAboutUnit(scene);
  if (readWholeFlag(scene, "formerUnit")) runDetached(() => enqueue(null, () => settlePlainChange(scene)));
}

export function watchUnits(): void {
  onHook("preUpdateScene", noteFormerUnit);
  for (const hook of ["createScene", "updateScene", "deleteScene"] as const)
    onHook(hook, (...[scene]) => followUnit(scene));
  // A question that was closed unanswered comes back when its scene is next viewed.
  onHook("canvasReady", () => canvas.scene && followUnit(canvas.scene));
  const followAll = (): void => game.scenes.forEach(followUnit);
  onRefereeChange(followAll);
  followAll();
}
