import { posix } from "node:path";
import { escapeGlob } from "../../repo/patterns.ts";
import { allOptions, folderFrom, hasFlag, valuesOf } from "../../shell/options.ts";
import { foldersUp } from "../../shell/paths.ts";
import { ASSIGNMENT } from "../../shell/walk.ts";
import { shellCommand } from "../../text.ts";
import { codeOf, type Line, statementsOf, stringsIn, textOf } from "./files/lines.ts";
import { findTaskFile, MOST_TASKS, taskStep, taskText, usualTasks } from "./files/steps.ts";
import { type Entry, joinTexts, sharedEntry, type TaskFile } from "./files/types.ts";
import { choresOf } from "./names.ts";
import { CALL, type Hop, type TaskTool } from "./types.ts";

const NAMES = ["rakefile", "Rakefile", "rakefile.rb", "Rakefile.rb"];
const VALUED = "-f --rakefile -C --directory -I -r -R -j";
const TASK = /^(?:task|multitask|file)[ (]\s*(?::?["']([^"']+)["']|:?(\w+))(.*?)(?:\s(?:do\b|\{).*)?$/;
const NAMESPACE = /^namespace[ (]\s*:?["']?(\w+)/;
const NAME = /:?["']([^"']+)["']|:?(\b\w[\w:]*)/g;
const COMMAND = /^\s*(sh|system|exec|ruby)[ (]\s*(["'].*["'])\)?$/;
const ANY_COMMAND = /\b(sh|system|exec|ruby)[ (]\s*(["'].*)/;
/** The tasks that libraries define: the program that each starts, and its name unless it is given one. */
const LIBRARY_TASKS = [
  { pattern: /\b(?:Rake|Minitest)::TestTask\.(?:new|create)\b(.*)/, program: "minitest", name: "test" },
  { pattern: /\bRSpec::Core::RakeTask\.new\b(.*)/, program: "rspec", name: "spec" },
  { pattern: /\bRuboCop::RakeTask\.new\b(.*)/, program: "rubocop", name: "rubocop" },
];

interface Task {
  name: string;
  needs: string[];
  hops: Hop[];
}

const rakefile: TaskFile = {
  id: "rake",
  read: (source) => statementsIn(linesOf(source)).flatMap(entryOf),
  write: joinTexts,
  commandIn: (line) => commandIn(line, COMMAND) ?? "",
};

export const rake: TaskTool = {
  programs: /^rake$/,
  formats: [rakefile],
  tasks: (args) => askedTasks(args).slice(0, 1),
  effects: (args) => choresOf(askedTasks(args)),
  detect(folder) {
    const names = tasksIn(linesOf(NAMES.map(folder.text).find(Boolean) ?? ""), "").map(({ name }) => name);
    const program = folder.has("Gemfile") ? "bundle exec rake" : "rake";
    return { ...usualTasks(program, names), ...(names.includes("spec") && { tests: `${program} spec` }) };
  },
  environment: () => ({ RAKEOPT: undefined }),
  follow({ args, folder }, files): Hop[] {
    const options = allOptions(args, VALUED);
    const named = valuesOf(options, "-f --rakefile");
    const start = folderFrom(options, "-C --directory", folder);
    const found = start && findTaskFile(files, foldersUp(start), named.length > 0 ? named : NAMES);
    if (!found || hasFlag(options, "-T --tasks -P -D -n --dry-run --version --help")) return [CALL];

    const home = named.length > 0 ? start : posix.dirname(found.path);
    const others = ["rakelib/*.rake", "{lib/,}tasks/**/*.rake"].map((glob) => posix.join(escapeGlob(home), glob));
    const paths = [found.path, ...files.glob(others).slice(0, MOST_TASKS)];
    const tasks = paths.flatMap((path) => tasksIn(linesOf(taskText(files, path)), ""));
    const names = new Set(askedTasks(args).length > 0 ? askedTasks(args) : ["default"]);
    const hops: Hop[] = [];
    for (const name of names) {
      const own = tasks.filter((task) => task.name === name);
      // A gem may define it, as Rails does.
      if (own.length === 0) hops.push(CALL);
      if (own.length === 0 && !/^(?:test|spec|default)\b/.test(name)) continue;
      for (const need of own.flatMap(({ needs }) => needs)) names.add(resolveName(need, name, tasks));
      hops.push(taskStep(rakefile, found.path, name, [...found.rivals, ...others]));
      hops.push(...own.flatMap((task) => task.hops.map((hop) => ({ ...hop, folder: home }))));
    }
    return hops;
  },
};

function askedTasks(args: string[]): string[] {
  const words = allOptions(args, VALUED).operands.filter((word) => !ASSIGNMENT.test(word));
  return words.map((word) => word.replace(/\[.*/s, ""));
}

/** A name means the task of the nearest namespace that has it. */
function resolveName(need: string, from: string, tasks: Task[]): string {
  const spaces = from.split(":").slice(0, -1);
  const candidates = spaces.map((_, index) => [...spaces.slice(0, spaces.length - index), need].join(":"));
  return candidates.find((one) => tasks.some(({ name }) => name === one)) ?? need;
}

function linesOf(source: string): Line[] {
  return source.split(/(?<=\n)/).map((text) => ({ text, code: /^\s*#/.test(text) ? "" : text.trimEnd() }));
}

function statementsIn(lines: Line[]): Line[][] {
  return statementsOf(lines, { leads: /^desc\b/, continues: /^(?:[)\]}]|(?:end|else|elsif|rescue|ensure)\b)/ });
}

function bodyOf(statement: Line[]): string[] {
  return codeOf(statement).filter((line) => !/^desc\s*(["'])[^"'#]*\1$/.test(line));
}

/** Only a plain task waits to be asked for. Anything else runs when the file loads. */
function entryOf(statement: Line[]): Entry | [] {
  const [head = "", ...rest] = bodyOf(statement);
  const isPlain = TASK.test(head) && !head.includes(";") && (rest.length === 0 || rest.at(-1) === "end");
  const [task] = isPlain ? tasksIn(statement, "") : [];
  if (!task) return head === "" ? [] : sharedEntry([head, ...rest].join("\n"), textOf(statement));
  const frame = /\s(?:do\b|\{|if\b|unless\b).*/.exec(head)?.[0] ?? "";
  return { names: [task.name], needs: task.needs, lines: rest.slice(0, -1), frame, text: textOf(statement) };
}

function tasksIn(lines: Line[], space: string): Task[] {
  return statementsIn(lines).flatMap((statement): Task[] => {
    const [head = "", ...rest] = bodyOf(statement);
    const [, quoted, bare, signature = ""] = TASK.exec(head) ?? [];
    const library = LIBRARY_TASKS.find(({ pattern }) => pattern.test(head));
    if (library) {
      const given = library.pattern.exec(head)?.[1]?.replace(/(?:\bdo\b|\{).*/, "") ?? "";
      const [name = library.name, ...needs] = namesIn(given);
      return [{ name: space + name, needs, hops: [{ kind: "program", words: [library.program], lookup: "launcher" }] }];
    }
    if (quoted ?? bare) {
      const invoked = [head, ...rest].flatMap((line) => namesIn(/Rake::Task\[(.*?)\]/.exec(line)?.[1] ?? ""));
      const needs = namesIn(/(?:^:|=>)(.*)/.exec(signature)?.[1]?.replace(/%[wi]/, "") ?? "");
      const texts = [head, ...rest].flatMap((line) => commandIn(line, ANY_COMMAND) ?? []);
      return [
        {
          name: space + (quoted ?? bare),
          needs: [...needs, ...invoked],
          hops: texts.map((text) => ({ kind: "shell", text })),
        },
      ];
    }
    // A namespace, or a condition around tasks.
    const indent = /^\s+/.exec(rest[0] ?? "")?.[0];
    const inner = rest.flatMap((line) => (indent && line.startsWith(indent) ? line.slice(indent.length) : []));
    const name = NAMESPACE.exec(head)?.[1];
    return inner.length > 0 ? tasksIn(linesOf(inner.join("\n")), name ? `${space}${name}:` : space) : [];
  });
}

function namesIn(code: string): string[] {
  return [...code.matchAll(NAME)].map(([, quoted, bare = ""]) => quoted ?? bare.replace(/:$/, ""));
}

/** One string is a command for the shell, and several are a program and its arguments. */
function commandIn(line: string, pattern: RegExp): string | undefined {
  const [, method, args] = pattern.exec(line) ?? [];
  if (args === undefined) return undefined;
  const strings = stringsIn(args).map((text) => text.replaceAll("#{", "${"));
  return `${method === "ruby" ? "ruby " : ""}${strings.length === 1 ? strings.join("") : shellCommand(strings)}`;
}
