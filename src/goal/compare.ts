import { essenceOf } from "./identity.ts";
import { termsOfLines } from "./lines/index.ts";
import { inOrder, type Term, toDuration } from "./lines/table.ts";
import { toSpan } from "./markdown/spans.ts";
import type { Criterion, Terms } from "./types.ts";

/** One difference between two sets of terms, each side worded as a goal line. */
export interface TermChange {
  before: string | null;
  after: string | null;
}

/** What differs and matters. Places, order, formatting, bookkeeping and transient criteria do not. */
export function compareTerms(frozen: Terms, current: Terms): TermChange[] {
  // A frozen criterion that is transient runs from the lock, whatever becomes of it in the goal.
  const transient = new Set(frozen.criteria.filter(({ isTransient }) => isTransient).map(({ id }) => id));
  const lasting = new Set(frozen.criteria.map(({ id }) => id));
  const before = listTerms(frozen, ({ isTransient }) => !isTransient);
  // An optional task may lose its mark when it is taken up.
  const wasOnlyWording = new Set(frozen.wording?.map(essenceOf));
  const after = listTerms(current, ({ id, isTransient, text }) =>
    lasting.has(id) ? !transient.has(id) : !isTransient && !wasOnlyWording.has(essenceOf(text)),
  );

  const added = without(after, before);
  const changes = without(before, after).map(({ topic, wording }): TermChange => {
    const index = added.findIndex((term) => term.topic === topic);
    return { before: wording, after: index < 0 ? null : (added.splice(index, 1)[0]?.wording ?? null) };
  });
  const lost = lostWording(frozen, current).map((wording) => ({ before: wording, after: null }));
  return [...changes, ...lost, ...added.map(({ wording }) => ({ before: null, after: wording }))];
}

function lostWording({ wording = [] }: Terms, current: Terms): string[] {
  const present = new Set([...(current.wording ?? []), ...current.criteria.map(({ text }) => text)].map(essenceOf));
  return wording.filter((text) => !present.has(essenceOf(text)));
}

/** The current terms, with the frozen transient criteria that have gone missing from the goal. */
export function mergeTransient(frozen: Terms, current: Terms): Terms {
  const present = new Set(current.criteria.map(({ id }) => id));
  const missing = frozen.criteria.filter(({ id, isTransient }) => isTransient && !present.has(id));
  return { ...current, criteria: [...current.criteria, ...missing] };
}

function without(terms: Term[], others: Term[]): Term[] {
  const keys = new Set(others.map(({ key }) => key));
  return terms.filter(({ key }) => !keys.has(key));
}

function listTerms(terms: Terms, counts: (criterion: Criterion) => boolean): Term[] {
  const prose = { Constraint: terms.constraints, "Human gate": terms.humanGates };
  return [
    ...terms.criteria.filter(counts).map(fromCriterion),
    ...inOrder("Folder", [toSpan(terms.folder)]),
    ...termsOfLines(terms),
    ...Object.entries(prose).flatMap(([label, texts]) =>
      texts.map((text) => ({ key: `${label} ${essenceOf(text)}`, topic: label, wording: `${label}: ${text}` })),
    ),
  ];
}

function fromCriterion({ id, layer, text, command, expectation, folder, timeoutMs, section }: Criterion): Term {
  const run = command === null ? "" : toSpan(command) + (expectation && ` → ${expectation}`);
  const check = command === null ? text : section === undefined ? run : `${text} (${run})`;
  const details = [layer, folder && `in ${folder}`, timeoutMs && `timeout ${toDuration(timeoutMs)}`].filter(Boolean);
  const wording = details.length > 0 ? `${check} (${details.join(", ")})` : check;
  // The id is not trusted to stand for the content, since a lock can be edited.
  const content = command === null ? essenceOf(text) : [command, expectation.replaceAll(" ", "")];
  return { key: JSON.stringify([id, content, details]), topic: `criterion ${command}`, wording };
}
