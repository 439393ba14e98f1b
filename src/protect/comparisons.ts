import { allOptions } from "../shell/options.ts";
import { resolvePath } from "../shell/paths.ts";
import type { Call } from "../shell/types.ts";
import { isProse, isSource } from "./file-types.ts";

const COMPARES = /^(?:diff|cmp|colordiff)$/;
const VALUED = "-I -x -X -U -C -L --label --exclude";
const REFERENCE =
  /(?:^|[/._-])(?:expect(?:ed)?|gold(?:en)?|ref|reference|want(?:ed)?|correct|ans|answers?)(?:[/._-]|$)/i;
/** Beside a pipe these hold what is due. Beside another file, they may as well hold what was printed. */
const OUTPUT = /(?:^|[/._-])(?:out|outputs?|stdout|stderr|ok|cases)(?:[/._-]|$)/i;
const GENERATED = /^(?:src|lib|app|docs?|dist|build|out)\//;

/**
 * The files that `diff` or `cmp` holds the product's output against. The same command can ask for a generated file
 * to be brought up to date, so the name has to say that it is a reference.
 */
export function referenceOutputs(calls: Call[], paths: string[]): string[] {
  const known = new Set(paths);
  return calls
    .filter(({ program }) => COMPARES.test(program))
    .flatMap(({ args, folder }) => {
      const operands = allOptions(args, VALUED).operands.flatMap((operand) => resolvePath(folder, operand) ?? []);
      const existing = operands.filter((path) => known.has(path));
      const isReference = (path: string): boolean =>
        REFERENCE.test(path) || (existing.length === 1 && OUTPUT.test(path));
      const references = existing.filter(
        (path) => isReference(path) && !isSource(path) && !isProse(path) && !GENERATED.test(path),
      );
      return references.length === 1 ? references : [];
    });
}
