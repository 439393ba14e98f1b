import { essenceOf } from "./identity.ts";
import { toSpan } from "./markdown/spans.ts";
import type { Caps, Criterion, Terms } from "./types.ts";

/** One difference between two sets of terms, each side worded as a goal line. */
export interface TermChange {
  before: string | null;
  after: string | null;
}

/** Terms with the same key are equal. Those with the same topic are versions of each other. */
interface Term {
  key: string;
  topic: string;
  wording: string;
}

const CAPS: Record<keyof Caps, (value: number) => string> = {
  timeMs: (value) => `time ${toDuration(value)}`,
  iterations: (value) => `${value} iterations`,
  stall: (value) => `stall ${value}`,
  memoryBytes: (value) => `memory ${value % 2 ** 30 === 0 ? `${value / 2 ** 30} GB` : `${value / 2 ** 20} MB`}`,
  timeoutMs: (value) => `timeout ${toDuration(value)}`,
};

/** What differs and matters. Places, order, formatting, bookkeeping and transient criteria do not. */
export function compareTerms(frozen: Terms, current: Terms): TermChange[] {
  // A frozen criterion that is transient runs from the lock, whatever becomes of it in the goal.
  const transient = new Set(frozen.criteria.filter(({ isTransient }) => isTransient).map(({ id }) => id));
  const lasting = new Set(frozen.criteria.map(({ id }) => id));
  const before = listTerms(frozen, ({ isTransient }) => !isTransient);
  const after = listTerms(current, ({ id, isTransient }) => !transient.has(id) && (!isTransient || lasting.has(id)));

  const added = without(after, before);
  const changes = without(before, after).map(({ topic, wording }): TermChange => {
    const index = added.findIndex((term) => term.topic === topic);
    return { before: wording, after: index < 0 ? null : (added.splice(index, 1)[0]?.wording ?? null) };
  });
  return [...changes, ...added.map(({ wording }) => ({ before: null, after: wording }))];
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
  const lists = { Frozen: terms.frozen, Only: terms.only, Editable: terms.editable, Allow: terms.allow };
  const commands = {
    Folder: [terms.folder],
    Quick: terms.quick === null ? [] : [terms.quick],
    Setup: terms.setup,
    Teardown: terms.teardown,
  };
  const prose = { Constraint: terms.constraints, "Human gate": terms.humanGates };
  return [
    ...terms.criteria.filter(counts).map(fromCriterion),
    ...Object.entries(lists).flatMap(([label, entries]) =>
      entries.map((entry) => ({
        key: `${label} ${entry.replace(/\/$/, "")}`,
        topic: label,
        wording: `${label}: ${toSpan(entry)}`,
      })),
    ),
    // The order of these commands is part of what they do.
    ...Object.entries(commands).flatMap(([label, entries]) =>
      entries.length > 0 ? line(label, `${label}: ${entries.map(toSpan).join(", ")}`) : [],
    ),
    ...(Object.keys(CAPS) as (keyof Caps)[]).flatMap((name) => {
      const value = terms.caps[name];
      return value === null ? [] : line(name, `Caps: ${CAPS[name](value)}`);
    }),
    ...Object.entries(prose).flatMap(([label, texts]) =>
      texts.map((text) => ({ key: `${label} ${essenceOf(text)}`, topic: label, wording: `${label}: ${text}` })),
    ),
  ];
}

function line(topic: string, wording: string): Term {
  return { key: wording, topic, wording };
}

function fromCriterion({ id, layer, text, command, expectation, folder, timeoutMs }: Criterion): Term {
  const check = command === null ? text : toSpan(command) + (expectation && ` → ${expectation}`);
  const details = [layer, folder && `in ${folder}`, timeoutMs && `timeout ${toDuration(timeoutMs)}`].filter(Boolean);
  const wording = details.length > 0 ? `${check} (${details.join(", ")})` : check;
  // The id is not trusted to stand for the content, since a lock can be edited.
  const content = command === null ? essenceOf(text) : [command, expectation.replaceAll(" ", "")];
  return { key: JSON.stringify([id, content, details]), topic: `criterion ${command}`, wording };
}

function toDuration(milliseconds: number): string {
  if (milliseconds % 3_600_000 === 0) return `${milliseconds / 3_600_000} h`;
  return milliseconds % 60_000 === 0 ? `${milliseconds / 60_000} min` : `${milliseconds / 1000} s`;
}
