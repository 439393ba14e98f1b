import { calls } from "../calls.ts";
import { PYTHON_ESCAPES } from "../escapes.ts";
import { countedBy, linter } from "./linter.ts";
import { inPyproject, PYTHON_FILES } from "./python.ts";

export const pyright = linter("pyright", {
  isCalledBy: calls(["pyright", "basedpyright"]),
  reader: countedBy("warning", /^(\d+ errors?, \d+ warnings?), \d+ (?:information|note)s? ?$/),
  loads: ["**/pyrightconfig.json", "**/*.pyi"],
  mixed: [inPyproject("pyright", "basedpyright")],
  references: { flags: ["-p", "--project"], keys: ["extends"] },
  suppression: {
    files: PYTHON_FILES,
    escapes: PYTHON_ESCAPES,
    marker: /^#\s*(pyright:\s*(?:ignore(?:\[[^\]]*\])?|basic\b|report\w+\s*=\s*(?:false|none).*))/,
  },
});
