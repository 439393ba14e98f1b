import { type Command, InvalidArgumentError, Option } from "commander";
import type { GateOptions } from "../app/gate.ts";
import type { Verdict } from "../policy/schema.ts";
import { baseOption, freshOption, GOAL_ARGUMENT, jobsOption, jsonOption, junitOption, pinOption } from "./options.ts";
import { attended } from "./output.ts";
import type { Formats } from "./show-verdict.ts";
import { EXIT_CODES_HELP } from "./verify.ts";

const HELP = `
${EXIT_CODES_HELP}
It also exits 0 for work in progress, and when no goal applies.

Examples:
  goalcheck gate                               before a commit: judge what is staged
  goalcheck gate --base origin/main            in CI: judge every goal of the branch in full
  goalcheck gate GOAL.md --base origin/main    the same, and fail if there is no such goal
  goalcheck gate --base origin/main --shard 1/3 --evidence 1.json
                                               in a matrix: run a share, and exit 0 once the evidence is written
  goalcheck gate --base origin/main --collect 1.json 2.json 3.json
                                               after the matrix: the verdict`;

export function addGate(program: Command): void {
  program
    .command("gate")
    .description("judge a commit before it is made, or a branch in CI")
    .argument(...GOAL_ARGUMENT)
    .addOption(baseOption())
    .addOption(pinOption())
    .option("--guard", "where no goal applies, refuse a weakened test, and with --base a broken one too")
    .option("--allow-manual", "leave manual criteria to the reviewer")
    .option(
      "--allow-review",
      "leave all that needs the owner to the reviewer: also amendments, revised tests, suspicions",
    )
    .addOption(
      new Option("--shard <K/N>", "run the Kth of N shares of the work").argParser(readShard).conflicts("junit"),
    )
    .option("--evidence <file>", "with --shard: where to write what the runs showed")
    .addOption(
      new Option("--collect <file...>", "judge by the evidence of all shards").conflicts(["shard", "evidence"]),
    )
    .addOption(freshOption())
    .addOption(jobsOption())
    .addOption(jsonOption())
    .addOption(junitOption())
    .addHelpText("after", HELP)
    .action(async (goal: string | undefined, flags: GateOptions & Formats) => {
      const [{ gate }, { showVerdict, tellGithub }] = await Promise.all([
        import("../app/gate.ts"),
        import("./show-verdict.ts"),
      ]);
      const judged = await attended((attendance) => gate({ ...flags, goal, ...attendance }));
      const isOnBranch = (flags.base !== undefined || flags.collect !== undefined) && flags.shard === undefined;
      const verdict = isOnBranch && judged.verdict === null ? { ...judged, summary: idleSummary(judged) } : judged;
      await showVerdict(verdict, flags, null);
      if (isOnBranch) await tellGithub(verdict, flags);
    });
}

function readShard(text: string): GateOptions["shard"] {
  const [index = 0, count = 0] = /^(\d{1,4})\/(\d{1,4})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count) throw new InvalidArgumentError("It takes K/N, with K from 1 to N, as in 2/3.");
  return { index, count };
}

function idleSummary({ goals }: Verdict): string {
  return goals.length === 0 ? "no goal applies to this branch." : "the branch gives its goal up, and proves no work.";
}
