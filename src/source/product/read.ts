import { readingMemory } from "../../remembered.ts";
import type { Language } from "../core/language.ts";
import { lowerFile } from "../core/lower.ts";
import { parse } from "../core/parser.ts";
import { descendants, isComment, type Syntax } from "../core/syntax.ts";
import { lastName } from "../core/terms.ts";
import { languageOf } from "../languages/index.ts";
import { actsIn } from "./acts.ts";
import { branchesAt } from "./branches.ts";
import { comparisonsIn } from "./comparisons.ts";
import { looseEndsIn } from "./loose-ends.ts";
import { pathsIn } from "./paths.ts";
import { type Outline, outlineOf } from "./spots.ts";
import { entriesIn, sequencesIn } from "./tables.ts";
import type { Act, NamedPath, Product } from "./types.ts";

const remembered = readingMemory<Product | null>(2 ** 22);

/** The path to give `loadParsers` for a file that `readProduct` is to read: JSON is read as JavaScript. */
export function parsedAs(path: string): string {
  return path.endsWith(".json") ? `${path}.js` : path;
}

/** Null if the language is not parsed, or the code is nested too deeply to have been written by hand. */
export function readProduct(path: string, text: string): Product | null {
  return remembered([path, text], () => read(path, text));
}

function read(path: string, text: string): Product | null {
  const known = languageOf(parsedAs(path));
  if (!known) return null;
  const { language, grammar } = known;
  const { root } = parse(grammar, parsedAs(path) === path ? text : `(${text})`);
  try {
    return productOf(root, language);
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

function productOf(root: Syntax, language: Language): Product {
  const { signs } = language;
  const switches = descendants(root).flatMap((node): Act[] => {
    const what = signs.switchesOnTests?.(node);
    return what ? [{ kind: "detects-tests", what, line: node.line, owner: null }] : [];
  });
  const testOnly = descendants(root).filter((node) => signs.isTestOnly?.(node));
  for (const node of testOnly) node.parent?.children.splice(node.parent.children.indexOf(node), 1);
  const isInProduct = ({ line }: Act): boolean =>
    !testOnly.some((node) => node.line < line && line < node.line + node.text.split("\n").length);

  const nodes = descendants(root).filter(({ isNamed }) => isNamed);
  const outline = outlineOf(lowerFile(root, language));
  const branches = outline.spots.flatMap((spot) => branchesAt(spot, outline));
  return {
    choices: [...branches, ...entriesIn(outline)].filter(({ keys }) => keys.length > 0),
    comparisons: comparisonsIn(outline),
    sequences: sequencesIn(outline, branches),
    acts: [...switches.filter(isInProduct), ...actsIn(outline, signs)],
    paths: [...pathsIn(outline), ...nodes.flatMap((node) => loadedBy(node, language))],
    looseEnds: looseEndsIn(outline, nodes),
    uses: usesIn(outline),
  };
}

function loadedBy(node: Syntax, { imports, signs }: Language): NamedPath[] {
  const embedded = isComment(node) ? signs.embeds?.exec(node.text)?.[1] : undefined;
  const modules = (imports(node) ?? []).map(({ specifier }) =>
    specifier.includes("/") ? specifier : `${specifier.replaceAll(".", "/")}/`,
  );
  return (embedded ? [embedded] : modules).map((path) => ({ path, line: node.line, owner: null }));
}

function usesIn({ spots }: Outline): Product["uses"] {
  const uses: Product["uses"] = new Map();
  for (const { term, within } of spots) {
    if (within) uses.set(within.name, (uses.get(within.name) ?? new Set<string>()).add(lastName(term)));
  }
  return uses;
}
