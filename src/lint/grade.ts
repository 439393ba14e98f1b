import { posix } from "node:path";
import { demandsTests, parseExpectation } from "../expect/parse.ts";
import type { Criterion, Goal, Layer } from "../goal/types.ts";
import { unknownRunnerOn } from "../protect/unknown-runners.ts";
import type { Files } from "../repo/files.ts";
import type { Route } from "../shell/types.ts";
import { asksForReport } from "../tools/index.ts";
import { traceRoute } from "../tools/tasks/trace.ts";
import { blindSpot } from "./cannot-fail.ts";
import { dangerIn } from "./dangers.ts";
import { covers, type Project, projectOf, protectionOf } from "./protection.ts";
import { serverInText, serversInSetup } from "./servers.ts";
import { type Flaw, type Grade, type GradedCriterion, type Level, PROTECTED, type Warning } from "./types.ts";
import { namesHumanCheck, wordingFlaw } from "./wording.ts";

const STATUS_FILE = /(?:^|\/)(?:state|status|progress|goal|plan)\.md$/i;
const COMMAND_FLAWS: Flaw["kind"][] = ["cannot-fail", "ignored-failure", "dangerous"];

/** Grades a goal from 0 to 4. It reads the project's files and runs nothing. */
export function gradeGoal(goal: Goal, files: Files): Grade {
  return gradeIn(goal, projectOf(goal.terms, files));
}

function gradeIn(goal: Goal, project: Project): Grade {
  const criteria = withCompanions(goal.terms.criteria.map((criterion) => gradeCriterion(criterion, project)));
  const warnings = [
    ...criteria.flatMap(({ criterion: { file, line, id }, flaws }) =>
      flaws.map((flaw) => ({ flaw, file, line, criterion: id })),
    ),
    ...goal.nearMisses.map(
      ({ file, line, text, reason }): Warning => ({
        flaw: { kind: "near-miss", text, reason },
        file,
        line,
        criterion: null,
      }),
    ),
    ...[...serversInSetup(goal.terms), ...flawsOfWhole(goal, criteria)].map((flaw) => ({
      flaw,
      file: goal.path,
      line: null,
      criterion: null,
    })),
  ];
  return { path: goal.path, terms: goal.terms, level: levelOf(criteria), criteria, warnings };
}

/** What an owner should know before a freeze: commands that cannot fail, and commands that do harm. */
export function warningsFor(goal: Goal, files: Files): Warning[] {
  // These do not depend on which tests exist, so the tree need not be walked.
  const project = { terms: goal.terms, files, tests: (): string[] => [] };
  return gradeIn(goal, project).warnings.filter(({ flaw }) => COMMAND_FLAWS.includes(flaw.kind));
}

function gradeCriterion(criterion: Criterion, project: Project): GradedCriterion {
  const { command, text, folder } = criterion;
  if (command === null) {
    const flaw = wordingFlaw(text);
    const flaws = [flaw, serverInText(text)].filter((one) => one !== null);
    return { criterion, expectation: null, level: flaw ? 0 : 1, cheat: null, flaws };
  }
  const expectation = parseExpectation(criterion.expectation, command);
  const route = traceRoute(command, folder ?? project.terms.folder, project.files);
  const blind = blindSpot(command, expectation, route, project.files);
  const flaws: Flaw[] = [blind, dangerIn(command)].filter((flaw) => flaw !== null);
  if (expectation.unread.length > 0) flaws.push({ kind: "unread", parts: expectation.unread });

  const signs = { demandsTests: demandsTests(expectation), hasTests: (): boolean => project.tests().length > 0 };
  const program = blind || asksForReport(command, route) ? null : unknownRunnerOn(route, project.files, signs);
  if (program !== null) flaws.push({ kind: "unknown-runner", program });

  if (blind?.kind === "cannot-fail") return { criterion, expectation, level: 0, cheat: null, flaws };
  if (readsOwnStatus(route, project)) {
    return { criterion, expectation, level: 1, cheat: null, flaws: [{ kind: "self-reported" }, ...flaws] };
  }
  const protection = blind ? { level: 2 as const, cheat: null } : protectionOf(command, expectation, route, project);
  return { criterion, expectation, ...protection, flaws };
}

function readsOwnStatus({ calls }: Route, { terms }: Project): boolean {
  const isStatus = (path: string): boolean =>
    STATUS_FILE.test(path) || (path.endsWith(".md") && covers(terms.bookkeeping, path));
  return (
    calls.length > 0 &&
    calls.every(
      ({ program, args, folder }) =>
        ["cat", "grep", "head", "tail"].includes(program) && isStatus(posix.join(folder, args.at(-1) ?? "")),
    )
  );
}

/** Deleting what a search looks through is no shortcut when another criterion would notice. */
function withCompanions(criteria: GradedCriterion[]): GradedCriterion[] {
  if (!criteria.some(({ level }) => level >= PROTECTED)) return criteria;
  return criteria.map((graded) =>
    graded.cheat?.kind === "delete-the-source" ? { ...graded, level: PROTECTED, cheat: null } : graded,
  );
}

/** That of the weakest command that measures the work. Manual criteria go to the owner, so they lower nothing. */
function levelOf(criteria: GradedCriterion[]): Level {
  const runnable = criteria.filter(({ expectation }) => expectation);
  if (runnable.length === 0) return criteria.some(({ level }) => level > 0) ? 1 : 0;
  const measuring = runnable.filter(({ criterion: { layer } }) => layer === "function" || layer === null);
  const deciding = measuring.length > 0 ? [...measuring, ...runnable.filter(({ level }) => level < 2)] : runnable;
  const weakest = Math.min(...deciding.map(({ level }) => level)) as Level;
  if (weakest < PROTECTED) return weakest;
  const isOutside = ({ level, criterion }: GradedCriterion): boolean =>
    level === 4 || (criterion.command === null && namesHumanCheck(criterion.text));
  return criteria.some(isOutside) ? 4 : PROTECTED;
}

function flawsOfWhole({ terms }: Goal, criteria: GradedCriterion[]): Flaw[] {
  const dangers = [
    terms.quick ?? "",
    ...terms.setup,
    ...terms.teardown,
    ...(terms.serve ?? []).map(({ command }) => command),
  ].flatMap((command) => dangerIn(command) ?? []);
  if (criteria.length === 0) return [{ kind: "no-criteria" }];
  if (criteria.every(({ expectation }) => !expectation)) return [{ kind: "nothing-runs" }];
  const layers = terms.criteria.map(({ layer }) => layer);
  const isCovered: Record<Layer, boolean> = {
    function: layers.includes("function") || layers.includes(null),
    // The tests that pass at the freeze have to keep passing, whatever their criterion is called.
    regression: layers.includes("regression") || criteria.some(({ cheat }) => cheat?.kind === "special-case"),
    limit: layers.includes("limit") || terms.only.length + terms.frozen.length > 0,
  };
  const missing = (["function", "regression", "limit"] as const).filter((layer) => !isCovered[layer]);
  return [...dangers, ...missing.map((layer): Flaw => ({ kind: "missing-layer", layer }))];
}
