import type { Call } from "../../../shell/types.ts";
import { calls } from "../../calls.ts";
import { countsIn, on, type Rule, tests } from "../../summary/rules.ts";
import type { Tally } from "../../summary/tally.ts";
import type { Runner } from "../../types.ts";
import { CARGO_VALUED, cargo, forWholeProject, NEXTEST_SETTINGS } from "./cargo.ts";

const START = /^ +Starting \d+ tests? across \d+ binar/;
const FAILURE = /^ +(?:FAIL|TIMEOUT|SIG[A-Z]+) \[ *[\d.]+s\] (?:\([ \d/]+\) )?(.*)/;
const SUMMARY = /^ +Summary \[ *[\d.]+s\] (?:\d+\/)?\d+ tests? run: (.*)/;

function rules(tally: Tally): Rule[] {
  function summary(text: string): void {
    const count = countsIn(text.replace(/\([^()]*\)/g, ""));
    const failed = count("failed", "timed out", "exec failed");
    tally.offer(tests({ passed: count("passed"), failed, skipped: count("skipped") }), () => "maybe");
  }

  return [on(START, () => tally.begin()), on(FAILURE, (name) => tally.nameFailure(name)), on(SUMMARY, summary)];
}

const callsNextest = calls(["cargo", "cargo-nextest"], {
  subcommands: ["nextest"],
  unless: ["--no-run"],
  valued: CARGO_VALUED,
});

function isCalledBy(call: Call): boolean {
  return callsNextest(call) && call.args.some((arg) => arg === "run" || arg === "r");
}

/** It runs the binaries that `cargo test` builds, a process for each test. */
export const nextest: Runner = {
  ...cargo,
  name: "nextest",
  isCalledBy,
  keepsGoing: cargo.keepsGoing,
  detect: (folder) => (folder.has(NEXTEST_SETTINGS) ? forWholeProject(folder, "cargo nextest run") : []),
  loads: [...cargo.loads, `**/${NEXTEST_SETTINGS}`],
  caches: ["**/target/nextest/"],
  reader: { cues: [" across ", " run: "], rules },
  environment: () => ({
    NEXTEST_RETRIES: undefined,
    NEXTEST_NO_TESTS: undefined,
    NEXTEST_FLAKY_RESULT: undefined,
    NEXTEST_PROFILE: undefined,
  }),
};
