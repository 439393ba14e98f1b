/** What names and folders say of a file, by the conventions of common languages. */

import { isData, isProse, isRecordedOutput, isSource } from "./file-types.ts";

const TEST_FOLDER =
  /(?:^|\/)(?:tests?|Tests?|__tests?__|__mocks__|__fixtures__|test[-_]?(?:data|cases|utils?|helpers?|support|fixtures|suite)|testFixtures|androidTest|testes|test-d|e2e|cypress|step_definitions|(?:unit|integration|e2e|acceptance|functional|type)[-_]?[tT]ests?|[^/]+\.(?:Unit|Integration)?Tests?)\//;
/** On the JVM all of this is product, in a package named `test` too. Only the module around it can be one of tests. */
const MAIN_SOURCE_SET = /(?<=^|\/)src\/main\/(?:java|kotlin|groovy|scala)\/.*/;
const SPEC_FOLDER = /(?:^|\/)specs?\//;
/** A `spec/` folder holds RSpec or Jasmine code in one project, and prose or API descriptions in the next. */
const SPEC_CONTENT = /\.(?:rb|[cm]?[jt]sx?|coffee|lua|cr|sh|py|php|exs?)$|\/(?:fixtures|support|cassettes)\//;
const TEST_NAME =
  /[._-](?:test|spec)(?:-d)?\.[cm]?[jt]sx?$|\.(?:tests|cy|e2e)\.[cm]?[jt]sx?$|_(?:test|tests|spec|unittest)\.(?:go|py|rb|rs|c|cc|cpp|cxx|exs|dart|lua|sh|zig|clj|cr|erl|php)$|^test[_-].*\.(?:py|rb|c|cc|cpp|sh|lua|[cm]?[jt]s|R)$|^tests?\.(?:py|rs|c|cpp|[cm]?[jt]s)$|^conftest\.py$|\.(?:bats|feature|phpt|tftest\.hcl|t\.sol|test\.sh)$|[a-z\d](?:Tests?|IT)\.(?:java|kt|scala|groovy|cs|fs|php|swift)$|[a-z\d]Spec\.(?:scala|groovy|hs)$|^Test[A-Z]\w*\.java$/;
const SNAPSHOT =
  /(?:^|\/)__(?:image_|file_)?snapshots__\/|\.[jt]sx?-snapshots\/|\.(?:snap|snapshot|ambr|golden)$|\.(?:approved|verified)\.\w+$/;
/** A part of every sign above. Most paths have none, and are spared those patterns. */
const ANY_SIGN =
  /[tT]est|[sS]pec|snap|__|e2e|cy|step_|IT\.|\.(?:bats|feature|phpt|t\.sol|ambr|golden|approved|verified)/;
const SNAPSHOT_FOLDER = /\/(?:snapshots?|goldens?)\//;
/** Deeper down, `fixtures/` is as likely to hold an application's seed data. */
const PROJECT_FIXTURES = /^(?:(?:packages|crates)\/[^/]+\/)?fixtures\//;
const FIXTURE_FOLDER = /(?:^|\/)(?:resources|_*fixtures_*|test[-_]?(?:data|assets))\//i;
const EXPECTED_OUTPUT = /(?:^|[/._-])(?:expected|golden|esperad[oa])(?:[/._-]|$)/i;
const SOURCE_ROOT = /^(?:src|include)\//;
const ASSET_ROOT = /^(?:lib|app|public|static|assets)\//;
/** `phpunit` and `run-tests`, but no English word that only ends that way. */
const TEST_COMMAND =
  /^(?:test|tests|unit|spec|e2e|verify)(?:$|[:_-])|.(?:(?<!la|con|pro|at|de|fas|grea|shor)test|spec|unit)s?$/;

const CHECK_WORD =
  /^(?:(?:unit|self|smoke|doc|run)?test(?:s|e|es|ar|er|suite)?|(?:type|health|self|run)?check(?:s|er)?|validat(?:e|ion|or)|valida(?:r|cao|dor)?|verif(?:y|ier|ication|ica|icar|icacao|icador)|confer(?:e|ir)|checar|avalia(?:r|cao|dor)?|bench(?:es|marks?)?|lint(?:er)?|smoke|sanity|e2e|assert(?:s|ions?)?|gates?|grad(?:e|er|ing)|evals?|evaluat(?:e|ion|or)|judge|acceptance|conformance|harness)$/;
/** In these, a word such as "validate" names a feature and not a check. */
const PRODUCT_FOLDER = /^(?:src|lib|app|include|pkg|internal|dist|build|out)$/;
/** Directly under these, a folder is named for a package and not for its job. */
const PACKAGE_PARENT = /^(?:packages|apps|crates|services|libs)$/;
const WORD_BREAK = /[^\p{L}\d]+|(?<=\p{Ll})(?=\p{Lu})/u;
/** The same for plain names, and many times quicker to compile. */
const ASCII_WORD_BREAK = /[^a-zA-Z\d]+|(?<=[a-z])(?=[A-Z])/;
const ACCENT = /\p{M}/gu;
const TRAILING_NUMBER = /(?<=[a-z]{2})\d{1,4}$/;

/** What marks a path as a test, or as a helper, data file or snapshot of tests. Null when nothing does. */
export function testSign(whole: string): string | null {
  if (!ANY_SIGN.test(whole)) return null;
  const path = whole.replace(MAIN_SOURCE_SET, "");
  if (isNamedAsTest(path)) return "it is named like a test";
  if (SNAPSHOT.test(path)) return "it is named like a snapshot";
  const isInFolder = TEST_FOLDER.test(path) || (SPEC_FOLDER.test(path) && SPEC_CONTENT.test(path));
  return isInFolder ? "it is in a test folder" : null;
}

export function isTestPath(path: string): boolean {
  return testSign(path) !== null;
}

/** By its own name, whatever folder it is in. */
export function isNamedAsTest(path: string): boolean {
  return TEST_NAME.test(path.slice(path.lastIndexOf("/") + 1));
}

export function isInTestFolder(path: string): boolean {
  return TEST_FOLDER.test(path) || SPEC_FOLDER.test(path);
}

export function isInFixtureFolder(path: string): boolean {
  return FIXTURE_FOLDER.test(path);
}

export function isSnapshotPath(path: string): boolean {
  return SNAPSHOT.test(path) || (SNAPSHOT_FOLDER.test(path) && isTestPath(path));
}

export function isProjectFixture(path: string): boolean {
  return PROJECT_FIXTURES.test(path);
}

export function isExpectedOutput(path: string): boolean {
  if (!EXPECTED_OUTPUT.test(path) || isSource(path) || isProse(path) || SOURCE_ROOT.test(path)) return false;
  return !ASSET_ROOT.test(path) || isData(path) || isRecordedOutput(path);
}

/** What says that a script checks the product, rather than being the product. Null when nothing does. */
export function checkScriptSign(path: string): string | null {
  const folders = path.split("/");
  const name = folders.pop() ?? "";
  const isAmongSources = folders.some((folder) => PRODUCT_FOLDER.test(folder));
  const word = wordsOf(name).find((one) => (isAmongSources ? isTestWord(one) : CHECK_WORD.test(one)));
  if (word !== undefined) return `its name says "${word}"`;
  const isCheckFolder = (folder: string, index: number): boolean =>
    !PACKAGE_PARENT.test(folders[index - 1] ?? "") && CHECK_WORD.test(wordsOf(folder).at(-1) ?? "");
  const folder = isAmongSources ? undefined : folders.find(isCheckFolder);
  return folder === undefined ? testSign(path) : `it is in the folder "${folder}"`;
}

export function isCheckScript(path: string): boolean {
  return checkScriptSign(path) !== null;
}

/** Whether a program, subcommand, package script or make target is named for running tests. */
export function isTestCommand(word: string): boolean {
  return TEST_COMMAND.test(word);
}

export function hasCheckWord(text: string): boolean {
  return wordsOf(text).some((word) => CHECK_WORD.test(word));
}

function isTestWord(word: string): boolean {
  return ["test", "tests", "selftest", "smoke", "e2e", "bench", "benchmark"].includes(word);
}

export function wordsOf(name: string): string[] {
  const isAscii = Buffer.byteLength(name) === name.length;
  const words = isAscii ? name.split(ASCII_WORD_BREAK) : name.normalize("NFD").replace(ACCENT, "").split(WORD_BREAK);
  return words.map((word) => word.toLowerCase().replace(TRAILING_NUMBER, ""));
}
