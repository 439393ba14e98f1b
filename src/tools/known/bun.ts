import { calls } from "../calls.ts";
import { Progress } from "../summary/progress.ts";
import { on, type Rule, tests } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";
import { SCRIPT_EXTENSIONS, SNAPSHOTS } from "./javascript.ts";

const HEADER = /^bun test v\d/;
const PASS = /^(?:(\(pass\))|✓) /;
const FAILURE = /^(?:\(fail\)|✗) (.{1,300}?)(?: \[[\d.]+m?s\])?$/;
const FIELD = /^ {0,6}(\d+) (pass|fail|skip|todo|error)s?$/;
const RAN = /^Ran \d+ tests? across \d+ files?\./;
const NO_FILES = /^(?:No tests found!|error: 0 test files matching|The following filters did not match any test files)/;

/** The header is on stdout and all the rest on stderr, so the two are paired by number and not by order. */
function rules(tally: Tally): Rule[] {
  let headers = 0;
  const progress = new Progress();
  const fields = new Map<string, number>();
  const field = (name: string): number => fields.get(name) ?? 0;

  function close(): void {
    if (!fields.has("pass")) return;
    const passed = field("pass");
    const skipped = field("skip") + field("todo");
    tally.add(tests({ passed, failed: field("fail"), skipped, errors: field("error") }), progress.vouchFor(passed));
    fields.clear();
  }

  tally.onEnd = () => {
    if (headers > tally.runs.length) tally.add(null);
    if (headers !== tally.runs.length) return;
    for (const run of tally.runs) if (run.backing === "unbacked") run.backing = "backed";
  };

  return [
    on(HEADER, () => headers++),
    on(PASS, (word) => progress.add(1, word !== "")),
    on(FAILURE, (name) => tally.nameFailure(name)),
    on(FIELD, (count, name) => {
      if (name === "pass") fields.clear();
      fields.set(name, Number(count));
    }),
    on(RAN, close),
    on(NO_FILES, () => headers > 0 && tally.add(tests())),
  ];
}

export const bun: Runner = {
  name: "bun",
  kind: "tests",
  isCalledBy: calls(["bun"], { subcommands: ["test"], valued: ["--cwd"] }),
  testFiles: [`**/*{.,_}{test,spec}.${SCRIPT_EXTENSIONS}`],
  loads: ["**/bunfig.toml", SNAPSHOTS],
  mixed: [],
  caches: [],
  references: { flags: ["-r"], keys: ["preload"], runsScript: true },
  reader: { cues: ["bun test v", "Ran "], rules },
  environment: () => ({ BUN_OPTIONS: undefined }),
};
