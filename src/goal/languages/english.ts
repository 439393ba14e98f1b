import type { Language } from "./language.ts";

export const english: Language = {
  criteria:
    "acceptance|criteria|(?:success|exit|completion|done) (?:criterion|conditions?|checks?|checklist|gates?|metrics)|definition of (?:done|success|complete)|dod|(?:done|complete|finished|success) (?:when|means|if|looks like)|^done definition|required outcomes|evidence required|green gate|quality gates?|^acs?(?:[ -]?#?\\d+)?$|^must pass|^success$|^stop(?:ping)? condition$",
  verification: "verification|verify|verifier|validation|validate|checks?|proof|gates?",
  testing: "tests?|testing|checklist",
  headingFiller:
    "final|automated|automatic|required|mandatory|local|full|overall|commands?|steps?|plan|strategy|matrix|loop|surface|method|suite|requirements|goal|build|lint|quality|how|to|and|of|the|it|run",
  manual:
    "(?:manual(?:ly)?|human|visual)(?: (?:checks?|verification|validation|tests?|testing|review|qa|steps|acceptance|criteria)|$)",
  constraints:
    "constraints?|restrictions?|guardrails?|rules|boundaries|invariants|forbidden|prohibit\\w*|off.limits|^do not|^don'ts?|^never",
  humanGates:
    "human gates?|live gates|escalat\\w+|stop and (?:ask|call)|(?:pause|ask) (?:if|when|first)|(?:needs|requires) (?:a )?(?:human|approval)",
  log: "(?:(?:progress|work|session|run|iteration|change|decision|execution|activity|status|agent|verification|validation|test|acceptance|evidence|completion|final|implementation|current|latest|last) ?){0,2}(?:logs?|notes?|history|journal|results|report|updates?|evidence|status|progress|summary of work)|current (?:state|checkpoint|execution context)|(?:iteration|cycle|session|attempt|round|run) #?\\d+|completed(?: work| tasks)?|completion(?: summary)?|what (?:i|was|we) (?:did|done|ran)|(?:final |work )?summary$|learnings|lessons learned|handoff|blockers?",
  excluded:
    "^(?:\\w+ )?examples?|^sample|non.?goals?|out.of.scope|not in scope|^pre.?work|^baseline|^before (?:you )?(?:start|begin)\\w*|^troubleshooting|^rollback",
  background:
    "objectives?|mission|result|overview|context|background|purpose|problem|why|set.?up|install\\w*|prerequisites?|preconditions?|environment|getting started|usage|reset|clean.?up|deploy\\w*|references?|(?:\\w+ )?instructions|workflow|specification|(?:relevant |key )?files",
  topic: "status|logs|history|journal|reports?|updates?|(?:\\w+ )?examples?|samples?|usage|rollback",
  function: "function(?:al|ality)?",
  regression: "regressions?",
  limit: "limits?",

  command:
    "(?:(?:verification|verify|validation|test|check|proof|acceptance) )?commands?|cmd|run|verify(?: with| by)?|verified by|verification|validate|validation|tests?|check|proof|acceptance|primary evidence|how to (?:verify|check|test)|done when",
  expected:
    "expect(?:ed|s|ation)?(?: (?:output|result|outcome|exit code))?|pass(?:es)? (?:when|if|condition|criteria)|should (?:print|output|show|see)",
  note: "evidence|status|done|notes?|results?|progress|log|updated?|verified|passed|fixed|completed?|observed|actual|got|ran|last (?:run|result|checked)|blocker|blocked|todo|wip",
  status: "(?:(?:final|current|goal) )?status",
  quick: "quick(?: (?:test|check))?(?: (?:per|each|every) (?:cycle|iteration))?",
  fullTest: "(?:full|final|complete) (?:test|check)(?: at the end)?",
  caps: "ceilings|budget|limits|max(?:imum)? (?:iterations|hours|cycles|time)",

  exitColumn: "^(?:expected )?(?:exit(?: code| status)?|exits with|return code|rc)$",
  outputColumn: "output|prints|returns|(?:output |must |should )?(?:contains?|includes?|print|show)",
  forbiddenColumn:
    "(?:not|never|n't) (?:contain|print|show|include|appear|output)s?|^(?:forbidden|absent)(?: output| text)?$",
  beforeColumn: "before|baseline|today|now",
  afterColumn: "after(?: the)?(?: fix| change)?",

  preparation: "after(?: running)?",
  given: "given",
  when: "when",
  thenStep: "then|but",
  checking: "(?:re-?)?run(?:ning)?|execute|verif(?:y|ied|ication)|validat(?:e|ion)|check(?:point)?|test",
  working:
    "add|create|write|implement|update|configure|set up|document|define|install|remove|delete|replace|rename|move|generate|scaffold|use",
  checkFiller:
    "the|all|a|full|whole|complete|entire|final|existing|new|project|unit|integration|e2e|automated|tests?|suites?|checks?|lint(?:er|ing)?|type|typecheck(?:ing)?|build|pass(?:es|ing)?|succeeds?|still|green|that|to|with|via|using|by|command",
  report:
    "now|currently|today|was|were|got|ran|printed|showed|returned|exited|took|gave|^(?:i|we|this should)|^(?:fixed|added|implemented|verified|confirmed|checked|tested|measured|updated|changed|done|see)|as expected",
  run: "(?:re-?)?run(?:s|ning)?|execut(?:e|es|ing)|pass(?:es|ing)?|(?:builds?|compiles?|succeeds?|green|clean(?:ly)?|verif(?:y|ied)|check(?:ed)?|test(?:s|ed)?|validated?|proven|confirm(?:ed)?|measured|pass(?:es|ing)?|errors|warnings) (?:with|by|via|using|under|in|from|on)|via|output (?:of|from|shows)|verify|ensure|confirm",
  outcome:
    "should|must|shall|pass(?:es|ing)?|succeeds?|successful(?:ly)?|exits?|exit code|returns?|prints?|outputs?|shows?|reports?|yields?|gives?|produces?|finds?|lists|contains?|fails?|completes?|finishes|runs|works|builds|compiles|expects?|expected|has (?:no|zero|0)|with (?:no|zero|0)|without (?:errors|warnings)|(?:(?:is|are|stays?|remains?) )?(?:green|clean|empty|ok)",
  output:
    "(?:and )?(?:(?:check|confirm|verify|ensure|see) (?:that )?)?(?:(?:the|its) )?(?:terminal )?(?:output(?= (?:shows?|is|contains?|has|says|reads|includes?|should|must))|it(?= ))|(?:all|both|each|still|also)(?= (?:pass|succe|exit|green))|successfully$",
  and: "and|then|plus|and then|as well as",
  demand: "(?:ensure|verify|confirm|check|make sure)(?: that)?|keep|achieve|reach|maintain|bring|raise",
  means:
    "(?:as )?(?:measured|checked|verified|reported|shown|proven) (?:by|with|in|via)|(?:(?:when|by) )?run(?:ning)?|according to|via|with|by|using|in|from|on|per",
  mention:
    "never|not|don't|no|without|avoid|instead of|rather than|no longer|documents?|documented|mentions?|describes?|explains?|says|replaces?|blocks|refuses|rejects|e\\.g\\.|such as|for example|like|after|before",
  optional:
    "(?:if|when|where) (?:\\w+ ){0,4}(?:available|configured|possible|applicable|installed|present|needed)|optional(?:ly)?",
  unattended:
    "(?:for|on|in) (?:each|every)|starts|launches|opens|serves|boots|exists?|(?:is|are) (?:documented|defined|added)",
  logEntry:
    "(?:cycle|iteration|iter|round|attempt|session|day|turn) #?\\d+|(?:i|we) (?:ran|have|fixed|added|did|implemented|verified)|(?:re-?)?ran",
  doNotTouch: "(?:do not|don't|never) (?:touch|modify|edit|change)(?=:)|off.limits(?=:)|untouchable(?=:)",
  onlyTouch: "only (?:create|change|modify|edit|touch)(?:(?:/| or | and )(?:create|change|modify|edit))?",
  only: "(?:(?:shows|lists|touches) )?(?:only|just)",
  except: "except(?: for)?|apart from|other than|but not",
  thisFolder: "this folder",
  pathFiller: "and|or|the|folders?|director(?:y|ies)|files?|in|of|under|changed|changes|modified",
  nothing: "empty|nothing|no (?:output|changes|diff)",
  done: "done|completed?|finished|achieved|verified",

  time: "time|duration|hours|wall.?clock",
  iterations: "iterations?|cycles?|rounds?|turns?|loops?",
  stall: "stall(?:ed|s)?|stagnation|(?:without|no) progress",
  memory: "memory|mem|ram",
  timeout: "time.?out|per command",
  perCycle: "(?:per|each|a) (?:cycle|iteration|round|turn)",
};
