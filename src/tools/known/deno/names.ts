import { fileURLToPath } from "node:url";
import type { Output } from "../../../run/types.ts";
import type { Call } from "../../../shell/types.ts";
import { dropsLines } from "../../calls.ts";
import { locate, workingFolders } from "../../names/files.ts";
import { matchesIn } from "../../names/lines.ts";
import type { NameContext, RawRun, RawTest } from "../../names/types.ts";
import type { TestStatus } from "../../results.ts";
import { countsIn } from "../../summary/rules.ts";
import { FRAME_END, FRAME_START, RESULT, RUNNING, SUMMARY, UNCAUGHT, withoutSteps } from "./output.ts";

const LINE = /^.+$/gm;
const STARTED = /^( {0,80})(\S.{0,1000}) \.\.\.$/;
const IN_PARALLEL = /^((?:\.{1,2}\/|file:).{1,400}?) => (.*)/;
/** An example in a comment is named by its lines. */
const EXAMPLE_LINES = /[$#]\d+-\d+\.\w+$/;
const NOT_STARTED =
  /^error: (?:Type checking failed|Module not found|.{0,100}could not be parsed|TS\d+ |.*not a dependency)/gm;
const TEST_PLACE = /^ {4}at (file:\/\/.{1,1000}[/._]test\.\w+):\d+:\d+$/gm;
const STATUSES: Record<string, TestStatus> = { ok: "passed", ignored: "skipped" };

export function reporterOf({ args }: Call): string {
  return /(?:^| )--reporter[= ](\w+)/.exec(args.join(" "))?.[1] ?? "pretty";
}

/** `deno task` starts Deno by its own path, and no variable adds a reporter. So the names come from the output. */
export function printedNames(context: NameContext, output: Output): RawRun[] {
  const isOtherwise = (call: Call): boolean => call.program === "deno" && reporterOf(call) !== "pretty";
  if (context.route.calls.some((call) => isOtherwise(call) || dropsLines(call))) return [];
  const folders = workingFolders(context);
  const fileOf = (printed: string): string => {
    const path = printed.replace(EXAMPLE_LINES, "");
    return path.startsWith("file:///") ? fileURLToPath(path) : locate(path, folders);
  };
  const runs = readRuns(unframedLines(output), fileOf);
  if (runs.length > 0 || [...matchesIn(output, NOT_STARTED)].length === 0) return runs;
  // One file that cannot be resolved or type-checked keeps every test from running.
  const unloaded = [...matchesIn(output, TEST_PLACE)].map(([, url = ""]) => fileOf(url));
  return [{ tests: [], unloaded, isComplete: true }];
}

function* unframedLines(output: Output): Generator<string> {
  let isFramed = false;
  for (const piece of output.pieces("stdout")) {
    for (const [line] of piece.matchAll(LINE)) {
      if (isFramed) isFramed = !FRAME_END.test(line);
      else if (FRAME_START.test(line)) isFramed = true;
      else yield line;
    }
  }
}

/** Empty when a summary does not agree with the results above it: some were printed in a form that is not known. */
function readRuns(lines: Iterable<string>, fileOf: (printed: string) => string): RawRun[] {
  const runs: RawRun[] = [];
  let run: RawRun = { tests: [], unloaded: [], isComplete: false };
  let file = "";
  const parents: string[] = [];
  for (const line of lines) {
    const [, indent = "", title, word] = RESULT.exec(line) ?? STARTED.exec(line) ?? [];
    const [uncaught, summary] = [UNCAUGHT.exec(line)?.[1], SUMMARY.exec(line)?.[1]];
    const running = RUNNING.exec(line)?.[2];
    if (running) file = fileOf(running);
    if (uncaught) run.unloaded.push(fileOf(uncaught));
    if (title) parents.splice(indent.length / 2, parents.length, title);
    if (title && word) {
      const [, ownFile, path] = IN_PARALLEL.exec(title) ?? [];
      const titles = (path?.split(" ... ") ?? parents).map((one) => (EXAMPLE_LINES.test(one) ? "doc" : one));
      if (ownFile || file) run.tests.push({ file: ownFile ? fileOf(ownFile) : file, titles, status: statusOf(word) });
    }
    if (!summary) continue;
    if (!agrees(run.tests, summary)) return [];
    runs.push({ ...run, isComplete: true });
    [run, file] = [{ tests: [], unloaded: [], isComplete: false }, ""];
  }
  return file || run.tests.length > 0 ? [...runs, run] : runs;
}

function statusOf(word: string): TestStatus {
  return STATUSES[word] ?? "failed";
}

function agrees(tests: RawTest[], summary: string): boolean {
  const said = countsIn(withoutSteps(summary));
  const found = (wanted: TestStatus): number =>
    tests.filter(({ titles, status }) => titles.length === 1 && status === wanted).length;
  return found("passed") === said("passed") && found("failed") <= said("failed");
}
