import { applyEdits, type Edit } from "../../text.ts";
import { readDefinitions } from "../core/definitions.ts";
import { readLayout } from "../core/layout.ts";
import { parse } from "../core/parser.ts";
import { descendants, parts, type Syntax } from "../core/syntax.ts";
import { languageOf } from "../languages/index.ts";
import type { Definition, Span } from "../types.ts";
import type { Breaks, Way } from "./types.ts";

/** A function that is not inside another. */
export interface Breakable extends Span {
  /** Its own, or that of what it is assigned to. */
  name: string | null;
  line: number;
  code: string;
  breaks: Breaks;
}

/** What the work added to one source file, or changed in it. */
export interface ChangedCode {
  path: string;
  text: string;
  functions: Breakable[];
  /** The names of the constants, fields and types. */
  declarations: string[];
  /** Gives the changed constants their old values. */
  oldValues: Edit[];
  /** There are statements that run as the file loads, as in a script. */
  hasStatements: boolean;
}

interface Outline {
  functions: Breakable[];
  declarations: Definition[];
  statements: string[];
}

/** Null if functions cannot be broken in this file. `loadParsers` has to have been given its path. */
export function changedCode(path: string, before: string | null, text: string): ChangedCode | null {
  const [old, now] = [outline(path, before ?? ""), outline(path, text)];
  if (!old || !now) return null;
  const keyOf = ({ name, code }: Breakable | Definition): string => `${name} ${code}`;
  const known = new Set([...old.functions, ...old.declarations].map(keyOf));
  const declarations = now.declarations.filter((one) => !known.has(keyOf(one)));
  const oldValues = declarations.flatMap(({ kind, name, owner, start, end }) => {
    const was = old.declarations.find((one) => one.kind === "value" && one.name === name && one.owner === owner);
    const isPlain = kind === "value" && !now.functions.some((one) => one.start < end && start < one.end);
    return was && before && isPlain ? [{ start, end, text: before.slice(was.start, was.end) }] : [];
  });
  return {
    path,
    text,
    functions: now.functions.filter((one) => !known.has(keyOf(one))),
    declarations: declarations.map(({ name }) => name),
    oldValues,
    hasStatements: now.statements.some((code) => !old.statements.includes(code)),
  };
}

/** The file with these of its functions made wrong. */
export function withBroken(text: string, functions: Breakable[], way: Way): string {
  // Functions may ask for the same helper.
  const edits = new Map(functions.flatMap(({ breaks }) => breaks[way] ?? []).map((one) => [JSON.stringify(one), one]));
  return applyEdits(text, [...edits.values()]);
}

/** Whether any test of its result or its effect has to notice one of the ways. */
export function isWhollyBreakable({ breaks }: Breakable): boolean {
  return breaks.blank !== undefined && breaks.odd !== undefined;
}

function outline(path: string, text: string): Outline | null {
  const known = languageOf(path);
  if (!known?.language.breaks) return null;
  const { language, grammar } = known;
  const { root, hasErrors } = parse(grammar, text);
  if (hasErrors) return null;
  const codeOf = readLayout(root, language);
  const definitions = readDefinitions(root, language, codeOf);

  function functionsIn(node: Syntax): Breakable[] {
    const breaks = language.breaks?.(node, path);
    if (!breaks) return parts(node).flatMap(functionsIn);
    const { start, end, line, parent } = node;
    const name = definitions.findLast((one) => one.start <= start && end <= one.end)?.name ?? null;
    const whole = parent?.type === "decorated_definition" ? parent : node;
    return [{ name, line, start, end, code: codeOf(whole), breaks }];
  }
  function isStatement(node: Syntax): boolean {
    const inside = descendants(node).filter(({ isNamed }) => isNamed);
    const declares = definitions.some(({ start, end }) => node.start <= start && end <= node.end);
    const isAction = /^(?:expression|if|for|for_in|while|try|with|switch|match)_statement$/.test(node.type);
    const isImport = inside.some((one) => language.imports(one)?.length);
    const isDeclaration = declares && parts(node)[0]?.type.startsWith("assignment");
    return isAction && !isImport && !isDeclaration && inside.some(({ type }) => type.startsWith("call"));
  }
  return {
    functions: functionsIn(root),
    declarations: definitions.filter(({ kind }) => kind !== "function"),
    statements: parts(root)
      .filter(isStatement)
      .map((node) => codeOf(node)),
  };
}
