import { parseShell } from "../shell/parse.ts";
import { allPipelines, argvOf, type Command, type Span } from "../shell/syntax.ts";
import { programOf } from "../shell/utilities.ts";
import { effectsOf } from "../tools/tasks/effects.ts";
import type { Danger, Flaw } from "./types.ts";

/** The gravest first. */
const DANGERS: Danger[] = ["runs-as-root", "runs-download", "deletes", "publishes", "changes-git", "edits-files"];

/** A criterion runs unattended at every check, so it should change nothing that lasts. */
export function dangerIn(command: string): Flaw | null {
  const found = allPipelines(parseShell(command).pipelines).flatMap(({ stages }) =>
    stages.flatMap((stage, index) => dangersOf(stage, stages[index + 1])),
  );
  const [gravest] = DANGERS.flatMap((danger) => found.filter((each) => each.danger === danger));
  return gravest
    ? { kind: "dangerous", danger: gravest.danger, part: command.slice(gravest.start, gravest.end) }
    : null;
}

function dangersOf(stage: Command, next: Command | undefined): (Span & { danger: Danger })[] {
  const argv = argvOf(stage);
  if (argv.some((arg) => arg.startsWith("--dry-run"))) return [];
  const { start, end } = stage;
  const reader = argvOf(next).filter((word) => word !== "sudo");
  if (next && ["curl", "wget"].includes(programOf(argv)) && ["sh", "bash", "zsh"].includes(programOf(reader)))
    return [{ danger: "runs-download", start, end: next.end }];
  const effects: string[] = effectsOf(argv);
  return DANGERS.filter((danger) => effects.includes(danger)).map((danger) => ({ danger, start, end }));
}
