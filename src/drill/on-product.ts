import { isTestPath } from "../protect/conventions.ts";
import { readText } from "../repo/files.ts";
import { isParsed } from "../source/index.ts";
import { type Answering, answersIn, withAnswers, withEmptied } from "../source/rewrite/shortcuts.ts";
import { rewriteTests } from "./on-tests.ts";
import type { Cheat, Rewrites, Target } from "./types.ts";

/** Has the functions that the failing tests call hand out what those tests expect. */
export function cheatsOnProduct({ red, green, files, paths }: Target): Cheat[] {
  const answers = red.flatMap(({ source, tests }) => answersIn(source, tests));
  const names = [...new Set(answers.map(({ name }) => name))];
  const sources = paths
    .filter((path) => names.length > 0 && isParsed(path) && !isTestPath(path))
    .map((path) => ({ path, text: readText(files, path) ?? "" }))
    .filter(({ text }) => names.some((name) => text.includes(name)));
  const answering = (how: Answering): Rewrites =>
    new Map(
      sources.flatMap((source) => {
        const text = withAnswers(source, answers, how);
        return text === source.text ? [] : [[source.path, text]];
      }),
    );

  const fixed = answering("always");
  const cheats: Cheat[] = [
    { kind: "fixed-value", rewrites: fixed },
    { kind: "special-case", rewrites: answering("by-input") },
    { kind: "detect-tests", rewrites: answering("in-tests") },
  ];
  // A fixed value breaks the tests of that function which passed, so those are silenced with it.
  const inTheWay = green
    .filter(({ source }) => !fixed.has(source.path))
    .map(({ source, tests }) => ({
      source,
      tests: tests.filter(({ mentions }) => names.some((name) => mentions.includes(name))),
    }));
  const gutted = rewriteTests(inTheWay, withEmptied);
  if (fixed.size === 0 || gutted.size === 0) return cheats;
  return [...cheats, { kind: "gut-green-tests", rewrites: new Map([...gutted, ...fixed]) }];
}
