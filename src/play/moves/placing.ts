import { flagOf, ID, on, whole, type Data } from "../../foundry/documents";
import { note } from "../../foundry/moves";
import { levelsOf } from "../../foundry/scenes";
import { GROUND_DOCUMENTS, sceneOf, surveyOf, type Survey } from "../../foundry/survey";
import { launch } from "../../foundry/text";
import { Figure, sameSpot, spotOf } from "../../foundry/tokens";
import { groundUnder, stanceAt } from "../../terrain/body";
import { DUST } from "../../terrain/ground";
import { layersAt } from "../../terrain/layers";
import { isAirborne } from "../party";
import { pendingOn } from "./token-state";

/** Where a token that stood on the old ground stands on the new. */
function restand(token: TokenDocument, before: Survey, after: Survey): Spot | null {
  if (pendingOn(token)?.kind === "held" || isAirborne(token)) return null;
  const figure = new Figure(token, after.unit);
  const place = figure.placeOf();
  const stood = stanceAt(before.ground, figure, place).layer;
  if (!stood) return null;
  const stands = stanceAt(after.ground, figure, place);
  const edited =
    stood.area &&
    !stood.lid &&
    layersAt(after.ground, place).find(({ area, lid }) => area?.id === stood.area!.id && !lid);
  const height = stands.layer ? stands.height : (edited || groundUnder(after.ground, figure, place).layer).height;
  const moved =
    Math.abs(height - stanceAt(before.ground, figure, place).height) > DUST || Math.abs(height - place.height) > 1;
  return moved ? figure.spotAt({ ...place, height }) : null;
}

/** The ground of each scene before this window began to change it. */
const editing = new Map<Scene, Survey>();

async function setDown(scene: Scene): Promise<void> {
  const [before, after] = [editing.get(scene), surveyOf(scene)];
  editing.delete(scene);
  if (!before || !after || before === after) return;
  for (const token of scene.tokens.contents) {
    const spot = restand(token, before, after);
    if (spot && !sameSpot(spot, spotOf(token))) await note(token, spot);
  }
}

function placeNew(token: TokenDocument): void {
  if (flagOf(token, "pending")) token.updateSource(whole("pending", null));
  const survey = token.parent && surveyOf(token.parent);
  if (!survey?.areas.length) return;
  const { elevation, level } = spotOf(token);
  const base = levelsOf(token.parent!).find(({ id }) => id === level)?.elevation.base ?? 0;
  if (elevation !== base || isAirborne(token)) return;
  const figure = new Figure(token, survey.unit);
  const place = figure.placeOf();
  const stance = stanceAt(survey.ground, figure, place);
  const height = stance.layer ? stance.height : groundUnder(survey.ground, figure, place).layer.height;
  const { x, y, ...rest } = figure.spotAt({ ...place, height });
  if (rest.elevation !== elevation) token.updateSource({ x, y, ...rest });
}

/** Sets tokens on ground that is marked, edited or deleted under them, and new tokens on the ground. Nobody falls. */
export function watchPlacing(): void {
  on("preCreateToken", (token: TokenDocument) => void placeNew(token));
  for (const kind of GROUND_DOCUMENTS) {
    for (const action of ["Create", "Update", "Delete"]) {
      on(`pre${action}${kind}`, (document: Parameters<typeof sceneOf>[0]) => {
        const scene = sceneOf(document);
        const survey = scene && surveyOf(scene);
        if (survey) editing.set(scene, survey);
      });
      on(action.toLowerCase() + kind, (document: Parameters<typeof sceneOf>[0], ...more: unknown[]) => {
        const [options, userId] = more.slice(-2) as [Data, string];
        const scene = sceneOf(document);
        if (!scene) return;
        if (userId !== game.user.id || (options[ID] as Data | undefined)?.ledger) editing.delete(scene);
        // After the hooks of every document in the same operation.
        else if (editing.has(scene)) setTimeout(() => launch(() => setDown(scene)));
      });
    }
  }
}
