/** What the rest of goalcheck asks about the tools of a check. Each answer comes from the tools' own files. */

import type { Route } from "../shell/types.ts";
import { FORMATTERS } from "./known/formatters.ts";
import { RUNNERS, runnersNamed } from "./registry.ts";

/** Whether a lint check passes over the files that git ignores. */
export function heedsGitignore({ kind, runners }: { kind: string; runners: string[] }): boolean {
  return kind === "lint" && runnersNamed(runners).some((runner) => runner.heedsGitignore);
}

/** Whether a command runs a formatter or a fixer that writes to the sources. */
export function rewritesSources({ calls }: Route): boolean {
  const rewriters = [...FORMATTERS, ...RUNNERS.flatMap(({ rewrites }) => rewrites ?? [])];
  return calls.some((call) => rewriters.some((rewrites) => rewrites(call)));
}
