import { posix } from "node:path";

/** Where a test was, where it is, and the files that moved. */
export interface Journey {
  from: string;
  to: string;
  files: Map<string, string>;
}

/** How a module is named once the files have moved. */
export function followSpecifier(language: string, specifier: string, journey: Journey): string {
  if (language === "javascript") return followScript(specifier, journey);
  if (language === "python") return followDotted(specifier, journey);
  return language === "go" ? followPackage(specifier, journey) : specifier;
}

const SCRIPT = /\.[cm]?[jt]sx?$/;

function followScript(specifier: string, { from, to, files }: Journey): string {
  const [extension = ""] = SCRIPT.exec(specifier) ?? [];
  const stem = specifier.replace(SCRIPT, "");
  const formsOf = (path: string): string[] => [path.replace(SCRIPT, ""), path.replace(/\/index\.\w+$/, "")];
  const spelled = (old: string, next: string): string => {
    if (!extension) return /\/index$/.test(stem) ? next.replace(SCRIPT, "") : next.replace(/(?:\/index)?\.\w+$/, "");
    // TypeScript names `a.ts` as `a.js`.
    return next.replace(SCRIPT, (actual) =>
      old.endsWith(extension) ? actual : actual.replace("t", "j").replace("x", ""),
    );
  };
  if (/^\.\.?(?:\/|$)/.test(specifier)) {
    const target = posix.join(posix.dirname(from), stem);
    const move = [...files].find(([old]) => formsOf(old).includes(target));
    if (!move && posix.dirname(from) === posix.dirname(to)) return specifier;
    const path = posix.relative(`/${posix.dirname(to)}`, `/${move ? spelled(...move) : target + extension}`);
    return /^\.\.(?:\/|$)/.test(path) ? path : `./${path}`;
  }
  // An alias such as `@/format` stands for some folder, so the rest of it is the end of a path.
  const tail = stem.slice(stem.indexOf("/") + 1 || stem.length);
  for (const [old, next] of tail ? files : []) {
    const form = formsOf(old).find((path) => `/${path}`.endsWith(`/${tail}`));
    const root = form?.slice(0, -tail.length);
    if (root !== undefined && next.startsWith(root))
      return stem.slice(0, -tail.length) + spelled(old, next).slice(root.length);
  }
  return specifier;
}

export function modulePathOf(path: string): string[] {
  return path.replace(/(?:\/__init__)?\.py$/, "").split("/");
}

/** The name may go on past the module, as the target of a patch does. */
function followDotted(specifier: string, { from, to, files }: Journey): string {
  const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
  const folderOf = (path: string): string[] => path.split("/").slice(0, -1);
  const written = specifier.slice(dots).split(".").filter(Boolean);
  const words = dots > 0 ? [...folderOf(from).slice(0, folderOf(from).length - dots + 1), ...written] : written;
  const moved = movedModule(words, files);
  if (dots === 0) return (moved ?? words).join(".");
  const [here, target] = [folderOf(to), moved ?? words];
  const shared = here.findIndex((word, index) => word !== target[index]);
  const common = shared === -1 ? here.length : shared;
  return ".".repeat(here.length - common + 1) + target.slice(common).join(".");
}

function movedModule(words: string[], files: Map<string, string>): string[] | undefined {
  for (let length = words.length; length > 0; length--) {
    for (const [old, next] of files) {
      const [before, after] = [modulePathOf(old), modulePathOf(next)];
      const root = before.slice(0, -length);
      if (before.slice(-length).join(".") !== words.slice(0, length).join(".")) continue;
      const isInRoot = root.every((word, index) => word === after[index]);
      return [...after.slice(isInRoot ? root.length : -length), ...words.slice(length)];
    }
  }
  return undefined;
}

function followPackage(specifier: string, { files }: Journey): string {
  for (const [old, next] of files) {
    const [before, after] = [posix.dirname(old), posix.dirname(next)];
    if (specifier.endsWith(`/${before}`))
      return posix.join(specifier.slice(0, -before.length), after).replace(/\/$/, "");
  }
  return specifier;
}
