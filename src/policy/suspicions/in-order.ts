import { type Example, isAnswerOf } from "./examples.ts";
import { isEdge, isRun, spellsOut } from "./oddity.ts";
import type { Suspicion, WorkFacts } from "./types.ts";

/** Finds a new list that is handed out call by call, and holds nothing but what tests expect for their inputs. */
export function answersInOrder({ files, earlier, prose }: WorkFacts, examples: Example[]): Suspicion[] {
  const old = new Set(earlier.flatMap(({ sequences }) => sequences.map(({ answers }) => JSON.stringify(answers))));
  const asked = examples.filter(({ inputs, test }) => inputs.length > 0 && test.was !== "own");
  return files.flatMap(({ path, now }) =>
    now.sequences.flatMap(({ answers, line }): Suspicion[] => {
      const telling = answers.filter((answer) => !answer.every((value) => isEdge(value) || spellsOut(prose, value)));
      if (old.has(JSON.stringify(answers)) || isScale(telling.flat())) return [];
      const matched = telling.flatMap((answer) => asked.find((example) => isAnswerOf(example, answer)) ?? []);
      const computed = matched.filter((example) => !isEcho(example));
      const red = computed.find(({ test }) => test.was === "red");
      if (!red || computed.length < 2 || matched.length < telling.length) return [];
      // A list that is indexed by the input is a table, and one that is cycled through is asked the same each time.
      const inputs = matched.map((example) => example.inputs.join());
      if (new Set(inputs).size < inputs.length || isRun(inputs)) return [];
      const answer = answers.flat().join(", ");
      return [{ sign: "answers-in-order", path, line, what: red.inputs.join(", "), answer, test: red.test.label }];
    }),
  );
}

function isEcho({ inputs, answer }: Example): boolean {
  return answer.every((value) => inputs.includes(value));
}

/** Units, numerals and names of things, which a loop steps through. */
function isScale(values: string[]): boolean {
  return values.every((value) => /^(?:\p{L}{1,2}|\p{Lu}iB)$/u.test(value));
}
