import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/fixtures/**"],
    // By default a core is left free, which on two cores doubles the time.
    maxWorkers: "100%",
    // Most tests drive real git and real runners, on machines of any speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
