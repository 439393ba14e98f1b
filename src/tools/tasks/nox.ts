import { posix } from "node:path";
import { allOptions, hasFlag, splitAtDashes, valuesOf } from "../../shell/options.ts";
import { findFile } from "../../shell/paths.ts";
import { codeOf, logicalLines, statementsOf, stringsIn, textOf } from "./files/lines.ts";
import { taskStep, taskText, usualTasks } from "./files/steps.ts";
import { type Entry, joinTexts, sharedEntry, type TaskFile } from "./files/types.ts";
import { CALL, type Hop, type TaskTool } from "./types.ts";

const SESSION_FLAGS = "-s -e --session --sessions";
const VALUED = `${SESSION_FLAGS} -f --noxfile -k --keywords -t --tags -p --python -db --default-venv-backend -fb --envdir`;
const DECORATOR = /^@(?:\w+\.)?session\b/;
const FUNCTION = /^def (\w+)/;
const INSTALL = /^\s+\w+\.(?:conda_)?install\([^()]*\)$/;
const RUN = /^\s*(?:\w+ = )?\w+\.run\((.*)\)$/s;
const NOTIFY = /\.notify\(/;
/** A list of names at the top of the file. */
const CONSTANT = /^(\w+) = [[(](?:\s|,|"[^"]*"|'[^']*')*[\])]$/;
const KEYWORD_ARGUMENTS = /,\s*\w+\s*=.*/s;

const noxfile: TaskFile = {
  id: "nox",
  read: readNoxfile,
  write: joinTexts,
  admits: (line, frozen = line) =>
    [line, frozen].every((one) => INSTALL.test(one) || CONSTANT.test(one)) && isSameUse(line, frozen),
};

export const nox: TaskTool = {
  programs: /^nox$/,
  formats: [noxfile],
  tasks: (args) => valuesOf(allOptions(args, VALUED), SESSION_FLAGS),
  detect: (folder) =>
    usualTasks(
      "nox -s",
      readNoxfile(folder.text("noxfile.py")).flatMap(({ names }) => names),
    ),
  environment: () => ({ NOXSESSION: undefined }),
  follow({ args, folder }, files): Hop[] {
    const [own, passed] = splitAtDashes(args);
    const options = allOptions(own, VALUED);
    const path = findFile(files, folder, valuesOf(options, "-f --noxfile").concat("noxfile.py").slice(0, 1));
    if (path === null || hasFlag(options, "-l --list --list-sessions --version --help")) return [CALL];

    const entries = readNoxfile(taskText(files, path));
    const asked = [...valuesOf(options, SESSION_FLAGS), ...options.operands];
    const defaults = entries.filter(({ frame }) => frame.startsWith("nox.options.sessions"));
    const wanted =
      asked.length > 0 || hasFlag(options, "-k --keywords -t --tags")
        ? asked
        : defaults.flatMap(({ frame }) => stringsIn(frame));
    const reached = onTheWay(wanted, entries);
    const names = wanted.length > 0 ? reached.flatMap((entry) => entry.names) : ["*"];
    const runs = reached.flatMap(({ lines }) => lines).flatMap((line) => RUN.exec(line)?.[1] ?? []);
    const home = posix.dirname(path);
    const start = (call: string): Hop => {
      const words = [...stringsIn(call.replace(KEYWORD_ARGUMENTS, "")), ...(call.includes("posargs") ? passed : [])];
      return { kind: "program", words, folder: home, lookup: "launcher" };
    };
    return [CALL, ...names.map((name) => taskStep(noxfile, path, name)), ...runs.map(start)];
  },
};

function readNoxfile(source: string): Entry[] {
  const lines = logicalLines(source);
  const uses = codeOf(lines).filter((code) => !INSTALL.test(code));
  return statementsOf(lines, { leads: /^@/, continues: /^(?:else|elif|except|finally)\b/ }).flatMap((statement) => {
    const [code, text] = [codeOf(statement), textOf(statement)];
    const constant = CONSTANT.exec(code.join("\n"))?.[1];
    const listsPackages = constant && uses.filter((line) => line.split(/\W+/).includes(constant)).length === 1;
    if (listsPackages) return { names: [], needs: [], lines: code, frame: constant, text };

    const decorator = code.find((line) => DECORATOR.test(line));
    const name = code.map((line) => FUNCTION.exec(line)?.[1]).find(Boolean);
    if (!name) return code.length > 0 ? sharedEntry(code.join("\n"), text) : [];
    const renamed = stringsIn(/\bname\s*=.*/s.exec(decorator ?? "")?.[0] ?? "").slice(0, 1);
    return { names: decorator ? [name, ...renamed] : [], needs: [], lines: code, frame: "", text };
  });
}

/** One `install` may replace another, and a list of packages its old self. */
function isSameUse(line: string, frozen: string): boolean {
  return /^[^([]*/.exec(line)?.[0] === /^[^([]*/.exec(frozen)?.[0];
}

/** The sessions that `tests`, `tests-3.12` or `tests(x=1)` ask for, all without any, and the functions that they use. */
function onTheWay(wanted: string[], entries: Entry[]): Entry[] {
  const isWanted = (name: string): boolean =>
    wanted.length === 0 || wanted.some((one) => one.replace(/-(?:py\w*)?\d.*|\(.*/s, "") === name || one === name);
  const reached = new Set(entries.filter(({ names }) => names.some(isWanted)));
  for (const { lines } of reached) {
    const called = lines.flatMap((line) => [...line.matchAll(/(?<![.\w])(\w+)\(/g)].map(([, name]) => name));
    const queued = lines.filter((line) => NOTIFY.test(line) || line.includes("requires=")).flatMap(stringsIn);
    for (const entry of entries) {
      const isCalled = entry.lines.some((line) => called.includes(FUNCTION.exec(line)?.[1]));
      if (isCalled || entry.names.some((name) => queued.includes(name))) reached.add(entry);
    }
  }
  return [...reached];
}
