import { followRunVerb } from "./interpreters.ts";
import { launches, RUN } from "./launcher.ts";
import type { Effect, TaskTool } from "./types.ts";

/** `cargo run` with nothing to do mostly starts a server. */
function runsProject(args: string[]): (Effect | false)[] {
  return [["run", "run ."].includes(args.join(" ")) && "may-serve"];
}

/** Toolchains, as builders. What they do as test runners and linters is in the runners' own files. */
export const compilers: TaskTool[] = [
  {
    programs: /^go$/,
    isBuildTool: true,
    follow: followRunVerb,
    verbs: { installs: ["install"] },
    effects: runsProject,
  },
  {
    programs: /^cargo$/,
    isBuildTool: true,
    verbs: { installs: ["install", "add"], publishes: ["publish"] },
    effects: runsProject,
  },
  { programs: /^gofmt$/, effects: (args) => [(args.includes("-l") || args.includes("-d")) && "lists-changes"] },
  { programs: /^rustup$/, follow: launches({ verbs: [...RUN, /./], hasEnvironment: true }) },
  { programs: /^dotnet$/, isBuildTool: true, effects: runsProject },
  { programs: /^flutter$/, effects: runsProject },
  { programs: /^(?:mvnw?|gradlew?)$/, isBuildTool: true },
  { programs: /^tsc$/, isBuildTool: true, effects: (args) => [!args.includes("--noEmit") && "builds"] },
  { programs: /^(?:g?cc|g\+\+|clang|javac)$/, verbs: { builds: [""] } },
];
