import { NO_FILES } from "../../repo/files.ts";
import { parseShell } from "../../shell/parse.ts";
import { allCommands, argvOf, type Command, stepsOf } from "../../shell/syntax.ts";
import { isPredicate, isSearch, programOf } from "../../shell/utilities.ts";
import { rewritesSources } from "../../tools/index.ts";
import { effectsOf, namesOf } from "../../tools/tasks/effects.ts";
import { kindsOfToolsIn } from "../../tools/tasks/mentions.ts";
import { traceRoute } from "../../tools/tasks/trace.ts";
import type { Effect } from "../../tools/tasks/types.ts";
import { isTool } from "./shell.ts";

/** What a command is run for, as far as its words tell. */
export type Purpose =
  /** It changes something, or calls a service that somebody has to start. */
  | "action"
  /** Tests, a linter or a build: it needs nothing but the project. */
  | "check"
  /** It looks at files. */
  | "inspection"
  | "unknown";

const HARMLESS: Effect[] = ["builds", "lists-changes", "only-reports"];
const CHECK_NAME =
  /(?:^|[^a-z])(?:tests?|lint|(?:type)?check|verify|validate|vet|analy[sz]e|coverage|e2e|quality)(?![a-z])/;
const ACTION_NAME =
  /(?:^|[^a-z])(?:migrat\w+|upgrade|seed|deploy|publish|release|push|reset|setup|install|format|fmt|fix|watch|ui|open|archive)(?![a-z])/;
const ACTORS = ["curl", "wget", "psql", "ssh", "kubectl", "gh", "rm", "mv", "cp", "mkdir", "touch", "chmod", "tee"];

export function purposeOf(command: string): Purpose {
  const { pipelines } = parseShell(command);
  if (allCommands(pipelines).some(isAction) || rewritesSources(traceRoute(command, ".", NO_FILES))) return "action";
  const steps = stepsOf(pipelines).flatMap(({ stages }) => stages.slice(0, 1));
  const purposes = steps.filter((step) => programOf(argvOf(step)) !== "cd").map(purposeOfStep);
  if (purposes.length === 0 || purposes.includes("unknown")) return "unknown";
  return purposes.includes("inspection") ? "inspection" : "check";
}

function isAction(step: Command): boolean {
  const argv = argvOf(step);
  if (ACTORS.includes(programOf(argv)) || effectsOf(argv).some((effect) => !HARMLESS.includes(effect))) return true;
  // "format:check" and "test_migrations" check; "test:watch" never ends.
  const names = namesOf(argv);
  const onlyChecks = names.some((name) => /check|^(?:.*\/)?test[_-]/.test(name)) || callsChecker(argv);
  return !onlyChecks && names.some((name) => ACTION_NAME.test(name));
}

function callsChecker(argv: string[]): boolean {
  return kindsOfToolsIn(argv).some((kind) => kind !== "build");
}

function purposeOfStep(step: Command): Purpose {
  const argv = argvOf(step);
  if (isPredicate(step) || isSearch(argv)) return "inspection";
  // The product's own `build` or `check` verb may need anything.
  const [program = "", ...verbs] = namesOf(argv);
  const isKnown = isTool(program) || kindsOfToolsIn([program]).length > 0;
  const hasCheckVerb = isKnown && (effectsOf(argv).includes("builds") || verbs.some((name) => CHECK_NAME.test(name)));
  return hasCheckVerb || callsChecker(argv) || CHECK_NAME.test(program) ? "check" : "unknown";
}
