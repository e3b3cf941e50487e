// Measures the module against its targets, and exits with 1 if it misses any. Arguments name the lines to run.
import { execFileSync } from "node:child_process";
import { rollup } from "rollup";
import { closeBrowser } from "../../host/table.js";
import { compileSources } from "../compile.js";
import { measureLongHistory, timeLongLog } from "./campaign.js";
import { timeAttackRolls, timePlainRolls } from "./chat.js";
import {
  timeDoor,
  timeEditingOne,
  timeFirstDrawing,
  timeMovingTiles,
  timeSceneFlag,
  timeStroke,
  timeWalls,
} from "./editing.js";
import { timeFilling, timeFirstFill } from "./filling.js";
import { timeHillPreview, timeLongestPreview, timeUsualPreview } from "./preview.js";
import { countIdleWrites, weighFall, weighRope, weighScripts } from "./writes.js";

const FRAME = 1000 / 60;

const bundle = await rollup({ input: "tools/bench/judging.js", plugins: compileSources() });
const { output } = await bundle.generate({});
const { timeCrowding, timeFalls, timePaintedMap, timeScan, timeTumbles } = await import(
  `data:text/javascript,${encodeURIComponent(output[0].code)}`
);

const round = (value) => Number(value.toPrecision(3));
const ratio = (measure, unit) => async () => {
  const [first, second] = await measure();
  return [first / second, `${round(first)} to ${round(second)} ${unit}`];
};
const inFrames = (measure) => async () => {
  const { name, time } = await measure();
  return [time / FRAME, `${round(time)} ms, ${name}`];
};

const falls = {};
const fallOf = (count) => (falls[count] ??= weighFall(count));
const groups = (pick) => async () => [pick(await fallOf(100)), pick(await fallOf(10))];

const ropes = {};
const ropeOf = (count) => (ropes[count] ??= weighRope(count));
const parties = (pick) => async () => [pick(await ropeOf(20)), pick(await ropeOf(5))];

/** Picks one result of a measurement that several lines share, and that is made once. */
function share(measure) {
  let results;
  return (name) => async () => (await (results ??= measure()))[name];
}
const longLog = share(timeLongLog);
const longHistory = share(measureLongHistory);

function growthOfMemory() {
  const env = { ...process.env, MANY_TABLES: "1" };
  const [few, many] = JSON.parse(execFileSync(process.execPath, ["tools/bench/memory.js"], { env }));
  return [Math.max(0, many - few) / 9000, `${few} and ${many} bytes`];
}

/** Each line's name, what it measures, its target, and the function that gives its figure. */
// prettier-ignore
const LINES = [
  ["corners", "judging a fall beside 5,000 corners, against 500", { most: 2 }, ratio(timeFalls, "µs")],
  ["hill", "a move and a tumble on a hill of 5,000 corners, against 500", { most: 2 }, ratio(timeTumbles, "µs")],
  ["hill", "frames for the preview of a tumble down it, 95th centile", { most: 0.25 }, inFrames(timeHillPreview)],
  ["areas", "judging a move among 2,000 areas, against 20", { most: 1.5 }, ratio(timeCrowding, "µs")],
  ["scan", "times faster than a scan of 2,000 bounding boxes", { least: 10 }, ratio(timeScan, "µs")],
  ["painted", "judging a move among 2,000 painted shapes, against as many markings", { most: 1.2 }, ratio(timePaintedMap, "µs")],
  ["stroke", "a stroke of Terrain Height Tools among 2,000 shapes, against 200", { most: 2 }, ratio(timeStroke, "ms")],
  ["door", "opening a door, 2,000 corners against 200", { most: 1.5 }, ratio(timeDoor, "ms")],
  ["flag", "changing a scene's flag, 2,000 corners against 200", { most: 1.5 }, ratio(timeSceneFlag, "ms")],
  ["walls", "creating 5,000 walls, against the module off", { most: 1.5 }, ratio(timeWalls, "ms")],
  ["tiles", "moving 500 marked tiles, against 50", { most: 12 }, ratio(timeMovingTiles, "ms")],
  ["edit", "editing one area among 500, against 50", { most: 2 }, ratio(timeEditingOne, "ms")],
  ["overlay", "first drawing the overlay, ten times the corners", { most: 15 }, ratio(timeFirstDrawing, "ms")],
  ["fill", "frames for Fill's preview among 2,000 walls", { most: 3 }, inFrames(timeFirstFill)],
  ["fill", "Fill's preview among 2,000 walls, against 200", { most: 15 }, ratio(timeFilling, "ms")],
  ["idle", "writes and messages for a move that changes nothing", { most: 0 }, async () => [await countIdleWrites()]],
  ["writes", "writes for one plain fall", { most: 6 }, async () => [(await fallOf(1)).fall.writes]],
  ["writes", "writes for 100 falls at once, against 10", { most: 10 }, ratio(groups(({ fall }) => fall.writes), "writes")],
  ["bytes", "bytes for 100 falls at once, against 10", { most: 12 }, ratio(groups(({ fall }) => fall.bytes / 1000), "KB")],
  ["bytes", "bytes for Undo all of 100, against 10", { most: 12 }, ratio(groups(({ undo }) => undo.bytes / 1000), "KB")],
  ["rope", "time for a rope of 20 that all fall, against 5", { most: 6 }, ratio(parties(({ time }) => time), "ms")],
  ["rope", "writes for that, likewise", { most: 4 }, ratio(parties(({ writes }) => writes), "writes")],
  ["rope", "bytes for that, likewise", { most: 5 }, ratio(parties(({ bytes }) => bytes / 1000), "KB")],
  ["log", "a move, 1,000 cards against 100", { most: 1.5 }, ratio(longLog("move"), "ms")],
  ["log", "a move that ends in a fall, likewise", { most: 1.5 }, ratio(longLog("fall"), "ms")],
  ["log", "a change of hit points, likewise", { most: 1.5 }, ratio(longLog("hurt"), "ms")],
  ["log", "a tick of the clock, likewise", { most: 1.5 }, ratio(longLog("tick"), "ms")],
  ["log", "a combat turn, likewise", { most: 1.5 }, ratio(longLog("turn"), "ms")],
  ["chat", "drawing 300 plain rolls, against the module off", { most: 1.1 }, ratio(timePlainRolls, "ms")],
  ["chat", "drawing 300 of dnd5e's attacks that push nobody, likewise", { most: 1.1 }, ratio(timeAttackRolls, "ms")],
  ["history", "a tick when Fallen, 50 cards and 400 events against 1 and 10", { most: 2 }, ratio(longHistory("tick"), "ms")],
  ["history", "bytes for a blow when Fallen, 400 events against 10", { most: 2 }, ratio(longHistory("bytes"), "KB")],
  ["preview", "frames for the preview of a new drop, 95th centile", { most: 0.25 }, inFrames(timeUsualPreview)],
  ["longest", "frames for the longest preview", { most: 3 }, inFrames(timeLongestPreview)],
  // The smallest object is 12 bytes, so anything that is kept for each move shows well above this.
  ["memory", "bytes more held for each move, from 1,000 to 10,000", { most: 4 }, growthOfMemory],
  ["script", "KB of script that a player's window fetches, gzipped", { most: 90 }, async () => [(await weighScripts()) / 1000]],
];

const wanted = process.argv.slice(2);
const unknown = wanted.filter((name) => !LINES.some(([each]) => each === name));
if (unknown.length) throw new Error(`The benchmark has no line called ${unknown.join(" or ")}.`);

let missed = 0;
try {
  for (const [name, title, { least, most }, measure] of LINES) {
    if (wanted.length && !wanted.includes(name)) continue;
    const [value, detail = ""] = await measure();
    const [met, target] = least ? [value >= least, `at least ${least}`] : [value <= most, `at most ${most}`];
    missed += Number(!met);
    console.log(`${met ? "ok  " : "MISS"} ${name.padEnd(7)} ${title}: ${round(value)} (${target}) ${detail}`);
  }
} finally {
  await closeBrowser();
}
process.exit(missed ? 1 : 0);
