import { readFileSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import fastGlob from "fast-glob";
import type { Files } from "./files.ts";
import { isInside } from "./paths.ts";
import { ignoresCase, spelledIn } from "./spelling.ts";

/** Goals, scripts and settings are small; anything larger is data that nobody should hold in memory. */
const LARGEST_READ = 64 * 2 ** 20;

export function diskFiles(root: string): Files {
  function stat(path: string): Stats | undefined {
    try {
      return isInside(path) ? statSync(join(root, path)) : undefined;
    } catch {
      return undefined;
    }
  }

  const spell = (path: string): string => spelledIn(root, path);

  return {
    spell,
    read(path: string): Uint8Array | null {
      const stats = stat(path);
      return stats?.isFile() && stats.size <= LARGEST_READ ? readFileSync(join(root, path)) : null;
    },
    kind(path: string): "file" | "folder" | null {
      const stats = stat(path);
      if (stats?.isDirectory()) return "folder";
      return stats?.isFile() ? "file" : null;
    },
    glob(patterns: string[]): string[] {
      const ignore = ["**/node_modules/**", "**/.git/**"];
      const options = { cwd: root, dot: true, followSymbolicLinks: false, suppressErrors: true, ignore };
      // Braces can hide a way out from the first look.
      const found = fastGlob.sync(patterns.filter(isInside), options).filter(isInside);
      // What a pattern spells out comes back as it was spelled.
      return (ignoresCase(root) ? [...new Set(found.map(spell))] : found).sort();
    },
  };
}
