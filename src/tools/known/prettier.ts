import { callsWith } from "../calls.ts";
import { inOneLine } from "../problems/shapes.ts";
import { SCRIPT_FILES } from "./javascript.ts";
import { linter } from "./linter.ts";

export const prettier = linter("prettier", {
  heedsGitignore: true,
  readsDocuments: true,
  rewrites: callsWith(["prettier"], ["-w", "--write"]),
  loads: ["**/.prettierrc", "**/.prettierrc.*", "**/prettier.config.*", "**/.prettierignore", "**/.editorconfig"],
  mixed: [{ file: "package.json", keys: [["prettier"]] }],
  references: { keys: ["plugins"] },
  complaint: inOneLine(/^\[warn\] (\S.{0,300}\.\w+)$/, "is not formatted"),
  suppression: { files: SCRIPT_FILES, marker: /^\/[/*]\s*(prettier-ignore)\s*(?:\*\/)?$/ },
});
