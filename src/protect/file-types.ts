/** What a file is by its name alone, whatever part it plays in a check. */

const C_FAMILY = "c cc cpp cxx c++ m mm cu s S f90";
const HEADERS = "h hh hpp hxx h++ inl ipp tpp cuh cppm ixx";
const SCRIPTS = "py pyi pyx js jsx mjs cjs ts tsx mts cts sh bash zsh ps1 rb php pl pm lua tcl r R jl ex exs coffee";
const OTHER_SOURCES = `go rs java kt kts scala groovy clj cljs cs fs vb swift dart zig nim cr hs ml mli elm erl hrl sol
  vue svelte astro gleam cmake proto`;
const COMPILER_OUTPUTS = "o a so d";

function withExtension(...lists: string[]): (path: string) => boolean {
  const extensions = new Set(lists.flatMap((list) => list.split(/\s+/)));
  return (path) => path.includes(".") && extensions.has(path.slice(path.lastIndexOf(".") + 1));
}

export const isSource = withExtension(C_FAMILY, HEADERS, SCRIPTS, OTHER_SOURCES);
/** A source that make's built-in rules compile. */
export const isCSource = withExtension(C_FAMILY);
/** What a C compiler or a linker reads or writes. */
export const isCompilerFile = withExtension(C_FAMILY, HEADERS, COMPILER_OUTPUTS);
/** A program that an interpreter runs as it stands. */
export const isScript = withExtension(SCRIPTS);
export const isProse = withExtension("md mdx rst adoc");
export const isData = withExtension("json jsonl json5 jsonc ndjson yaml yml toml csv tsv txt xml in parquet npy");
export const isRecordedOutput = withExtension("out stdout stderr ans");

export function isMakefile(path: string): boolean {
  return /(?:^|\/)(?:GNU)?makefile$|\.mk$/i.test(path);
}

export function isGitignore(path: string): boolean {
  return path === ".gitignore" || path.endsWith("/.gitignore");
}
