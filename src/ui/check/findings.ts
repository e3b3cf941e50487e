/** What would surprise a GM in a scene, with the way to each and the way to mend it. */
import { flightOf, isAirborne } from "../../actors/movement";
import { findDocument, ID, sceneOf } from "../../foundry/documents";
import { replaceFlag } from "../../foundry/flags";
import { findMarked, findPlace, markedOn, shapeOf, type Place } from "../../foundry/markings";
import { updateWithoutHistory } from "../../foundry/moves";
import { describeArea } from "../../foundry/places";
import { levelsOf, levelsWith, sceneOptionsOf, unknownUnit } from "../../foundry/scenes";
import { setting } from "../../foundry/settings";
import { areasIn, problemsIn, terrainOf } from "../../foundry/terrain";
import type { SceneTerrain } from "../../foundry/terrain-reader";
import { positionOf, TokenGeometry } from "../../foundry/tokens";
import { isOnViewedLevel } from "../../foundry/viewed";
import { words, type KeyIn, type Words } from "../../rules/words";
import type { Area } from "../../terrain/area";
import { buriedIn, groundUnder, inWater } from "../../terrain/body";
import { findFlaw } from "../../terrain/flaws";
import { middleOf, type PixelPoint } from "../../terrain/geometry";
import type { Ground } from "../../terrain/ground";
import { inPassage, isStanding } from "../../terrain/passages";
import { neverFalls } from "../../tokens/exempt";
import { mountsAt } from "../../tokens/mounts";
import { hangsOnRope, ropesOf, slackOf } from "../../tokens/ropes";
import { GROUNDED, isBuoyant, isFalling, stanceOn, stanceUpdate } from "../../tokens/state";
import { storeTies } from "../../tokens/ties";
import { expectFloorOn } from "../marking/strokes";
import { editArea } from "../marking/tools/pick";
import { listRivalGravities } from "./gravity";

export interface SceneFinding {
  why: Words;
  /** Where it is. */
  at?: PixelPoint;
  level?: string;
  mend?: { label: KeyIn<"Check.Mend">; run(): unknown };
}

const configure = (scene: Scene): SceneFinding["mend"] => ({ label: "scene", run: () => scene.sheet?.render(true) });

function locatePlace(place: Place): Omit<SceneFinding, "why"> {
  const { edges, rings } = shapeOf(place);
  const document = findMarked(markedOn(place)[0]?.id);
  return {
    at: rings.length ? middleOf(edges) : undefined,
    level: isOnViewedLevel(place) ? undefined : levelsWith(sceneOf(place), place)[0]?.id,
    mend: document ? { label: "area", run: () => editArea(document) } : undefined,
  };
}

function checkToken(token: TokenDocument, { ground, unit }: SceneTerrain): SceneFinding[] {
  const geometry = new TokenGeometry(token, unit);
  const place = geometry.centreOf();
  const { gait, excused } = stanceOn(token);
  const isHeld =
    isStanding(ground, geometry, place) ||
    inPassage(ground, geometry, place) ||
    inWater(ground, geometry, place) ||
    hangsOnRope(token) ||
    mountsAt(token).length > 0;
  const buried = buriedIn(ground, geometry, place);
  const isMeant = buried
    ? token.movementAction === "burrow" || gait === "burrow"
    : isAirborne(token) || flightOf(token).hovers || isBuoyant(gait) || excused;
  if (isHeld || isMeant || neverFalls(token) || isFalling(token)) return [];

  const { height } = groundUnder(ground, geometry, place).layer;
  const run = (): Promise<void> =>
    updateWithoutHistory(token, {
      ...geometry.positionAt({ ...place, height }),
      ...replaceFlag("pending", null),
      ...stanceUpdate(token, GROUNDED),
    });
  const why = words(buried ? "Check.inGround" : "Check.inAir", {
    name: token.name,
    feet: Math.round(Math.abs(height - place.height)),
  });
  return [{ why, at: place, level: positionOf(token).level, mend: { label: "token", run } }];
}

function checkRopes(token: TokenDocument): SceneFinding[] {
  const stretched = ropesOf(token).filter((rope) => rope.tie.held === token.id && slackOf(token, rope) < 0);
  return stretched.map(({ tie, other }) => ({
    why: other
      ? words("Check.ropeStretched", { name: token.name, other: other.name })
      : words("Check.anchorStretched", { name: token.name }),
    at: token.getCenterPoint(positionOf(token)),
    level: positionOf(token).level,
    mend: { label: "untie", run: () => storeTies(sceneOf(token), { remove: [tie] }) },
  }));
}

async function drawFloorOf(level: string): Promise<void> {
  expectFloorOn(level);
  await ui.controls.activate({ control: ID, tool: "edit" });
}

function checkLevels(scene: Scene, { ground, unit }: SceneTerrain): SceneFinding[] {
  const unfloored = ground.storeys.slice(1).filter(({ everywhere }) => everywhere);
  return levelsOf(scene)
    .filter(({ elevation }) => unfloored.some(({ base }) => base === elevation.base * unit))
    .map(({ id, name }) => ({
      why: words("Check.noFloor", { name }),
      at: middleOf(ground.bounds),
      level: id,
      mend: { label: "floor", run: () => drawFloorOf(id) },
    }));
}

function checkArea(area: Area, ground: Ground): SceneFinding[] {
  const place = findPlace(area.id);
  if (!place) return [];
  const flaw = area.landsIn && !findDocument(area.landsIn, "Region") ? "chute" : findFlaw(ground, area);
  return flaw ? [{ why: words(`Check.Flaw.${flaw}`, { area: describeArea({ place }) }), ...locatePlace(place) }] : [];
}

const checkGravity = (scene: Scene): SceneFinding[] =>
  listRivalGravities(scene).map(({ why, gravity }) => ({
    why,
    mend: { label: "gravity", run: () => gravity.switchOff(scene) },
  }));

export function checkScene(scene: Scene): SceneFinding[] {
  const terrain = terrainOf(scene);
  if (!terrain) return [{ why: unknownUnit(scene).words, mend: configure(scene) }];
  const rules = { label: "rules" as const, run: async () => (await import("../apps/rules")).openRules() };
  const settings: (SceneFinding | false)[] = [
    sceneOptionsOf(scene).mode === "off" && { why: words("Check.sceneOff"), mend: configure(scene) },
    setting("edgeTrigger") === "off" && { why: words("Check.edgesOff"), mend: rules },
    !terrain.uneven && { why: words("Check.flat") },
  ];
  return [
    ...settings.filter((finding) => finding !== false),
    ...checkGravity(scene),
    ...problemsIn(scene).map(({ place, why }) => ({ why, ...(place && locatePlace(place)) })),
    ...checkLevels(scene, terrain),
    ...[...areasIn(scene).values()].flatMap((area) => checkArea(area, terrain.ground)),
    ...scene.tokens.contents.flatMap((token) => checkToken(token, terrain)),
    ...scene.tokens.contents.flatMap(checkRopes),
  ];
}
