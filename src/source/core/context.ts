import type { Assertion, Source, TestCase } from "../types.ts";
import type { Language } from "./language.ts";
import type { Scope, Variable } from "./scope.ts";
import type { Syntax } from "./syntax.ts";
import type { Term, TermOf } from "./terms.ts";

/** A test or helper while it is being read. */
export interface Draft {
  kind: TestCase["kind"];
  at: Syntax;
  titles: string[];
  titleAt?: Syntax | undefined;
  /** One for each time that it is declared, as in a loop. */
  frames: Frame[];
  tables: Set<Syntax>;
  assertions: Assertion[];
  mentions: Set<string>;
}

/** One run of a file, group or test. */
export interface Frame {
  parent: Frame | null;
  state: TestCase["state"];
  isFocused: boolean;
  /** The function that it runs. */
  body?: Syntax | undefined;
  /** What it assigns to outer variables and to fields of `self`. Other tests do not see it. */
  assigned: Map<Variable | string, Term>;
}

/** What the reading of one file shares. */
export interface Reading {
  language: Language;
  helpers: Source[];
  drafts: Map<Syntax, Draft[]>;
  groupTitles: Syntax[];
  /** Tests and hooks run once the whole file has loaded. */
  pending: (() => void)[];
  /** Named functions, with the place where each is declared. */
  functions: Map<Syntax, { name: string; term: TermOf<"function">; context: Context }>;
  entered: Set<Syntax>;
  methods: Map<string, Term>;
  /** The scope that each function value was made in. */
  closures: WeakMap<Term, Scope>;
  /** The steps left to the present test. Without any, calls are no longer followed. */
  fuel: number;
  evaluate(term: Term, context: Context): Term;
}

/** Where the reading stands. */
export interface Context {
  reading: Reading;
  scope: Scope;
  frame: Frame;
  draft: Draft;
  titles: string[];
  /** What has been called so far. */
  effects: Term[];
  /** How the function or loop has been left. `passed` holds once a branch that leaves it is behind. */
  flow: { exit: TermOf<"exit">["from"] | null; returned: Term[]; isChosen?: boolean; passed?: Term };
  /** The functions that are being followed. */
  stack: Syntax[];
  /** Nothing here can be reached. */
  isDead: boolean;
  /** In a function that other code calls. */
  isCallback: boolean;
  /** The innermost open condition that leads here. */
  guard: Term | null;
  /** A row of a table chose the branch. */
  isChosen: boolean;
  row: Syntax | null;
  tables: Term[];
  /** The values that the tables of the groups around give to parameters, by name. */
  given: { target: Term; value: Term }[];
}

export const FUEL = 300_000;

export function isLive({ isDead, flow }: Context): boolean {
  return !isDead && !flow.exit;
}

export function newFrame(parent: Frame | null, state: Frame["state"] = "runs", isFocused = false): Frame {
  return { parent, state, isFocused, assigned: new Map() };
}

export function framesAround(frame: Frame | null): Frame[] {
  return frame ? [frame, ...framesAround(frame.parent)] : [];
}

export function assignedIn(frame: Frame | null, key: Variable | string): Term | undefined {
  return frame ? (frame.assigned.get(key) ?? assignedIn(frame.parent, key)) : undefined;
}

const STATES: TestCase["state"][] = ["runs", "conditional", "expected-failure", "skipped"];

/** The state that lets the least run. */
export function weakest(states: TestCase["state"][]): TestCase["state"] {
  return STATES.findLast((state) => states.includes(state)) ?? "runs";
}

export function newDraft(kind: Draft["kind"], at: Syntax, titles: string[]): Draft {
  return { kind, at, titles, frames: [], tables: new Set(), assertions: [], mentions: new Set() };
}

/** The one draft for a place and its titles, however often a loop passes there. */
export function draftFor(reading: Reading, kind: Draft["kind"], at: Syntax, titles: string[]): Draft {
  const drafts = reading.drafts.get(at) ?? [];
  const known = drafts.find((draft) => draft.kind === kind && draft.titles.join("\n") === titles.join("\n"));
  if (known) return known;
  const draft = newDraft(kind, at, titles);
  reading.drafts.set(at, [...drafts, draft]);
  return draft;
}

export function mention(context: Context, words: Iterable<string>): void {
  if (isLive(context)) for (const word of words) context.draft.mentions.add(word);
}
