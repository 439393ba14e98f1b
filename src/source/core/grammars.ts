import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { setFlagsFromString } from "node:v8";
import type * as TreeSitter from "@vscode/tree-sitter-wasm";

/** All are on by default. */
const TIERING_FLAGS = ["wasm-lazy-compilation", "wasm-dynamic-tiering", "wasm-tier-up"];

let runtime: Promise<{ library: typeof TreeSitter; folder: string }> | undefined;

async function startRuntime(): NonNullable<typeof runtime> {
  const require = createRequire(join(import.meta.dirname, "parser.js"));
  const built = join(import.meta.dirname, "grammars/tree-sitter.cjs");
  const script = existsSync(built) ? built : require.resolve("@vscode/tree-sitter-wasm");
  const library: typeof TreeSitter = require(script);
  const folder = dirname(script);
  await unoptimised(() => library.Parser.init({ locateFile: (file) => join(folder, file) }));
  return { library, folder };
}

export async function parserFor(grammar: string): Promise<TreeSitter.Parser> {
  runtime ??= startRuntime();
  const { library, folder } = await runtime;
  const bytes = readFileSync(join(folder, `tree-sitter-${grammar}.wasm`));
  return new library.Parser().setLanguage(await unoptimised(() => library.Language.load(bytes)));
}

/**
 * V8 would optimise the parser and each lexer, which are huge functions. That takes longer than all the parsing, and the
 * process cannot exit meanwhile. The flags are put back, since a code cache holds only under those it was made with.
 */
async function unoptimised<T>(compile: () => Promise<T>): Promise<T> {
  for (const flag of TIERING_FLAGS) setFlagsFromString(`--no-${flag}`);
  try {
    return await compile();
  } finally {
    for (const flag of TIERING_FLAGS) setFlagsFromString(`--${flag}`);
  }
}
