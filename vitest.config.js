import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/** The files that take longest. One that started late would run on alone at the end. */
const LONGEST = ["scenarios", "self-check", "trust", "fallen", "support", "soak", "demo", "traps", "play"];
const rankFile = ({ moduleId }) => {
  const index = LONGEST.findIndex((name) => moduleId.includes(`/${name}.`));
  return index < 0 ? LONGEST.length : index;
};

class LongestFirst extends BaseSequencer {
  async sort(files) {
    return (await super.sort(files)).sort((a, b) => rankFile(a) - rankFile(b));
  }
}

// A window that runs in Node is gone before optimising its code has paid.
const execArgv = [
  "--max-opt=1",
  "--no-flush-bytecode",
  "--single-threaded-gc",
  "--min-semi-space-size=64",
  "--max-semi-space-size=64",
  "--initial-old-space-size=512",
];

// Without isolation a worker goes on from file to file, and keeps its browser and the code that it has compiled.
const shared = { isolate: false, testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig(({ mode }) => ({
  test: {
    projects: [
      {
        test: {
          ...shared,
          name: "unit",
          include: ["test/**/*.test.js"],
          exclude: ["test/**/*.{browser,install}.test.js"],
        },
      },
      // These install the package elsewhere, which needs the registry.
      { test: { ...shared, name: "install", include: ["test/**/*.install.test.js"] } },
      {
        test: {
          ...shared,
          name: "browser",
          execArgv,
          // These need no transforming, and run faster without.
          server: { deps: { external: [/\/host\/(?!.*\.test\.js)/, /\/node-window\//] } },
          include: ["test/**/*.browser.test.js"],
          globalSetup: "test/unzip-release.js",
          maxConcurrency: 5,
          env: { MANY_TABLES: "1", RUN_SIZE: mode },
        },
      },
    ],
    // A table spends over half of its time waiting for the module's timers.
    maxWorkers: Math.min(3 * availableParallelism(), 8),
    sequence: { sequencer: LongestFirst },
  },
}));
