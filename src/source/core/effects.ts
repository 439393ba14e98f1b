import type { Effect } from "../types.ts";
import type { Language, Sharing } from "./language.ts";
import type { CodeOf } from "./layout.ts";
import { childrenOf, lastName, type Term, type TermOf } from "./terms.ts";

/**
 * From the most private to the least. "made": built here. "holding": built here, around something that was not.
 * "given": a parameter or the result of a call, which others may hold too.
 */
const ORIGINS = ["made", "holding", "given", "imported"] as const;
type Origin = (typeof ORIGINS)[number];

interface Variable {
  origin: Origin;
  /** The function that declares it. */
  home: Term;
}

interface Place {
  variables: Map<string, Variable>;
  /** The innermost function. */
  home: Term;
  /** The outermost test, hook or helper. Null in code that runs as the file loads. */
  unit: Term | null;
  statement: Term;
}

const SETTER = /^(?:set|add|use|put|update|reset|clear|append|push|pop|register|configure|enable|disable)(?:$|[A-Z_])/;
const HARMLESS = /^(?:print|echo|log|sleep|setTimeout|setImmediate|nextTick|importorskip)$/;
const CONSTRUCTOR = /^[A-Z]/;
/** The grammar reads `type(x).y = z` as an alias. */
const WRITING = /^(?:delete|type_alias)/;
/** Operators whose result is one of their operands. */
const CHOOSING = ["||", "&&", "??", "?"];

/** The statements of a file that may change what a later test meets. It errs towards naming too many. */
export function readEffects(file: Term, language: Language, sharing: Sharing, codeOf: CodeOf): Effect[] {
  const effects: Effect[] = [];
  const units = new Map<Term, Term | null>();
  /** By name, whatever object has the field: what the file has put there. */
  const fields = new Map<string, Origin>();

  function note(reach: Effect["reach"], { statement, unit }: Place): void {
    effects.push({ code: codeOf(statement.at) || statement.at.text, reach, isAtLoad: unit === null });
  }

  function originOf(term: Term | null, place: Place): Origin {
    if (!term || term.kind === "function") return "made";
    if (term.kind === "name") return term.isLocal ? "made" : (place.variables.get(term.name)?.origin ?? "imported");
    if (term.kind === "pair") return originOf(term.value, place);
    if (term.kind === "call" && !CONSTRUCTOR.test(lastName(term))) return "given";
    const holder = holderOf(term);
    const stored = (term.kind === "member" && fields.get(term.name)) || "made";
    if (holder) return leastPrivate([partOf(originOf(holder, place)), stored]);
    const inner = leastPrivate(
      (term.kind === "call" ? term.args : childrenOf(term)).map((one) => originOf(one, place)),
    );
    return inner === "made" || (term.kind === "operation" && CHOOSING.includes(term.operator)) ? inner : "holding";
  }

  /** A change to something of the file's own still reaches its other tests, unless it belongs to this one. */
  function noteChangeTo(term: Term, place: Place): void {
    const variable = place.variables.get(rootOf(term));
    if (variable && units.get(variable.home) !== place.unit) note("file", place);
  }

  function write(target: Term, place: Place): void {
    const holder = holderOf(target);
    const isOwn = holder ? isBuiltHere(originOf(holder, place)) : place.variables.has(rootOf(target));
    if (isOwn) noteChangeTo(target, place);
    else note("process", place);
  }

  function declare(target: Term, origin: Origin, place: Place): void {
    if (target.kind === "name") place.variables.set(target.name, { origin, home: place.home });
    else for (const part of childrenOf(target)) declare(part, partOf(origin), place);
  }

  function bind({ target, value, declares }: TermOf<"bind">, place: Place): void {
    const before = effects.length;
    if (value) visit(value, place);
    if (!declares || holderOf(target)) write(target, place);
    // In Python, `rates |= more` changes the object that the name stands for.
    const isUpdate = value?.kind === "operation" && value.operator === "updated";
    if (isUpdate && originOf(target, place) === "imported") note("process", place);
    const origin = effects.length > before ? "imported" : originOf(value, place);
    if (declares && !holderOf(target)) declare(target, origin, place);
    else store(target, origin, place);
    visit(target, place);
  }

  function store(target: Term, origin: Origin, place: Place): void {
    const holder = holderOf(target);
    if (target.kind === "member") fields.set(target.name, leastPrivate([origin, fields.get(target.name) ?? "made"]));
    else if (holder) store(holder, origin === "made" ? origin : "holding", place);
    else if (target.kind === "name") demote(place.variables.get(target.name), origin);
  }

  function enter(term: TermOf<"function">, place: Place, isUnit: boolean): void {
    const inner = { ...place, variables: new Map(place.variables), home: term };
    if (isUnit) inner.unit ??= term;
    units.set(term, inner.unit);
    for (const param of term.params) declare(param, sharing.restores.test(lastName(param)) ? "made" : "given", inner);
    const before = effects.length;
    visit(term.body, inner);
    // Calling a helper that has effects is one more.
    if (term.name && effects.length === before) place.variables.set(term.name, { origin: "made", home: term });
  }

  function call(term: TermOf<"call">, place: Place): void {
    const structure = language.structure?.(term, term);
    const isStatement = place.statement === term && !structure && !sharing.isUndone?.(term.at);
    const name = lastName(term);
    const isHarmless = HARMLESS.test(name) || (term.callee.kind === "name" && sharing.builtins?.test(name));
    if (!structure && !language.check(term) && !isHarmless) {
      const origin = originOf(term.callee.kind === "member" ? term.callee.object : term.callee, place);
      const isSetter = SETTER.test(name);
      if (origin === "imported" ? isStatement || isSetter : origin === "given" && isSetter) note("process", place);
      else if (term.callee.kind === "member" && (isStatement || isSetter)) noteChangeTo(term.callee, place);
    }
    const isAround = structure?.kind === "each" || (structure?.kind === "test" && structure.role === "group");
    visit(term.callee, place);
    for (const arg of term.args) {
      if (arg.kind !== "function") visit(arg.kind === "pair" ? arg.value : arg, place);
      // What is expected to throw is called for that, and not for what it does.
      else enter(language.check(term) ? asExpression(arg) : arg, place, !isAround);
    }
  }

  function visit(term: Term, place: Place): void {
    const isTool = (term.kind === "name" || term.kind === "member") && sharing.tools.test(term.name);
    if (isTool && !sharing.restores.test(rootOf(term))) note("process", place);
    if (term.kind === "operation" && WRITING.test(term.operator)) for (const one of term.operands) write(one, place);

    if (term.kind === "bind") bind(term, place);
    else if (term.kind === "call") call(term, place);
    else if (term.kind === "function") enter(term, place, true);
    else if (term.kind === "test" && term.body?.kind === "function") enter(term.body, place, term.role !== "group");
    else if (term.kind === "block") for (const step of term.steps) visit(step, { ...place, statement: step });
    else {
      if (term.kind === "loop" && term.target) declare(term.target, partOf(originOf(term.source, place)), place);
      const isClass = term.kind === "operation" && term.operator === "class";
      const inner = isClass ? { ...place, variables: new Map(place.variables) } : place;
      for (const child of childrenOf(term)) visit(child, inner);
    }
  }

  units.set(file, null);
  const visitFile = (): void => visit(file, { variables: new Map(), home: file, unit: null, statement: file });
  // A set-up may stand below the test that uses its fields, so the first pass only learns those.
  visitFile();
  effects.length = 0;
  visitFile();
  return effects;
}

/** `a` for `a.b` and `a[b]`. */
function holderOf(term: Term): Term | undefined {
  if (term.kind === "member") return term.object;
  return term.kind === "operation" && term.operator === "[]" ? term.operands[0] : undefined;
}

function rootOf(term: Term): string {
  const inner = term.kind === "call" ? term.callee : holderOf(term);
  return inner ? rootOf(inner) : term.kind === "name" ? term.name : "";
}

function demote(variable: Variable | undefined, origin: Origin): void {
  if (variable) variable.origin = leastPrivate([variable.origin, origin]);
}

function leastPrivate(origins: Origin[]): Origin {
  return ORIGINS.findLast((origin) => origins.includes(origin)) ?? "made";
}

function isBuiltHere(origin: Origin): boolean {
  return origin === "made" || origin === "holding";
}

function partOf(origin: Origin): Origin {
  return origin === "holding" ? "given" : origin;
}

function asExpression(term: TermOf<"function">): TermOf<"function"> {
  const last = term.body.kind === "block" ? term.body.steps.at(-1) : undefined;
  if (!last || term.body.kind !== "block") return term;
  const steps = term.body.steps.with(-1, { kind: "exit", at: last.at, from: "function", value: last });
  return { ...term, body: { ...term.body, steps } };
}
