import { calls } from "../../calls.ts";
import { on, type Rule, tests, UNKNOWN } from "../../summary/rules.ts";
import type { Tally } from "../../summary/tally.ts";
import type { Runner } from "../../types.ts";
import { harmlessOptions } from "../options.ts";
import { goHook } from "./names.ts";

/** A test that prints no line end leaves its text in front of these. Inside a JSON event they are only text. */
const RUN = /^.*=== RUN +(\S+)(?<!"\})$/;
const PAUSE = /^.*=== PAUSE +(\S+)$/;
const RESULT = /^.*--- (PASS|FAIL|SKIP): (\S+) \(-?[\d.]+s\)$/;
const PACKAGE = /^(ok|FAIL|\?) *\t(\S+)[\t ]([\d.]+s.*|\(cached\).*|\[[a-z ]+\])$/;
const EVENT =
  /^\{(?:"Time":"[^"\n]*",)?"Action":"(run|pass|fail|skip)","Package":"([^"\n]*)"(?:,"Test":"((?:\\.|[^"\\\n]){1,2000})")?/;
const NOTHING_RAN = /\[no test|\[\w+ failed\]/;
const HARMLESS_FLAG = /^--?(?:mod|modcacherw|tags|buildvcs|trimpath|race|p|ldflags|gcflags)(?:=|$)/;
const MAX_TRACKED = 100_000;

/** One package's tests. A result counts only for a test that was seen to start. */
class Package {
  private readonly counts = { passed: 0, failed: 0, skipped: 0 };
  private readonly started = new Set<string>();

  start(test: string): void {
    // A benchmark starts like a test, and has no result.
    if (this.started.size < MAX_TRACKED && !test.startsWith("Benchmark")) this.started.add(test);
  }

  has(test: string): boolean {
    return this.started.has(test);
  }

  finish(test: string, result: string): void {
    if (!this.started.delete(test)) return;
    this.counts[result === "pass" ? "passed" : result === "fail" ? "failed" : "skipped"]++;
  }

  get isEmpty(): boolean {
    return this.started.size + this.counts.passed + this.counts.failed + this.counts.skipped === 0;
  }

  report(tally: Tally, isFailed: boolean): void {
    const errors = isFailed && this.counts.failed === 0 ? 1 : 0;
    tally.add(this.started.size > 0 ? null : tests({ ...this.counts, errors }));
  }
}

function rules(tally: Tally): Rule[] {
  const inJson = new Map<string, Package>();
  let current = new Package();
  /** Top-level tests start one at a time, so a second start within this one is printed text. */
  let running: string | null = null;

  function run(test: string): void {
    const [root = test] = test.split("/", 1);
    if (root === test ? running !== null : !current.has(root)) return;
    if (root === test) running = test;
    current.start(test);
  }

  function leave(test: string): void {
    if (running === test) running = null;
  }

  function endPackage(verdict: string, name: string, note: string): void {
    if (note.endsWith("failed]")) tally.nameFailure(`${name} ${note}`);
    // Without -v, go names no passing test.
    if (current.isEmpty && !NOTHING_RAN.test(note)) tally.add(UNKNOWN);
    else current.report(tally, verdict === "FAIL");
    current = new Package();
    running = null;
  }

  function event(action: string, name: string, test: string): void {
    const owner = inJson.get(name) ?? new Package();
    if (inJson.size < MAX_TRACKED) inJson.set(name, owner);
    if (action === "fail") tally.nameFailure(test || name);
    if (action === "run") owner.start(test);
    else if (test) owner.finish(test, action);
    else if (inJson.delete(name)) owner.report(tally, action === "fail");
  }

  tally.onEnd = () => {
    if (inJson.size > 0) tally.add(null);
    // A compiled test binary prints no package line.
    if (!current.isEmpty) current.report(tally, false);
  };

  return [
    on(RUN, run),
    on(PAUSE, leave),
    on(RESULT, (result, test) => {
      if (result === "FAIL") tally.nameFailure(test);
      current.finish(test, result.toLowerCase());
      leave(test);
    }),
    on(PACKAGE, endPackage),
    on(EVENT, event),
  ];
}

const callsGo = calls(["go"], { subcommands: ["test"], unless: ["-c", "-list"], valued: ["-C"] });

export const go: Runner = {
  name: "go",
  kind: "tests",
  isCalledBy: (call) => callsGo(call) || calls(["gotestsum"])(call),
  testFiles: ["**/*_test.go", "**/testdata/**"],
  // go.mod changes with every new dependency. A nested one that hides tests shows in their names.
  loads: [],
  mixed: [],
  isolation: { unit: "folder" },
  caches: ["coverage.out", "cover.out"],
  names: { hook: goHook },
  detect: (folder) => (folder.has("go.mod") ? ["go test ./..."] : []),
  emptyTests(titles) {
    const functions = titles.map((title) => `func Test_${title}(t *testing.T) {}\n`);
    return { path: "work/work_test.go", text: `package work\n\nimport "testing"\n\n${functions.join("")}` };
  },
  reader: { cues: ["=== RUN", "ok  \t", "FAIL\t", "?   \t", '"Action":'], rules },
  // Any value here also overrides what `go env -w` has stored outside the tree.
  environment(base, _scratch, { steps }) {
    // Makefiles paste GOFLAGS into `go build`, which knows no -count. The hook that takes names stops the cache there.
    const own = steps.some(({ kind }) => kind === "make-target") ? "-trimpath=false" : "-count=1";
    return { GOFLAGS: [own, ...harmlessOptions(base.GOFLAGS, HARMLESS_FLAG)].join(" ") };
  },
};
