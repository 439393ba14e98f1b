import { callsWith } from "../calls.ts";
import { additions, each } from "../enabling.ts";
import { countedBy, linter } from "./linter.ts";

export const oxlint = linter("oxlint", {
  heedsGitignore: true,
  rewrites: callsWith(["oxlint"], ["--fix"]),
  references: { flags: ["-c"], keys: ["extends"] },
  enabling: { places: { ".oxlintrc.{json,jsonc}": [[]] }, settings: each("globals env", additions()) },
  reader: countedBy("Found ", /^Found (\d+ warnings? and \d+ errors?)\.$/),
  loads: ["**/.oxlintrc.{json,jsonc}", "**/oxlint.config.*", "**/.eslintignore"],
});
