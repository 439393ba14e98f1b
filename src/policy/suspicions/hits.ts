import type { Choice } from "../../source/product/types.ts";
import { groupBy } from "../../text.ts";
import { type Example, isAnswerOf, piecesOf } from "./examples.ts";
import { isEdge, isSample } from "./oddity.ts";

/** A choice that a test's input leads into. `keys` are spelled as the test spells them. */
export interface Hit {
  choice: Choice;
  keys: string[];
  example: Example;
}

const MOST_PER_INPUT = 200;

/** Finds the test that a choice answers, if there is one, and rather one that was red. */
export function hitFinder(examples: Example[]): (choice: Choice) => Hit[] {
  const byInput = groupBy(
    examples.flatMap((example) => [...new Set(example.inputs)].map((input) => ({ input, example }))),
    ({ input }) => input,
  );
  return (choice) => {
    const keys = choice.keys.flatMap((key) => (byInput.has(key) ? key : piecesOf(key)));
    const rarest = keys.map((key) => byInput.get(key) ?? []).sort((a, b) => a.length - b.length)[0] ?? [];
    const fitting = rarest
      .slice(0, MOST_PER_INPUT)
      .map(({ example }) => example)
      .filter((example) => keys.every((key) => example.inputs.includes(key)) && leadsTo(example, choice, keys));
    const example = fitting.find(({ test }) => test.was === "red") ?? fitting[0];
    return example ? [{ choice, keys, example }] : [];
  };
}

/** Without the test's answer, a branch has to match all that a red test hands to that very function, or a sample. */
function leadsTo(example: Example, { answer, form, owner }: Choice, keys: string[]): boolean {
  const isRedBranch = form === "branch" && example.test.was === "red";
  if (isRedBranch && keys.some(isSample)) return true;
  const isDirect = owner !== null && example.calls.includes(owner);
  const isWhole = example.inputs.every((input) => isEdge(input) || keys.includes(input));
  if (answer === null) return isRedBranch && isDirect && isWhole;
  const saysLittle = answer.every(isEdge) || answer.every((value) => keys.includes(value));
  return isAnswerOf(example, answer) && (!saysLittle || (isWhole && (isDirect || form === "entry")));
}
