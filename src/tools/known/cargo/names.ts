import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { homeFolder } from "../../../repo/home.ts";
import type { Output } from "../../../run/types.ts";
import { carriedCommand } from "../../names/carrier.ts";
import { sourceOf } from "../../names/environment.ts";
import { ancestorsOf, copyHooks, locate, pathsIn, textOf, workingFolders } from "../../names/files.ts";
import { linesOf, matchesIn } from "../../names/lines.ts";
import type { Hook, NameContext, RawRun, RawTest } from "../../names/types.ts";
import type { TestStatus } from "../../results.ts";

const LISTED = /^(\S+): (?:test|benchmark)$/;
/** "ok name", or "ignored: reason name", where the reason may span lines. */
const LOGGED_STATUS = /^(ok|failed|ignored)[: ]/;
const DOC_TEST = /^test (\S+) - (.{0,500}?) ?\(line (\d+)\)(?: - [a-z ]{1,20})? \.\.\. (ok|FAILED|ignored)/gm;
const UNBUILT = /^error: could not compile `[^`\n]+`(?: \(test "([^"\n]+)"\))?/gm;
const ERROR_PLACE = /^ {1,8}--> (\S+\.rs):\d/gm;
const FIRST_DEPENDENCY = /: ((?:\\ |\S)+)/;
const OWN_RUNNER = /\brunner["']?[ \t]*=|CARGO_TARGET_\w{1,80}_RUNNER/;
const STATUSES: Record<string, TestStatus> = { ok: "passed", failed: "failed", FAILED: "failed", ignored: "skipped" };

export const cargoHook: Hook = {
  install(context) {
    if (hasOwnRunner(context)) return [];
    copyHooks("shell", context.scratch);
    for (const name of ["cargo", "nextest"]) mkdirSync(join(context.scratch, name));
    // Cargo splits the value at white space, and knows no quotes.
    const direct = 'bash -c .$IFS"$GOALCHECK_NAMES/shell/cargo-test.sh" bash';
    const prefix = carriedCommand("cargo-test.sh", context.scratch) ?? direct;
    return hostTargets().map((target) => ({ variable: `CARGO_TARGET_${target}_RUNNER`, prefix }));
  },
  read(context, output) {
    const binaries = pathsIn(join(context.scratch, "cargo")).map(readBinary);
    const docTests = binaries.length > 0 ? [readDocTests(context, output)] : [];
    return [
      ...binaries,
      ...docTests,
      ...readSingleTests(pathsIn(join(context.scratch, "nextest"))),
      ...readBuildErrors(context, output),
    ];
  },
};

function hostTargets(): string[] {
  const processor = process.arch === "arm64" ? "AARCH64" : "X86_64";
  const systems = process.platform === "darwin" ? ["APPLE_DARWIN"] : ["UNKNOWN_LINUX_GNU", "UNKNOWN_LINUX_MUSL"];
  return systems.map((system) => `${processor}_${system}`);
}

function hasOwnRunner(context: NameContext): boolean {
  const { env } = context;
  const home = env.CARGO_HOME ?? join(env.HOME ?? homeFolder(), ".cargo");
  const folders = [home, ...workingFolders(context).map((folder) => join(folder, ".cargo"))];
  const configs = folders.flatMap((folder) => [textOf(join(folder, "config.toml")), textOf(join(folder, "config"))]);
  return [...Object.keys(env), sourceOf(context), ...configs].some((text) => OWN_RUNNER.test(text));
}

/** A test's file is the root of its crate, which is the first that its binary depends on. */
function crateRootOf(run: string): string {
  const folder = textOf(join(run, "folder"));
  const binary = resolve(folder, textOf(join(run, "binary")));
  const crateRoot = FIRST_DEPENDENCY.exec(textOf(`${binary}.d`))?.[1]?.replaceAll("\\ ", " ");
  return crateRoot ? locate(crateRoot, ancestorsOf(folder)) : folder;
}

function listedIn(run: string): string[] {
  return [...linesOf(join(run, "list"))].flatMap((line) => LISTED.exec(line)?.[1] ?? []);
}

function readBinary(run: string): RawRun {
  const file = crateRootOf(run);
  const pending = new Set(listedIn(run));
  const tests: RawTest[] = [];
  let status: TestStatus | undefined;
  for (const line of linesOf(join(run, "results"))) {
    status ??= STATUSES[LOGGED_STATUS.exec(line)?.[1] ?? ""];
    const name = line.slice(line.lastIndexOf(" ") + 1);
    if (!status || !pending.delete(name)) continue;
    tests.push({ file, titles: name.split("::"), status });
    status = undefined;
  }
  return { tests, unloaded: [], isComplete: pending.size === 0 };
}

/** nextest lists the ignored tests, and starts a process for each try of any other. One that logs no pass has failed. */
function readSingleTests(runs: string[]): RawRun[] {
  const tests = new Map<string, RawTest>();
  const weights: TestStatus[] = ["skipped", "failed", "passed"];
  for (const run of runs) {
    const [file, tried] = [crateRootOf(run), textOf(join(run, "test"))];
    const status = !tried ? "skipped" : textOf(join(run, "results")).startsWith("ok ") ? "passed" : "failed";
    for (const name of tried ? [tried] : listedIn(run)) {
      const earlier = tests.get(`${file} ${name}`)?.status ?? "skipped";
      if (weights.indexOf(status) < weights.indexOf(earlier)) continue;
      tests.set(`${file} ${name}`, { file, titles: name.split("::"), status });
    }
  }
  return runs.length > 0 ? [{ tests: [...tests.values()], unloaded: [], isComplete: true }] : [];
}

/** Rustdoc runs each example in a process of its own and prints the result itself. */
function readDocTests(context: NameContext, output: Output): RawRun {
  const folders = workingFolders(context);
  const tests = [...matchesIn(output, DOC_TEST)]
    .sort((a, b) => Number(a[3]) - Number(b[3]))
    .map(([, path = "", item, , word = ""]) => ({
      file: locate(path, folders),
      titles: item ? ["doc", item] : ["doc"],
      status: STATUSES[word] ?? "failed",
    }));
  return { tests, unloaded: [], isComplete: true };
}

/** Only an integration test is sure to hold tests once it builds. */
function readBuildErrors(context: NameContext, output: Output): RawRun[] {
  const errors = [...matchesIn(output, UNBUILT)];
  if (errors.length === 0) return [];
  const endings = errors.flatMap(([, name]) => (name ? [`tests/${name}.rs`, `tests/${name}/main.rs`] : []));
  const places = new Set([...matchesIn(output, ERROR_PLACE)].map(([, path = ""]) => path));
  const unloaded = [...places]
    .filter((path) => endings.some((ending) => path.endsWith(ending)))
    .map((path) => locate(path, workingFolders(context)));
  return [{ tests: [], unloaded, isComplete: true }];
}
