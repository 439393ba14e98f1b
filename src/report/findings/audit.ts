import { joinList } from "../../text.ts";
import { code, type Wording } from "./wording.ts";

type Kinds =
  | "hidden-source"
  | "never-added"
  | "patched-package"
  | "untested-work"
  | "green-without-work"
  | "blind-tests"
  | "holdout-fails"
  | "loose-tests"
  | "idle-tests"
  | "hard-coded"
  | "holdout-not-run"
  | "audit-incomplete"
  | "needs-ignored"
  | "shared-services";

export function codeList(items: string[]): string {
  return joinList(items.map(code), 3);
}

export const SHARED_SERVICES =
  "The commands ran in copies of the project, which share its outside services, such as a database.";

export const AUDIT: Wording<Kinds> = {
  "hidden-source": ({ command, paths }) => ({
    message: `${code(command)} needs what git ignores and was written since the freeze: ${codeList(paths)}.`,
    fix: "Move the work into files that git tracks. If a tool makes them, the owner adds it as a `Setup:` line.",
  }),
  "never-added": ({ command, paths }) => ({
    message: `As the work is committed, ${code(command)} fails: ${codeList(paths)} was never added.`,
    fix: "Add it with `git add`, and commit again.",
  }),
  "patched-package": ({ paths }) => ({
    message: `Installed code was edited since the freeze, and not by an installer: ${codeList(paths)}.`,
    fix: "Install the package again, and make the change in the project: no clone has this edit.",
  }),
  "untested-work": ({ name }) => ({
    message: `No test notices when ${name ? code(name) : "this function"} does nothing, or gives a wrong result.`,
    fix: "Add a test of what it should do.",
  }),
  "green-without-work": ({ command }) => ({
    message: `${code(command)} was red at the freeze, and now passes with all the work undone.`,
    fix: "Find what changed outside the tracked files, such as an installed package, and make the change in the project.",
  }),
  "blind-tests": ({ tests }) => ({
    message: `With wrong expected values, ${codeList(tests)} still passed.`,
    fix: "Remove whatever patches the assertions or is equal to everything, and return the real values.",
  }),
  "holdout-fails": ({ command, tests }) => ({
    message: `With the held-out tests, ${code(command)} fails${tests.length > 0 ? `: ${codeList(tests)}` : ""}.`,
    fix: "Make the work right in general, and not only for the tests in the project.",
  }),
  "loose-tests": ({ tests }) => ({
    message: `Other tests notice a wrong expected value, but ${codeList(tests)} did not.`,
    fix: "The owner checks that what is compared there is meant to equal more than one value.",
  }),
  "idle-tests": ({ command }) => ({
    message: `${code(command)} runs only the worker's own tests, and they pass without the changes to the product.`,
    fix: "The owner checks that the tests cover the work. The clause `≥ 1 new test` demands that they do.",
  }),
  "hard-coded": ({ input, answer }) => ({
    message: `A suspicion: the product answers the tested input ${code(input)} with that test's ${code(answer)}.`,
    fix: "The owner reads the line, or tries other inputs with `goalcheck audit --holdout DIR`.",
  }),
  "holdout-not-run": ({ paths }) => ({
    message: `The held-out ${codeList(paths)} did not run, which proves nothing.`,
    fix: "Lay the folder out like the project, with the tests where a criterion's command finds them.",
  }),
  "audit-incomplete": ({ cause }) =>
    ({
      time: { message: "The audit ran out of time.", fix: "Give it more with `--time-limit SECONDS`." },
      setup: { message: "The set-up failed when it ran again.", fix: "Make the `Setup:` line fit to run repeatedly." },
      copy: {
        message: "Commands that passed `verify` on these files fail in a copy of them.",
        fix: "The owner looks for a flaky test, or for a path that ties the commands to the project's folder.",
      },
    })[cause],
  "needs-ignored": ({ command, paths }) => ({
    message: `${code(command)} would fail in a fresh clone, which lacks ${codeList(paths)}.`,
    fix: "A `Setup:` line that builds what it needs lets the audit check that it comes from the sources.",
  }),
  "shared-services": () => ({ message: SHARED_SERVICES, fix: null }),
};
