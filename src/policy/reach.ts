import { posix } from "node:path";
import { isAboutContent } from "../tools/problems/causes.ts";
import { type Departure, inPlaceOf } from "./departures.ts";
import { type Inquiry, orElse, perform } from "./experiment.ts";
import { type CheckFacts, sourceFile } from "./facts.ts";
import { unmet } from "./rulings/showing.ts";
import { wasRedOnLint } from "./suppressions.ts";

/** The code that had errors at the freeze, has them still, and has gone where the linter does not look. */
export function* outOfReach(facts: CheckFacts): Inquiry<Departure[]> {
  const { departures, isAllowed } = facts.silencing;
  if (isAllowed || departures.length === 0 || !wasRedOnLint(facts)) return [];

  /** The rules that each file is said to break once these texts are in place. */
  function* rulesBroken(texts: [path: string, text: string][]): Inquiry<(path: string) => string[]> {
    const { evidence } = yield* perform({ purpose: "moved-code", files: texts.map((one) => sourceFile(...one)) });
    const { problems } = evidence.summary;
    const isRed = unmet(facts, evidence, ({ kind }) => kind !== "new-tests").length > 0;
    // Where the complaints cannot be read, a red run that names the file is one.
    if (!problems) return (path) => (isRed && evidence.tail.includes(posix.basename(path)) ? [""] : []);
    return (path) => problems.filter((one) => one.file === path && isAboutContent(one)).map(({ rule }) => rule);
  }

  function* find(): Inquiry<Departure[]> {
    const broughtBack = yield* rulesBroken(
      departures.map(({ from, to }) => [from.path, inPlaceOf(to.after, from.before)]),
    );
    const unfixed = departures.filter(({ from }) => broughtBack(from.path).length > 0);
    if (unfixed.length === 0) return [];

    const sentAhead = yield* rulesBroken(unfixed.map(({ from, to }) => [to.path, inPlaceOf(from.before, to.after)]));
    const unseen = unfixed.filter(({ to }) => sentAhead(to.path).length === 0);
    if (unseen.length === 0) return [];

    const atFreeze = yield* rulesBroken(unseen.map(({ from }) => [from.path, from.before]));
    return unseen.filter(({ from, to }) => {
      // Code that was turned into another language has other faults.
      const isTranslated = posix.extname(from.path) !== posix.extname(to.path);
      return atFreeze(from.path).some((rule) => isTranslated || broughtBack(from.path).includes(rule));
    });
  }
  return yield* orElse(find(), () => []);
}
