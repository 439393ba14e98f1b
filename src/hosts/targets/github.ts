import { WORKFLOW_FILE, workflowEntry } from "../entries/workflow.ts";
import { fileSite, type Target } from "./target.ts";

const NAME_THE_PACKAGE = "Set the repository variable GOALCHECK_PACKAGE to a git URL or tarball of goalcheck. ";

export const githubTarget: Target = {
  name: "github",
  signs: [".github/workflows"],
  skillFile: null,
  // The workflow installs its own goalcheck, so what this machine has does not matter.
  sites: async ({ root }) => [{ ...fileSite(root, WORKFLOW_FILE, workflowEntry), problem: () => null }],
  advice: ({ bin }) =>
    `${bin ? "" : NAME_THE_PACKAGE}Add what the goal's commands need to the workflow, and make it a required check.`,
};
