import type { Source, TestCase } from "../types.ts";
import { type Context, type Draft, draftFor, FUEL, framesAround, newFrame, type Reading, weakest } from "./context.ts";
import { enter, functionFrom } from "./enter.ts";
import { evaluate } from "./evaluate.ts";
import type { Language } from "./language.ts";
import type { CodeOf } from "./layout.ts";
import type { Syntax } from "./syntax.ts";
import type { Term } from "./terms.ts";

/** A helper is read for what it asserts itself, so it gets few steps to follow its calls with. */
const HELPER_FUEL = 3000;

/** The tests and helpers of a file, and the places of the tests. */
export function readTests(
  file: Term,
  language: Language,
  helpers: Source[],
  codeOf: CodeOf,
): { tests: TestCase[]; places: Syntax[]; inert: string[] } {
  const reading: Reading = {
    language,
    helpers,
    drafts: new Map(),
    groupTitles: [],
    pending: [],
    functions: new Map(),
    entered: new Set(),
    methods: new Map(),
    closures: new WeakMap(),
    fuel: FUEL,
    evaluate,
  };
  evaluate(file, startOf(file, reading));
  runPending(reading);
  const inert = readHelpers(reading);

  const drafts = [...reading.drafts.values()].flat().sort((a, b) => a.at.start - b.at.start);
  const hasFocus = drafts.some(({ frames }) => frames.flatMap(framesAround).some(({ isFocused }) => isFocused));
  const kept = drafts.filter(({ kind, assertions }) => kind === "test" || assertions.length > 0);
  return {
    tests: kept.map((draft) => finish(draft, hasFocus, codeOf)),
    places: [...kept.filter(({ kind }) => kind === "test").map(({ at }) => at), ...reading.groupTitles],
    inert,
  };
}

function startOf(file: Term, reading: Reading): Context {
  return {
    reading,
    scope: { parent: null, variables: new Map(), body: file },
    frame: newFrame(null),
    draft: draftFor(reading, "script", file.at, []),
    titles: [],
    effects: [],
    flow: { exit: null, returned: [] },
    stack: [],
    isDead: false,
    isCallback: false,
    guard: null,
    isChosen: false,
    row: null,
    tables: [],
    given: [],
  };
}

function runPending({ pending }: Reading): void {
  for (const run of pending) run();
  pending.length = 0;
}

/**
 * Each named function outside the tests is read by itself. Tests in one that nothing here calls may never run.
 * Returns the names of those that do nothing.
 */
function readHelpers(reading: Reading): string[] {
  const inert: string[] = [];
  const called = new Set(reading.entered);
  const outside = [...reading.functions.values()].filter(({ context }) => context.draft.kind === "script");
  for (const { name, term, context } of outside) {
    const draft = draftFor(reading, "helper", term.at, [...context.titles, name]);
    const isCalled = called.has(term.at);
    // The tests that it declares were read where it is called.
    const drafts = isCalled ? new Map() : reading.drafts;
    const own = { ...reading, drafts, pending: [], fuel: HELPER_FUEL };
    const frame = newFrame(context.frame, isCalled ? "runs" : "conditional");
    const inner: Context = { ...context, reading: own, draft, frame, effects: [], stack: [], guard: null, row: null };
    enter(term, [], inner);
    const handed = functionFrom(term, inner);
    if (handed) enter(handed, [], inner);
    if (!isCalled) runPending(own);
    if (draft.assertions.length === 0 && !inner.effects.some(hasCall)) inert.push(name);
  }
  return inert;
}

function hasCall(term: Term): boolean {
  // A property may be a getter that asserts.
  return term.kind === "call" || term.kind === "member" || (term.kind === "operation" && term.operands.some(hasCall));
}

function finish(draft: Draft, hasFocus: boolean, codeOf: CodeOf): TestCase {
  const { kind, at, titles, titleAt, frames, tables, assertions, mentions } = draft;
  const states = frames.map((frame) => {
    const around = framesAround(frame);
    const isLeftOut = hasFocus && !around.some(({ isFocused }) => isFocused);
    return isLeftOut ? "skipped" : weakest(around.map(({ state }) => state));
  });
  const outerTables = [...tables].filter(({ start, end }) => start < at.start || end > at.end);
  const distinct = new Map(assertions.map((one) => [JSON.stringify({ ...one, places: null }), one]));
  return {
    kind,
    start: at.start,
    end: at.end,
    line: at.line,
    titles,
    state: kind !== "test" ? "runs" : new Set(states).size > 1 ? "conditional" : weakest(states),
    code: [...outerTables.map((table) => codeOf(table)), codeOf(at, [titleAt])].join(" "),
    assertions: [...distinct.values()],
    mentions: [...mentions],
  };
}
