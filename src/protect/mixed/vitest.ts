import { field, parts } from "../../source/core/syntax.ts";
import { readOutline } from "../../source/index.ts";
import { applyEdits } from "../../text.ts";
import { type Format, insertion, type Span } from "./format.ts";

/** Tests written in the source, in a top-level `if (import.meta.vitest) { … }`. */
export const vitest: Format = {
  name: /\.[cm]?[jt]sx?$/,
  empty: "",
  hasTests: (text) => /^if ?\(import\.meta\.vitest\b/m.test(text),
  restore(frozen, current, _, path): string {
    const [olds, owns] = [readBlocks(path, frozen), readBlocks(path, current)];
    if (olds.map(({ code }) => code).join() === owns.map(({ code }) => code).join()) return current;
    const additions = olds.map(({ start, end }) => insertion(current.length, `\n${frozen.slice(start, end)}\n`));
    return applyEdits(current, [...owns.map(({ start, end }) => ({ start, end, text: "" })), ...additions]);
  },
};

function readBlocks(path: string, text: string): (Span & { code: string })[] {
  const { root, codeOf } = readOutline(path, text);
  return parts(root)
    .filter(
      (node) => node.type === "if_statement" && /^\(import\.meta\.vitest\b/.test(field(node, "condition")?.text ?? ""),
    )
    .map((node) => ({ start: node.start, end: node.end, code: codeOf(node) }));
}
