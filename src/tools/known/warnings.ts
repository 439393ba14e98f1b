import type { Silenceable } from "../types.ts";
import { RUST_ALLOW } from "./cargo/cargo.ts";
import { PYTHON_FILES } from "./python.ts";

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

function inSettings(statement: RegExp): Silenceable {
  return { suppression: { files: ["**/*.toml", "**/*.ini", "**/*.cfg"], statement } };
}
