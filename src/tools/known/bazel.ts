import type { HoldRule } from "../build-files.ts";
import { calls } from "../calls.ts";
import { installShims } from "../names/environment.ts";
import { on, type Rule, tests } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";

/** It counts targets, however many tests each holds. */
const SUMMARY = /^Executed \d+ out of (\d+) tests?: (.*)/;
const NO_TESTS = /^ERROR: (?:No test targets were found|no such target '[^']*test')/;
const FAILURE = /^(@{0,2}[\w+~.-]*\/\/\S+) +(?:\(cached\) )?(?:FAILED|TIMEOUT)\b/;
const PASSED = /(\d+) (?:tests? )?pass/;
const SKIPPED = /(\d+) (?:tests? )?(?:was|were) skipped/;
const PROGRAMS = ["bazel", "bazelisk"];

function rules(tally: Tally): Rule[] {
  function summary(total: string, text: string): void {
    const [passed = 0, skipped = 0] = [PASSED, SKIPPED].map((pattern) => Number(pattern.exec(text)?.[1] ?? 0));
    tally.add(tests({ passed, skipped, failed: Math.max(0, Number(total) - passed - skipped) }));
  }

  return [on(SUMMARY, summary), on(NO_TESTS, () => tally.add(tests())), on(FAILURE, (name) => tally.nameFailure(name))];
}

const TEST_RULE = String.raw`^\w*(?:_test|test_suite) [^>]* > `;
const TARGETS: HoldRule[] = [
  ["title", new RegExp(`${TEST_RULE}name =`)],
  ["fixed", new RegExp(`${TEST_RULE}(?:srcs|tests|args|env|tags|flaky|main|test_class|target_compatible_with) =`)],
];

export const bazel: Runner = {
  name: "bazel",
  kind: "tests",
  isCalledBy: calls(PROGRAMS, { subcommands: ["test", "coverage"] }),
  detect: (folder) => (folder.has("MODULE.bazel", "WORKSPACE.bazel") ? ["bazel test //..."] : []),
  testFiles: [],
  loads: ["**/{,*}.bazelrc", "**/.bazel{ignore,iskrc}", "**/tools/bazel"],
  mixed: [],
  buildFiles: [{ file: "{BUILD,BUILD.bazel}", syntax: "starlark", rules: () => TARGETS }],
  caches: ["/bazel-bin", "/bazel-out", "/bazel-testlogs"],
  // It gives no names. This is the way onto its PATH, from where its cache of results is switched off.
  names: { listen: (context) => ({ additions: installShims(context, "bazel.sh", "bazel", PROGRAMS), read: () => [] }) },
  reader: { cues: [" out of ", "No test targets", "no such target"], rules },
  environment: () => ({ BAZELRC: undefined }),
};
