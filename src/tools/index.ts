export { reuseInstalledBytecode } from "./bytecode.ts";
export { cleanEnvironment } from "./environment.ts";
export { COVERAGE_TOOLS, GO_BUILD, WARNING_FILTERS } from "./known/coverage.ts";
export { heedsGitignore, rewritesSources } from "./questions.ts";
export { CACHES, RUNNERS, runnersNamed, runnersOn } from "./registry.ts";
export { readSummary } from "./summary/read.ts";
export { canHoldSuppressions, findSuppressions } from "./suppressions.ts";
export type { Runner, Silenceable } from "./types.ts";
