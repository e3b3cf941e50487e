/** Ground that another module or a macro gives through `api.registerGround`. */
import * as v from "valibot";
import { requireValid } from "../../rules/require";
import { isSameData } from "../../rules/same";
import { Refusal } from "../../rules/words";
import { addSource, refreshGround } from "../terrain";
import { OUTLINE, partOfBlock, type Block } from "./blocks";
import { partThatFails, type Part } from "./source";
import { sources } from "./table";

export interface GivenSource {
  id: string;
  read(scene: Scene): Block[];
}

export interface RegisteredSource {
  /** Has one scene's ground read again, or that of them all. */
  refresh(scene?: Scene): void;
}

const MOST_BLOCKS = 20_000;

const SOURCE = v.object({ id: v.pipe(v.string(), v.regex(/^[\w-]+$/)), read: v.function() });
const BLOCKS = v.pipe(v.array(v.unknown()), v.maxLength(MOST_BLOCKS));
/** A misspelt field is refused, since leaving it out would change the ground. */
const BLOCK = v.strictObject({
  outlines: v.array(OUTLINE),
  top: v.number(),
  underside: v.nullish(v.number()),
  ramp: v.optional(v.strictObject({ bottom: v.number(), downhill: v.number() })),
});

/** A copy of a block, which its giver cannot change afterwards, or else the field that is wrong with it. */
function checkBlock(given: unknown): Block | string {
  const { success, output, issues } = v.safeParse(BLOCK, given, { abortEarly: true });
  return success ? output : (v.getDotPath(issues[0]) ?? "outlines");
}

const refresh = (scene?: Scene): void =>
  (scene ? [scene] : game.scenes.contents).forEach((each) => refreshGround(each));

export function addGivenSource(given: GivenSource): RegisteredSource {
  const { id } = requireValid(SOURCE, given, () => new Refusal("notSource"));
  const lastRead = new WeakMap<Scene, { block: Block | string; part: Part }[]>();
  const listLast = (scene: Scene): Part[] => lastRead.get(scene)?.map(({ part }) => part) ?? [];

  function readScene(scene: Scene): void {
    const blocks = requireValid(BLOCKS, given.read(scene), () => new Refusal("notBlocks", { most: MOST_BLOCKS }));
    const formers = lastRead.get(scene);
    const listed = blocks.map(checkBlock).map((block, index) => {
      const former = formers?.[index];
      if (former && isSameData(former.block, block)) return former;
      if (typeof block === "string")
        return { block, part: partThatFails(new Refusal("badBlock", { index, field: block })) };
      return { block, part: partOfBlock(scene, `${id}.${index}`, () => block) };
    });
    lastRead.set(scene, listed);
  }

  /** A source that starts to throw keeps the ground that it had, since whoever stepped onto that would fall. */
  function listInScene(scene: Scene): Part[] {
    try {
      readScene(scene);
      return listLast(scene);
    } catch (error) {
      return [partThatFails(error), ...listLast(scene)];
    }
  }

  // Those who stand on the ground that it replaces follow the change.
  if (game.ready && sources.some(({ module }) => module === id)) refresh();
  addSource({ module: id, listInScene });
  return { refresh };
}
