import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Environment } from "../../run/types.ts";
import type { Repository } from "../repository.ts";
import { removeTree, withScratch } from "../scratch.ts";

export interface FileContent {
  /** For a link, its target. */
  bytes: Uint8Array;
  type: "file" | "executable" | "link";
}

export interface Copy {
  root: string;
  put(path: string, content: FileContent | null): void;
  reset(path: string): void;
  adapt(env: Environment): Environment;
  leaks(paths: string[]): string[];
}

export interface CopyOptions {
  ignored: "all" | "dependencies";
  signal?: AbortSignal;
}

export function withCopy<T>(
  repository: Repository,
  _options: CopyOptions,
  use: (copy: Copy) => Promise<T>,
): Promise<T> {
  return withScratch((scratch) => {
    const root = join(scratch, basename(repository.root));
    const restore = (path: string): void =>
      cpSync(join(repository.root, path), join(root, path), { recursive: true, verbatimSymlinks: true });
    restore(".");
    return use({
      root,
      put(path: string, content: FileContent | null): void {
        const target = join(root, path);
        removeTree(target);
        if (!content) return;
        mkdirSync(dirname(target), { recursive: true });
        if (content.type === "link") symlinkSync(Buffer.from(content.bytes), target);
        else writeFileSync(target, content.bytes, { mode: content.type === "file" ? 0o644 : 0o755 });
      },
      reset: restore,
      adapt: (env) => env,
      leaks: () => [],
    });
  });
}
