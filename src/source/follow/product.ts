import { descendants, field, parts, type Syntax } from "../core/syntax.ts";
import type { Source } from "../types.ts";
import { withAdditions } from "./additions.ts";
import { type Binding, bindingsOf } from "./bindings.ts";
import { applyEdits, type Edit, isName, replacing, treeOf } from "./edits.ts";
import type { Renames } from "./renames.ts";
import { followSpecifier, type Journey, modulePathOf } from "./specifiers.ts";

/** Calls whose second argument names a member of the first. */
const SPIES = /\.(?:spyOn|spy|stub|method|replaceProperty|object|setattr|delattr)$/;

/**
 * A frozen test file as it has to read to test the renamed product, for the place where `current` is. The worker's
 * purely additional declarations are kept. No expected value is ever changed.
 */
export function followProduct(frozen: Source, current: Source | null, renames: Renames): string {
  const { path, text } = frozen;
  const moved = applyEdits(text, importEdits(frozen, current, renames));
  const renamed = applyEdits(moved, nameEdits(treeOf(path, moved), frozen, current, renames));
  return current ? withAdditions(path, renamed, current) : renamed;
}

function importEdits(frozen: Source, current: Source | null, { names, files, moves }: Renames): Edit[] {
  const { language } = frozen;
  const journey: Journey = { from: frozen.path, to: current?.path ?? frozen.path, files };
  const kept = new Set(current?.imports.map(({ specifier }) => specifier));
  const followed = (specifier: string): string => {
    const path = followSpecifier(language, specifier, journey);
    const next = language === "python" ? withRenamedTail(path, names, kept) : path;
    // What the worker left alone has not moved, or has moved along with the test.
    return kept.has(specifier) && !kept.has(next) ? specifier : next;
  };
  const homeOf = ({ specifier, imported }: Binding): string => {
    const usual = followed(specifier);
    const homes = moves
      .filter(({ name }) => name === imported)
      .flatMap(({ from, to }) => {
        const there = followSpecifier(language, specifier, { ...journey, files: new Map([[from, to]]) });
        return there === followSpecifier(language, specifier, { ...journey, files: new Map() }) ? [] : [there];
      });
    // In `from shop import cart`, the name may be a module that has moved.
    const module =
      language === "python" && imported ? followSpecifier(language, `${specifier}.${imported}`, journey) : "";
    return [...homes, module.replace(/\.?\w*$/, "")].find((home) => home && (!current || kept.has(home))) ?? usual;
  };

  const bindings = bindingsOf(treeOf(frozen.path, frozen.text));
  const split = new Set(
    bindings.filter((one) => homeOf(one) !== followed(one.specifier)).map(({ statement }) => statement),
  );
  return [
    ...[...split].map((statement) => {
      const lines = bindings.filter((one) => one.statement === statement).map((one) => one.alone(homeOf(one)));
      return replacing(statement, lines.join("\n"));
    }),
    ...frozen.imports.map((one) => replacing(one, followed(one.specifier))),
  ];
}

/** The target of a patch ends in names. A module may share its name with a function, so the worker's version decides. */
function withRenamedTail(path: string, names: Map<string, string>, kept: Set<string>): string {
  const words = path.split(".");
  const options = words.map((_, from) =>
    words.map((word, index) => (index < from ? word : (names.get(word) ?? word))).join("."),
  );
  return options.find((option) => kept.has(option)) ?? path;
}

function nameEdits(root: Syntax, frozen: Source, current: Source | null, renames: Renames): Edit[] {
  const names = new Map([...(frozen.language === "python" ? moduleNames(renames.files) : []), ...renames.names]);
  if (frozen.language === "go") for (const [old, next] of renames.names) names.set(`${old}_test`, `${next}_test`);
  const uses = new Set(
    current
      ? descendants(treeOf(current.path, current.text))
          .filter(isName)
          .map((node) => useOf(node, node.text))
      : [],
  );
  const expected = new Set(frozen.tests.flatMap(({ assertions }) => assertions.flatMap((one) => one.expected)));
  const isSpecifier = (node: Syntax): boolean =>
    node.parent?.field === "module_name" ||
    (node.parent?.parent?.type === "import_statement" && root.type === "module");

  return descendants(root).flatMap((node) => {
    const next = node.children.length === 0 ? names.get(node.text) : undefined;
    if (next === undefined) return [];
    if (!isName(node)) return isSpiedOn(node) ? [replacing(node, next)] : [];
    // `JSON.parse` stays when the product's `parse` is renamed, and the worker's version shows which is which.
    if (isSpecifier(node) || (uses.has(useOf(node, node.text)) && !uses.has(useOf(node, next)))) return [];
    if (!expected.has(node.text) || !isDataKey(node)) return [replacing(node, next)];
    return node.field ? [] : [replacing(node, `${node.text}: ${next}`)];
  });
}

/** In Python, code names a module by the parts of its path. */
function moduleNames(files: Map<string, string>): [string, string][] {
  return [...files].flatMap(([old, next]) => {
    const [before, after] = [modulePathOf(old).reverse(), modulePathOf(next).reverse()];
    const compared = before.slice(0, before.length === after.length ? undefined : 1);
    return compared.flatMap((word, index): [string, string][] =>
      word === after[index] ? [] : [[word, after[index] ?? word]],
    );
  });
}

/** A name together with what it is a member of. */
function useOf(node: Syntax, name: string): string {
  const [first] = parts(node.parent);
  const isMember = first !== node && /^(?:property|attribute|field)$/.test(node.field ?? "");
  return isMember ? `${/\w*$/.exec(first?.text.slice(-80) ?? "")?.[0]}.${name}` : name;
}

function isSpiedOn(node: Syntax): boolean {
  const list = node.parent?.parent;
  return parts(list)[1] === node.parent && SPIES.test(field(list?.parent, "function")?.text ?? "");
}

/** The key of a plain record is part of a value. */
function isDataKey(node: Syntax): boolean {
  if (
    node.type === "shorthand_property_identifier" ||
    (node.type === "property_identifier" && node.parent?.type === "pair")
  )
    return true;
  return node.field === "name" && field(node.parent?.parent?.parent, "function")?.text === "dict";
}
