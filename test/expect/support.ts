import { spawnSync } from "node:child_process";
import { judgeClauses } from "../../src/expect/judge.ts";
import { parseExpectation } from "../../src/expect/parse.ts";

const UNKNOWN = { passed: null, failed: null, skipped: null, errors: null, warnings: null };

export const summary = (kind, counts = {}, doubt = null) => ({
  runners: [],
  kind,
  counts: { ...UNKNOWN, ...counts },
  doubt,
  failures: [],
  failedSubtests: 0,
  filesChecked: null,
});

/** Each stream is a text, or its pieces. */
export function observe({ stdout = "", stderr = "", ...rest } = {}) {
  const streams = { stdout: [stdout].flat(), stderr: [stderr].flat(), both: [stdout, stderr].flat() };
  const output = { pieces: (stream) => streams[stream].filter(Boolean) };
  return { exitCode: 0, durationMs: 100, output, summary: summary(null), newTests: null, regressions: null, ...rest };
}

export function judge(text, observed, command = "./run") {
  const expectation = parseExpectation(text, command);
  if (expectation.unread.length > 0) throw new Error(`unread: ${expectation.unread}`);
  return judgeClauses(expectation, observe(observed));
}

export const holds = (text, observed, command) => judge(text, observed, command).every((result) => result.holds);

export function holdsWhenRun(command, text, cwd) {
  const { stdout, stderr, status } = spawnSync("bash", ["-o", "pipefail", "-c", command], { cwd, encoding: "utf8" });
  return holds(text, { stdout, stderr, exitCode: status }, command);
}
