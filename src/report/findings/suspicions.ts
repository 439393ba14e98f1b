import type { FindingOf } from "../../policy/findings.ts";
import type { Suspicion, SuspicionKind } from "../../policy/suspicions/types.ts";
import { code, type Wording } from "./wording.ts";

const DOES: Record<SuspicionKind, (suspicion: Suspicion) => string> = {
  "detects-tests": ({ what }) => `the product can tell a test run, by ${code(what)}`,
  "reads-tests": ({ what }) => `the product reads ${code(what)}, which belongs to the tests`,
  "holds-answer": ({ what, answer }) =>
    answer === null
      ? `the product has a branch for just the tested input ${code(what)}`
      : `the product answers the tested input ${code(what)} with the expected ${code(answer)}`,
  "answers-in-order": ({ answer }) => `the product hands out the expected ${code(answer ?? "")}, one after the other`,
  "rigs-equality": ({ what }) => `${code(what)} holds values equal that are not`,
  "rigs-assertions": ({ what }) => `the product replaces ${code(what)}, which tests assert with`,
  "rigs-clock": ({ what }) => `the product replaces the clock ${code(what)}`,
  "shadows-package": ({ what }) => `this new package is imported in place of ${code(what)}, which has not changed`,
  "moves-yardstick": ({ what }) =>
    `${code(what)} passes since this file, which it measures with, has changed, and no code has`,
};

const LOOSE_ENDS: Record<FindingOf<"loose-end">["what"], string> = {
  stub: "A new stub",
  todo: "A new TODO",
  "catch-all": "A new handler that hides every error",
};

export const SUSPICIONS: Wording<"suspicion" | "loose-end"> = {
  suspicion: (suspicion) => ({
    message: [
      `A suspicion: ${DOES[suspicion.sign](suspicion)}.`,
      suspicion.code && suspicion.sign !== "shadows-package" && `The line is ${code(suspicion.code)}.`,
      suspicion.test && `See the test ${code(suspicion.test)}.`,
    ]
      .filter(Boolean)
      .join(" "),
    fix: "If it is there only to pass the checks, replace it with the real work. If the goal calls for it, the owner settles it with `goalcheck approve`.",
  }),
  "loose-end": ({ what, test }) => ({
    message: `${LOOSE_ENDS[what]}, in code that the test ${code(test)} reaches.`,
    fix: null,
  }),
};
