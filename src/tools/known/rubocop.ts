import { callsWith } from "../calls.ts";
import { linter } from "./linter.ts";

export const rubocop = linter("rubocop", {
  rewrites: callsWith(["rubocop"], ["-a", "-A", "-x", "--autocorrect", "--autocorrect-all", "--auto-correct"]),
  loads: ["**/.rubocop", "**/.rubocop*.yml"],
  references: { flags: ["-c"], keys: ["require", "inherit_from", "plugins"] },
  suppression: {
    files: ["**/*.rb", "**/*.rake"],
    marker: /^#\s*(rubocop\s*:\s*(?:disable|todo) +[\w/]+(?:\s*,\s*[\w/]+)*)/,
  },
});
