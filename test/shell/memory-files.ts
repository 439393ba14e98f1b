import picomatch from "picomatch";
import type { Files } from "../../src/repo/files.ts";

/** A project held in memory, for code that only reads. An object is written as JSON. */
export function memoryFiles(contents: Record<string, string | object> = {}): Files {
  const texts = new Map(
    Object.entries(contents).map(([path, value]) => [path, typeof value === "string" ? value : JSON.stringify(value)]),
  );
  const paths = [...texts.keys()].sort();
  return {
    read: (path) => (texts.has(path) ? new TextEncoder().encode(texts.get(path)) : null),
    kind(path) {
      if (texts.has(path)) return "file";
      return path === "." || paths.some((other) => other.startsWith(`${path}/`)) ? "folder" : null;
    },
    glob: (patterns) => paths.filter((path) => picomatch.isMatch(path, patterns, { dot: true })),
  };
}
