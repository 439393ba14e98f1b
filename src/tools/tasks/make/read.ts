interface Placed {
  /** Its lines, as offsets in the makefile. */
  start: number;
  end: number;
  /** The conditionals around it, outermost first: each with its opening line and the `else` lines passed so far. */
  conditions: string[][];
  /** Where the outermost of them starts, or else `start`. */
  blockStart: number;
}

export interface Rule extends Placed {
  kind: "rule";
  targets: string[];
  /** ":" or "::". */
  separator: string;
  prerequisites: string[];
  /** One entry a command, continuations joined. Conditionals inside the recipe are kept in `guards`. */
  recipe: string[];
  guards: string[];
}

export interface Variable extends Placed {
  kind: "variable";
  name: string;
  operator: string;
  value: string;
  /** "export", "override", or "". */
  modifiers: string;
  /** For `test: FLAGS = -q`. */
  targets: string[];
}

interface Directive extends Placed {
  kind: "include" | "other";
  text: string;
}

export type MakeStatement = Rule | Variable | Directive;

const LOGICAL_LINE = /(?=[\s\S])[^\n\\]*(?:\\(?:\r\n|[\s\S])?[^\n\\]*)*\n?/g;
const CONTINUATION = /\\\r?\n[ \t]*/g;
const COMMENT = /(?<!\\)#.*/s;
const CONDITIONAL = /^(?:ifn?(?:eq|def)|else|endif)(?![^\s(])/;
const ASSIGNMENT = /^((?:(?:export|override|private)\s+){0,3})([^\s:=?+!]+)\s*(:{1,3}=|[?+!]?=)(.*)/s;
const DEFINE = /^((?:(?:export|override)\s+){0,2})define\s+([^\s:=?+]+)\s*(\S*)/;
const INCLUDE = /^[-s]?include\s/;

/** Reads a makefile's statements without expanding anything. Both branches of a conditional are read. */
export function readMakefile(text: string): MakeStatement[] {
  const statements: MakeStatement[] = [];
  let conditions: string[][] = [];
  let blockStart = 0;
  let rule: Rule | null = null;
  let definition: Variable | null = null;
  let guards: string[] = [];

  for (const { 0: raw, index: start } of text.matchAll(LOGICAL_LINE)) {
    const end = start + raw.length;
    const joined = raw.replace(CONTINUATION, " ").trim();
    const line = joined.replace(COMMENT, "").trim();
    if (definition) {
      definition.end = end;
      if (line === "endef") definition = null;
      else definition.value += definition.value ? `\n${joined}` : joined;
    } else if (rule && raw.startsWith("\t")) {
      if (line === "") continue;
      rule.recipe.push(joined);
      rule.guards = rule.guards.concat(guards.splice(0));
      rule.end = end;
    } else if (CONDITIONAL.test(line)) {
      if (conditions.length === 0) blockStart = start;
      conditions = afterConditional(conditions, line);
      guards.push(line);
      const closesOwnGuard =
        rule && rule.guards.length > 0 && line === "endif" && conditions.length >= rule.conditions.length;
      if (rule && closesOwnGuard) rule.end = end;
    } else if (line !== "") {
      const statement = readStatement(line, {
        start,
        end,
        conditions,
        blockStart: conditions.length > 0 ? blockStart : start,
      });
      statements.push(statement);
      rule = statement.kind === "rule" ? statement : null;
      definition = statement.kind === "variable" && DEFINE.test(line) ? statement : null;
      guards = [];
    }
  }
  return statements;
}

const DEEPEST_CONDITIONAL = 50;

function afterConditional(conditions: string[][], line: string): string[][] {
  const outer = conditions.slice(0, -1);
  if (line.startsWith("if")) return [...conditions, [line]].slice(0, DEEPEST_CONDITIONAL);
  return line.startsWith("else")
    ? [...outer, [...(conditions.at(-1) ?? []), line].slice(0, DEEPEST_CONDITIONAL)]
    : outer;
}

function readStatement(line: string, place: Placed): MakeStatement {
  const variable = readVariable(line, [], place);
  if (variable) return variable;
  if (INCLUDE.test(line)) return { kind: "include", text: line, ...place };
  const [head = "", ...tail] = splitOutsideReferences(line, /:/);
  if (tail.length === 0) return { kind: "other", text: line, ...place };
  const separator = line.startsWith("::", head.length) ? "::" : ":";
  const body = line.slice(head.length + separator.length).trim();
  const targets = makeWords(head);
  const [needs = "", ...inline] = splitOutsideReferences(body, /;/);
  const recipe = inline.length > 0 ? [inline.join(";").trim()] : [];
  const prerequisites = makeWords(needs);
  return (
    readVariable(body, targets, place) ?? {
      kind: "rule",
      targets,
      separator,
      prerequisites,
      recipe,
      guards: [],
      ...place,
    }
  );
}

function readVariable(line: string, targets: string[], place: Placed): Variable | null {
  const [, modifiers = "", name, operator, value = ""] = DEFINE.exec(line) ?? ASSIGNMENT.exec(line) ?? [];
  if (name === undefined || name.includes(";")) return null;
  return {
    kind: "variable",
    name,
    operator: operator || "=",
    value: value.trim(),
    modifiers: modifiers.trim(),
    targets,
    ...place,
  };
}

/** Splits at blanks, keeping `$(wildcard *.c)` whole. */
export function makeWords(text: string): string[] {
  return (text.includes("$") ? splitOutsideReferences(text, /\s/) : text.split(/\s/)).filter(Boolean);
}

export function splitOutsideReferences(text: string, separator: RegExp): string[] {
  const pieces: string[] = [];
  let depth = 0;
  let start = 0;
  for (let index = 0; index < text.length; index++) {
    const character = text.charAt(index);
    if ("({".includes(character) && (depth > 0 || text[index - 1] === "$")) depth++;
    else if (")}".includes(character) && depth > 0) depth--;
    else if (depth === 0 && separator.test(character)) {
      pieces.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return [...pieces, text.slice(start)];
}

/** The target that a bare `make` builds. */
export function defaultGoal(statements: MakeStatement[]): string | undefined {
  const chosen = statements.findLast(
    (statement) => statement.kind === "variable" && statement.name === ".DEFAULT_GOAL",
  );
  if (chosen?.kind === "variable") return chosen.value;
  const targets = statements.flatMap((statement) => (statement.kind === "rule" ? statement.targets : []));
  return targets.find((target) => !target.includes("%") && (!target.startsWith(".") || target.includes("/")));
}

/** What `%` stands for when the pattern matches the name; "" for a plain name that equals it; otherwise null. */
export function stemOf(pattern: string, name: string): string | null {
  const [prefix = "", suffix] = pattern.split("%");
  if (suffix === undefined) return pattern === name ? "" : null;
  const isMatch = name.length > prefix.length + suffix.length && name.startsWith(prefix) && name.endsWith(suffix);
  return isMatch ? name.slice(prefix.length, name.length - suffix.length) : null;
}
