import { NO_FILES } from "../repo/files.ts";
import { shellQuote } from "../text.ts";
import { runnersOn } from "../tools/index.ts";
import { namesOf } from "../tools/tasks/effects.ts";
import { traceRoute } from "../tools/tasks/trace.ts";
import { isCheckScript } from "./conventions.ts";

/** Checks whose output no runner reads, and whose names hold no whole word that says what they are. */
const OTHER_LINTERS = `shellcheck staticcheck markdownlint markdownlint-cli2 stylelint yamllint hadolint actionlint
  swiftlint ktlint tflint commitlint cppcheck phpstan`.split(/\s+/);
const OTHER_CHECKS = [...OTHER_LINTERS, "spec", "nosetests"];
const STYLE_WORD = /(?:lint(?:er)?|fmt|format|spell|style|sort|tidy|typos|typecheck|phpcs|analy[sz]e|knip|pre-commit)$/;

/** Whether a call starts a known runner or linter, or a script or task that is named as a check. Its words alone decide. */
export function isCheckCall(argv: string[]): boolean {
  const route = traceRoute(argv.map(shellQuote).join(" "), ".", NO_FILES);
  return (
    runnersOn(route).length > 0 || namesOf(argv).some((name) => OTHER_CHECKS.includes(name) || isCheckScript(name))
  );
}

/** Whether a call is named for checking how code is written, which may be the code of tests too. */
export function isStyleCheck(argv: string[]): boolean {
  return (
    argv.includes("--check") || namesOf(argv).some((name) => OTHER_LINTERS.includes(name) || STYLE_WORD.test(name))
  );
}
