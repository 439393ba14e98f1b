import type { Call } from "../shell/types.ts";

const ONLY_INFORMS = ["--version", "--help", "-h"];
const FILTERS = ["head", "tail", "grep", "egrep", "rg", "sed", "awk"];

interface Usage {
  /** The first word after the options has to be one of these. */
  subcommands?: string[];
  /** Options and subcommands with which it checks nothing. */
  unless?: string[];
  /** Options whose value is a separate word, and so no subcommand. */
  valued?: string[];
}

export function hasOption({ args }: Call, options: string[]): boolean {
  return args.some((arg) => options.some((option) => arg === option || arg.startsWith(`${option}=`)));
}

/** The words that are neither options nor the values of those in `valued`. */
export function operandsOf({ args }: Call, valued: string[]): string[] {
  return args.filter((arg, index) => !/^[-+]/.test(arg) && !valued.includes(args[index - 1] ?? ""));
}

/** Recognises the calls of any of these programs that really check something. */
export function calls(programs: string[], usage: Usage = {}): (call: Call) => boolean {
  const { subcommands, unless = [], valued = [] } = usage;
  return (call) => {
    if (!programs.includes(call.program)) return false;
    const [subcommand = ""] = operandsOf(call, valued);
    const idleOptions = [...ONLY_INFORMS, ...unless.filter((word) => word.startsWith("-"))];
    if (hasOption(call, idleOptions) || unless.includes(subcommand)) return false;
    return subcommands?.includes(subcommand) ?? true;
  };
}

/** Recognises the calls of any of these programs that have one of the options. */
export function callsWith(programs: string[], options: string[]): (call: Call) => boolean {
  return (call) => programs.includes(call.program) && hasOption(call, options);
}

/** A filter leaves out progress lines, so that an honest summary no longer agrees with what is left. */
export function dropsLines({ program }: Call): boolean {
  return FILTERS.includes(program);
}
