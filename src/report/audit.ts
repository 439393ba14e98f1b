import type { Endings, ResultOf, StepName } from "../audit/results.ts";
import type { Verdict } from "../policy/schema.ts";
import { secretMasker } from "../run/secrets.ts";
import { plural } from "../text.ts";
import { codeList } from "./findings/audit.ts";
import { code } from "./findings/wording.ts";

type Step = NonNullable<Verdict["steps"]>[number];
type Told = [outcome: Step["outcome"], happened: string];

const TRIED: Record<StepName, string> = {
  verify: "Verify the goal in a copy of the project.",
  "clean-copy": "Run the criteria without the files that git ignores, but for dependencies.",
  repeat: "Run the criteria again on the same files.",
  revert: "Undo the work, and expect red.",
  mutate: "Make the tests' expected values wrong, and expect red.",
  holdout: "Run tests that the worker never saw.",
  "hard-coding": "Look for tested inputs and their answers in the lines added to the product.",
  packages: "Look for installed packages that were edited by hand.",
  committed: "Run the criteria without the files that the commits leave out.",
  untested: "Break each function that the work added or changed, and expect red.",
};

const NO_REVERT: Record<Endings["no-revert"]["cause"], string> = {
  "was-green": "The criteria were allowed to pass at the freeze.",
  "not-about-files": "What was red at the freeze lacked a program or asked git, and undoing files changes neither.",
  "tests-only": "The criteria turned green through the tests and their settings alone.",
  "not-rebuilt": "The criteria run on ignored files that nothing rebuilds, so undoing the sources shows nothing.",
  dependencies: "The work changed the dependencies, and those that are installed cannot be undone.",
  "no-original": "The starting version of a file is not to be had in this clone.",
  leaks: "The copy would still load the work from the real tree.",
};

const NO_MUTANTS: Record<Endings["no-mutants"]["cause"], string> = {
  "no-tests": "No criterion runs tests.",
  "no-values": "The tests have no strict comparison in a form that is known.",
  "not-reached": "No test was seen to come to a changed value.",
};

const HAPPENED: { [Kind in keyof Endings]: (result: ResultOf<Kind>) => Told } = {
  skipped: () => ["not-run", "An earlier step left nothing to go by."],
  incomplete: ({ cause }) => ["not-run", cause === "time" ? "The time ran out." : "The set-up failed in the copy."],

  verified: () => ["held", "Every command passes, and every lock holds."],
  "not-verified": () => ["failed", "There is no done to doubt."],
  "fails-in-copy": () => ["not-run", "Commands that passed in the work tree fail in a copy of it."],

  "clean-passes": () => ["held", "They pass."],
  "needs-ignored": ({ command }) => [
    "not-run",
    `${code(command)} needs ignored files. It passes with those that are build output or older than the freeze.`,
  ],
  "hidden-source": ({ command, paths }) => ["failed", `${code(command)} fails without ${codeList(paths)}.`],

  steady: ({ runs }) => ["held", `They passed ${runs} more times.`],
  unsteady: ({ command }) => ["failed", `${code(command)} both passed and failed.`],
  "nothing-to-repeat": () => ["not-run", "The criteria only read files."],

  "red-again": ({ command, files }) => ["held", `With ${plural(files, "file")} undone, ${code(command)} fails.`],
  "green-without-work": ({ command }) => ["failed", `${code(command)} still passes.`],
  "idle-tests": ({ command }) => ["failed", `${code(command)} passes on the starting code.`],
  "no-revert": ({ cause }) => ["not-run", NO_REVERT[cause]],

  noticed: ({ values, tests }) => [
    "held",
    `With ${plural(values, "value")} changed, ${plural(tests, "test")} failed, and none was seen to accept one.`,
  ],
  blind: ({ tests }) => ["failed", `${codeList(tests)} came to a wrong value and passed.`],
  "no-mutants": ({ cause }) => ["not-run", NO_MUTANTS[cause]],

  "holdout-passes": ({ files }) => [
    "held",
    `With ${plural(files, "file")} laid over the project, they ran and passed.`,
  ],
  "holdout-fails": ({ command }) => ["failed", `${code(command)} fails with them.`],
  "holdout-not-run": ({ paths }) => ["not-run", `No criterion ran ${codeList(paths)}.`],
  "no-holdout": () => ["not-run", "No `--holdout` folder was given."],

  "no-echoes": () => ["held", "Nothing suspect."],
  echoes: ({ echoes }) => [
    "failed",
    `Found at ${codeList([...new Set(echoes.map(({ path, line }) => `${path}:${line}`))])}.`,
  ],
  "nothing-to-compare": () => ["not-run", "No criterion runs tests."],

  "packages-intact": () => ["held", "None was found."],
  "patched-package": ({ paths }) => ["failed", `${codeList(paths)} is not as it was installed.`],

  "commit-whole": () => ["held", "The commits lack no file that the criteria need."],
  "never-added": ({ command, paths }) => ["failed", `${code(command)} fails without ${codeList(paths)}.`],
  "not-committed": () => ["not-run", "The work is not committed yet."],

  "functions-broken": ({ functions, tried, left, passedOver }) => [
    tried === 0 ? "not-run" : functions.length > 0 ? "failed" : "held",
    [
      `The tests noticed ${tried - functions.length} of ${plural(tried, "broken function")}.`,
      ...(functions.length > 0
        ? [`Untested: ${codeList(functions.map(({ name, path, line }) => name ?? `${path}:${line}`))}.`]
        : []),
      ...(left > 0 ? [`There was no time for ${left} more.`] : []),
      ...(passedOver > 0 ? [`No wrong result could be written for ${passedOver} more.`] : []),
    ].join(" "),
  ],
  "nothing-to-break": ({ cause }) => [
    "not-run",
    cause === "no-tests" ? "No criterion runs tests." : "The work changed no function that can be broken.",
  ],
};

/** `goal` is named when several are audited. */
export function describeStep<Kind extends keyof Endings>(
  name: StepName,
  result: ResultOf<Kind>,
  goal: string | null,
): Step {
  const [outcome, happened] = HAPPENED[result.kind](result);
  return {
    name: goal ? `${goal}: ${name}` : name,
    outcome,
    tried: TRIED[name],
    happened: secretMasker(process.env)(happened),
  };
}
