// What a frame of the drag preview costs.
import { contour, scatterWalls } from "./maps.js";
import { atTable, startCpuClock } from "./tables.js";

const RULESETS = ["classic", "adnd", "geometric", "5e", "sized-5e", "3.5e", "pf2e", "d20-advanced"];
const GARGANTUAN = { size: 4, hp: 700, max: 700, system: { traits: { size: "grg" } } };

/** Refreshes one token's ruler for a drag so many spaces east, in a frame of its own, and gives the label. */
function previewDrag([index, east]) {
  const { _source, object } = canvas.scene.tokens.contents[index];
  const { y, elevation } = _source;
  const foundPath = [_source.x, _source.x + east * 100].map((x) => ({ x, y, elevation, action: "walk" }));
  return new Promise((resolve) =>
    requestAnimationFrame(() => {
      object.ruler.refresh({ plannedMovement: { [game.user.id]: { foundPath } } });
      resolve(canvas.interface.children.find(({ name }) => name === "hard-landing-preview")?.children[0].text ?? "");
      object.ruler.clear();
    }),
  );
}

/** The milliseconds and the label of each token's preview, in the player's window. */
async function previewEach(table, spaces) {
  const clock = await startCpuClock(table.player, "ScriptDuration");
  const frames = [];
  for (const index of table.scenario.tokens.keys()) {
    const label = await table.player.evaluate(previewDrag, [index, spaces]);
    frames.push({ label, time: await clock.lap() });
  }
  await clock.stop();
  return frames;
}

async function previewInEachRuleset(table, spaces) {
  const results = [];
  for (const ruleset of RULESETS) {
    await table.step({ set: { ruleset } });
    results.push({ ruleset, frames: await previewEach(table, spaces) });
  }
  return results;
}

const slowestFirst = (frames) => frames.toSorted((a, b) => b.time - a.time);

const LANDINGS = [{}, { spikes: 4 }, { surface: "water" }, { surface: "rough", spikes: 2 }, { surface: "very-soft" }];

/** A long hand-drawn cliff, with a gargantuan token on it above each of these drops. */
function buildCliff(drops, width = 14) {
  const [top, length] = [Math.max(...drops.map(({ feet }) => feet)), drops.length * 6];
  const edge = contour(2000, [0, 0], 30).map(([x, y], index) => [
    width + (Math.hypot(x, y) - 30) / 4,
    (index * length) / 1999,
  ]);
  return {
    system: "dnd5e",
    settings: { overlay: false },
    size: [width + 16, length],
    walls: scatterWalls(2000, [0, 0, 2, length]),
    areas: [
      { kind: "ledge", height: top, polygon: [...edge, [0, length], [0, 0]] },
      ...drops.map(({ feet, ...landing }, row) => ({
        kind: "ledge",
        height: top - feet,
        rect: [width + 1, row * 6, 15, 6],
        ...landing,
      })),
    ],
    // These hit points lie within what most drops can deal, so the chance of losing them all has to be summed.
    tokens: drops.map((_, row) => ({ id: `t${row}`, at: [4, row * 6 + 1], elevation: top, ...GARGANTUAN, hp: 60 })),
  };
}

/** The 95th centile of a hundred different drops of up to 1,000 ft, in the ruleset where that is slowest. */
export function timeUsualPreview() {
  const drops = Array.from({ length: 100 }, (_, index) => ({ feet: 1000 - index * 9, ...LANDINGS[index % 5] }));
  return atTable(buildCliff(drops), async (table) => {
    // A window's first frames, before its code is compiled, are timed by `timeLongestPreview`.
    await previewEach(table, 14);
    const centiles = (await previewInEachRuleset(table, 14)).map(({ ruleset, frames }) => {
      // A chance of 0% is not shown.
      const felling = frames.filter(({ label }) => label.includes("%"));
      if (new Set(frames.map(({ label }) => label)).size < drops.length || felling.length < drops.length / 2)
        throw new Error(`In ${ruleset}, not every frame showed the odds of a new drop.`);
      return { name: ruleset, time: frames.map(({ time }) => time).sort((a, b) => a - b)[94] };
    });
    return slowestFirst(centiles)[0];
  });
}

/** The 95th centile of a hundred different tumbles down a hill of 5,000 corners and two contours. */
export function timeHillPreview() {
  const sloped = { kind: "ledge", sides: "slope", footing: "always" };
  const scenario = {
    system: "dnd5e",
    settings: { overlay: false },
    size: [100, 100],
    areas: [
      { ...sloped, height: 30, run: 50, polygon: contour(3000, [50, 50], 30) },
      { ...sloped, height: 60, polygon: contour(2000, [50, 50], 20) },
    ],
    tokens: Array.from({ length: 100 }, (_, index) => ({
      id: `t${index}`,
      at: [56 + (index % 4), 38 + Math.floor(index / 4)],
      elevation: 60,
    })),
  };
  return atTable(scenario, async (table) => {
    await previewEach(table, 20);
    const frames = await previewEach(table, 20);
    if (frames.some(({ label }) => !/\dd\d/.test(label))) throw new Error("Not every frame showed a tumble's dice.");
    return { name: "a hill", time: slowestFirst(frames)[5].time };
  });
}

/** As many legs as a fall may have: slopes of two kinds by turns, with a drop after each. */
const MOUNTAIN = {
  system: "dnd5e",
  settings: { overlay: false },
  size: [2600, 16],
  walls: scatterWalls(5000, [0, 10, 2600, 5]),
  areas: [
    { kind: "ledge", rect: [0, 0, 6, 8], height: 99_000 },
    ...Array.from({ length: 499 }, (_, index) => ({
      kind: "slope",
      rect: [6 + index * 5, 0, 5, 8],
      top: 99_000 - index * 198,
      bottom: 98_980 - index * 198,
      downhill: "east",
      texture: index % 2 ? "rough" : "normal",
      footing: "always",
    })),
  ],
  tokens: [{ id: "t", at: [1, 2], elevation: 99_000, ...GARGANTUAN }],
};

/** The slowest frame, a window's very first included, of the worst falls that the limits allow: the median of three windows. */
export async function timeLongestPreview() {
  const heights = [100_000, 50_000, 20_000, 10_000, 7000, 5000, 3000, 2000, 1000];
  const landings = [{}, { spikes: 100 }, { spikes: 30, surface: "rough" }, { surface: "very-soft", spikes: 10 }];
  const drops = heights.flatMap((feet) => landings.map((landing) => ({ feet, ...landing })));
  const cases = [
    ["a deep drop", buildCliff(drops), 14],
    ["a drag of 100 spaces", buildCliff(drops.slice(-4), 100), 100],
    ["a mountain", MOUNTAIN, 6],
  ];
  const longest = [];
  for (const [name, scenario, spaces] of cases) {
    const windows = [];
    for (let turn = 0; turn < 3; turn++) {
      const results = await atTable(scenario, (table) => previewInEachRuleset(table, spaces));
      const frames = results.flatMap(({ ruleset, frames }) =>
        frames.map((frame) => ({ ...frame, name: `${name} in ${ruleset}` })),
      );
      if (frames.some(({ label }) => !label)) throw new Error(`Some frame of ${name} had no preview.`);
      windows.push(slowestFirst(frames)[0]);
    }
    longest.push(slowestFirst(windows)[1]);
  }
  return slowestFirst(longest)[0];
}
