import { basename, dirname, resolve } from "node:path";
import { pathsIn, textOf } from "./files.ts";
import { parseJunit } from "./junit-xml.ts";
import { staleFilter } from "./stale.ts";
import type { NameContext, RawRun } from "./types.ts";
import { reportsIn, watchFiles } from "./written.ts";

const WORD_BREAK = /[\s`"'=:,;()<>|&]+/;
const QUOTED = /[`"']([^`"'\n]{1,300}\.xml)(?=[`"'])/g;

/** Notes the state of the XML files that a criterion names, and of the runners' own reports. The result reads those written since. */
export function watchJunitFiles(context: NameContext, reports: string[]): () => RawRun[] {
  const patterns = namedPaths(context);
  const folders = new Set(context.route.calls.map(({ folder }) => resolve(context.root, folder)));
  const written = watchFiles(() => [
    ...patterns.flatMap(expand),
    ...[...folders].flatMap((cwd) => reportsIn(cwd, reports)),
  ]);
  const withoutStale = staleFilter(context);
  return () => withoutStale(written()).flatMap((path) => parseJunit(textOf(path)) ?? []);
}

function namedPaths({ route, root, cwd, text }: NameContext): string[] {
  const quoted = [...text.matchAll(QUOTED)].map(([, path = ""]) => path);
  const inText = xmlNames([...quoted, ...text.split(WORD_BREAK).map((word) => word.replace(/\.$/, ""))]);
  const inCalls = route.calls.flatMap(({ args, assigns, folder }) => {
    const values = [...args, ...Object.values(assigns)];
    const words = values.flatMap((value) => [value.slice(value.indexOf("=") + 1), ...value.split(WORD_BREAK)]);
    return [...xmlNames(words), ...inText].map((name) => resolve(root, folder, name));
  });
  return [...new Set([...inText.map((name) => resolve(cwd, name)), ...inCalls])];
}

function xmlNames(words: string[]): string[] {
  return words.filter((word) => word.endsWith(".xml"));
}

/** A file name may hold one star: `reports/TEST-*.xml`. */
function expand(pattern: string): string[] {
  const [start = "", end] = basename(pattern).split("*");
  if (end === undefined) return [pattern];
  return pathsIn(dirname(pattern)).filter((path) => basename(path).startsWith(start) && path.endsWith(end));
}
