import { callsWith } from "../calls.ts";
import { SCRIPT_FILES } from "./javascript.ts";
import { linter } from "./linter.ts";

export const prettier = linter("prettier", {
  heedsGitignore: true,
  rewrites: callsWith(["prettier"], ["-w", "--write"]),
  loads: ["**/.prettierrc", "**/.prettierrc.*", "**/prettier.config.*", "**/.prettierignore", "**/.editorconfig"],
  mixed: [{ file: "package.json", keys: [["prettier"]] }],
  references: { keys: ["plugins"] },
  suppression: { files: SCRIPT_FILES, marker: /^\/[/*]\s*(prettier-ignore)\s*(?:\*\/)?$/ },
});
