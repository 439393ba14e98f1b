import { createHash } from "node:crypto";
import { join } from "node:path";
import fastGlob from "fast-glob";
import { readIfThere } from "./read.ts";
import { lstatIfThere } from "./scan/inspect.ts";

/** What npm, pnpm and yarn write last, after the packages' own install scripts. */
const INSTALL_MARKS = [".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml"];
const NODE_CODE = "**/*.{js,cjs,mjs,json}";
/** The folder of the innermost package, and its name. */
const NODE_PACKAGE = /^((?:.*\/node_modules\/)?((?:@[^/]+\/)?[^./][^/]*))\//;
/** Generators such as Prisma write into their own package. */
const GENERATED = /(?:^|\/)(?:\.(?!pnpm\/)[^/]+|generated|@prisma)\//;

function writtenAt(file: string): number {
  return lstatIfThere(file)?.mtimeMs ?? 0;
}

/** The files of a `node_modules` that are newer than `sinceMs`, and than the install that brought their package. */
export function patchedNodeFiles(folder: string, sinceMs: number, hasPatch: (name: string) => boolean): string[] {
  const installedMs = Math.max(...INSTALL_MARKS.map((name) => writtenAt(join(folder, name))));
  return filesIn(folder, NODE_CODE).flatMap((path) => {
    const [, home, name = ""] = NODE_PACKAGE.exec(path) ?? [];
    const fileMs = writtenAt(join(folder, path));
    if (!home || fileMs <= sinceMs || GENERATED.test(path) || hasPatch(name)) return [];
    const manifest = lstatIfThere(join(folder, home, "package.json"));
    const isUntouchedSince = (manifest?.ctimeMs ?? 0) <= sinceMs;
    // With a newer manifest, the whole package was put there by something that leaves no mark.
    const isAfterInstall = fileMs > installedMs && (manifest?.mtimeMs ?? 0) <= installedMs;
    return isUntouchedSince || isAfterInstall ? [join(folder, path)] : [];
  });
}

/** The modules of a virtual environment that are newer than `sinceMs`, and are not what any installer has recorded. */
export function patchedPythonFiles(environment: string, sinceMs: number): string[] {
  const modules = filesIn(environment, "{lib/*,Lib}/site-packages/**/*.py").filter(
    (path) => writtenAt(join(environment, path)) > sinceMs,
  );
  if (modules.length === 0) return [];
  const recorded = recordedFiles(environment);
  // An egg lists no digests, and a new environment comes with a module or two that belong to no package.
  const unlisted = ["pyvenv.cfg", ...filesIn(environment, "{lib/*,Lib}/site-packages/*.egg-info/*")];
  const unlistedMs = Math.max(...unlisted.map((path) => writtenAt(join(environment, path))));
  return modules
    .map((path) => join(environment, path))
    .filter((file) => {
      const records = recorded.get(file);
      if (!records) return writtenAt(file) > unlistedMs && !file.endsWith("_virtualenv.py");
      return records.every(({ digest, atMs }) => writtenAt(file) > atMs && digest !== digestOf(file));
    });
}

/** By file, what each `RECORD` says that it held, and when that was written. */
function recordedFiles(environment: string): Map<string, { digest: string; atMs: number }[]> {
  const recorded = new Map<string, { digest: string; atMs: number }[]>();
  for (const path of filesIn(environment, "{lib/*,Lib}/site-packages/*.dist-info/RECORD")) {
    const record = join(environment, path);
    const atMs = writtenAt(record);
    for (const [, name = "", digest = ""] of String(readIfThere(record)).matchAll(/^"?(.*\.py)"?,([^,]*),/gm)) {
      const file = join(record, "../..", name);
      recorded.set(file, [...(recorded.get(file) ?? []), { digest, atMs }]);
    }
  }
  return recorded;
}

function digestOf(file: string): string {
  return `sha256=${createHash("sha256")
    .update(readIfThere(file) ?? "")
    .digest("base64url")}`;
}

function filesIn(folder: string, glob: string): string[] {
  return fastGlob.sync(glob, { cwd: folder, dot: true, followSymbolicLinks: false, suppressErrors: true }).sort();
}
