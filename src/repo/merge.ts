import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runGit } from "./git.ts";
import { isBinary } from "./identity.ts";
import { withScratch } from "./scratch.ts";

function withFiles<T>(files: Record<string, Uint8Array>, use: (folder: string) => Promise<T>): Promise<T> {
  return withScratch((folder) => {
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
    return use(folder);
  });
}

/** What git makes of two edits to one file; null when they conflict. */
export function mergeVersions(ours: Uint8Array, base: Uint8Array, theirs: Uint8Array): Promise<Buffer | null> {
  return withFiles({ ours, base, theirs }, async (cwd) => {
    const { code, stdout } = await runGit(["merge-file", "--stdout", "--quiet", "ours", "base", "theirs"], { cwd });
    return code === 0 ? stdout : null;
  });
}

/** The hunks of a unified diff; null when either side is binary. */
export async function diffVersions(before: Uint8Array, after: Uint8Array): Promise<string | null> {
  if (isBinary(before) || isBinary(after)) return null;
  return withFiles({ before, after }, async (cwd) => {
    const flags = ["--no-index", "--no-color", "--no-ext-diff", "--no-textconv", "--text", "--ignore-cr-at-eol"];
    const patch = (await runGit(["diff", ...flags, "before", "after"], { cwd })).stdout.toString();
    return patch.includes("\n@@") ? patch.slice(patch.indexOf("\n@@") + 1) : "";
  });
}
