import { posix } from "node:path";
import { countBoxes, findStatus, isDoneWord } from "../claims.ts";
import { readConfiguredCheck } from "../frontmatter.ts";
import { toBytes } from "../lines/caps.ts";
import { allFromRoot } from "../lines/paths.ts";
import { isStatement } from "../markdown/blocks.ts";
import { asAmount } from "../markdown/yaml.ts";
import type { Origin, Part } from "../part.ts";
import { type Dialect, readLines, readNotes, within } from "./dialect.ts";
import { readPlain } from "./plain.ts";

const LOCATION = /(?:^|\/)longrun\/[^/]+\/goal\.md$/i;
const STATE_FILES = ["plan.md", "state.md", "progress.md", "failures.md", "decisions.md", "canal.md"];
const LOOP_FILES = ["loop.log", "ciclo-*.log", "teste-final.log", ".loop.lock"];
const COMMENT_OR_ASSIGNMENT = /#.*|\b([A-Z_]{1,40})=((?:"(?:[^"\\]|\\.)*"|'[^']*'|[^\s"';])*)/g;
const QUOTED = /"((?:[^"\\]|\\.)*)"|'([^']*)'/gs;

export const longRun: Dialect = {
  name: "long-run",
  matches: ({ document }) => LOCATION.test(document.path),
  read(source) {
    const { origin } = source;
    const parts = readPlain(source).map((part) => ({
      ...part,
      frozen: part.frozen?.map((path) => locate(path, origin)),
    }));
    return [
      ...parts,
      readLoopSettings({ ...origin, file: posix.join(origin.home, "loop.env") }),
      readProgress(origin),
      { bookkeeping: within(origin.home, [...STATE_FILES, ...LOOP_FILES]) },
    ];
  },
};

/** A bare name such as `goal.md` or `verificar-*.sh` means the run's own file, where only the run has one. */
function locate(path: string, { files, home, folder }: Origin): string {
  if (posix.dirname(path) !== folder || /^!|\/$/.test(path)) return path;
  const own = posix.join(home, posix.basename(path));
  return files.glob([own]).length > 0 && files.glob([path]).length === 0 ? own : path;
}

function readLoopSettings(origin: Origin): Part {
  const lines = readLines(origin, origin.file);
  const settings = readAssignments(lines.join("\n"));
  const paths = (name: string): string[] => allFromRoot(settings.get(name)?.match(/\S+/g) ?? [], origin.folder);
  const allowed = paths("PERMITIDOS");
  return {
    criteria: readConfiguredCheck(settings.get("TESTE_FINAL"), lines, origin),
    quick: settings.get("TESTE_RAPIDO") || null,
    frozen: paths("PROTEGIDOS"),
    // The loop commits the run's folder along with what is allowed.
    only: allowed.length > 0 ? [...allowed, `${origin.home}/`] : [],
    caps: {
      iterations: asAmount(settings.get("MAX_CICLOS")),
      stall: asAmount(settings.get("ESTAGNACAO")),
      memoryBytes: toBytes(settings.get("MEM") ?? ""),
    },
  };
}

/** The file is never run. A variable that it sets itself is filled in; any other is left to the command's shell. */
function readAssignments(text: string): Map<string, string> {
  const settings = new Map<string, string>();
  const expand = (words: string): string =>
    words.replace(/\\(["\\$`\n])|\$\{(\w+)\}|\$(\w+)/g, (match, escaped?: string, braced?: string, bare?: string) =>
      escaped ? escaped.trim() : (settings.get(braced ?? bare ?? "") ?? match),
    );
  for (const [, name, value = ""] of text.matchAll(COMMENT_OR_ASSIGNMENT)) {
    if (!name) continue;
    const unquoted = value.replace(QUOTED, (_, double?: string, single?: string) => single ?? expand(double ?? ""));
    settings.set(name, unquoted.slice(0, 10_000).trim());
  }
  return settings;
}

function readProgress(origin: Origin): Part {
  const state = readNotes(origin, posix.join(origin.home, "state.md"));
  const plan = readNotes(origin, posix.join(origin.home, "plan.md"));
  const bareClaim = state
    .filter(isStatement)
    .find(({ kind, text }) => kind === "paragraph" && !text.includes(":") && isDoneWord(text));
  return { status: findStatus(state) ?? bareClaim?.text, ticks: countBoxes(plan).ticked };
}
