import type { Call, Route } from "../../../shell/types.ts";
import { on, problems, type Rule } from "../../summary/rules.ts";
import type { Tally } from "../../summary/tally.ts";
import { linter } from "../linter.ts";
import { gradle, hasTask } from "./gradle.ts";
import { ANALYSER_FILES, JVM_SUPPRESSION } from "./jvm.ts";
import { hasGoal, maven } from "./maven.ts";

const GOAL = /^(?:checkstyle|pmd|spotbugs|spotless|detekt):check$/;
const TASK = /(?:^|:)(?:(?:checkstyle|pmd|spotbugs)[A-Z]\w+|detekt|ktlintCheck|spotlessCheck|lint(?:Debug|Release)?)$/;
const WARNING = /^(?:\[ant:\w+\] )?\[WARN(?:ING)?\] /;

function isCalledBy(call: Call): boolean {
  return hasGoal(call, GOAL) || hasTask(call, TASK);
}

/** No total is printed, so after a warning the counts are not known. */
function rules(tally: Tally, { calls }: Route): Rule[] {
  return [on(WARNING, () => tally.runs.length === 0 && calls.some(isCalledBy) && tally.add(problems(null, null)))];
}

/** Checkstyle, PMD, SpotBugs and their like, as goals of Maven or tasks of Gradle. */
export const jvmAnalysers = linter("JVM analysers", {
  isCalledBy,
  loads: [...ANALYSER_FILES, "**/.mvn/*.config", "**/.editorconfig"],
  buildFiles: [maven, gradle].flatMap(({ buildFiles = [] }) => buildFiles),
  reader: { cues: ["[WARN"], rules },
  suppression: JVM_SUPPRESSION,
});
