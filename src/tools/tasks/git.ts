import type { TaskTool } from "./types.ts";

const SHORT_STATUS = /^(?:--porcelain|--short|-s)/;
const FAILS_ON_FINDING = ["--exit-code", "--quiet", "--check"];

export const git: TaskTool[] = [
  {
    programs: /^git$/,
    takesNoVerbs: true,
    verbs: {
      publishes: ["push"],
      "changes-git": ["reset", "clean", "checkout", "restore", "switch", "stash", "commit", "rebase", "merge", "pull"],
      acts: ["add", "clone"],
    },
    effects: ([verb = "", ...rest]) => [
      verb === "tag" && rest[0]?.startsWith("-") === true && "acts",
      (verb === "diff" || (verb === "status" && rest.some((arg) => SHORT_STATUS.test(arg)))) && "lists-changes",
      ["status", "diff", "log"].includes(verb) && !rest.some((arg) => FAILS_ON_FINDING.includes(arg)) && "only-reports",
    ],
  },
  {
    programs: /^gh$/,
    verbs: {
      publishes: ["release create", "pr merge"],
      acts: ["pr", "release", "repo", "issue"].flatMap((thing) =>
        ["create", "edit", "delete", "close"].map((verb) => `${thing} ${verb}`),
      ),
    },
  },
];
