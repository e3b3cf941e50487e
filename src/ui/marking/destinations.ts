/** The regions that a chute can lead to, each under a name that no other has. */
import { markingOf, shapeOf } from "../../foundry/markings";
import { t } from "../../foundry/text";
import { boxOf, middleOf } from "../../terrain/geometry";

/** The column and row of a region's middle, counted from 1 at the map's top left. */
function locateRegion({ dimensions, grid }: Scene, region: RegionDocument): { column: number; row: number } {
  const { rings } = shapeOf(region);
  const { x, y } = rings.length ? middleOf(boxOf(rings.flat())) : { x: dimensions.sceneX, y: dimensions.sceneY };
  const count = (pixels: number): number => Math.floor(pixels / grid.size) + 1;
  return { column: count(x - dimensions.sceneX), row: count(y - dimensions.sceneY) };
}

const isMarked = ({ behaviors }: RegionDocument): boolean => behaviors.contents.some((each) => markingOf(each));

/** Ordinary regions come before marked ground. Those that share a name are numbered, and say where they lie. */
export function nameDestinations(): { uuid: string; label: string }[] {
  const all = game.scenes.contents.flatMap((scene) => scene.regions.map((region) => ({ scene, region })));
  all.sort((a, b) => Number(isMarked(a.region)) - Number(isMarked(b.region)));
  const byName = Map.groupBy(all, ({ scene, region }) => JSON.stringify([scene.name, region.name]));
  return [...byName.values()].flatMap((alike) =>
    alike.map(({ scene, region }, index) => {
      const names = { scene: scene.name, name: region.name };
      const label =
        alike.length === 1
          ? t("Field.landsIn.region", names)
          : t("Field.landsIn.regionAt", { ...names, number: index + 1, ...locateRegion(scene, region) });
      return { uuid: region.uuid, label };
    }),
  );
}
