import { existsSync } from "node:fs";
import { join } from "node:path";
import { unignoredPaths } from "../../repo/listing.ts";
import { readIfThere } from "../../repo/read.ts";
import type { Repository } from "../../repo/repository.ts";
import { WORKFLOW_FILE, workflowEntry } from "../entries/workflow.ts";
import { readSettings } from "../files.ts";
import { workflowProblem } from "../workflow/problem.ts";
import { fileSite, type Site, type Target } from "./target.ts";

export const githubTarget: Target = {
  name: "github",
  signs: [".github/workflows"],
  skillFile: null,
  sites,
  advice: "Add what else the goal's commands need to the workflow, and make it a required check.",
};

/** What this machine has installed does not matter: a runner has only what git gives it. */
async function sites(repository: Repository): Promise<[Site]> {
  const { root } = repository;
  const paths = existsSync(join(root, WORKFLOW_FILE)) ? await unignoredPaths(repository) : [];
  const clone = {
    has: (path: string) => paths.includes(path) && existsSync(join(root, path)),
    read: (path: string) => readIfThere(join(root, path))?.toString() ?? null,
  };
  const problem = (): string | null => workflowProblem(readSettings(root, WORKFLOW_FILE) ?? "", clone);
  return [{ ...fileSite(root, WORKFLOW_FILE, workflowEntry), problem }];
}
