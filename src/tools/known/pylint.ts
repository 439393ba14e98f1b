import { linter } from "./linter.ts";
import { inPyproject, PYTHON_FILES, pythonLoads } from "./python.ts";

export const pylint = linter("pylint", {
  loads: ["**/{pylintrc,.pylintrc,pylintrc.toml,.pylintrc.toml}", ...pythonLoads("pylint")],
  mixed: [inPyproject("pylint")],
  // A bit for each kind of message, from 2 (error) to 16 (convention).
  findingCodes: Array.from({ length: 15 }, (_, index) => 2 * (index + 1)),
  suppression: {
    files: PYTHON_FILES,
    marker: /^#\s*(pylint:\s*(?:disable(?:-next)?\s*=\s*[\w-]+(?:\s*,\s*[\w-]+)*|skip-file))/,
  },
});
