import type { Bound, Clause, Expectation, JsonClause } from "../expect/clauses.ts";
import { languageOf } from "../source/languages/index.ts";
import { shellQuote } from "../text.ts";

const ANCHORS = /^\^|\$$|\\[b<>]|\.[*?]|\[\[:space:\]\]\*|\\s\*|[()]/g;
const CLASS = /\\d|\\w|\\s|\[\[:space:\]\]|\[[^\]]{1,40}\]|\\(.)/g;
const QUANTIFIER = /(?<!\\)(?:[+*?]|\{\d{1,3},?\d{0,3}\})/g;
const PATH_PART = /[^.[\]"]+/g;

/** What a command would have to print for its clauses to hold. */
export function expectedOutput({ clauses }: Expectation): string {
  const fields = clauses.filter((clause) => clause.kind === "json");
  if (fields.length > 0) return JSON.stringify(fields.reduce<unknown>((json, field) => withField(json, field), {}));
  return clauses.flatMap((clause) => lineFor(clause) ?? []).join("\n");
}

function lineFor(clause: Clause): string | null {
  switch (clause.kind) {
    case "text":
      return clause.mode === "lacks" ? null : (clause.texts[0] ?? null);
    case "pattern":
      return clause.mode === "lacks" ? null : textMatching(clause.source);
    case "count":
      return `${valueWithin(clause.bound)} ${clause.of}`;
    case "number":
      return ["label", "coverage", "output"].includes(clause.source)
        ? `${clause.label} ${valueWithin(clause.bound)} ${clause.unit}`.trim()
        : null;
    default:
      return null;
  }
}

export function valueWithin({ relation, value }: Bound): number {
  if (relation === "<") return value > 1 ? value - 1 : value / 2;
  return relation === ">" || relation === "!=" ? value + 1 : value;
}

/** A guess, which the verification that follows puts to the test. */
export function textMatching(pattern: string): string {
  const [first = ""] = pattern.split(/\\?\|/);
  const plain = first.replace(ANCHORS, "").replace(QUANTIFIER, "");
  return plain.replace(CLASS, (whole, escaped?: string) => {
    if (escaped !== undefined) return escaped;
    return whole === "\\s" || whole.includes(":space:") ? " " : whole.startsWith("[") ? whole.charAt(1) : "1";
  });
}

function withField(json: unknown, { path, test }: JsonClause): unknown {
  const { relation = "=", value = true } = test ?? {};
  const due = typeof value === "number" ? valueWithin({ relation, value }) : relation === "!=" ? "other" : value;
  function set(holder: unknown, [key, ...rest]: string[]): unknown {
    if (key === undefined) return due;
    if (key === "length" && rest.length === 0) return Array.from({ length: Math.min(Number(due), 10_000) }, () => 0);
    if (/^\d{1,3}$/.test(key)) return Array.from({ length: Number(key) + 1 }, () => set({}, rest));
    const fields = new Map(Object.entries(holder ?? {}));
    return Object.fromEntries(fields.set(key, set(fields.get(key), rest)));
  }
  return set(json, path.match(PATH_PART) ?? []);
}

function expectedCode({ clauses: [exit] }: Expectation): number {
  if (exit?.kind !== "exit" || exit.codes === "any") return 0;
  return exit.codes === "failure" ? 1 : (exit.codes[0] ?? 0);
}

/** A shell command that meets an expectation and does nothing else. */
export function hollowCommand(expectation: Expectation): string {
  const lines = expectedOutput(expectation).split("\n").filter(Boolean);
  return [...lines.map((line) => `echo ${shellQuote(line)}`), `exit ${expectedCode(expectation)}`].join("; ");
}

/** The same as a program, in the language that a file's name or first line calls for. */
export function hollowProgram(path: string, before: string | null, expectation: Expectation): string {
  const shebang = before?.startsWith("#!") ? (before.split("\n", 1)[0] ?? "") : null;
  const output = expectedOutput(expectation);
  const [text, code] = [JSON.stringify(output && `${output}\n`), expectedCode(expectation)];
  const interpreter = /python|node|ruby/.exec(shebang ?? "")?.[0];
  const node = ["node", `process.stdout.write(${text});\nprocess.exitCode = ${code};`];
  const programs: Record<string, string[]> = {
    python: ["python3", `print(${text}, end="")\nraise SystemExit(${code})`],
    ruby: ["ruby", `print ${text}\nexit ${code}`],
    node,
    javascript: node,
  };
  const [runner, body] = programs[interpreter ?? languageOf(path)?.language.name ?? ""] ?? [
    "sh",
    hollowCommand(expectation),
  ];
  return `${shebang ?? `#!/usr/bin/env ${runner}`}\n${body}\n`;
}
