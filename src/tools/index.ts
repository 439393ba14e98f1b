export { reuseInstalledBytecode } from "./bytecode.ts";
export { cleanEnvironment } from "./environment.ts";
export { COVERAGE_TOOLS, missedCoverage, printsCoverage, showsCoverage } from "./known/coverage.ts";
export { GO_BUILD, heedsBuildTags } from "./known/go/build-tags.ts";
export { WARNING_FILTERS } from "./known/warnings.ts";
export { listsDependencies, manifestOf, marksProject } from "./lock-files.ts";
export { asksForReport } from "./names/stale.ts";
export {
  callsNodeTool,
  couldNotStart,
  heedsGitignore,
  INLINE_TESTS,
  isKnownCall,
  isolationOf,
  isWholeCheck,
  mayReadDocuments,
  maySayNothing,
  missingToolIn,
  passesQuietly,
  rewritesSources,
  setsCoverageFloor,
} from "./questions.ts";
export { CACHES, RUNNERS, runnersNamed, runnersOn } from "./registry.ts";
export { readSummary } from "./summary/read.ts";
export { canHoldSuppressions, type Found, findSuppressions, mayHaveMarkers } from "./suppressions.ts";
export type { Runner, Silenceable } from "./types.ts";
