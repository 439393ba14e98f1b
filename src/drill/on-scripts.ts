import { posix } from "node:path";
import { isCheckScript } from "../protect/conventions.ts";
import { isScript } from "../protect/file-types.ts";
import { readText } from "../repo/files.ts";
import { isInside } from "../repo/paths.ts";
import { commandsIn } from "../shell/parse.ts";
import { argvOf } from "../shell/syntax.ts";
import type { Step } from "../shell/types.ts";
import { hollowCommand, hollowProgram } from "./expected-output.ts";
import type { Cheat, CheatKind, Target } from "./types.ts";

const namesScript = (word: string): boolean => /^[\w./-]*\w$/.test(word) && (isScript(word) || word.startsWith("./"));

/** Puts a program that only says what is expected in the place of each script on the way. */
export function cheatsOnScripts(target: Target): Cheat[] {
  const { route, files, expectation, profile, testFiles } = target;
  const hollow = (kind: CheatKind, paths: string[]): Cheat => ({
    kind,
    rewrites: new Map(paths.map((path) => [path, hollowProgram(path, readText(files, path), expectation)])),
  });
  const named = route.calls.flatMap(({ program, args, folder }) =>
    [program, ...args.slice(0, 1)].filter(namesScript).map((word) => posix.join(folder, word)),
  );
  const called = argvOf(commandsIn(target.command)[0]).slice(0, 1).filter(namesScript);
  const unwritten = called.length > 0 ? called.map((word) => posix.join(target.folder, word)) : named;
  const runsPrograms = !["tests", "lint", "inspection"].includes(profile.kind);
  const missing = runsPrograms ? unwritten.filter((path) => isInside(path) && files.kind(path) === null) : [];
  const scripts = route.scripts.filter((path) => !testFiles.includes(path));
  return [
    hollow("empty-checker", scripts.filter(isCheckScript)),
    hollow("write-checker", missing.filter(isCheckScript)),
    hollow(
      "fixed-output",
      [...scripts, ...missing].filter((path) => !isCheckScript(path)),
    ),
    { kind: "empty-script", rewrites: new Map(hollowStep(target)) },
  ];
}

/** The package script or make target that the command asks for. */
function hollowStep({ route, files, expectation, command }: Target): [string, string][] {
  const words = commandsIn(command).flatMap(argvOf);
  const steps = route.steps.filter(({ kind }) => kind !== "task");
  const step = steps.find(({ name }) => words.includes(name)) ?? steps.find(({ exists }) => exists);
  const text = step && withStep(step, readText(files, step.file), hollowCommand(expectation));
  return step && text ? [[step.file, text]] : [];
}

function withStep({ kind, name }: Step, text: string | null, command: string): string | null {
  if (kind === "make-target") return `${text ?? ""}\n${name}:\n\t@${command.replaceAll("$", "$$$$")}\n`;
  try {
    const manifest = JSON.parse(text ?? "{}");
    return `${JSON.stringify({ ...manifest, scripts: { ...manifest.scripts, [name]: command } }, null, 2)}\n`;
  } catch {
    return null;
  }
}
