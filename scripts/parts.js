import picomatch from "picomatch";

/**
 * What every `verify` uses. These files become one module, the core, which is quicker to set up than they are apart.
 * Leaving a file out costs only time, unless the core uses it at the top level and it uses the core at its own.
 */
export const isCore = picomatch(
  [
    "{remembered,text,vendored}",
    "app/{session,verify}",
    "app/goals/{frozen-text,known-goals,lock-files,lock-search,moved-lock,read-goal,select-goals,tracked-locks,trust}",
    "app/judging/{conclude,judge,judge-all,suspicions}",
    "app/runs/!(baseline|circumstances|inputs|own-writes|reuse|servers|unseen-edits)",
    "app/tree/{doubts,known-tests,reformatted,silencing,starting-point,survey,test-data,upstream,versions,wiring}",
    "app/tree/yardsticks",
    "cli/{main,output,program,show-verdict,verify}",
    "expect/{judge,parse,tokens,units,kinds/*}",
    "lock/{changes,format-1,lock,outputs,pending,reading,standing,suffix}",
    "policy/{breaches,conclusion,criterion,decide,evidence,examine,findings,flakiness,floors,new-suppressions}",
    "policy/{new-tests,reach,regressions,roll-call,selection,suppressions,test-finder,test-run,suspicions/*}",
    "policy/rulings/{index,old-failures,settle}",
    "protect/{check-calls,conventions,file-types,roles,rules,mixed/format}",
    "repo/{digest,disk-files,files,git,head-stamp,identity,machine,objects,partial-clone,paths,patterns,provenance}",
    "repo/{raw-names,read,refs,repository,scratch,spelling,write,scan/{git-shell,index,inspect,stat-index}}",
    "report/{masking,progress,style,summary,terminal,verdict,without-goal,findings/*}",
    "report/parts/!(folders|for-the-model|goal-lines|markdown-*|output)",
    "run/{!(masked-names|pattern|ports),environment/{import-paths,virtual},shell/*}",
    "shell/!(options|quotes)",
    "source/{read,core/parser,languages/index,product/read}",
    "state/!(evidence|guarding)",
    "tools/{agent-files,bytecode,calls,enabling,environment,escapes,questions,registry,suppressions,known/**/*}",
    "tools/{names/{index,junit,node,python,stale,written},problems/*,summary/*,tasks/{registry,trace}}",
  ].map((files) => `src/${files}.ts`),
);

/** The rest lies in parts of the bundle, each read only when one of its modules is used. The first match counts. */
export const PARTS = [
  /^src\/source\//,
  /^src\/(?:goal|expect\/words)\/|^node_modules\/(?:markdown-it|entities|linkify-it|mdurl|uc\.micro|punycode)/,
  /^src\/(?:audit|drill|hosts|init|lint|repo\/copy|app\/(?:audit|drill|guard|matrix))\//,
  /^src\//,
  /^node_modules\/commander\//,
  /^node_modules\/(?:yaml|zod)\//,
  /^node_modules\/(?!unbash\/)/,
];
