import { join } from "node:path";
import { sourceOf } from "../../names/environment.ts";
import { textOf } from "../../names/files.ts";
import type { Listen, RawRun, RawTest } from "../../names/types.ts";
import { reportsIn, watchFiles } from "../../names/written.ts";
import type { TestStatus } from "../../results.ts";
import { tagsOf } from "../../xml.ts";

const STATUSES: Record<string, TestStatus> = { Passed: "passed", NotExecuted: "skipped", Inconclusive: "skipped" };
const ABORTED = "<Text>The active test run was aborted";
/** A command with one of these may look for files in the usual folder. */
const USES_RESULTS = /collect|logger|-l\b|settings|blame|TestResults/i;

/** MSBuild takes variables for properties, and an option in the command overrides them. */
export const listenForTrx: Listen = (context) => {
  const { env, root, scratch } = context;
  const folder = join(scratch, "trx");
  const wanted = {
    VSTestLogger: "trx",
    ...(!USES_RESULTS.test(sourceOf(context)) && { VSTestResultsDirectory: folder }),
  };
  const written = watchFiles(() => [folder, root].flatMap((cwd) => reportsIn(cwd, ["**/*.trx"])));
  return {
    additions: Object.entries(wanted).flatMap(([variable, prefix]) => (env[variable] ? [] : { variable, prefix })),
    read: () => written().map((path) => parseTrx(textOf(path))),
  };
};

/** A TRX report names no source file, so a test's class stands for it. */
export function parseTrx(xml: string): RawRun {
  const results: Record<string, string>[] = [];
  const classes = new Map<string | undefined, string | undefined>();
  let id: string | undefined;
  let isClosed = false;
  for (const { name, attributes, opens } of tagsOf(xml)) {
    if (name === "UnitTestResult" && opens) results.push(attributes);
    if (name === "UnitTest") id = attributes.id;
    if (name === "TestMethod" && opens) classes.set(id, attributes.className?.split(",", 1)[0]);
    isClosed = name === "TestRun" && !opens;
  }
  const tests = results.map(({ testId, testName = "", outcome = "" }): RawTest => {
    const owner = classes.get(testId) ?? "trx";
    const [file = owner, ...nested] = owner.split("+");
    const title = testName.startsWith(`${owner}.`) ? testName.slice(owner.length + 1) : testName;
    return { file, titles: [...nested, title], status: STATUSES[outcome] ?? "failed" };
  });
  return { tests, unloaded: [], isComplete: isClosed && !xml.includes(ABORTED) };
}
