import { posix } from "node:path";
import { shellCommand } from "../text.ts";
import { readItem } from "./criteria/item.ts";
import { isUnfilled } from "./criteria/marks.ts";
import { isRunnable } from "./criteria/runnable.ts";
import { HOUR, SECOND } from "./lines/caps.ts";
import { allFromRoot, requireFromRoot } from "./lines/paths.ts";
import { type Document, lineOf } from "./markdown/document.ts";
import { toSpan } from "./markdown/spans.ts";
import { asAmount, asFields, asList, asText, asTexts } from "./markdown/yaml.ts";
import { type Draft, draft, type Origin, type Part } from "./part.ts";

const COMMAND_KEY =
  /^(?:(?:test|verify|verification|validation|check|lint|build|typecheck)[_-]?(?:commands?|cmd)|verify)$/i;
const IS_PROSE = /^(?:e\.g\.|none$|n\/a$|manual|[A-Z][a-z]+ [a-z]+ [a-z]+)/;
const CRITERIA_KEY = /^(?:(?:completion|acceptance|success)[_-]criteria|done[_-]when)$/i;

/** What frontmatter says, in any dialect. `hasCriteria`: the body has its own, which a list here only sums up. */
export function readFrontmatter({ frontmatter, lines }: Document, origin: Origin, hasCriteria: boolean): Part {
  const criteria = Object.entries(frontmatter).flatMap(([key, value]): Draft[] => {
    if (COMMAND_KEY.test(key)) return asList(value).flatMap((entry) => readConfiguredCheck(entry, lines, origin));
    if (!CRITERIA_KEY.test(key)) return [];
    const entries = asTexts(value).flatMap((text) =>
      readItem({ kind: "item", line: lineOf(lines, text), text, box: "open", children: [] }),
    );
    return entries
      .filter(({ command }) => command !== null || !hasCriteria)
      .map((entry) => draft({ file: origin.file, ...entry }));
  });
  return {
    criteria,
    only: allFromRoot(asTexts(frontmatter.allowed_changes), origin.folder),
    frozen: allFromRoot(asTexts(frontmatter.disallowed_changes), origin.folder),
    caps: { iterations: asAmount(frontmatter.max_iterations), timeMs: asAmount(frontmatter.max_hours, HOUR) },
    status: asText(frontmatter.status),
  };
}

/** A command in settings: a string, or fields with `command` (a string or an argument list), `cwd` and a time-out. */
export function readConfiguredCheck(entry: unknown, lines: string[], origin: Origin): Draft[] {
  const fields = typeof entry === "string" ? { command: entry } : asFields(entry);
  const given = fields.command ?? fields.run;
  const command = Array.isArray(given) ? shellCommand(asTexts(given)) : asText(given);
  if (!command || fields.required === false || isUnfilled(command) || IS_PROSE.test(command)) return [];

  const line = lineOf(lines, asText(fields.id) ?? command);
  const cwd = posix.normalize(`${requireFromRoot(asText(fields.cwd) ?? ".", origin, line)}/`).slice(0, -1);
  const text = toSpan(command.replace(/\s*\n\s*/g, " "));
  if (!isRunnable(command, false)) return [draft({ file: origin.file, line, text })];
  const timeoutMs = asAmount(fields.timeout_seconds, SECOND);
  return [draft({ file: origin.file, line, text, command, folder: cwd === origin.folder ? null : cwd, timeoutMs })];
}
