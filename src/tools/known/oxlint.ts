import { callsWith } from "../calls.ts";
import { countedBy, linter } from "./linter.ts";

export const oxlint = linter("oxlint", {
  heedsGitignore: true,
  rewrites: callsWith(["oxlint"], ["--fix"]),
  references: { flags: ["-c"], keys: ["extends"] },
  reader: countedBy("Found ", /^Found (\d+ warnings? and \d+ errors?)\.$/),
  loads: ["**/.oxlintrc.{json,jsonc}", "**/oxlint.config.*", "**/.eslintignore"],
});
