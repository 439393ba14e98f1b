import type { WordList } from "./meanings.ts";

export const english: WordList = {
  "=": "equals|equal|equal to",
  "<": "under|below|less than|fewer than|lower than|smaller than|faster than",
  "<=": "at most|up to|within|max|maximum|maximum of|less than or equal to|at or below",
  ">": "over|above|more than|greater than|higher than|larger than|exceed|exceeds",
  ">=": "at least|minimum|minimum of|greater than or equal to|at or above|reaches",
  "or-more": "or more|or higher|or above|or greater",
  "or-less": "or less|or fewer|or lower|or below",
  filler:
    "the|a|an|it|its|is|are|be|to|of|in|should|must|shall|will|does|do|has|have|still|stays|stay|remains|remain|" +
    "now|also|any|there|command|script|expect|expects|expected|get|gets|left|remaining|existing|unit|" +
    "integration|e2e|lint|type|check|checks|compiler|full|whole|entire|string|text|on this machine|for all packages|in all packages|locally|at all",
  total: "total",
  and: "and|with|but|then|followed by|plus",
  or: "or|nor",
  no: "no|zero|none|without|neither",
  not: "not|never|doesn't|don't|isn't|no longer|lacks|absent",
  exactly: "exactly|precisely|prints only|outputs only",
  all: "all|every|everything",
  each: "each|per file|each file|every file",
  shows:
    "prints|print|printed|printing|output|outputs|stdout|shows|show|showing|contains|contain|containing|includes|" +
    "include|on stdout|standard output|says|reports|report|returns|return|gives|yields|displays|mentions|mention|emits|finds|" +
    "found|lists|produces|appears|appear|matching|responds",
  ends:
    "runs|run|ran|finishes|finish|finished|completes|complete|completed|takes|terminates|executes|executed|" +
    "builds|build|compiles|compile|installs|imports",
  succeeds:
    "succeeds|succeed|succeeded|success|successful|successfully|ok|cleanly|no error|without error|" +
    "without an error|no exception|no exceptions|no crash|without crashing",
  clean: "clean",
  exit:
    "exit|exits|exited|exit code|exit codes|exit status|exitcode|exit_code|exit with|exits with|exits with code|" +
    "exit with code|exits with status|exit with status|return code|returncode|rc|code",
  "non-zero": "non-zero|nonzero|non zero",
  passed: "pass|passes|passed|passing|green",
  failed: "fail|fails|failed|failing|failure|failures|red",
  skipped: "skip|skips|skipped|pending|ignored",
  errors: "error|errors|problem|problems|issue|issues|violation|violations",
  warnings: "warning|warnings",
  tests: "test|tests|test case|test cases|spec|specs|examples|suite|test suite",
  new: "new|newly|added|additional",
  regressions: "regression|regressions|regress|regresses|regressed",
  "than-before":
    "introduced|introduce|introduces|vs baseline|versus baseline|compared to baseline|compared to the baseline|" +
    "compared with the baseline|relative to baseline|relative to the baseline|beyond the baseline|since the freeze",
  empty: "empty|nothing|silent|silently|blank",
  matches: "match|matches|result|results|hit|hits|line|lines|occurrence|occurrences|file|files",
  changes: "change|changes|diff|difference|differences|unchanged",
  coverage: "coverage|cov",
  stderr: "stderr|on stderr|standard error",
  json: "json|valid json",
  exists: "exists|present",
  formerly: "was|were|currently|today|before|previously|baseline|initially|from|e.g.",
  on: "on",
  description: "usage|help|version|summary|table|list|something|correctly|data|details|message|html|csv|yaml|xml|url",
  1: "one",
  2: "two",
  3: "three",
  4: "four",
  5: "five",
};
