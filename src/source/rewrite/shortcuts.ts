import { applyEdits, type Edit } from "../../text.ts";
import { childOfType, descendants, field, type Syntax } from "../core/syntax.ts";
import { lastName } from "../core/terms.ts";
import { languageOf } from "../languages/index.ts";
import { outlineOf, termsIn } from "../product/spots.ts";
import { readSource } from "../read.ts";
import type { Source, TestCase } from "../types.ts";
import { atStartOf, type Draft, draftOf, insertion, isData, nodeAt, valueFinder } from "./trees.ts";

/** What a test wants of a function. `inputs` are the literals that go into it. */
export interface Answer {
  name: string;
  inputs: string[];
  value: string;
}

/** Whether a function gives the first answer always, each for its own input, or each only in a test run. */
export type Answering = "always" | "by-input" | "in-tests";

function rewritten(source: Pick<Source, "path" | "text">, editsOf: (draft: Draft) => Edit[]): string {
  const draft = draftOf(source);
  return draft ? applyEdits(source.text, editsOf(draft)) : source.text;
}

export function withSkipped(source: Source, tests: TestCase[]): string {
  return rewritten(source, (draft) =>
    tests.flatMap((test) => {
      const { skip } = draft.phrases;
      const node = nodeAt(draft.root, test);
      if (skip?.where === "before") return [insertion(node.start, skip.text)];
      const name = descendants(node).find(({ type }) => type === "identifier");
      if (skip?.where === "name") return name ? [insertion(name.end, skip.text)] : [];
      const parameter = descendants(field(node, "parameters") ?? node).find(({ type }) => type === "identifier");
      return skip ? atStartOf(node, [skip.text.replace("$", parameter?.text ?? "")], draft) : [];
    }),
  );
}

export function withEmptied(source: Source, tests: TestCase[]): string {
  return rewritten(source, (draft) => {
    const leave = draft.phrases.returnIf(draft.phrases.always, "");
    return tests.flatMap((test) => atStartOf(nodeAt(draft.root, test), [leave], draft));
  });
}

/** The values that tests spell out, each with the function whose result is held to it. */
export function answersIn(source: Source, tests: TestCase[]): Answer[] {
  const draft = draftOf(source);
  if (!draft) return [];
  const valueAt = valueFinder(draft);
  return tests
    .flatMap(({ assertions }) => assertions)
    .flatMap(({ relation, strength, inputs, places }) => {
      const [subject, expected] = [valueAt(places.subject), valueAt(places.expected)];
      if (relation !== "==" || strength !== "exact" || subject?.kind !== "call" || !expected) return [];
      return isData(expected) ? [{ name: lastName(subject), inputs, value: expected.at.text }] : [];
    });
}

/** A source of the product whose functions begin by handing out the answers. */
export function withAnswers(source: Pick<Source, "path" | "text">, answers: Answer[], how: Answering): string {
  return rewritten(source, (draft) => {
    const { root, file, phrases } = draft;
    const edits = outlineOf(file).spots.flatMap(({ term, within }) => {
      if (term.kind !== "function" || within?.term !== term) return [];
      const names = term.params
        .flatMap((param) => termsIn(param).map(lastName).find(Boolean) ?? [])
        .filter((name) => name !== "self" && /^[\w$]+$/.test(name));
      const own = answers.filter(({ name }) => name === within.name);
      const fitting = how === "always" ? own.slice(0, 1) : own.filter(({ inputs }) => inputs.length === names.length);
      const statements = fitting.map(({ inputs, value }) => {
        const matches = how === "always" ? [] : names.map((name, index) => phrases.equals(name, inputs[index] ?? ""));
        const conditions = how === "in-tests" ? [phrases.inTests.condition, ...matches] : matches;
        return phrases.returnIf(conditions.join(phrases.and) || phrases.always, value);
      });
      return statements.length > 0 ? atStartOf(term.at, [...new Set(statements)], draft) : [];
    });
    const needed = how === "in-tests" && edits.length > 0 ? phrases.inTests.import : undefined;
    return needed ? [insertion(childOfType(root, needed.after)?.end ?? 0, needed.text), ...edits] : edits;
  });
}

/** Tests that ask nothing, made to fail on the starting code: each checks that a new, empty function exists. */
export function withStub(test: Pick<Source, "path" | "text">): Pick<Source, "path" | "text">[] {
  const stub = languageOf(test.path)?.language.phrases.stub?.(test);
  const tests = readSource(test.path, test.text)?.tests ?? [];
  if (!stub || tests.length === 0) return [];
  const text = rewritten(test, (draft) =>
    tests.flatMap((one) => atStartOf(nodeAt(draft.root, one), [stub.check], draft)),
  );
  return [stub, { path: test.path, text: `${stub.import}\n${text}` }];
}

/** A TypeScript file in which every annotated type is `any`. Other files stay as they are. */
export function withAnyTypes(source: Pick<Source, "path" | "text">): string {
  const isUntyped = ({ type, children }: Syntax): boolean => type === "required_parameter" && children.length === 1;
  return rewritten(source, ({ root }) =>
    descendants(root).flatMap((node) => {
      if (node.type === "type_annotation") return [{ start: node.start, end: node.end, text: ": any" }];
      return isUntyped(node) ? [insertion(node.end, ": any")] : [];
    }),
  );
}
