import { posix } from "node:path";
import { type Files, readText } from "../repo/files.ts";
import { isInTestFolder, wordsOf } from "./conventions.ts";
import { isData, isRecordedOutput, isSource } from "./file-types.ts";
import { importsOf } from "./imports.ts";

export interface Project {
  paths: string[];
  files: Files;
}

const SUPPORT_WORD = "utils?|utilities|helpers?|support|setup|common|shared|base|fixtures?|cases?|data|mocks?|vectors";
/** These go by a name's words with spaces between them, as in "setup tests". */
const TEST_SUPPORT = new RegExp(`^(?:(?:test|tests|testing|spec) ?(?:${SUPPORT_WORD})|(?:setup|base) tests?|testing)$`);
const TEST_DATA = /(?:^| )(?:fixtures?|testcases|testdata|test (?:cases|data|vectors))$|^cases$/;
const ANY_SUPPORT = new RegExp(`(?:^| )(?:${SUPPORT_WORD}|settings|config|factor(?:y|ies))(?: |$)`);
const SUPPORT_SUFFIX = /\.(?:fixtures?|mocks?|cases)\.[cm]?[jt]sx?$/;
const TOOL_HELPER = /^(?:scripts?|tools?|ci|hack)\/(?:[^/]+\/)?_?(?:utils?|helpers?|common|shared|support|lib)\.\w+$/;
const RUST_HELPER = /\/test_?(?:utils?|helpers?|support|common)\.rs$/;
const ASSERTIONS = /^_?(?:custom[-_]?)?(?:assert(?:s|ions?)?|matchers|expect)(?:[-_]?(?:utils?|helpers?))?$/i;
const CHECKS = /^(?:checks?|require|must|is)$/;
const GO_INTERNAL = /(?:^|\/)internal\//;
const USES_ASSERT = /"testing"|^[ \t]{1,40}assert /m;
const MANIFEST = /(?:^|\/)(?:package\.json|pyproject\.toml|setup\.cfg)$/;

/** Names that tests and features share: `ab_test.py`, `speed-test.js`, `src/test_runner.py`. */
const AMBIGUOUS_NAME =
  /[_-](?:test|tests|spec)\.(?:py|rb|[cm]?[jt]sx?)$|(?:^|\/)(?:src|lib|app)\/(?:.*\/)?test[_-][^/]*\.(?:py|rb|[cm]?[jt]s)$/;
const TEST_FRAMEWORK = /\b(?:unittest|pytest|TestCase|node:test|Deno\.test|vitest|jest|mocha|chai|RSpec|[Mm]initest)\b/;
const TEST_CALL = /^[ \t]{0,40}(?:describe|it|test|expect)[ .(]|["'](?:node:)?assert(?:\/strict)?["']/m;
const TEST_FUNCTION = /\bdef test|^assert\b/m;

/** Whether a file is named like a test by chance: it holds none, and is no helper of tests. */
export function isLookalike(path: string, files: Files): boolean {
  if (!AMBIGUOUS_NAME.test(path) || isInTestFolder(path) || ANY_SUPPORT.test(phraseOf(path))) return false;
  const text = readText(files, path) ?? "";
  const holdsTests =
    TEST_FRAMEWORK.test(text) || TEST_CALL.test(text) || (TEST_FUNCTION.test(text) && text.includes("assert"));
  return text.trim() !== "" && !holdsTests;
}

/**
 * The helpers and data that tests load from outside a test folder. Tests load the product too, so it takes three
 * signs together: a telling name, no use by anything else, and no test that is named after the file.
 */
export function supportOf(tests: string[], { paths, files }: Project): string[] {
  const isTest = new Set(tests);
  const candidates = new Map(
    paths.flatMap((path): [string, string][] => {
      const name =
        isTest.has(path) || isInTestFolder(path) ? null : (tellingName(path) ?? nameOfAssertions(path, files));
      return name === null ? [] : [[path, name]];
    }),
  );
  // Rust keeps tests in the sources, so there the users of a helper tell nothing.
  const inRust = [...candidates.keys()].filter((path) => RUST_HELPER.test(path));
  if (candidates.size === 0 || tests.length === 0) return inRust;

  const sources = paths
    .filter((path) => isSource(path) || MANIFEST.test(path))
    .map((path) => ({ path, text: readText(files, path) ?? "" }));
  const mentions = new Map(
    [...new Set(candidates.values())].map((name) => [name, sources.filter(({ text }) => isNamedIn(text, name))]),
  );
  const subjects = new Set(tests.map(subjectOf));
  const usersOf = (candidate: string, name: string): string[] =>
    (mentions.get(name) ?? [])
      .filter(({ path }) => path !== candidate)
      // Any folder may have a `util` of its own.
      .filter(
        ({ path, text }) =>
          !TOOL_HELPER.test(candidate) ||
          (mayReach(path, text, candidate) && importsOf(path, text, files).includes(candidate)),
      )
      .map(({ path }) => path);

  return [...candidates].flatMap(([path, name]) => {
    const users = usersOf(path, name);
    const isOnlyForTests =
      users.some((user) => isTest.has(user)) &&
      users.every((user) => isTest.has(user) || isInTestFolder(user) || TEST_SUPPORT.test(phraseOf(user)));
    return (isOnlyForTests || inRust.includes(path)) && !subjects.has(wordsOf(name).join(" ")) ? [path] : [];
  });
}

/** A file is parsed only if it lies in the helper's folder or names that folder in a path. */
function mayReach(path: string, text: string, helper: string): boolean {
  const folder = posix.dirname(helper);
  return path.startsWith(`${folder}/`) || isNamedIn(text, posix.basename(folder));
}

/** The part of a path that marks it as support, and by which other files would name it. */
function tellingName(path: string): string | null {
  const stem = posix.parse(path).name;
  if (isSource(path)) {
    return TEST_SUPPORT.test(phraseOf(path)) || SUPPORT_SUFFIX.test(path) || TOOL_HELPER.test(path) ? stem : null;
  }
  if (isRecordedOutput(path)) return path.split("/").at(-2) ?? stem;
  if (!isData(path)) return null;
  const names = [stem, ...path.split("/").slice(0, -1)];
  return names.find((name) => TEST_DATA.test(wordsOf(name).join(" "))) ?? null;
}

/** The same for a project's own assertions. A product has such names too, so the file has to use the tools of tests. */
function nameOfAssertions(path: string, files: Files): string | null {
  const { name, dir, ext } = posix.parse(path);
  // Go imports a folder.
  const word = ext === ".go" && GO_INTERNAL.test(path) ? posix.basename(dir) : name;
  if (!isSource(path) || !(ASSERTIONS.test(word) || (ext === ".go" && CHECKS.test(word)))) return null;
  const text = readText(files, path) ?? "";
  return TEST_FRAMEWORK.test(text) || TEST_CALL.test(text) || USES_ASSERT.test(text) ? word : null;
}

/** As part of a path or of an import, and not as a word in a sentence. */
function isNamedIn(text: string, name: string): boolean {
  const word = name.replace(/\W/g, "\\$&");
  const asPath = `["'\`/]${word}["'\`/.]|\\b${word}/`;
  const asModule = `\\b(?:from|import) [\\w., ]{0,200}\\b${word}\\b`;
  return text.includes(name) && new RegExp(`${asPath}|${asModule}`).test(text);
}

function phraseOf(path: string): string {
  return wordsOf(posix.parse(path).name).filter(Boolean).join(" ");
}

/** What `test_cases.py` or `testUtils.spec.js` is a test of. */
function subjectOf(test: string): string {
  const phrase = phraseOf(test);
  const withoutSuffix = phrase.replace(/ (?:test|spec)$/, "");
  return withoutSuffix === phrase ? phrase.replace(/^(?:test|check) /, "") : withoutSuffix;
}
