// Opens tables for the benchmark, and measures what their windows spend.
import { fileURLToPath } from "node:url";
import { openTable } from "../../host/table.js";

export const NO_MODULE = fileURLToPath(new URL("../../test/systems/empty-module", import.meta.url));

/** Uses a table, and throws if any of its windows had an error. */
export async function atTable(scenario, use, options) {
  const table = await openTable(scenario, { writeDelay: 0, ...options });
  try {
    table.writes.length = table.socketMessages.length = 0;
    const result = await use(table);
    if (table.errors.length) throw new Error(table.errors.join("\n"));
    return result;
  } finally {
    await table.close();
  }
}

export const isOurs = ({ callFrame }) => callFrame.url.includes("/modules/hard-landing/");

export const inspect = (page) => page.context().newCDPSession(page);

/** Milliseconds for which the GM's window has any of the module's code on its stack, during a job and all that follows. */
export async function timeOurCode(table, job) {
  const session = await inspect(table.gm);
  await session.send("Profiler.enable");
  await session.send("Profiler.setSamplingInterval", { interval: 100 });
  await session.send("Profiler.start");
  await job();
  await table.quiet();
  const { nodes, samples, timeDeltas } = (await session.send("Profiler.stop")).profile;
  await session.detach();

  const ours = new Set();
  // A caller is listed before those that it calls.
  for (const node of nodes)
    if (ours.has(node.id) || isOurs(node)) for (const id of [node.id, ...(node.children ?? [])]) ours.add(id);
  // Samples are counted, and not their gaps added up, so that time lost to another process is left out.
  const usualGap = timeDeltas.toSorted((a, b) => a - b)[timeDeltas.length >> 1];
  return (samples.filter((id) => ours.has(id)).length * usualGap) / 1000;
}

/** Counts the CPU time of a window's main thread, by one of Chromium's metrics. Each `lap` gives milliseconds. */
export async function startCpuClock(page, metric) {
  const session = await inspect(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  let last = 0;
  const lap = async () => {
    const before = last;
    last = (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === metric).value * 1000;
    return last - before;
  };
  await lap();
  return { lap, stop: () => session.detach() };
}

/** Milliseconds of CPU time that the GM's window takes in all, for a job and all that follows. */
export async function timeWindow(table, job) {
  const clock = await startCpuClock(table.gm, "TaskDuration");
  await job();
  await table.quiet();
  return clock.lap().finally(clock.stop);
}

/** Measures two tables in rotation, after a turn to warm up. Gives the median of each. */
export const compareTables = ([first, second], measure, options = [], turns = 5) =>
  atTable(
    first,
    (one) =>
      atTable(
        second,
        async (other) => {
          const results = [[], []];
          for (let turn = 0; turn <= turns; turn++)
            for (const [index, table] of [one, other].entries()) results[index].push(await measure(table, turn, index));
          return results.map((all) => all.slice(1).sort((a, b) => a - b)[turns >> 1]);
        },
        options[1],
      ),
    options[0],
  );
