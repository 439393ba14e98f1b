import type { Problem } from "../results.ts";

/** Where linters' own JSON, SARIF, Code Climate and reviewdog's format keep each part. */
const LISTS = ["runs", "results", "diagnostics", "generalDiagnostics", "messages", "message"];
const FILES = [
  "filename",
  "filePath",
  "file",
  "path",
  "location.path",
  "spans.0.file_name",
  "locations.0.physicalLocation.artifactLocation.uri",
];
const RULES = ["code", "code.value", "code.code", "ruleId", "check_name", "message-id", "rule"];
const MESSAGES = ["message", "message.text", "description"];
const ADVICE = ["note", "help", "hint", "info", "information"];

const START = /^(?:\[|\{)(?:$|["{])/;
const END = /^[\]}]$/;

/** The complaints in a JSON document that starts at a line: all on that line, or indented up to its last bracket. */
export function inJson(lines: string[], at: number): Problem[] {
  const first = lines[at] ?? "";
  if (!START.test(first)) return [];
  let end = at;
  if (first.length === 1) for (end++; lines[end]?.startsWith(" "); ) end++;
  if (end > at && !END.test(lines[end] ?? "")) return [];
  try {
    return problemsOf(JSON.parse(lines.slice(at, end + 1).join("\n")));
  } catch {
    return [];
  }
}

function problemsOf(value: unknown, fileAbove?: string): Problem[] {
  if (Array.isArray(value)) return value.flatMap((item) => problemsOf(item, fileAbove));
  if (typeof value !== "object") return [];
  const [file = fileAbove, message] = [firstText(value, FILES), firstText(value, MESSAGES)];
  if (file === undefined || message === undefined) return LISTS.flatMap((key) => problemsOf(at(value, key), file));
  if (ADVICE.includes(firstText(value, ["severity", "level"]) ?? "")) return [];
  const rule = firstText(value, RULES) ?? "";
  return [{ file, rule, message: message.startsWith(`${rule}: `) ? message.slice(rule.length + 2) : message }];
}

function firstText(value: unknown, paths: string[]): string | undefined {
  return paths.map((path) => path.split(".").reduce(at, value)).find((found) => typeof found === "string");
}

function at(value: unknown, key: string): unknown {
  return typeof value === "object" && value !== null ? Reflect.get(value, key) : undefined;
}
