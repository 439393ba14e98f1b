import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { UserError } from "../../errors.ts";
import type { Document } from "../markdown/document.ts";

/** A JSON value with the line on which it starts. */
export interface Located {
  line: number;
  /** Null for a list, an object and `null`. */
  scalar: string | number | boolean | null;
  items: Located[];
  /** By key, in lower case and without `_` or `-`, so that `acceptance_criteria` is `acceptanceCriteria`. */
  fields: Map<string, Located>;
}

const DEEPEST_NESTING = 60;

export function readJson({ path, lines }: Document): Located {
  const text = lines.join("\n");
  let [line, offset] = [1, 0];
  /** Nodes are visited in the order of the text. */
  function lineAt(target: number): number {
    for (; offset < target; offset++) if (text[offset] === "\n") line++;
    return line;
  }
  function refuse(cause: string, at: number): never {
    throw new UserError(`The JSON cannot be read: ${cause}.`, "Correct it.", { path, line: lineAt(at) });
  }
  function locate({ type, offset: start, value = null, children = [] }: Node, depth: number): Located {
    if (depth > DEEPEST_NESTING) refuse("it is nested too deeply", start);
    const located: Located = { line: lineAt(start), scalar: value, items: [], fields: new Map() };
    for (const child of children) {
      const [key, field] = type === "object" ? (child.children ?? []) : [];
      if (key && field)
        located.fields.set(String(key.value).toLowerCase().replace(/[_-]/g, ""), locate(field, depth + 1));
      else located.items.push(locate(child, depth + 1));
    }
    return located;
  }

  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(text, errors, { allowTrailingComma: true });
  } catch {
    refuse("it is nested too deeply", 0);
  }
  const [error] = errors;
  if (error)
    refuse(
      printParseErrorCode(error.error)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase(),
      error.offset,
    );
  return root ? locate(root, 0) : refuse("it is empty", 0);
}

/** Every string in a value, in the order of the file. */
export function stringsIn(value: Located): { line: number; text: string }[] {
  if (typeof value.scalar === "string") return [{ line: value.line, text: value.scalar }];
  return [...value.items, ...value.fields.values()].flatMap(stringsIn);
}
