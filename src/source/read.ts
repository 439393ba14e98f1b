import { readingMemory } from "../remembered.ts";
import { readDefinitions } from "./core/definitions.ts";
import { readEffects } from "./core/effects.ts";
import { lowerFile } from "./core/lower.ts";
import { loadGrammar } from "./core/parser.ts";
import { mentionsOf } from "./core/summary.ts";
import { descendants, parts, type Syntax } from "./core/syntax.ts";
import { readTests } from "./core/tests.ts";
import { languageOf } from "./languages/index.ts";
import { readOutline } from "./outline.ts";
import type { Source } from "./types.ts";

const remembered = readingMemory<Source | null>(2 ** 22);

/** Loads the grammars that these files need, and no others. */
export async function loadParsers(paths: Iterable<string>): Promise<void> {
  for (const grammar of new Set([...paths].map((path) => languageOf(path)?.grammar))) {
    if (grammar) await loadGrammar(grammar);
  }
}

export function isParsed(path: string): boolean {
  return languageOf(path) !== undefined;
}

/** Whether a file has to import what it uses of its neighbours. In Go or Java, those of its package are in sight. */
export function seesOnlyImports(path: string): boolean {
  return languageOf(path)?.language.seesOnlyImports === true;
}

/**
 * Reads one file, once `loadParsers` has been given its path. Null if its language is not parsed.
 * `helpers` are the files whose asserting functions its tests may call.
 */
export function readSource(path: string, text: string, helpers: Source[] = []): Source | null {
  const texts = [{ path, text }, ...helpers].flatMap((file) => [file.path, file.text]);
  return remembered(texts, () => read(path, text, helpers));
}

function read(path: string, text: string, helpers: Source[]): Source | null {
  const language = languageOf(path)?.language;
  if (!language) return null;
  const { root, hasErrors, codeOf } = readOutline(path, text);
  const nodes = descendants(root).filter(({ isNamed }) => isNamed);
  const code = codeOf(root);
  const source = {
    path,
    text,
    language: language.name,
    hasErrors,
    code,
    definitions: readDefinitions(root, language, codeOf),
    imports: nodes.flatMap((node) => language.imports(node) ?? []),
  };
  const names = nodes.filter(({ type }) => type.includes("identifier")).map((node) => node.text);
  try {
    const file = lowerFile(root, language);
    const { tests, places, inert } = readTests(file, language, helpers, codeOf);
    const setup = codeOf(root, places.map(statementOf));
    const effects = language.sharing ? readEffects(file, language, language.sharing, codeOf) : null;
    return { ...source, setup, tests, inert, effects, mentions: [...mentionsOf(file, new Set(names))] };
  } catch (error) {
    // Generated code can chain more calls or branches than the stack has room for.
    if (!(error instanceof RangeError)) throw error;
    return {
      ...source,
      hasErrors: true,
      setup: code,
      tests: [],
      inert: [],
      effects: null,
      mentions: [...new Set(names)],
    };
  }
}

function statementOf(node: Syntax): Syntax {
  const { parent } = node;
  const isWrapped = parent && /^(?:expression_statement|await_expression)$/.test(parent.type);
  return isWrapped && parts(parent).length === 1 ? statementOf(parent) : node;
}
