import { sectionKey } from "../../tools/tasks/files/steps.ts";
import type { Entry, TaskFile } from "../../tools/tasks/files/types.ts";
import { taskTools } from "../../tools/tasks/registry.ts";
import { type Format, matchesKey, type Section } from "./format.ts";
import { isPreparation } from "./preparation.ts";

/** A task tool's file may have any name, so the section says which format it is in. */
export function taskFormatOf({ keys }: Section): Format | undefined {
  const file = taskTools()
    .flatMap(({ formats = [] }) => formats)
    .find((one) => sectionKey(one) === keys[0]?.[0]);
  return file && { name: /./, empty: "", restore: (frozen, current) => restore(file, frozen, current, keys) };
}

/** No other task is needed for the check, and a new one may not load beside frozen entries. So they go back too. */
function restore(file: TaskFile, frozenText: string, currentText: string, keys: Section["keys"]): string | null {
  const [frozen, current] = [file.read(frozenText), file.read(currentText)];
  if (!frozen || !current) return null;
  const bears = ({ names }: Entry): boolean =>
    names.length === 0 || names.some((name) => keys.some(([, task = ""]) => matchesKey(task, name)));
  const keeps = (old: Entry, now: Entry | undefined): boolean => now !== undefined && onlyAdds(old, now, current, file);

  const [olds, nows] = [frozen.filter(bears), current.filter(bears)];
  if (olds.length === nows.length && olds.every((old, index) => keeps(old, nows[index]))) return currentText;

  const kept = frozen.map((old) => (bears(old) && nows.find((now) => keeps(old, now))) || old);
  if (frozenText !== "" && kept.every(({ text }, index) => text === frozen[index]?.text)) return frozenText;
  const isNew = ({ names }: Entry): boolean => !kept.some((one) => one.names.some((name) => names.includes(name)));
  return file.write([...kept, ...neededBy(kept.flatMap(needsOf), current).filter(isNew)]);
}

function onlyAdds(old: Entry, now: Entry, current: Entry[], file: TaskFile): boolean {
  if (old.frame !== now.frame || old.names.join() !== now.names.join()) return false;
  const added = now.needs.filter((need) => !old.needs.includes(need));
  const isDefined = (need: string): boolean => current.some(({ names }) => names.includes(need));
  const onlyPrepares = ({ lines, needs }: Entry): boolean =>
    lines.length + needs.length > 0 && needs.every(isDefined) && lines.every((line) => admits(file, line));
  const areAdmitted = file.admitsAnyNeed || (added.every(isDefined) && neededBy(added, current).every(onlyPrepares));
  return areAdmitted && old.needs.every((need) => now.needs.includes(need)) && keepsLines(old.lines, now.lines, file);
}

function admits({ commandIn, admits: admitsOther }: TaskFile, line: string, frozen?: string): boolean {
  const prepares = commandIn !== undefined && isPreparation(commandIn(line), frozen && commandIn(frozen));
  return prepares || (admitsOther?.(line, frozen) ?? false);
}

function keepsLines(olds: string[], nows: string[], file: TaskFile): boolean {
  let next = 0;
  for (const line of nows) {
    const old = olds[next];
    if (old !== undefined && (line === old || (!nows.includes(old) && admits(file, line, old)))) next++;
    else if (!admits(file, line)) return false;
  }
  return next === olds.length;
}

/** The entries of these tasks, and of all that they need. */
function neededBy(tasks: string[], entries: Entry[]): Entry[] {
  const names = new Set(tasks);
  const found = new Set<Entry>();
  for (const name of names) {
    for (const entry of entries.filter((one) => one.names.includes(name))) {
      found.add(entry);
      for (const need of entry.needs) names.add(need);
    }
  }
  return [...found];
}

function needsOf({ needs }: Entry): string[] {
  return needs;
}
