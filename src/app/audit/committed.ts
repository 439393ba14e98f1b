import { posix } from "node:path";
import type { StepResult } from "../../audit/results.ts";
import { looksGreen } from "../../policy/evidence.ts";
import { isProse } from "../../protect/file-types.ts";
import { git, splitNul } from "../../repo/git.ts";
import { aboutCheck, type Inquiry, inFreshCopy, runIn } from "./inquiry.ts";

/** Where the work is committed but for some new files, runs the checks without those. */
export async function committed(inquiry: Inquiry): Promise<StepResult> {
  const { session, work, checks, verified } = inquiry;
  const status = ["--no-optional-locks", "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"];
  const entries = splitNul(await git(status, { cwd: session.repository.root }));
  const states = new Map(entries.map((entry) => [entry.slice(3), entry.slice(0, 2)]));
  const paths = work.map(({ path }) => path).filter((path) => !isProse(path));
  const untracked = paths.filter((path) => states.get(path) === "??");
  const unfinished = paths.filter((path) => states.has(path));
  if (unfinished.length === paths.length || unfinished.length > untracked.length) return { kind: "not-committed" };
  if (untracked.length === 0) return { kind: "commit-whole" };

  const runs = await inFreshCopy(inquiry, (copy) => {
    for (const path of untracked) copy.put(path, null);
    return runIn(inquiry, copy, checks, "as committed");
  });
  // Fewer tests are no fault of the commit.
  const red = runs?.find(({ check, evidence, works }) => {
    const passedWhole = verified.criteria.find(({ id }) => id === check.criteria[0]?.id)?.exitCode === 0;
    return !works && !(passedWhole && check.key in verified.passing && looksGreen(evidence));
  });
  if (!red) return runs ? { kind: "commit-whole" } : { kind: "incomplete", cause: "setup" };
  const named = untracked.filter((path) => red.evidence.tail.includes(posix.parse(path).name));
  return { kind: "never-added", paths: named.length > 0 ? named : untracked, ...aboutCheck(red.check) };
}
