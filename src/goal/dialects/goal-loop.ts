import { posix } from "node:path";
import { readBody } from "../body.ts";
import { countBoxes, findStatus, isDoneWord } from "../claims.ts";
import { hasDoneMark } from "../criteria/marks.ts";
import { isDisposable } from "../location.ts";
import type { Block } from "../markdown/blocks.ts";
import type { Document } from "../markdown/document.ts";
import { tidy } from "../markdown/prose.ts";
import type { Draft, Origin } from "../part.ts";
import { splitSections } from "../sections.ts";
import { asTransient, type Dialect, readDocumentsIn, readOtherDocument, within } from "./dialect.ts";
import { readPlain } from "./plain.ts";

const TASK = /^Task /;
const RUNS_IN_BUILD = /cd build\b|from `?build\//;
const NAMES_BUILD = /(?:^|[\s='"/])build\/|(?:cd|-C|--prefix|--cwd|--dir)[ =]\.?\/?build\b/;

/** The agent deletes finished tasks, and may edit the specs and AGENTS.md, so every criterion is transient. */
export const goalLoop: Dialect = {
  name: "goal-loop",
  matches: ({ document }) => isDisposable(document.path),
  read(source) {
    const { origin, document } = source;
    const agents = readOtherDocument(origin, posix.join(origin.folder, "AGENTS.md"));
    const specs = readDocumentsIn(origin, posix.join(origin.folder, "specs"));
    const runsInBuild = agents?.lines.some((line) => RUNS_IN_BUILD.test(line)) ?? false;
    const plan = readPlain(source).map((part) => ({
      ...part,
      criteria: part.criteria?.map((criterion) =>
        asTransient(runsInBuild ? placeInBuild(criterion, origin) : criterion),
      ),
    }));
    const validation = agents ? criteriaOf(agents, origin).filter(({ command }) => command !== null) : [];
    return [
      ...plan,
      {
        criteria: [...validation, ...specs.flatMap((spec) => criteriaOf(spec, origin))].map(asTransient),
        openItems: openTasks(document.blocks),
        bookkeeping: [document.path, ...within(origin.folder, ["AGENTS.md", "specs/", ".loop-state"])],
      },
    ];
  },
};

function criteriaOf({ path, blocks }: Document, origin: Origin): Draft[] {
  const sections = splitSections(blocks).filter(({ role }) => role === "criteria" || role === "manual");
  return readBody(sections, { ...origin, file: path }).criteria ?? [];
}

/**
 * AGENTS.md has commands run in `build/`; one that names that folder, or a file beside it, is meant from above.
 * The `cd` is part of the command so that it fails, like any unmet criterion, while the folder does not exist.
 */
function placeInBuild(criterion: Draft, { files, folder }: Origin): Draft {
  const { command } = criterion;
  if (command === null || criterion.folder !== null || NAMES_BUILD.test(command)) return criterion;
  const named = /^(?:npm|pnpm|yarn|bun) /.test(command)
    ? ["package.json"]
    : (command.match(/[\w-]+[./][\w./-]*/g) ?? []);
  const isMeantFromAbove = within(folder, named.slice(0, 9)).some((path) => files.kind(path) !== null);
  return isMeantFromAbove ? criterion : { ...criterion, command: `cd build && ${command}` };
}

/** The loop ends when no task is left. Other plans of this name mark a finished task and keep it. */
function openTasks(blocks: Block[]): string[] {
  const tasks: { name: string; blocks: Block[] }[] = [];
  let isInTask = false;
  for (const block of blocks) {
    if (block.kind === "heading" && block.level <= 3) {
      isInTask = block.level === 3 && TASK.test(block.text);
      if (isInTask) tasks.push({ name: tidy(block.text), blocks: [] });
    } else if (isInTask) tasks.at(-1)?.blocks.push(block);
  }
  const open = tasks.filter(({ name, blocks }) => {
    const { ticked, open } = countBoxes(blocks);
    return !hasDoneMark(name) && !isDoneWord(findStatus(blocks) ?? "") && (ticked === 0 || open > 0);
  });
  return open.map(({ name }) => name);
}
