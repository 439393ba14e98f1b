import { commandsIn, loneCallOf } from "../../shell/parse.ts";
import { effectsOf } from "../../tools/tasks/effects.ts";

/** Libraries and the places to look for them. Any other flag could make a build check less. */
const LINKING_FLAG = /^-[lLI]./;

/**
 * Whether a line of shell only makes a folder, installs packages or builds the product. In place of a frozen line it
 * has to be the same call, with other packages or more sources.
 */
export function isPreparation(line: string, frozen?: string): boolean {
  const argv = plainCallOf(line);
  const effects = effectsOf(argv);
  const installs = effects.includes("installs");
  if (!installs && !effects.includes("builds") && argv[0] !== "mkdir") return false;
  if (frozen === undefined) return true;

  const old = plainCallOf(frozen);
  const mayDiffer = (word: string): boolean => !word.startsWith("-") || LINKING_FLAG.test(word);
  const isSameKind = old[0] === argv[0] && installs === effectsOf(old).includes("installs");
  const losesNothing = old.every((word) => argv.includes(word) || (installs && mayDiffer(word)));
  return isSameKind && losesNothing && argv.every((word) => old.includes(word) || mayDiffer(word));
}

function plainCallOf(line: string): string[] {
  const [command, ...others] = commandsIn(line);
  const isPlain = others.length === 0 && command?.redirections.length === 0 && command.assignments.length === 0;
  return isPlain && !line.trimEnd().endsWith("&") ? loneCallOf(line) : [];
}
