import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/fixtures/**"],
    // Most tests drive real git and real runners, on machines of any speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
