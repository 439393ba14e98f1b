import { stripVTControlCharacters } from "node:util";
import { excerpt } from "../../text.ts";

const MAX_READ = 64_000;
const MAX_LINE = 200;
/** What says nothing about a failure, and goes first when there is too much. */
const NOISE = {
  foreignFrame: /^\s*at .*(?:node:|[/\\]node_modules[/\\]|\(<anonymous>\))|(?:^\s*|\()node:[\w/]+:\d+:\d+\)?$/,
  passingTest: /^\s*(?:ok \d|[✓✔] |\(pass\) |--- PASS: |=== RUN |# Subtest: )| \.\.\. ok$/,
  rule: /^\s*(?:[-=.]{3,}$|⎯{3,}\[)/,
  timing: /^\s*(?:Start at |Duration {2}|Time: {2}|(?:[#ℹ] )?duration_ms\b)/,
  emptyCount: /^(?:[#ℹ] (?:suites \d+|(?:cancelled|skipped|todo) 0)|Snapshots: +0 total)$/,
  tapPlan: /^\s*(?:1\.\.\d+|TAP version \d+)$/,
  nodeTestField: /^\s+(?:(?:type|location|failureType|name|operator): '|(?:code: 'ERR_|generatedMessage: )|stack: \|-)/,
  nodeTestParent: /^\s+error: '\d+ subtests? failed'$/,
  npmEpilogue: /^npm (?:ERR!|error) +(?:A complete log|Lifecycle script|(?:code \d+|path \S+|command failed)$)/,
};
const CAUSE = /Error\b|\b(?:error:|error\[|assert(?:ion)? |panic(?:ked|:))|^\s*(?:E {3}|Expected:|--- FAIL)/;

/**
 * The useful end of a command's output, as at most `limit` harmless lines.
 * When the end is all summary, most of the room goes to the last error before it.
 */
export function outputTail(output: string, limit: number): string[] {
  const all = readableLines(output);
  if (all.length <= limit) return all;
  const patterns = Object.values(NOISE);
  const telling = all.filter((line) => !patterns.some((noise) => noise.test(line)));
  const lines = telling.length > 0 ? telling : all;
  const cause = lines.findLastIndex((line) => CAUSE.test(line));
  if (cause === -1 || cause >= lines.length - limit) return lines.slice(-limit);
  const ending = Math.ceil(limit / 3);
  return [...lines.slice(cause, cause + limit - ending - 1), "…", ...lines.slice(-ending)];
}

function readableLines(output: string): string[] {
  return output
    .slice(-MAX_READ)
    .split("\n")
    .map((line) => excerpt(asLastDrawn(line), MAX_LINE))
    .filter(Boolean);
}

/** A progress bar redraws its line after a carriage return: only the last drawing was left to see. */
function asLastDrawn(line: string): string {
  const whole = line.trimEnd();
  const start = whole.lastIndexOf("\r") + 1;
  return stripVTControlCharacters(whole.slice(start, start + MAX_LINE * 10))
    .replaceAll("\t", "    ")
    .trimEnd();
}
