import { type Check, checksOf } from "../../lock/lock.ts";
import type { Experiment, Inquiry, Result } from "../../policy/experiment.ts";
import type { CheckRun, Replacement } from "../../policy/facts.ts";
import { isCSource, isMakefile } from "../../protect/file-types.ts";
import { KINDS_WITH_TESTS } from "../../protect/roles.ts";
import type { Copy } from "../../repo/copy/index.ts";
import { sha256 } from "../../repo/digest.ts";
import { missesTheCopy } from "../../tools/tasks/registry.ts";
import { isBuild } from "../../tools/tasks/stages.ts";
import type { Session } from "../session.ts";
import type { Survey } from "../tree/survey.ts";
import { bareCheck, type Executor } from "./executor.ts";
import type { Memory } from "./memory.ts";
import { unseenEdits } from "./unseen-edits.ts";

/** Where the experiments of one goal are made. */
export interface Workplace {
  session: Session;
  survey: Survey;
  executor: Executor;
  memory: Memory;
}

const LEAST_TIMEOUT_MS = 60_000;
const SLOWDOWN_ALLOWED = 5;

const LABELS: Record<Experiment["purpose"], string> = {
  "frozen-tests": "as frozen",
  "followed-tests": "as frozen, following the product",
  "frozen-settings": "with the frozen settings",
  "starting-code": "on the starting code",
  "wrong-work": "with wrong results",
  "no-suppressions": "without the new suppressions",
  "moved-code": "with moved code in another place",
  control: "in a plain copy",
  again: "once more",
};

/** Gives a function that makes the experiments which an inquiry asks for, each only once, and returns its answer. */
export function experimenter(
  workplace: Workplace,
  run: CheckRun,
): <Answer>(inquiry: Inquiry<Answer>) => Promise<Answer> {
  const results = new Map<string, Result>();
  return async (inquiry) => {
    let step = inquiry.next();
    while (!step.done) {
      const experiment = step.value;
      const key = keyOf(experiment);
      const result =
        results.get(key) ?? (await workplace.memory.experiment(run.check, key, () => make(workplace, run, experiment)));
      results.set(key, result);
      step = inquiry.next(result);
    }
    return step.value;
  };
}

function keyOf({ purpose, files, isRepeat = false }: Experiment): string {
  const contents = files.map(({ path, content }) => `${path}\0${content && sha256(content.bytes)}`).sort();
  return JSON.stringify([purpose === "again", isRepeat, contents]);
}

async function make(workplace: Workplace, run: CheckRun, { purpose, files }: Experiment): Promise<Result> {
  const { session, survey, executor } = workplace;
  const optionsFor = ({ command }: Check) => ({ label: `${command} (${LABELS[purpose]})` });
  // A loop that waits for the right result never ends on a wrong one.
  const timeoutMs =
    purpose === "wrong-work" ? LEAST_TIMEOUT_MS + SLOWDOWN_ALLOWED * Math.ceil(run.first.durationMs) : undefined;
  const options = { ...optionsFor(run.check), runners: run.profile.runners, timeoutMs };
  if (purpose === "again") return { evidence: await executor.run(run.check, options), leak: null };

  const { CannotCopy, withCopy } = await import("../../repo/copy/index.ts");
  try {
    return await withCopy(session.site.repository, { ignored: "all", signal: session.signal }, async (copy) => {
      replaceIn(copy, files);
      if (files.some(({ path }) => isMakefile(path))) outdateCompiledTests(copy, survey, files);
      for (const build of buildsBefore(survey, run, files)) await executor.run(build, { copy, ...optionsFor(build) });
      const evidence = await executor.run(run.check, { copy, ...options });
      const leaks = missesTheCopy(evidence.route)
        ? unseenEdits(session, run.profile, files)
        : copy.leaks(files.map(({ path }) => path));
      return { evidence, leak: leaks[0] ?? null };
    });
  } catch (error) {
    if (!(error instanceof CannotCopy)) throw error;
    return { obstacle: { cause: "no-copy", output: error.message, remedy: error.remedy } };
  }
}

/** Removals go first: a link or a file may stand where a folder has to come back. */
export function replaceIn(copy: Copy, files: Replacement[]): void {
  for (const { path } of files.filter(({ content }) => content === null)) copy.put(path, null);
  for (const { path, content } of files) if (content) copy.put(path, content);
}

/** Make does not compile again because its own flags have changed, and `-DNDEBUG` takes every assertion out. */
function outdateCompiledTests(copy: Copy, { contract }: Survey, replaced: Replacement[]): void {
  const sources = Object.keys(contract.protection.guarded).filter(isCSource);
  for (const path of sources) if (!replaced.some((file) => file.path === path)) copy.reset(path);
}

/** The copy comes with the worker's build, in which no replaced file would show, unless the runner loads it itself. */
function buildsBefore(
  { contract: { terms } }: Survey,
  { check, profile, first }: CheckRun,
  files: Replacement[],
): Check[] {
  const reported = new Set(first.report?.tests.map(({ file }) => file));
  if (!KINDS_WITH_TESTS.includes(profile.kind) || files.every(({ path }) => reported.has(path))) return [];
  const checks = checksOf(terms);
  const earlier = checks.slice(
    0,
    checks.findIndex(({ key }) => key === check.key),
  );
  return [...terms.setup.map((command) => bareCheck(command, terms.folder)), ...earlier].filter(({ command }) =>
    isBuild(command),
  );
}
