import { globMatcher } from "../../repo/patterns.ts";
import type { SpecFormat } from "../specs/format.ts";
import { agenticLoop } from "./agentic-loop.ts";
import { backlog } from "./backlog.ts";
import type { Dialect, Source } from "./dialect.ts";
import { featureList } from "./feature-list.ts";
import { gates } from "./gates.ts";
import { goalLoop } from "./goal-loop.ts";
import { goalMode } from "./goal-mode.ts";
import { kiro } from "./kiro.ts";
import { longRun } from "./long-run.ts";
import { loopTask } from "./loop-task.ts";
import { openSpec } from "./openspec.ts";
import { plain } from "./plain.ts";
import { ralph } from "./ralph.ts";
import { specKit } from "./spec-kit.ts";
import { taskmaster } from "./taskmaster.ts";

/** The first that matches reads the goal. */
const DIALECTS: Dialect[] = [longRun, goalMode, goalLoop, loopTask, agenticLoop];

/** These are tried before the others. */
export const SPEC_FORMATS: SpecFormat[] = [gates, backlog, kiro, openSpec, specKit, ralph, taskmaster, featureList];

export function specFormatOf(source: Source): SpecFormat | undefined {
  // A list that lies in one tool's folder may be numbered like another's.
  const matching = SPEC_FORMATS.filter((format) => format.matches(source));
  const isAtHome = ({ places }: SpecFormat): boolean =>
    globMatcher(places.map((place) => `**/${place}`))(source.document.path);
  return matching.length > 1 ? (matching.find(isAtHome) ?? matching[0]) : matching[0];
}

export function dialectOf(source: Source): Dialect {
  return DIALECTS.find((dialect) => dialect.matches(source)) ?? plain;
}
