import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      { test: { name: "unit", include: ["test/**/*.test.js"], exclude: ["test/**/*.browser.test.js"] } },
      {
        test: {
          name: "browser",
          include: ["test/**/*.browser.test.js"],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
    ],
    maxWorkers: 2,
  },
});
