export { reuseInstalledBytecode } from "./bytecode.ts";
export { cleanEnvironment } from "./environment.ts";
export { CACHES, RUNNERS, runnersNamed, runnersOn } from "./registry.ts";
export { readSummary } from "./summary/read.ts";
export { canHoldSuppressions, findSuppressions } from "./suppressions.ts";
export type { Runner } from "./types.ts";
