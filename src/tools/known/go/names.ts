import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { installShims } from "../../names/environment.ts";
import { ancestorsOf, copyHooks, pathsIn, textOf } from "../../names/files.ts";
import { linesOf, matchesIn } from "../../names/lines.ts";
import type { Hook, NameContext, RawRun } from "../../names/types.ts";
import type { TestStatus } from "../../results.ts";

// Unanchored, because a test's own output may lack its last line end.
const STARTED = /=== RUN {3}(\S+)$/;
const FINISHED = /--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/;
const UNBUILT = /^(?:\{.{0,300}"Output":")?FAIL(?:\t|\\t)([^\s\\]+) \[(?:build|setup) failed\]/gm;
const TEST_FUNCTION = /^[ \t]{0,16}func ((?:Test|Example|Fuzz)[\p{L}\p{N}_]*)\(/gmu;
const MODULE_PATH = /^module[ \t]+"?([^\s"]+)/m;
const CONDITIONAL_FILE = /^\/\/go:build |_(?:windows|darwin|linux|freebsd|js|wasm|amd64|arm64)_test\.go$/m;
const STATUSES: Record<string, TestStatus> = { PASS: "passed", FAIL: "failed", SKIP: "skipped" };

export const goHook: Hook = {
  install(context) {
    // The -exec flag has no way to escape a quote.
    if (context.scratch.includes('"')) return [];
    mkdirSync(join(context.scratch, "go"));
    copyHooks("shell", context.scratch);
    return installShims(context, "go.sh", "go-shim", ["go"]);
  },
  read(context, output) {
    const unbuilt = [...matchesIn(output, UNBUILT)].map(([, name = ""]) => unbuiltPackage(name, context));
    return [...pathsIn(join(context.scratch, "go")).map(readPackage), ...unbuilt];
  },
};

function readPackage(run: string): RawRun {
  const files = testFunctionsIn(textOf(join(run, "folder")));
  const results = new Map<string, TestStatus | null>();
  for (const line of linesOf(join(run, "output"))) {
    const started = STARTED.exec(line)?.[1];
    if (started && !results.has(started)) results.set(started, null);
    const [, word = "", name = ""] = FINISHED.exec(line) ?? [];
    const status = STATUSES[word];
    const earlier = results.get(name);
    // A printed PASS never replaces a real result.
    if (status && (earlier === null || earlier === "passed" || (earlier && status === "failed"))) {
      results.set(name, status);
    }
  }
  const tests = [...results].flatMap(([name, status]) => {
    const titles = name.split("/");
    const file = files.get(titles[0] ?? "");
    return file && status ? [{ file, titles, status }] : [];
  });
  // A TestMain may decide to run nothing, as when a database is not there.
  const hasOptedOut = files.has("TestMain") && results.size === 0;
  return { tests, unloaded: [], isComplete: hasOptedOut || existsSync(join(run, "end")) };
}

/** The file of each test function in a package. */
function testFunctionsIn(folder: string): Map<string, string> {
  const files = pathsIn(folder).filter((path) => path.endsWith("_test.go"));
  return new Map(
    files.flatMap((file) => [...textOf(file).matchAll(TEST_FUNCTION)].map(([, name = ""]) => [name, file])),
  );
}

function unbuiltPackage(importPath: string, { route, root, cwd }: NameContext): RawRun {
  const starts = [cwd, ...route.calls.map((call) => resolve(root, call.folder))];
  const folders = starts.flatMap(ancestorsOf).flatMap((folder) => {
    const module = MODULE_PATH.exec(textOf(join(folder, "go.mod")))?.[1];
    return module && `${importPath}/`.startsWith(`${module}/`) ? [join(folder, importPath.slice(module.length))] : [];
  });
  const unloaded = [...testFunctionsIn(folders[0] ?? "")]
    .filter(([name]) => name.startsWith("Test") && name !== "TestMain")
    .map(([, file]) => file)
    .filter((file) => !CONDITIONAL_FILE.test(`${file}\n${textOf(file)}`));
  return { tests: [], unloaded, isComplete: true };
}
