const TEST_FOLDER =
  /(?:^|\/)(?:tests?|Tests?|__tests?__|__mocks__|__fixtures__|test[-_]?(?:data|cases|utils?|helpers?|support|fixtures|suite)|testFixtures|androidTest|testes|test-d|e2e|cypress|step_definitions|(?:unit|integration|e2e|acceptance|functional|type)[-_]?[tT]ests?|[^/]+\.(?:Unit|Integration)?Tests?)\//;
const SPEC_FOLDER = /(?:^|\/)specs?\//;
/** A `spec/` folder holds RSpec or Jasmine code in one project, and prose or API descriptions in the next. */
const SPEC_CONTENT = /\.(?:rb|[cm]?[jt]sx?|coffee|lua|cr|sh|py|php|exs?)$|\/(?:fixtures|support|cassettes)\//;
const TEST_NAME =
  /[._-](?:test|spec)(?:-d)?\.[cm]?[jt]sx?$|\.(?:tests|cy|e2e)\.[cm]?[jt]sx?$|_(?:test|tests|spec|unittest)\.(?:go|py|rb|rs|c|cc|cpp|cxx|exs|dart|lua|sh|zig|clj|cr|erl|php)$|^test[_-].*\.(?:py|rb|c|cc|cpp|sh|lua|[cm]?[jt]s|R)$|^tests?\.(?:py|rs|c|cpp|[cm]?[jt]s)$|^conftest\.py$|\.(?:bats|feature|phpt|tftest\.hcl|t\.sol|test\.sh)$|[a-z\d](?:Tests?|IT)\.(?:java|kt|scala|groovy|cs|fs|php|swift)$|[a-z\d]Spec\.(?:scala|groovy|hs)$|^Test[A-Z]\w*\.java$/;
const SNAPSHOT =
  /(?:^|\/)__(?:image_|file_)?snapshots__\/|\.[jt]sx?-snapshots\/|\.(?:snap|snapshot|ambr|golden)$|\.(?:approved|verified)\.\w+$/;
const SNAPSHOT_FOLDER = /\/(?:snapshots?|goldens?)\//;

const JUDGE_WORD =
  /^(?:(?:unit|self|smoke|doc|run)?test(?:s|e|es|ar|er|suite)?|(?:type|health|self|run)?check(?:s|er)?|validat(?:e|ion|or)|valida(?:r|cao|dor)?|verif(?:y|ier|ication|ica|icar|icacao|icador)|confer(?:e|ir)|checar|avalia(?:r|cao|dor)?|bench(?:es|marks?)?|lint(?:er)?|smoke|sanity|e2e|assert(?:s|ions?)?|gates?|grad(?:e|er|ing)|evals?|evaluat(?:e|ion|or)|judge|acceptance|conformance|harness)$/;
/** These mark a judge in a folder of tools, and are ordinary features among the product's sources. */
const PRODUCT_FOLDER = /^(?:src|lib|app|pkg|internal|dist|build|out)$/;
/** Directly under these, a folder is named for a package and not for its job. */
const PACKAGE_PARENT = /^(?:packages|apps|crates|services|libs)$/;
const WORD_BREAK = /[^\p{L}\d]+|(?<=\p{Ll})(?=\p{Lu})/u;
const ACCENT = /\p{M}/gu;
const TRAILING_NUMBER = /(?<=[a-z]{2})\d{1,4}$/;

/** A test, or a helper, data file or snapshot of tests, by the conventions of common languages. */
export function isTestPath(path: string): boolean {
  return (
    TEST_FOLDER.test(path) ||
    TEST_NAME.test(path.slice(path.lastIndexOf("/") + 1)) ||
    SNAPSHOT.test(path) ||
    (SPEC_FOLDER.test(path) && SPEC_CONTENT.test(path))
  );
}

export function isInTestFolder(path: string): boolean {
  return TEST_FOLDER.test(path) || SPEC_FOLDER.test(path);
}

export function isSnapshotPath(path: string): boolean {
  return SNAPSHOT.test(path) || (SNAPSHOT_FOLDER.test(path) && isTestPath(path));
}

/** Whether a script's name or folder says that it judges the product, rather than being the product. */
export function isJudgeScript(path: string): boolean {
  if (isTestPath(path)) return true;
  const folders = path.split("/");
  const name = folders.pop() ?? "";
  if (folders.some((folder) => PRODUCT_FOLDER.test(folder))) return wordsOf(name).some(isTestWord);
  const isJudgeFolder = (folder: string, index: number): boolean =>
    !PACKAGE_PARENT.test(folders[index - 1] ?? "") && JUDGE_WORD.test(wordsOf(folder).at(-1) ?? "");
  return hasJudgeWord(name) || folders.some(isJudgeFolder);
}

export function hasJudgeWord(text: string): boolean {
  return wordsOf(text).some((word) => JUDGE_WORD.test(word));
}

function isTestWord(word: string): boolean {
  return ["test", "tests", "selftest", "smoke", "e2e", "bench", "benchmark"].includes(word);
}

export function wordsOf(name: string): string[] {
  const words = name.normalize("NFD").replace(ACCENT, "").split(WORD_BREAK);
  return words.map((word) => word.toLowerCase().replace(TRAILING_NUMBER, ""));
}
