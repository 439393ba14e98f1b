import { anyOf, pattern } from "../languages/index.ts";
import { tidy } from "../markdown/prose.ts";
import { maskCode } from "../markdown/spans.ts";

const GIVEN = pattern(`^(?:[^:]{1,80}: |\\S*\\d\\S* )?${anyOf("given")}|${anyOf("given")}.{1,400}${anyOf("when")}`);
const LATER_STEP = pattern(`^${anyOf("when", "thenStep", "and")}`);

/** Whether the words start from a state that somebody has to set up, so that no command in them can just be run. */
export function hasGiven(text: string): boolean {
  return GIVEN.test(maskCode(tidy(text.slice(0, 2000))));
}

/** The "When", "Then" or "And" of a scenario that is written a step a line. */
export function isLaterStep(text: string): boolean {
  return LATER_STEP.test(tidy(text.slice(0, 200)));
}
