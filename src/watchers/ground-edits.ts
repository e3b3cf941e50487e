/** What an edit of the ground does to the tokens on it, and to their questions. Only a GM can edit the map. */
import { isAirborne, isEthereal } from "../actors/movement";
import { ID, idOf, sceneOf, type Data } from "../foundry/documents";
import { changesOf, onHook } from "../foundry/hooks";
import { updateWithoutHistory, type MoveTag } from "../foundry/moves";
import { levelsOf } from "../foundry/scenes";
import { scenesHoldGround } from "../foundry/sources/table";
import { beforeRefresh, GROUND_DOCUMENTS, sceneAround, terrainOf } from "../foundry/terrain";
import type { SceneTerrain } from "../foundry/terrain-reader";
import { runDetached } from "../foundry/text";
import { positionOf, TokenGeometry } from "../foundry/tokens";
import { trips } from "../movement/sightings";
import { reviseQuestion } from "../movement/stale-questions";
import { isOnTrip } from "../movement/trips";
import { referees } from "../referee/queue";
import { isBorrowed, type Area } from "../terrain/area";
import { buriedIn, groundUnder, inWater, supportAt } from "../terrain/body";
import { along, type PixelPoint } from "../terrain/geometry";
import { DUST, STANDING, type Ground } from "../terrain/ground";
import { areasAt, layersAt, type Layer } from "../terrain/layers";
import { inStairwell, isStanding } from "../terrain/passages";
import { samePosition, type CornerPosition } from "../terrain/position";
import { offsetFrom } from "../tokens/carriers";
import { ridersAt } from "../tokens/mounts";
import { keepLanding } from "../tokens/stances";
import { isFalling, questionOn } from "../tokens/state";
import { FOLLOW_MS, watchPlatforms } from "./platforms";
import { reviewSupport } from "./support";

/** A scene as it was before an edit. */
interface FormerGround {
  terrain: SceneTerrain;
  /** The elevation of each level's base, by its id. */
  bases: Map<string, number>;
  /** The edit was part of a fall, as when a lid opens. */
  sprung?: boolean;
  /** Those who were standing, if the edit moved the whole map, so that the ground then says nothing of their places now. */
  standing?: TokenDocument[];
}

/** The borrowed areas that one holder has at a point, lowest first. Their ids begin with its uuid. */
function listAreasLike({ id }: Area, ground: Ground, at: PixelPoint): Area[] {
  const holder = id.slice(0, id.indexOf("@") + 1);
  return areasAt(ground, at)
    .filter((area) => area.id.startsWith(holder))
    .sort((a, b) => Number(a.height) - Number(b.height));
}

/** The id that an area has after an edit. A region may have a surface at its bottom and another at its top. */
function findSuccessor(area: Area, before: Ground, after: Ground, at: PixelPoint): string | undefined {
  if (!isBorrowed(area)) return area.id;
  const formers = listAreasLike(area, before, at);
  const areas = listAreasLike(area, after, at);
  return formers.length === areas.length ? areas[formers.indexOf(area)]?.id : area.id;
}

/** The height that the layer under a token has now, if that is still there. */
function findEditedHeight(stood: Layer, geometry: TokenGeometry, former: FormerGround, after: Ground): number | null {
  const { token, unit, spaces } = geometry;
  const { area } = stood;
  const level = levelsOf(sceneOf(token)).find(
    ({ id }) => Math.abs(Number(former.bases.get(id)) * unit - stood.height) <= DUST,
  );
  const isSame = (layer: Layer, at: PixelPoint): boolean =>
    area
      ? Boolean(layer.area) && layer.area?.id === findSuccessor(area, former.terrain.ground, after, at)
      : !layer.area && level !== undefined && Math.abs(layer.height - level.elevation.base * unit) <= DUST;
  const heights = spaces
    .map((space) => along(geometry.centreOf(), space))
    .flatMap((at) => layersAt(after, at).filter((layer) => !layer.lid && isSame(layer, at)))
    .map(({ height }) => height);
  return heights.length ? Math.max(...heights) : null;
}

/** A token that was in the air stays there, unless the ground has risen around it. A diver goes down with water that drains. */
function unearth(geometry: TokenGeometry, before: Ground, after: Ground): CornerPosition | null {
  const place = geometry.centreOf();
  const isMoved = buriedIn(after, geometry, place)
    ? !buriedIn(before, geometry, place)
    : inWater(before, geometry, place) && !inWater(after, geometry, place);
  return isMoved ? geometry.positionAt({ ...place, height: groundUnder(after, geometry, place).layer.height }) : null;
}

function findFooting(geometry: TokenGeometry, ground: Ground): CornerPosition | null {
  const place = geometry.centreOf();
  if (isStanding(ground, geometry, place)) return null;
  return geometry.positionAt({ ...place, height: groundUnder(ground, geometry, place).layer.height });
}

/** Where a token that stood on the old ground stands on the new. */
function restand(token: TokenDocument, former: FormerGround, after: SceneTerrain): CornerPosition | null {
  if (isFalling(token) || isAirborne(token) || isEthereal(token.actor)) return null;
  const { ground } = after;
  const geometry = new TokenGeometry(token, after.unit);
  if (former.standing) return former.standing.includes(token) ? findFooting(geometry, ground) : null;
  if (former.terrain === after) return null;
  const place = geometry.centreOf();
  const stood = supportAt(former.terrain.ground, geometry, place);
  if (!stood.layer) return unearth(geometry, former.terrain.ground, ground);
  const stands = supportAt(ground, geometry, place);
  const edited = stood.layer.lid ? null : findEditedHeight(stood.layer, geometry, former, ground);
  if (edited === null && !stands.layer && inStairwell(ground, geometry, place)) return null;
  // A level whose one floor has gone up or down has unmarked floor in its place, which keeps nobody back.
  const isKeptBack = stands.layer && (edited === null || (stands.layer.area && stands.height > edited));
  const height = isKeptBack ? stands.height : (edited ?? groundUnder(ground, geometry, place).layer.height);
  const moved = Math.abs(height - stood.height) > DUST || Math.abs(height - place.height) > STANDING;
  return moved ? geometry.positionAt({ ...place, height }) : null;
}

/** Where the edits leave a token. */
interface Resettling {
  position: CornerPosition;
  sprung?: boolean;
}

function findResettling(token: TokenDocument, formers: FormerGround[], after: SceneTerrain): Resettling | undefined {
  const last = formers
    .flatMap((former) => {
      const position = restand(token, former, after);
      return position ? [{ position, sprung: former.sprung }] : [];
    })
    .at(-1);
  return last && !samePosition(last.position, positionOf(token)) ? last : undefined;
}

function wasOffGround(token: TokenDocument, { ground, unit }: SceneTerrain): boolean {
  const geometry = new TokenGeometry(token, unit);
  return !isStanding(ground, geometry, geometry.centreOf());
}

/** Those who ride a token that is set down stay on it. */
function placeRiders(mount: TokenDocument, to: CornerPosition, before: SceneTerrain): [TokenDocument, Resettling][] {
  return ridersAt(mount, positionOf(mount), () => true)
    .filter(({ token }) => wasOffGround(token, before) && !isFalling(token))
    .map(({ token, offset }) => [token, { position: offsetFrom(to, offset) }]);
}

/** Why a token that was waiting at a question has not fallen, if this update ends that question. */
const tagWithdrawal = (token: TokenDocument): MoveTag =>
  questionOn(token) ? { reasons: { [idOf(token)]: "withdrawn" } } : {};

async function setDown(token: TokenDocument, { position, sprung }: Resettling): Promise<void> {
  const stood = positionOf(token);
  const update = { ...position, ...keepLanding(token, position) };
  // Whoever a lid has left in the air without a fall is asked about, and so is anybody who cannot be set down.
  if (sprung) reviewSupport(token, { stood });
  else
    await updateWithoutHistory(token, update, tagWithdrawal(token)).catch(() =>
      reviewSupport(token, { stood, gentle: true }),
    );
}

/** `formers` has the scene as it was before each edit, oldest first. */
async function followGround(scene: Scene, formers: FormerGround[]): Promise<void> {
  const after = terrainOf(scene);
  const [oldest] = formers;
  if (!after || !oldest) return;
  // Riders go ahead of their mounts, so that none is taken to have been left behind.
  const riders = new Map<TokenDocument, Resettling>();
  const others = new Map<TokenDocument, Resettling>();
  for (const token of scene.tokens.contents) {
    const resettling = findResettling(token, formers, after);
    if (resettling && isOnTrip(token)) continue;
    if (resettling) others.set(token, resettling);
    const mounted = resettling && !resettling.sprung ? placeRiders(token, resettling.position, oldest.terrain) : [];
    for (const [rider, place] of mounted) riders.set(rider, place);
  }
  for (const [rider, place] of riders) await setDown(rider, place);
  for (const token of scene.tokens.filter((each) => !riders.has(each) && !trips.has(each))) {
    const resettling = others.get(token);
    const update = !resettling && !oldest.standing && reviseQuestion(token, oldest.terrain, after);
    if (resettling) await setDown(token, resettling);
    else if (update) await updateWithoutHistory(token, update, tagWithdrawal(token));
  }
}

/** Those whom a change to the whole map may part from their ground, since blocks do not go along with it. */
export function listMayStray(scene: Scene): TokenDocument[] {
  const terrain = terrainOf(scene);
  return terrain?.hasBlocks ? scene.tokens.filter((token) => !wasOffGround(token, terrain)) : [];
}

/** Sets these tokens on the ground again, with their riders. */
export async function restoreFooting(scene: Scene, standing: TokenDocument[]): Promise<void> {
  const terrain = terrainOf(scene);
  if (terrain && standing.length) await followGround(scene, [{ terrain, bases: new Map(), standing }]);
}

/** The ground of each scene just before this window changed it. */
const editing = new Map<Scene, FormerGround>();
/** The grounds that have been changed, oldest first, and whose tokens have yet to be seen to. */
const changed = new Map<Scene, FormerGround[]>();

function noteGround(scene: Scene): void {
  const terrain = terrainOf(scene);
  const bases = new Map(levelsOf(scene).map(({ id, elevation }) => [id, elevation.base]));
  if (terrain) editing.set(scene, { terrain, bases });
  else editing.delete(scene);
}

async function followChanges(scene: Scene): Promise<void> {
  const formers = changed.get(scene) ?? [];
  changed.delete(scene);
  if (game.scenes.has(idOf(scene))) await followGround(scene, formers);
}

function noteChange(scene: Scene, options: Data, standing?: TokenDocument[]): void {
  const former = editing.get(scene);
  editing.delete(scene);
  if (!former) return;
  if (!changed.has(scene)) setTimeout(() => runDetached(() => followChanges(scene)), FOLLOW_MS);
  const sprung = Boolean((options[ID] as Data | undefined)?.ledger);
  changed.set(scene, [...(changed.get(scene) ?? []), { ...former, sprung, standing }]);
}

const movesMap = (changes: Data): boolean => ["grid", "tokens", "levels"].some((key) => key in changes);

/** Ground that is kept on the scene itself, or nowhere in it. It does not go along when the map is resized, as tiles do. */
function watchSceneEdits(): void {
  const stoodBefore = new WeakMap<Scene, TokenDocument[]>();
  onHook("preUpdateScene", (scene, changes) => {
    if (!scenesHoldGround()) return;
    noteGround(scene);
    stoodBefore.set(scene, movesMap(changes) ? listMayStray(scene) : []);
  });
  onHook("updateScene", (scene, changes, options, userId) => {
    if (userId !== game.user.id || !scenesHoldGround()) return;
    const standing = stoodBefore.get(scene);
    if (movesMap(changes) && standing?.length) noteChange(scene, options, standing);
    else if (!movesMap(changes) && "flags" in changes) noteChange(scene, options);
  });
  beforeRefresh((scene) => {
    if (!referees(null)) return;
    noteGround(scene);
    noteChange(scene, {});
  });
}

/** Sets tokens on ground that is marked, edited or deleted under them. Nobody falls. */
export function watchGroundEdits(): void {
  watchPlatforms();
  watchSceneEdits();
  for (const [pre, post] of [...GROUND_DOCUMENTS, "Level" as const].flatMap(changesOf)) {
    onHook(pre, (...[document]) => {
      const scene = sceneAround(document);
      if (scene) noteGround(scene);
    });
    onHook(post, (...args) => {
      const scene = sceneAround(args[0]);
      if (scene && args.at(-1) === game.user.id) noteChange(scene, args.length === 4 ? args[2] : args[1]);
    });
  }
}
