import { calls } from "../calls.ts";
import { ONLY_REPORTS } from "./formatters.ts";
import { linter } from "./linter.ts";
import { inPyproject, pythonLoads, UNFORMATTED_PYTHON, wouldReformat } from "./python.ts";

export const black = linter("black", {
  loads: pythonLoads("black"),
  mixed: [inPyproject("black")],
  rewrites: calls(["black"], { unless: ONLY_REPORTS }),
  complaint: wouldReformat,
  suppression: UNFORMATTED_PYTHON,
});
