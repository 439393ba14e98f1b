import { PYTHON_FILES, SCRIPT_FILES } from "./tools/languages.ts";
import type { Silenceable } from "./types.ts";

/** Comments that take lines out of a coverage figure, whichever runner measures it. */
export const COVERAGE_TOOLS: Silenceable[] = [
  {
    suppression: {
      files: SCRIPT_FILES,
      marker:
        /^\/[/*]\s*(node:coverage (?:disable|ignore next)|(?:c8|v8|istanbul)\s+ignore\s+(?:next|start|file|if|else))\b/,
    },
  },
  { suppression: { files: PYTHON_FILES, marker: /^#\s*(pragma[:\s]\s*no\s*(?:cover|branch))\b/i } },
  { suppression: { files: ["**/*.rb"], marker: /^#\s*(:nocov:)/ } },
];

/** A build constraint that nothing meets takes a whole file from every `go` command. */
export const GO_BUILD: Silenceable = {
  suppression: {
    files: ["**/*.go"],
    marker: /^\/\/ ?((?:go:|\+)build +(?:ignored?|never|none|false|exclude|skip))\s*$/,
  },
};
