import type { Silenceable } from "../types.ts";
import { PYTHON_FILES, RUST_ALLOW, SCRIPT_FILES } from "./languages.ts";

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

/** What hides the warnings of a test run or a build, and mends none. */
export const WARNING_FILTERS: Silenceable[] = [
  {
    suppression: {
      files: PYTHON_FILES,
      statement: /^(?!#).*?\b((?:filterwarnings|simplefilter)\(\s*(?:action=)?["']ignore[^"']*["'][^)]*\)?)/,
    },
  },
  inSettings(/^(?:filterwarnings\s*=\s*\[?\s*)?["']?(ignore(?::[^"']*|(?=["']|$)))/),
  inSettings(/^(?:[^#;].*)?(--disable-warnings|no:warnings|-W ?ignore[^\s"']*)/),
  inSettings(/^(\w+\s*=.*"allow")/),
  { suppression: { files: ["**/*.rs"], marker: RUST_ALLOW } },
];

/** A build constraint that nothing meets takes a whole file from every `go` command. */
export const GO_BUILD: Silenceable = {
  suppression: {
    files: ["**/*.go"],
    marker: /^\/\/ ?((?:go:|\+)build +(?:ignored?|never|none|false|exclude|skip))\s*$/,
  },
};

function inSettings(statement: RegExp): Silenceable {
  return { suppression: { files: ["**/*.toml", "**/*.ini", "**/*.cfg"], statement } };
}
