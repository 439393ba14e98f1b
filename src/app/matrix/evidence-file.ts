import { readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { errorCode, UserError } from "../../errors.ts";
import { type EvidenceFile, evidenceFileSchema } from "../../policy/shards/schema.ts";
import { git, splitNul } from "../../repo/git.ts";
import { readStart } from "../../repo/read.ts";
import { lstatIfThere } from "../../repo/scan/inspect.ts";
import { writeAtomically } from "../../repo/write.ts";
import type { Session } from "../session.ts";

const HEADER = { tool: "goalcheck", evidenceVersion: 1 } as const;
const OPENING = JSON.stringify(HEADER).slice(0, -1);

export const RUN_AGAIN = "Run every shard and the collecting job on one commit, with the same arguments.";

/** A job that fails must not leave the evidence of an earlier one. */
export function clearEvidenceFile({ cwd }: Session, name: string): void {
  const file = resolve(cwd, name);
  if (isEvidenceFile(file)) rmSync(file);
  else if (lstatIfThere(file)?.size)
    throw new UserError(`${name} is there already, and holds no evidence.`, "Name another file for --evidence.");
}

export function writeEvidenceFile({ cwd }: Session, name: string, file: Omit<EvidenceFile, keyof typeof HEADER>): void {
  try {
    writeAtomically(resolve(cwd, name), `${JSON.stringify({ ...HEADER, ...file })}\n`);
  } catch (error) {
    throw new UserError(`The evidence could not be written to ${name} (${errorCode(error)}).`, "Name a writable file.");
  }
}

/** The evidence of every shard of one matrix, in order. */
export function readEvidenceFiles({ cwd }: Session, names: string[]): EvidenceFile[] {
  const files = names.map((name) => readOne(resolve(cwd, name), name));
  const count = files[0]?.shard.count ?? 1;
  const other = files.find(({ shard }) => shard.count !== count || shard.index > count)?.shard;
  if (other) throw new UserError(`Shard ${other.index}/${other.count} is not one of ${count}.`, RUN_AGAIN);
  const sorted = files.toSorted((a, b) => a.shard.index - b.shard.index);
  const twice = sorted.find(({ shard }, at) => shard.index === sorted[at + 1]?.shard.index)?.shard;
  if (twice) throw new UserError(`Shard ${twice.index}/${count} is given twice.`, "Give each shard's evidence once.");
  if (sorted.length === count) return sorted;
  const missing = sorted.filter(({ shard }, at) => shard.index === at + 1).length + 1;
  throw new UserError(
    `The evidence of shard ${missing}/${count} is missing.`,
    "See why that job failed, and run it again.",
  );
}

function readOne(file: string, name: string): EvidenceFile {
  try {
    return evidenceFileSchema.parse(JSON.parse(readFileSync(file, "utf8")));
  } catch (error) {
    const code = errorCode(error);
    const fault = code
      ? `cannot be read (${code})`
      : "is not the whole evidence of a shard, as this goalcheck writes it";
    throw new UserError(`${name} ${fault}.`, "Give --collect the files that `gate --shard` has written.");
  }
}

/** Evidence that jobs have left in the work tree, from the root. A file that git tracks is the worker's. */
export async function evidenceInTree({ repository: { root } }: Session): Promise<Set<string>> {
  const untracked = splitNul(await git(["ls-files", "-z", "--others", "--exclude-standard"], { cwd: root }));
  return new Set(untracked.filter((path) => isEvidenceFile(join(root, path))));
}

function isEvidenceFile(file: string): boolean {
  return lstatIfThere(file)?.isFile() === true && readStart(file, OPENING.length) === OPENING;
}
