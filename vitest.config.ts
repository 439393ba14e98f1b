import { defineConfig } from "vitest/config";

const UNIT = "test/**/*.unit.test.ts";
// Most tests drive real git and real runners, on machines of any speed.
const PATIENCE = { testTimeout: 180_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    // By default a core is left free, which on two cores doubles the time.
    maxWorkers: "100%",
    projects: [
      // These are pure, so they can share a process and the modules that it has loaded.
      { test: { name: "unit", include: [UNIT], isolate: false, ...PATIENCE } },
      {
        test: {
          name: "command",
          include: ["test/**/*.test.ts"],
          exclude: ["test/fixtures/**", UNIT],
          globalSetup: "test/support/build.ts",
          ...PATIENCE,
        },
      },
    ],
  },
});
