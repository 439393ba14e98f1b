import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import type { Repository } from "../repo/repository.ts";
import { writeAtomically } from "../repo/write.ts";

const receiptSchema = z.object({
  /** By real path: a file as it was, where taking the entry out again leaves something else. */
  originals: z.record(z.string(), z.object({ undone: z.nullable(z.string()), original: z.nullable(z.string()) })),
  /** Folders that stood empty before, and so are not goalcheck's to remove. */
  emptyFolders: z.array(z.string()),
});

/** What `install` found that the files no longer show. Without it, a removal is right but may tidy up too much. */
export type Receipt = z.infer<typeof receiptSchema>;

export function readReceipt(repository: Repository): Receipt {
  try {
    return receiptSchema.parse(JSON.parse(readFileSync(pathOf(repository), "utf8")));
  } catch {
    return { originals: {}, emptyFolders: [] };
  }
}

export function saveReceipt(repository: Repository, receipt: Receipt): void {
  const isBlank = Object.keys(receipt.originals).length + receipt.emptyFolders.length === 0;
  try {
    if (isBlank) rmSync(pathOf(repository), { force: true });
    else writeAtomically(pathOf(repository), JSON.stringify(receipt), 0o600);
  } catch {
    // A sandbox may keep the git folder read-only, and the hooks work without a receipt.
  }
}

function pathOf({ commonFolder }: Repository): string {
  return join(commonFolder, "goalcheck-install.json");
}
