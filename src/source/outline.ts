import { readingMemory } from "../remembered.ts";
import { type CodeOf, readLayout } from "./core/layout.ts";
import { parse } from "./core/parser.ts";
import { descendants, type Syntax } from "./core/syntax.ts";
import { languageOf } from "./languages/index.ts";

/** A file's syntax. All its readers share one tree, so none may change it. */
export interface Outline {
  root: Syntax;
  hasErrors: boolean;
  codeOf: CodeOf;
  /** The nodes that name a module, each with the specifier. */
  imports(): { node: Syntax; specifier: string }[];
}

/** A tree takes far more room than what is read from it. */
const remembered = readingMemory<Outline>(2 ** 19);

/** The language has to be one that is parsed, with its parser loaded. */
export function readOutline(path: string, text: string): Outline {
  return remembered([path, text], () => read(path, text));
}

function read(path: string, text: string): Outline {
  const known = languageOf(path);
  if (!known) throw new Error(`There is no grammar for ${path}.`);
  const { root, hasErrors } = parse(known.grammar, text);
  let layout: CodeOf | undefined;
  return {
    root,
    hasErrors,
    codeOf(node, leftOut) {
      layout ??= readLayout(root, known.language);
      return layout(node, leftOut);
    },
    imports: () =>
      descendants(root).flatMap((node) =>
        (known.language.imports(node) ?? []).map(({ specifier }) => ({ node, specifier })),
      ),
  };
}
