import { gmOnly, post } from "../../foundry/chat";
import { flagOf, generation, ID, off, on, stamped, write, type Data } from "../../foundry/documents";
import { shapeOf } from "../../foundry/markings";
import { view } from "../../foundry/scenes";
import { t } from "../../foundry/text";
import { spotOf } from "../../foundry/tokens";
import { SPACE, type Scenario } from "../../scenario";
import { boxOf } from "../../terrain/geometry";
import { attempt, pause, skipped, type Finding } from "./finding";
import { withScratch, type Scratch } from "./scratch";

/** What the stand-in assumes of Foundry where its documentation is silent. Each probe gives whether that holds here. */

const BENCH: Scenario = {
  name: "",
  size: [20, 20],
  areas: [{ kind: "patch", rect: [3, 0, 2, 3] }],
  walls: [[0, 10, 20, 10]],
  surfaces: [{ rect: [0, 0, 20, 20], elevation: 10 }],
  tokens: [{ id: "probe", at: [1, 1] }],
};

interface Leg {
  movement: Movement;
  options: Data;
}

interface Bench extends Scratch {
  token: TokenDocument;
  /** Moves the token from its starting place, unjudged, and gives each leg of the move. */
  go(spots: [number, number, number?][], options?: Data): Promise<Leg[]>;
}

async function heard<Args extends unknown[]>(
  hook: string,
  quiet: () => Promise<void>,
  work: () => Promise<unknown>,
): Promise<Args[]> {
  const calls: Args[] = [];
  const id = on(hook, (...args: Args) => void calls.push(args));
  await work()
    .then(quiet)
    .finally(() => off(hook, id));
  return calls;
}

function benchOf(scratch: Scratch): Bench {
  const token = scratch.scene.tokens.contents[0]!;
  const movable = token as unknown as { move(waypoints: object[], options: Data): Promise<boolean> };
  const go: Bench["go"] = async (spots, options) => {
    await movable.move([{ x: SPACE, y: SPACE, elevation: 0, action: "displace" }], {
      [ID]: { judged: true },
      animate: false,
    });
    const waypoints = spots.map(([x, y, elevation = 0]) => ({
      x: x * SPACE,
      y: y * SPACE,
      elevation,
      checkpoint: true,
    }));
    const move = (): Promise<unknown> =>
      movable.move(waypoints, { [ID]: { judged: true }, animate: false, ...options });
    const calls = await heard<[unknown, Movement, Data]>("moveToken", scratch.quiet, move);
    return calls.map(([, movement, options]) => ({ movement, options }));
  };
  return { ...scratch, token, go };
}

const THREE_LEGS: [number, number][] = [
  [1, 4],
  [1, 6],
  [1, 8],
];
const UNHINDERED = { constrainOptions: { ignoreWalls: true } };
const probed = (value: number): Data => ({ [ID]: { judged: true, riding: stamped("probe", { value }) } });
const probeOn = (token: TokenDocument): number | undefined => flagOf<{ value: number }>(token, "probe")?.value;

const PROBES: Record<string, (bench: Bench) => Promise<boolean>> = {
  waypoints: async ({ go }) => (await go([[1, 4]]))[0]!.movement.passed.waypoints.every(({ y }) => y > SPACE),
  intermediate: async ({ go }) =>
    (await go([[1, 4]]))[0]!.movement.passed.waypoints.filter(({ intermediate }) => intermediate).length === 2,
  tiles: async ({ go }) => (await go([[7, 1]])).length === 1,
  async chain({ go }) {
    const legs = await go(THREE_LEGS);
    return (
      legs[2]?.movement.chain.join() ===
      legs
        .slice(0, 2)
        .map(({ movement }) => movement.id)
        .join()
    );
  },
  options: async ({ go }) => (await go(THREE_LEGS)).filter(({ options }) => options[ID]).length === THREE_LEGS.length,
  riding: async ({ go, token }) => (await go([[1, 2]], probed(1))).length === 1 && probeOn(token) === 1,
  walls: async ({ go, token }) => (await go([[1, 12]], UNHINDERED), spotOf(token).y === 12 * SPACE),
  surfaces: async ({ go, token }) => (await go([[1, 1, 20]], UNHINDERED), spotOf(token).elevation === 20),
  unchanged: async ({ token, quiet }) =>
    (await heard("updateToken", quiet, () => write(token, { name: token.name }))).length === 0,
  async duplicate({ messages }) {
    const { id } = await post({ content: ID }, gmOnly());
    const data = { _id: id, content: ID, whisper: [game.user.id] };
    const again = await ChatMessage.implementation.create(data, { keepId: true }).catch(() => undefined);
    messages.splice(0, Infinity, game.messages.get(id!)!);
    return Boolean(again);
  },
};

const ON_CANVAS: typeof PROBES = {
  async animation({ go, token }) {
    await go([[1, 3]], { animate: true });
    const waiting = new Promise((resolve) => setTimeout(resolve, 4000, false));
    return (
      (await Promise.race([Promise.resolve(Reflect.get(token.object!, "movementAnimationPromise")), waiting])) !== false
    );
  },
  async undo({ go, token, quiet }) {
    await go([[1, 2]], probed(2));
    await go([[1, 3]], probed(3));
    const [call] = await heard<[unknown, Movement]>("moveToken", quiet, () => canvas.tokens!.undoHistory());
    return call?.[1].method === "undo" && probeOn(token) === 2;
  },
  async pivot({ scene, quiet }) {
    const tile = scene.tiles.contents[0]!;
    await write(tile, { rotation: 90, ...(generation() >= 14 && { texture: { anchorX: 0, anchorY: 0 } }) });
    await quiet();
    const [{ minX, minY }, { x, y }] = [boxOf(shapeOf(tile).flat()), tile.object!.bounds];
    return Math.abs(minX - x) < 2 && Math.abs(minY - y) < 2;
  },
  background: async () => typeof Reflect.get(canvas.primary?.background ?? {}, "elevation") === "number",
};

const NOT_RUN = { sender: "seats", windows: "seats", stop: "seats", regions: "unused", hud: "typing" };

export async function probe(): Promise<Finding[]> {
  const viewed = canvas.scene;
  const nameOf = (key: string): string => t(`SelfCheck.Probe.${key}`);
  const findings = await withScratch(BENCH, async (scratch) => {
    await view(scratch.scene);
    await pause(100);
    const bench = benchOf(scratch);
    const found: Finding[] = [];
    for (const [key, holds] of Object.entries({ ...PROBES, ...ON_CANVAS })) {
      const why =
        key === "surfaces" && generation() < 14 ? "generation" : key in ON_CANVAS && !canvas.ready ? "canvas" : null;
      found.push(
        why
          ? skipped(nameOf(key), why)
          : await attempt(nameOf(key), async () => ((await holds(bench)) ? [] : [t("SelfCheck.untrue")])),
      );
    }
    if (viewed) await view(viewed);
    return found;
  });
  return [...findings, ...Object.entries(NOT_RUN).map(([key, why]) => skipped(nameOf(key), why))];
}
