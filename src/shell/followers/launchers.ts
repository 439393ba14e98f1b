import { ASSIGNMENT } from "../syntax/walk.ts";
import { CALL, type Follower, type Hop, type Invocation } from "./hop.ts";
import { folderFrom, hasFlag, leadingOptions, valuesOf } from "./options.ts";

/** A program that starts another. Lists of flags are separated by spaces. */
interface Launcher {
  programs: RegExp;
  /** The words between its name and the other program, such as "run"; a pattern for each. */
  verbs?: RegExp[];
  valued?: string;
  folderFlags?: string;
  /** Flags whose value is a shell command. */
  shellFlags?: string;
  /** With one of these it starts nothing. */
  queryFlags?: string;
  /** With one of these the other program is a Python module. */
  moduleFlags?: string;
  /** It finds the other program in an environment of its own. */
  hasEnvironment?: true;
}

const RUN = [/^run$/];
const UV_VALUED = `--with --with-editable --with-requirements -w --from -p --python --extra --group --only-group --no-group
  --package --project --directory --env-file --index --index-url --config-file --cache-dir --resolution`;
const UV = { valued: UV_VALUED, folderFlags: "--directory", moduleFlags: "-m --module", hasEnvironment: true } as const;

const LAUNCHERS: Launcher[] = [
  { programs: /^(?:npx|pnpx|bunx)$/, valued: "-p --package -c --call", shellFlags: "-c --call", hasEnvironment: true },
  { programs: /^uv$/, verbs: RUN, ...UV },
  { programs: /^uv$/, verbs: [/^tool$/, ...RUN], ...UV },
  { programs: /^uvx$/, ...UV },
  {
    programs: /^(?:poetry|pdm|hatch|pipenv|pipx|rye|pixi|conda|mamba|micromamba)$/,
    verbs: RUN,
    valued: "-C --directory -P --project -p --prefix -n --name -e --env --environment --spec --python",
    folderFlags: "-C --directory",
    hasEnvironment: true,
  },
  { programs: /^(?:bundle|bundler|composer|asdf|rbenv|pyenv)$/, verbs: [/^exec$/], hasEnvironment: true },
  { programs: /^rustup$/, verbs: [...RUN, /./], hasEnvironment: true },
  { programs: /^(?:env|cross-env)$/, valued: "-u --unset -C --chdir", folderFlags: "-C --chdir" },
  { programs: /^(?:dotenv|env-cmd)$/, verbs: RUN, valued: "-f --file" },
  { programs: /^dotenvx$/, verbs: RUN, valued: "-f --env-file -e --env" },
  { programs: /^(?:dotenv|env-cmd)$/, valued: "-e -f -v -c --file" },
  { programs: /^g?timeout$/, verbs: [/^[\d.$]/], valued: "-k --kill-after -s --signal" },
  { programs: /^time$/, valued: "-f --format -o --output" },
  { programs: /^(?:nice|ionice|stdbuf|nohup|setsid|exec|corepack|chronic)$/, valued: "-n -c -a -i -o -e" },
  { programs: /^command$/, queryFlags: "-v -V" },
  { programs: /^sudo$/, valued: "-u --user -g --group" },
  { programs: /^xvfb-run$/, valued: "-s --server-args -n -e -f" },
  { programs: /^xargs$/, valued: "-I -n -P -L -d -s -a -E" },
  {
    programs: /^(?:c8|nyc)$/,
    valued: `-r --reporter -x --exclude -n --include -o --reports-dir --report-dir -c --config -e --extension --src
      --lines --branches --functions --statements --temp-directory --temp-dir --require`,
  },
];

/** Verbs of coverage tools that only report. */
const REPORT_VERB = /^(?:report|check-coverage|merge|instrument)$/;
/** The version in `jest@29`, `ruff==0.5` or `@biomejs/biome@latest`. */
const VERSION = /(?<=.)(?:@|==)[^/]*$/;
const PACKAGE_PROGRAMS = new Map([
  ["typescript", "tsc"],
  ["@playwright/test", "playwright"],
]);

export const launchers: Follower = {
  programs: new RegExp(LAUNCHERS.map(({ programs }) => programs.source).join("|")),
  follow(invocation): Hop[] {
    const candidates = LAUNCHERS.filter(({ programs }) => programs.test(invocation.program));
    return candidates.map((launcher) => launch(launcher, invocation)).find((hops) => hops !== null) ?? [CALL];
  },
};

/** The program that a package's name stands for. */
export function programOfPackage(specifier: string): string {
  const name = specifier.replace(VERSION, "");
  return PACKAGE_PROGRAMS.get(name) ?? (name.startsWith("@") ? name.slice(name.indexOf("/") + 1) : name);
}

function launch(launcher: Launcher, invocation: Invocation): Hop[] | null {
  const { verbs = [], valued = "", folderFlags = "", shellFlags = "", queryFlags = "", moduleFlags = "" } = launcher;
  let options = leadingOptions(invocation.args, valued);
  for (const verb of verbs) {
    if (!verb.test(options.operands[0] ?? "")) return null;
    const after = leadingOptions(options.operands.slice(1), valued);
    options = { flags: [...options.flags, ...after.flags], operands: after.operands };
  }
  if (hasFlag(options, queryFlags)) return [];
  const folder = folderFrom(options, folderFlags, invocation.folder);
  if (folder === null) return null;
  const [text] = valuesOf(options, shellFlags);
  if (text !== undefined) return [{ kind: "shell", text }];

  const start = options.operands.findIndex((word) => launcher.hasEnvironment || !ASSIGNMENT.test(word));
  const [name, ...args] = start === -1 ? [] : options.operands.slice(start);
  if (name === undefined || REPORT_VERB.test(name)) return null;
  const assigns = Object.fromEntries(options.operands.slice(0, start).map(splitAssignment));
  if (!launcher.hasEnvironment) return [{ kind: "program", words: [name, ...args], folder, assigns, lookup: "path" }];
  const lookup = hasFlag(options, moduleFlags) ? "python" : "launcher";
  return [{ kind: "program", words: [programOfPackage(name), ...args], folder, lookup }];
}

export function splitAssignment(word: string): [string, string] {
  const equals = word.indexOf("=");
  return [word.slice(0, equals), word.slice(equals + 1)];
}
