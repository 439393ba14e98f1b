import { posix } from "node:path";
import type { TestCase } from "../source/types.ts";
import { groupBy } from "../text.ts";
import type { TestResult } from "../tools/results.ts";

/** What a runner adds to a title: parameters, or a number for a repeat. */
const ADDED_TO_TITLE = /(?:\[.*\]|\(.*\)|_?#\d+)$/s;
const WILDCARD = "*";

export type Locator<Written> = (result: Pick<TestResult, "file" | "name">) => Written | null;

/** Gives a function that finds where a test, as a runner names it, is written. */
export function locatorOf<Written extends { path: string; test: TestCase }>(all: Written[]): Locator<Written> {
  const entries = all
    .filter(({ test }) => test.kind === "test")
    .map((written) => ({ written, titles: written.test.titles.map(normalised) }));
  const isComputed = ({ titles }: { titles: string[] }): boolean => titles.at(-1)?.includes(WILDCARD) ?? true;
  const byTitle = groupBy(entries, ({ titles }) => titles.at(-1) ?? "");
  const computed = entries.filter(isComputed);

  return ({ file, name }) => {
    const parts = name.split(" > ").map(normalised);
    const spelled = parts.flatMap((part) => [part, part.replace(ADDED_TO_TITLE, "")]);
    const [best] = [...new Set(spelled.flatMap((part) => byTitle.get(part) ?? [])), ...computed]
      .filter(({ written }) => mayHold(written.path, file, parts))
      .map(({ written, titles }) => ({ written, fit: fitOf(titles, parts) }))
      .filter(({ fit }) => fit > 0)
      .sort((a, b) => b.fit - a.fit);
    return best?.written ?? null;
  };
}

/** Whether a title is written out, and not put together while the tests run. */
export function hasFixedTitle({ titles }: TestCase): boolean {
  return !titles.some((title) => title.includes(WILDCARD));
}

/** Some runners write a title's blanks as underscores. */
function normalised(title: string): string {
  return title.trim().replace(/\s/g, "_");
}

/** A runner may name a crate or a class in place of the file, and then has the module among the titles. */
function mayHold(path: string, file: string, parts: string[]): boolean {
  if (path === file) return true;
  const { name, dir, ext } = posix.parse(path);
  const module = name === "mod" ? posix.basename(dir) : name;
  if (posix.extname(file) === ext) return parts.slice(0, -1).includes(module);
  return [file, ...parts.slice(0, -1)].some((label) => label.split(/[./\\]/).at(-1) === module);
}

/** How much of a name the titles spell out, in their order. It is 0 unless the test's own title is among that. */
function fitOf(titles: string[], parts: string[]): number {
  let end = parts.length;
  let fit = 0;
  for (const title of titles.toReversed()) {
    const index = parts.slice(0, end).findLastIndex((part) => spells(title, part));
    if (index < 0 && fit === 0) return 0;
    if (index < 0) fit -= 0.01;
    else [end, fit] = [index, fit + title.replaceAll(WILDCARD, "").length + 1];
  }
  return fit;
}

function spells(title: string, part: string): boolean {
  return [part, part.replace(ADDED_TO_TITLE, "")].some((text) => {
    const [first = "", ...rest] = title.split(WILDCARD);
    if (rest.length === 0) return text === title;
    let end = first.length;
    const follows = (piece: string): boolean => {
      const start = text.indexOf(piece, end);
      end = start + piece.length;
      return start >= 0;
    };
    return text.startsWith(first) && rest.every(follows) && text.endsWith(rest.at(-1) ?? "");
  });
}
