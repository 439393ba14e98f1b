import { agenticLoop } from "./agentic-loop.ts";
import type { Dialect, Source } from "./dialect.ts";
import { goalLoop } from "./goal-loop.ts";
import { goalMode } from "./goal-mode.ts";
import { longRun } from "./long-run.ts";
import { loopTask } from "./loop-task.ts";
import { plain } from "./plain.ts";

/** The first that matches reads the goal. */
const DIALECTS: Dialect[] = [longRun, goalMode, goalLoop, loopTask, agenticLoop];

export function dialectOf(source: Source): Dialect {
  return DIALECTS.find((dialect) => dialect.matches(source)) ?? plain;
}
