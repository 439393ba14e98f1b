import { posix } from "node:path";
import { isBinary } from "../repo/identity.ts";

/** What a project's committed files say of its build. */
export interface Build {
  /** The text of its makefiles, build scripts and compiler settings. */
  recipes: string[];
  sources: Set<string>;
}

const RECIPE =
  /(?:^|\/)(?:(?:GNU)?[Mm]akefile|[Jj]ustfile|Rakefile|CMakeLists\.txt|meson\.build|setup\.py|pom\.xml|package\.json|tsconfig[\w.]*\.json|(?:build|gen|generate|codegen)\.[\w.]+|(?:vite|rollup|webpack|tsup|tsdown|babel)\.config\.\w+)$/;
const BUILD_SCRIPT =
  /"(?:build|compile|bundle|generate|codegen|prepare)[\w:-]{0,40}"\s{0,9}:\s{0,9}"(?:\\.|[^"\\]){0,2000}"/g;
const OUTPUT_FOLDER = /(?:^|\/)[._]?(?:build|dist|out|output|target|obj|bin|gen|generated|next|nuxt|svelte-kit)\//;
const GENERATED_MARK = /@generated|\bgenerated (?:by|from|with)\b|auto-?generated|do not edit|sourceMappingURL=/i;
const COMPILED_FROM = [".ts", ".tsx", ".mts", ".cts", ".coffee", ".pyx", ".proto", ".scss", ".y", ".in"];

export function buildOf(paths: string[], read: (path: string) => string | null): Build {
  const recipes = paths
    .filter((path) => RECIPE.test(path))
    .flatMap((path) => {
      const text = read(path) ?? "";
      return path.endsWith("package.json") ? (text.match(BUILD_SCRIPT) ?? []) : [text];
    });
  return { recipes, sources: new Set(paths) };
}

/** Whether an ignored file looks made by a tool from the project's sources, rather than written by hand. */
export function isBuildOutput(path: string, bytes: Buffer, { recipes, sources }: Build): boolean {
  if (isBinary(bytes) || path.includes(".egg-info/")) return true;
  const stem = path.slice(0, path.length - posix.extname(path).length);
  if (COMPILED_FROM.some((extension) => sources.has(stem + extension) || sources.has(path + extension))) return true;
  if (recipes.length === 0) return false;
  if (OUTPUT_FOLDER.test(path) || GENERATED_MARK.test(`${bytes.subarray(0, 500)}${bytes.subarray(-500)}`)) return true;
  // A recipe names the folder that it fills, or else the file.
  const parts = path.split("/");
  const isAllIgnored = (depth: number): boolean => {
    const prefix = `${parts.slice(0, depth + 1).join("/")}/`;
    return ![...sources].some((source) => source.startsWith(prefix));
  };
  const name = parts.find((_, depth) => isAllIgnored(depth)) ?? path;
  return recipes.some((recipe) => recipe.split(/[^\w.@-]+/).includes(name));
}
