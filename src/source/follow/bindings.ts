import { childOfType, descendants, field, fields, parts, type Syntax } from "../core/syntax.ts";
import { moduleLoadedBy } from "../languages/javascript/definitions.ts";
import { type Edit, inserting, isName, namesIn } from "./edits.ts";

/** One name that a file imports. */
export interface Binding {
  local: string;
  /** What the module calls it. Null for the module as a whole. */
  imported: string | null;
  specifier: string;
  statement: Syntax;
  /** A statement that imports this name alone, from a given module. */
  alone(specifier: string): string;
}

export function bindingsOf(root: Syntax): Binding[] {
  return parts(root).flatMap((statement) => {
    if (statement.type === "import_declaration") return ofGo(statement);
    return root.type === "module" ? ofPython(statement) : ofScript(statement);
  });
}

function ofScript(statement: Syntax): Binding[] {
  const [declarator, ...others] = parts(statement);
  const value =
    others.length === 0 && declarator?.type === "variable_declarator" ? field(declarator, "value") : undefined;
  const isImport = statement.type === "import_statement";
  const specifier = isImport ? field(statement, "source")?.text.slice(1, -1) : value && moduleLoadedBy(value);
  const clause = isImport ? childOfType(statement, "import_clause") : field(declarator, "name");
  if (specifier === undefined || !clause) return [];
  const isList = ({ type }: Syntax): boolean => type === "named_imports" || type === "object_pattern";
  const head = statement.text.slice(0, clause.start - statement.start);
  const tail = statement.text.slice(clause.end - statement.start).replace(/;?$/, ";");
  return (isImport ? parts(clause) : [clause]).flatMap((part) =>
    (isList(part) ? parts(part) : [part]).map((item) => ({
      local: namesIn(item).at(-1) ?? "",
      imported: isList(part) ? (namesIn(item)[0] ?? null) : null,
      specifier,
      statement,
      alone: (from: string) =>
        head + (isList(part) ? `{ ${item.text} }` : item.text) + tail.replace(/(["']).*\1/, () => JSON.stringify(from)),
    })),
  );
}

function ofPython(statement: Syntax): Binding[] {
  if (statement.type !== "import_statement" && statement.type !== "import_from_statement") return [];
  const module = field(statement, "module_name")?.text;
  return fields(statement, "name").map((item) => {
    const original = (field(item, "name") ?? item).text;
    return {
      local: field(item, "alias")?.text ?? original.replace(/\..*/, ""),
      imported: module === undefined ? null : original,
      specifier: module ?? original,
      statement,
      alone: (from) =>
        module === undefined ? `import ${item.text.replace(original, from)}` : `from ${from} import ${item.text}`,
    };
  });
}

function ofGo(statement: Syntax): Binding[] {
  return descendants(statement).flatMap((spec) => {
    const specifier = field(spec, "path")?.text.slice(1, -1);
    if (specifier === undefined) return [];
    const alias = field(spec, "name")?.text;
    const local = alias ?? specifier.replace(/[./]v\d+$/, "").replace(/.*[/-]/, "");
    return [
      { local, imported: null, specifier, statement, alone: (from: string) => `import ${alias ?? ""} "${from}"` },
    ];
  });
}

/** The names that a node takes from around it. */
export function freeNamesIn(node: Syntax): string[] {
  const isFree = (part: Syntax): boolean =>
    isName(part) && !/^(?:property|field)_/.test(part.type) && part.field !== "attribute";
  return descendants(node).flatMap((part) => (isFree(part) ? [part.text] : []));
}

/** Adds the imports of `current` that bring in these names and that `frozen` lacks. */
export function importing(names: Set<string>, frozen: Syntax, current: Syntax, declarations: string[] = []): Edit[] {
  const present = bindingsOf(frozen);
  const taken = new Set([
    ...present.map(({ local }) => local),
    ...(frozen.type === "source_file" ? [] : freeNamesIn(frozen)),
  ]);
  const added = bindingsOf(current).filter(({ local }) => names.has(local) && !taken.has(local));
  const lines = [...added.map(({ alone, specifier }) => alone(specifier)), ...declarations];
  const anchor =
    present.at(-1)?.statement ?? childOfType(frozen, "future_import_statement", "package_clause", "hash_bang_line");
  return lines.length > 0 ? [inserting(anchor?.end ?? 0, `\n${lines.join("\n")}\n`)] : [];
}
