import type { Parser } from "@vscode/tree-sitter-wasm";
import { parserFor } from "./grammars.ts";
import type { Syntax } from "./syntax.ts";

/** What lies deeper is kept as plain text, so that no reader runs out of stack. */
const MAX_DEPTH = 400;

const parsers = new Map<string, Parser>();
let loading: Promise<unknown> = Promise.resolve();

/** Grammars are linked into one shared memory, so they load one after the other. */
export async function loadGrammar(grammar: string): Promise<void> {
  const load = async (): Promise<void> => {
    if (!parsers.has(grammar)) parsers.set(grammar, await parserFor(grammar));
  };
  loading = loading.then(load, load);
  await loading;
}

class MissingGrammar extends Error {
  readonly grammar: string;

  constructor(grammar: string) {
    super(`The ${grammar} grammar is not loaded. Call loadParsers first.`);
    this.grammar = grammar;
  }
}

/**
 * For work that finds out only on the way which files it has to parse, if any. It is started again for each grammar
 * that it turns out to need, so it must have no effects.
 */
export async function withParsers<T>(work: () => T): Promise<T> {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof MissingGrammar) || parsers.has(error.grammar)) throw error;
    await loadGrammar(error.grammar);
    return withParsers(work);
  }
}

export function parse(grammar: string, text: string): { root: Syntax; hasErrors: boolean } {
  const tree = parsers.get(grammar)?.parse(text);
  if (!tree) throw new MissingGrammar(grammar);
  const cursor = tree.walk();
  let hasErrors = tree.rootNode.hasError;
  let line = 1;
  let lineEnd = text.indexOf("\n");

  const copy = (parent: Syntax | null, depth: number): Syntax => {
    const { nodeType: type, startIndex: start, endIndex: end, nodeIsNamed: isNamed } = cursor;
    for (; lineEnd !== -1 && lineEnd < start; lineEnd = text.indexOf("\n", lineEnd + 1)) line++;
    const field = cursor.currentFieldName ?? null;
    const node: Syntax = { type, field, isNamed, start, end, line, text: text.slice(start, end), parent, children: [] };
    if (depth === MAX_DEPTH) {
      hasErrors = true;
      node.type = "ERROR";
    } else if (cursor.gotoFirstChild()) {
      do node.children.push(copy(node, depth + 1));
      while (cursor.gotoNextSibling());
      cursor.gotoParent();
    }
    return node;
  };

  try {
    const root = copy(null, 0);
    return { root, hasErrors };
  } finally {
    cursor.delete();
    tree.delete();
  }
}
