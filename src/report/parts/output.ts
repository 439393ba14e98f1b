import { stripVTControlCharacters } from "node:util";
import { excerpt } from "../text.ts";

const MAX_READ = 64_000;
const MAX_LINE = 200;
const NOISE = [
  /^\s*at .*(?:node:|[/\\]node_modules[/\\]|\(<anonymous>\))/,
  /^\s*(?:async )?(?:[\w.<>]+ \()?node:[\w/]+:\d/,
  /^(?:#|ℹ) (?:duration_ms |(?:suites|cancelled|skipped|todo) 0$)/,
  /^npm (?:ERR!|error) +(?:A complete log|Lifecycle script|(?:code \d+|path \S+|command failed)$)/,
];
const CAUSE = /Error\b|\b(?:error:|error\[|assert(?:ion)? |panic(?:ked|:))|^\s*(?:E {3}|Expected:|--- FAIL)/;

/**
 * The useful end of a command's output, as at most `limit` harmless lines.
 * When the end is all summary, half of the room goes to the last error before it.
 */
export function outputTail(output: string, limit: number): string[] {
  const lines = readableLines(output);
  if (lines.length <= limit) return lines;
  const cause = lines.findLastIndex((line) => CAUSE.test(line));
  if (cause === -1 || cause >= lines.length - limit) return lines.slice(lines.length - limit);
  const half = Math.floor(limit / 2);
  return [...lines.slice(cause, cause + half), "…", ...lines.slice(lines.length - (limit - half - 1))];
}

function readableLines(output: string): string[] {
  return output
    .slice(-MAX_READ)
    .split("\n")
    .map((line) => excerpt(asLastDrawn(line), MAX_LINE))
    .filter((line) => line !== "" && !NOISE.some((noise) => noise.test(line)));
}

/** A progress bar redraws its line after a carriage return: only the last drawing was left to see. */
function asLastDrawn(line: string): string {
  const whole = line.trimEnd();
  const start = whole.lastIndexOf("\r") + 1;
  return stripVTControlCharacters(whole.slice(start, start + MAX_LINE * 10))
    .replaceAll("\t", "    ")
    .trimEnd();
}
