import { resolvePath } from "./paths.ts";

export interface Options {
  /** Each flag with its value, or "" when it takes none. */
  flags: [string, string][];
  operands: string[];
}

/** Reads the flags before the first operand; `valued` lists, between spaces, those that take a value. */
export function leadingOptions(args: string[], valued: string): Options {
  return readOptions(args, valued, false);
}

/** Reads flags wherever they stand, up to `--`. */
export function allOptions(args: string[], valued: string): Options {
  return readOptions(args, valued, true);
}

function readOptions(args: string[], valued: string, isInterleaved: boolean): Options {
  const takesValue = new Set(valued.split(/\s+/));
  const flags: Options["flags"] = [];
  const operands: string[] = [];
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined && arg !== "--"; arg = rest.shift()) {
    const equals = arg.indexOf("=");
    if (!arg.startsWith("-") || arg === "-") {
      operands.push(arg);
      if (!isInterleaved) break;
    } else if (takesValue.has(arg)) flags.push([arg, rest.shift() ?? ""]);
    else if (equals !== -1) flags.push([arg.slice(0, equals), arg.slice(equals + 1)]);
    else if (takesValue.has(arg.slice(0, 2))) flags.push([arg.slice(0, 2), arg.slice(2)]);
    else flags.push([arg, ""]);
  }
  return { flags, operands: [...operands, ...rest] };
}

/** A tool's own arguments, and those after `--` that it hands on. */
export function splitAtDashes(args: string[]): [string[], string[]] {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  return [args.slice(0, end), args.slice(end + 1)];
}

export function valuesOf({ flags }: Options, names: string): string[] {
  const wanted = names.split(" ");
  return flags.filter(([flag]) => wanted.includes(flag)).map(([, value]) => value);
}

export function hasFlag(options: Options, names: string): boolean {
  return valuesOf(options, names).length > 0;
}

/** The folder that the flags move to, or null when it is outside the repository. */
export function folderFrom(options: Options, names: string, folder: string): string | null {
  return valuesOf(options, names).reduce<string | null>((from, to) => from && resolvePath(from, to), folder);
}
