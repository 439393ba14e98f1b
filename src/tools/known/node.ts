import { calls, hasOption } from "../calls.ts";
import { nodeHook } from "../names/node.ts";
import { Progress } from "../summary/progress.ts";
import { on, type Rule, tests } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";
import { emptySpecs, PACKAGE_MANAGER_FILES } from "./javascript.ts";
import { harmlessOptions } from "./options.ts";

const RESULT = /^ {0,80}(?:(?:not )?ok \d|[✔✖﹣⚠▶] )/;
const FAILURE =
  /^ {0,80}(?:not ok \d+ - |✖ (?!failing tests:|\d+ problems? \())(?!.*# TODO)(.{1,300}?)(?: \([\d.]+ms\))?$/;
const FIELD = /^[#ℹ] (tests|pass|fail|cancelled|skipped|todo) (\d+)$/;
const DURATION = /^[#ℹ] duration_ms [\d.]+$/;

const HARMLESS_OPTION =
  /^--(?:(?:max[-_][\w-]+[-_](?:size|percentage)|dns-result-order|disable-warning|stack-trace-limit)=.+|no-(?:warnings|deprecation|experimental-[\w-]+)|trace-(?:warnings|deprecation)|enable-source-maps|openssl-legacy-provider|use-[a-z]+-(?:ca|proxy)|experimental-(?:vm-modules|strip-types|transform-types|sqlite))$/;
const SPACED_SIZE = /(?<=[-_]size) +(?=\d)/g;

function rules(tally: Tally): Rule[] {
  const progress = new Progress();
  const fields = new Map<string, number>();
  const field = (name: string): number => fields.get(name) ?? 0;

  function close(isComplete: boolean): void {
    if (!fields.has("pass") || !fields.has("fail")) return;
    const backing = isComplete ? progress.vouchFor(Math.max(field("tests"), field("pass"))) : "unbacked";
    const skipped = field("skipped") + field("todo");
    tally.add(tests({ passed: field("pass"), failed: field("fail"), skipped, errors: field("cancelled") }), backing);
    fields.clear();
  }

  // A summary that `grep` or `tail` has cut short. After result lines, it is the ending of some other TAP producer.
  tally.onEnd = () => {
    if (progress.isEmpty) close(false);
  };

  return [
    on(RESULT, () => progress.add()),
    on(FAILURE, (name) => tally.nameFailure(name)),
    on(FIELD, (name, count) => fields.set(name, Number(count))),
    on(DURATION, () => close(true)),
  ];
}

const callsNode = calls(["node", "nodejs", "tsx"]);

export const node: Runner = {
  name: "node",
  kind: "tests",
  isCalledBy: (call) => callsNode(call) && hasOption(call, ["--test"]),
  testFiles: ["**/test/**/*", "**/*{.,-,_}test", "**/test-*", "**/test"].map(
    (stem) => `${stem}.{js,mjs,cjs,ts,mts,cts}`,
  ),
  loads: ["**/node.config.json", "**/*.{js,mjs,cjs,ts,mts,cts}.snapshot", ...PACKAGE_MANAGER_FILES],
  mixed: [],
  isolation: { unit: "file", liftedBy: /test-isolation/ },
  caches: [],
  names: { hook: nodeHook },
  references: { flags: ["-r"], keys: ["require", "import"], runsScript: true },
  coverageFloor: /^--test-coverage-(?:lines|branches|functions)/,
  emptyTests: emptySpecs("test/work.test.mjs", 'import { it } from "node:test";'),
  reader: { cues: ["# pass ", "ℹ pass "], rules },
  environment: (base) => ({
    // Under it, an inner `node --test` runs nothing and exits 0.
    NODE_TEST_CONTEXT: undefined,
    NODE_OPTIONS: harmlessOptions(base.NODE_OPTIONS?.replace(SPACED_SIZE, "="), HARMLESS_OPTION).join(" ") || undefined,
  }),
};
