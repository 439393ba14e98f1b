import type { Change } from "../../lock/changes.ts";
import { isProse, isSource } from "../../protect/file-types.ts";
import { type Breakable, type ChangedCode, isWhollyBreakable, withBroken } from "../../source/breaking/index.ts";
import type { Way } from "../../source/breaking/types.ts";
import type { TestCase } from "../../source/types.ts";
import { applyEdits } from "../../text.ts";
import { type Replacement, type Reversal, sourceFile } from "../facts.ts";

/** The work on the product, and the ways to make it wrong. */
export interface WrongWork {
  /** The files for each experiment. "old-values" puts changed constants and data back. Empty where nothing would differ. */
  versions: Record<Way | "old-values", Replacement[]>;
  /** The names of the added and changed functions. */
  functions: Set<string>;
  /** What is new or changed and cannot be made wrong: constants, types, and functions with results of an unknown form. */
  unbreakable: Set<string>;
  /** Some such work can be reached without its name: a script's statements, or those functions. */
  hasUnbreakableCode: boolean;
  /** Some of the work is in a language in which nothing can be broken. */
  hasUnreadSources: boolean;
  /** The frozen tests that a new one could be a copy of. */
  oldTests: TestCase[];
}

/** `code` has the sources that could be read. */
export function wrongWorkOf(code: ChangedCode[], reversals: Reversal[]): Omit<WrongWork, "oldTests"> {
  const all = code.flatMap(({ functions }) => functions);
  const stubborn = all.filter((one) => !isWhollyBreakable(one));
  const functions = new Set(namesOf(all));
  const rewritten = (rewrite: (file: ChangedCode) => string): Replacement[] =>
    code.flatMap((file) => {
      const text = rewrite(file);
      return text === file.text ? [] : [sourceFile(file.path, text)];
    });
  const broken = (way: Way): Replacement[] => rewritten(({ text, functions }) => withBroken(text, functions, way));
  const isData = ({ path }: Change): boolean => !isProse(path) && !isSource(path);
  const isUnread = ({ path, kind }: Change): boolean =>
    kind !== "removed" && isSource(path) && !code.some((file) => file.path === path);
  const data = reversals.flatMap(({ change, content }) =>
    isData(change) && content !== undefined ? [{ path: change.path, content }] : [],
  );
  return {
    versions: {
      blank: broken("blank"),
      odd: broken("odd"),
      untrue: broken("untrue"),
      throws: broken("throws"),
      "old-values": [...data, ...rewritten(({ text, oldValues }) => applyEdits(text, oldValues))],
    },
    functions,
    unbreakable: new Set([
      ...namesOf(stubborn),
      ...code.flatMap(({ declarations }) => declarations).filter((name) => !functions.has(name)),
    ]),
    hasUnreadSources: reversals.some(({ change }) => isUnread(change)),
    hasUnbreakableCode: stubborn.length > 0 || code.some(({ hasStatements }) => hasStatements),
  };
}

function namesOf(functions: Breakable[]): string[] {
  return functions.flatMap(({ name }) => name ?? []);
}
