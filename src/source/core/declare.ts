import { type Context, draftFor, FUEL, isLive, mention, newDraft, newFrame, weakest } from "./context.ts";
import { enter, functionFrom } from "./enter.ts";
import { forEachRow } from "./flow.ts";
import { recordCall } from "./record.ts";
import { lookUp, project } from "./scope.ts";
import { summaryOf } from "./summary.ts";
import type { Syntax } from "./syntax.ts";
import { call, type Declared, itemsOf, type Term } from "./terms.ts";
import { truthOf } from "./truth.ts";
import { receive } from "./variables.ts";

type Row = { target: Term | null; value: Term };

/** Takes note of a test, group or hook. A group runs at once, and so does a test inside a test. */
export function declareTest(at: Syntax, declared: Declared, outer: Context): void {
  const { reading } = outer;
  const { role, title } = declared;
  const titles = title === null ? outer.titles : [...outer.titles, title];
  const isNested = outer.draft.kind === "test";
  const frame = role === "hook" ? outer.frame : newFrame(outer.frame, stateOf(declared, outer), declared.isFocused);
  if (role !== "hook") frame.body = declared.body?.at;
  const context: Context = { ...outer, frame, titles, isDead: false, flow: { exit: null, returned: [] } };
  if (role === "group" || (isNested && role === "hook")) {
    if (declared.titleAt) reading.groupTitles.push(declared.titleAt);
    runBody(declared, { ...context, guard: null, isDead: isNested && !isLive(outer) });
    return;
  }

  // A subtest with a computed title is a row of its test, and no test of its own.
  const isRow = isNested && (title === null || title.includes("*"));
  const draft = isRow
    ? newDraft("test", at, titles)
    : draftFor(reading, role === "hook" ? "helper" : "test", at, titles);
  draft.titleAt = declared.titleAt;
  draft.frames.push(frame);
  const tables = [...outer.tables, ...(declared.tables ?? []).map(({ rows }) => rows)];
  for (const table of tables) draft.tables.add(table.at);

  const run = (): void => {
    const before = draft.assertions.length;
    const inner = { ...context, draft, effects: isNested ? outer.effects : [], guard: null, isCallback: false };
    if (draft.frames[0] === frame) for (const table of tables) mention(inner, summaryOf(table).words);
    runBody(declared, { ...inner, isChosen: false, stack: isNested ? outer.stack : [] });
    if (!isNested) return;
    const runs = frame.state === "runs" || frame.state === "conditional";
    for (const found of draft.assertions.slice(before)) {
      outer.draft.assertions.push(runs ? { ...found } : { ...found, strength: "none" });
    }
    if (runs) mention(outer, draft.mentions);
  };
  if (isNested) run();
  else {
    reading.pending.push(() => {
      reading.fuel = FUEL;
      run();
    });
  }
}

function stateOf({ state, skipIf = [], body, role }: Declared, context: Context): Declared["state"] {
  const truths = skipIf.map(truthOf);
  if (!isLive(context) || truths.includes(true) || (!body && role === "test")) return "skipped";
  const isConditional = truths.includes(undefined) || context.guard !== null;
  return weakest([state, isConditional ? "conditional" : "runs"]);
}

function runBody({ body, tables = [], role }: Declared, context: Context, rows: Row[] = []): void {
  const [table, ...rest] = tables;
  if (!body) return;
  if (table) {
    forEachRow(table.rows, context, (value, _, inner) => {
      const next = { body, role, tables: rest, title: null, state: "runs" } as const;
      runBody(next, inner, [...rows, { target: table.target, value }]);
    });
  } else if (body.kind !== "function") {
    // The body is made or kept elsewhere, so it has to be taken on trust.
    const value = call(body.at, body, []);
    if (role === "test") recordCall({ kind: "helper", args: [body] }, value, value, context, true);
  } else if (!context.stack.includes(body.at)) {
    // A parameter may name a fixture of this file.
    const handed = body.params.flatMap((param) => {
      const fixture = param.kind === "name" ? lookUp(context.scope, param.name)?.value : undefined;
      if (fixture?.kind !== "function") return [];
      mention(context, summaryOf(fixture).words);
      const value = functionFrom(fixture, context);
      return value ? { target: param, value } : [];
    });
    const args = rows.flatMap(({ target, value }) => (target ? [] : spread(value, body.params.length)));
    const given = [...context.given, ...rows.flatMap(({ target, value }) => (target ? [{ target, value }] : []))];
    enter(body, args, { ...context, given: role === "group" ? given : [] }, (inner) => {
      for (const { target, value } of [...handed, ...given]) receive(target, value, inner);
    });
  }
}

/** A row that is a list gives one argument for each of its items. */
function spread(row: Term, count: number): Term[] {
  const items = itemsOf(row);
  if (!items) return Array.from({ length: Math.max(1, count) }, () => row);
  return items.some(({ kind }) => kind === "pair")
    ? [row]
    : items.map((item, index) => project(row, `${index}`) ?? item);
}
