import { type MakeStatement, makeWords } from "../../../tools/tasks/make/read.ts";
import { Variables } from "../../../tools/tasks/make/variables.ts";
import { hasCheckWord, isTestPath } from "../../conventions.ts";
import { isCompilerFile } from "../../file-types.ts";

/** Flags that help code to build. Those that silence a warning, an assertion or a sanitizer are not among them. */
const BUILD_FLAG =
  /^-(?:[IL].+|l\w+|W(?!error|no-)[a-z][\w=-]*|O.?|g\d?|std=.+|f(?:PIC|pic|openmp)|pthread|pedantic|MMD|MP|D(?!.*(?:NDEBUG|assert|ASSERT|main|exit|TEST|SKIP)).+)$/;
const LIBRARY_QUERY = /^\$[({]shell (?:pkg-config|[\w.]+-config) [\w .+-]+[)}]$/;
const COMPILER =
  /^(?:\$[({](?:CC|CXX|LD|AR|FC|LINK\.\w+|COMPILE\.\w+)[)}]|(?:[\w./-]*[/-])?(?:cc|gcc|[cg]\+\+|clang(?:\+\+)?|ar|ld|gfortran|nvcc)(?:-\d+)?)$/;
const SHELL_OPERATOR = /^(?:&&|\|\|?|;)$|;$/;
const AUTOMATIC = /\$[({]?[@<^?*+]/;
const SILENT = /^[@+\s]+/;

/** Tells the words of one makefile that say what the product is built from, and so are the worker's to change. */
export class BuildWords {
  readonly #variables = new Variables({}, (pattern) => [pattern]);
  readonly #expansions = new Map<string, string[]>();

  constructor(statements: MakeStatement[]) {
    for (const statement of statements) {
      if (statement.kind === "variable" && statement.targets.length === 0) this.#variables.assign(statement);
    }
  }

  expand(words: string[]): string[] {
    return words.flatMap((word) => {
      const expansion = this.#expansions.get(word) ?? makeWords(this.#variables.expand(word));
      this.#expansions.set(word, expansion);
      return expansion;
    });
  }

  isBuildWord(word: string): boolean {
    if (LIBRARY_QUERY.test(word)) return true;
    const isPlainBuildWord = (plain: string): boolean =>
      BUILD_FLAG.test(plain) || (!plain.startsWith("-") && isCompilerFile(plain) && !isTestPath(plain));
    // An automatic variable such as `$^` has no value here, which does not make it harmless.
    return !AUTOMATIC.test(word) && this.expand([word]).every(isPlainBuildWord);
  }

  /** The words that bear on a check, and the build words among them. */
  split(words: string[]): { checked: string[]; build: string[] } {
    const isBuild = words.map((word, index) => words[index - 1] !== "-o" && this.isBuildWord(word));
    return { checked: words.filter((_, index) => !isBuild[index]), build: words.filter((_, index) => isBuild[index]) };
  }

  mentionsCheck(words: string[]): boolean {
    const isCheck = (word: string): boolean => isTestPath(word) || (!isCompilerFile(word) && hasCheckWord(word));
    return this.expand(words).some((word) => !word.startsWith("-") && isCheck(word));
  }
}

export function recipeWords(line: string): string[] {
  return makeWords(line.replace(SILENT, ""));
}

/** The compiler's command at the start of a recipe line, and what follows it; null for any other line. */
export function compilerCommand(line: string): { command: string[]; rest: string[] } | null {
  const words = recipeWords(line);
  if (!COMPILER.test(words[0] ?? "")) return null;
  const end = words.findIndex((word) => SHELL_OPERATOR.test(word));
  return end === -1 ? { command: words, rest: [] } : { command: words.slice(0, end), rest: words.slice(end) };
}
