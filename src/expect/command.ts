/** What the wording of a command says about how its expectation is meant. */
export interface CommandTraits {
  text: string;
  /** The exit codes by which the command's search says that it found nothing; empty when it ends in no search. */
  noMatchCodes: number[];
  /** The search is the last stage, so exit 0 means a match even when nothing is printed. */
  exitsByMatch: boolean;
  /** It turns a failed search into a success, as `! grep` does. */
  negatesSearch: boolean;
  /** It prints a count, as `grep -c` and `wc -l` do. */
  tallies: boolean;
  echoesExitCode: boolean;
  /** It prints a value, and exits 0 whatever that is. */
  printsValue: boolean;
  /** It lists what is amiss, and exits 0 whatever it lists. */
  listsChanges: boolean;
  /** It answers by its exit code alone, as `test` and `grep -q` do. */
  isSilent: boolean;
  /** A runner, linter or build tool, whose exit code is its verdict. */
  isTool: boolean;
  namesTestRunner: boolean;
}

const QUOTED = /'[^']*'|"(?:\\.|[^"\\])*"|\\./gs;
const BETWEEN_COMMANDS = /&&|\|\||[;\n]/;
const LAUNCH = String.raw`^[\s({!]*(?:\w+=\S* +)*(?:\S*/)?`;
const SEARCHER = String.raw`(?:[efzp]?grep|rg|ag|ack|git +(?:-\S+ +)*grep)(?: |$)`;
const SEARCH = new RegExp(`${LAUNCH}${SEARCHER}`);
const SEARCH_BY_PROXY = new RegExp(`${LAUNCH}(?:xargs|find) (?:.* )?${SEARCHER}`);
const NEGATED_SEARCH = new RegExp(
  String.raw`(?:(?:^|[\s;&({])! |\bif |\$\()[^;&\n]{0,400}?\b${SEARCHER}|\b${SEARCHER}.{0,400}\|\|`,
);
const COUNT_FLAG = / (?:-[a-zA-Z]{0,8}c[a-zA-Z]{0,8}|--count(?:-matches)?)(?: |$)/;
const WITHOUT_MATCH_FLAG = / (?:-[a-zA-Z]{0,8}L[a-zA-Z]{0,8}|--files-without-match)(?: |$)/;
const QUIET_FLAG = / (?:-[a-zA-Z]{0,8}q[a-zA-Z]{0,8}|--quiet)(?: |$)/;
const PREDICATE = new RegExp(String.raw`${LAUNCH}(?:test|\[\[?|cmp|diff) `);
const WORD_COUNT = new RegExp(`${LAUNCH}wc(?: |$)`);
const TRIMMER = /^\s*(?:tr|xargs *$)/;
const ECHOED_EXIT_CODE = /[;\n] *(?:echo|printf) [^;&|\n]{0,40}\$\?["' ]*$/;
const PRINTER = new RegExp(`${LAUNCH}(?:cat|echo|printf|curl|jq|yq|head|tail|cut|awk|sed|sqlite3|psql)(?: |$)`);
/** At the end of a pipe, these only shorten what another program says, and its exit code stands. */
const PASSES_ON = /^ *(?:cat|head|tail)(?: |$)/;
const LISTER =
  /\bgit +(?:status .{0,80}(?:--porcelain|--short)|status +(?:--porcelain|--short|-s)|diff)\b|\bgofmt .{0,40}-[ld]\b|\bgofmt -[ld]\b/;
const TEST_RUNNER =
  /(?<![\w.-])(?:pytest|unittest|vitest|jest|mocha|rspec|phpunit|ctest|(?:go|cargo|bun) test|node --test)(?![\w./-])/;
const TOOL = /(?<![\w.-])(?:npm|pnpm|yarn|make|cargo|go|mvn|gradlew?|dotnet|tsc|eslint|ruff|mypy|biome)(?![\w./-])/;
const XARGS_FAILURE = 123;

/** The command with its quoted text blanked, so that only shell syntax is matched. Every offset stays. */
export function withoutQuoted(command: string): string {
  return command.replace(QUOTED, (text) => "_".repeat(text.length));
}

export function traitsOf(command: string): CommandTraits {
  const bare = withoutQuoted(command).replace(/[ \t]+/g, " ");
  const pipelines = bare.split(BETWEEN_COMMANDS).filter((pipeline) => !/^\s*(?:true|:)?[\s)}]*$/.test(pipeline));
  const stages = (pipelines.at(-1) ?? "").split("|");
  const last = stages.findLast((stage) => !TRIMMER.test(stage)) ?? "";
  const isNegated = stages[0]?.trimStart().startsWith("!") ?? false;
  const endsInSearch = SEARCH.test(last);
  const searches = !isNegated && stages.some((stage) => SEARCH.test(stage));
  const searchesByProxy = !isNegated && stages.some((stage) => SEARCH_BY_PROXY.test(stage));
  const tallies = WORD_COUNT.test(last) || ((endsInSearch || SEARCH_BY_PROXY.test(last)) && COUNT_FLAG.test(last));
  const namesTestRunner = TEST_RUNNER.test(bare);
  const isTool = namesTestRunner || TOOL.test(bare);
  return {
    text: command,
    noMatchCodes: searchesByProxy ? [1, XARGS_FAILURE] : searches ? [1] : [],
    exitsByMatch: searches && endsInSearch && !tallies && !WITHOUT_MATCH_FLAG.test(last) && !bare.includes("||"),
    negatesSearch: NEGATED_SEARCH.test(command),
    tallies,
    echoesExitCode: ECHOED_EXIT_CODE.test(command.trim()),
    printsValue:
      !isTool && PRINTER.test(last) && (stages.every((stage) => PRINTER.test(stage)) || !PASSES_ON.test(last)),
    listsChanges: LISTER.test(bare),
    isSilent: PREDICATE.test(last) || (endsInSearch && QUIET_FLAG.test(last)),
    isTool,
    namesTestRunner,
  };
}

export function isSearch(command: CommandTraits): boolean {
  return command.noMatchCodes.length > 0;
}
