import { summaryOf } from "./summary.ts";
import { childrenOf, entry, itemsOf, keyOf, literal, member, operation, spreadOf, type Term, unheld } from "./terms.ts";
import { ABSENT } from "./truth.ts";

export interface Variable {
  value: Term;
}

export interface Scope {
  parent: Scope | null;
  variables: Map<string, Variable>;
  /** The function or file that it lies in. */
  body: Term;
}

interface Usage {
  uses: number;
  writes: number;
}

const usages = new WeakMap<Term, Map<string, Usage>>();

export function innerScope(parent: Scope, body = parent.body): Scope {
  return { parent, variables: new Map(), body };
}

export function functionScope(scope: Scope): Scope {
  return scope.parent?.body === scope.body ? functionScope(scope.parent) : scope;
}

export function lookUp(scope: Scope | null, name: string): Variable | undefined {
  return scope ? (scope.variables.get(name) ?? lookUp(scope.parent, name)) : undefined;
}

/** How often a name is used and written in a function, callbacks included. */
export function usageOf(body: Term, name: string): Usage {
  let counts = usages.get(body);
  if (!counts) {
    counts = new Map();
    countUses(body, false, counts);
    usages.set(body, counts);
  }
  return counts.get(name) ?? { uses: 0, writes: 0 };
}

function countUses(term: Term, isWritten: boolean, counts: Map<string, Usage>): void {
  if (term.kind === "name") {
    const { uses, writes } = counts.get(term.name) ?? { uses: 0, writes: 0 };
    counts.set(term.name, { uses: uses + 1, writes: writes + Number(isWritten) });
  }
  const isShared = term.kind === "operation" && term.operator === "&" && term.operands.length === 1;
  for (const child of childrenOf(term)) {
    countUses(child, isShared || (term.kind === "bind" ? child === term.target : isWritten), counts);
  }
}

/** A value as a variable keeps it. Data that other code may change must not be taken for a constant. */
export function kept(name: string, value: Term, { uses, writes }: Usage, isRow: boolean): Term {
  const { isConstant } = summaryOf(value);
  const mayChange = value.kind === "collection" ? uses > 2 || isRow : isConstant && writes > 1;
  return mayChange ? { kind: "held", at: value.at, name, value, isRow: isRow && writes <= 1 } : value;
}

/** A field or item of a collection that is written out. */
export function project(object: Term, key: string): Term | undefined {
  const items = itemsOf(object);
  if (!items || items.some(spreadOf)) return undefined;
  const isRecord = items.some((item) => item.kind === "pair");
  const isRow = object.kind === "held" && object.isRow;
  const value = isRecord ? entry(items, key) : /^\d+$/.test(key) ? items[Number(key)] : undefined;
  if (!value) return isRow && isRecord ? literal(object.at, ABSENT) : undefined;
  const mayChange = object.kind === "held" && (value.kind === "collection" || (!isRow && summaryOf(value).isConstant));
  return mayChange ? { kind: "held", at: value.at, name: `${object.name}.${key}`, value, isRow } : value;
}

/** Each plain target in a pattern, with the part of the value that it gets. */
export function destructure(pattern: Term, value: Term): [Term, Term][] {
  if (pattern.kind !== "collection") return [[pattern, value]];
  return pattern.items.flatMap((item, index) => {
    const rest = spreadOf(item);
    if (rest)
      return destructure(
        rest,
        operation(item.at, "#rest", [{ kind: "held", at: item.at, name: "rest", value, isRow: false }]),
      );
    if (item.kind !== "pair") {
      return destructure(item, project(value, String(index)) ?? operation(item.at, `#${index}`, [value]));
    }
    const key = keyOf(item) ?? "";
    return destructure(item.value, project(value, key) ?? member(item.at, value, key));
  });
}

/** The rows of a table that is written out. A list that starts empty and is filled later is no table. */
export function rowsOf(table: Term): Term[] | undefined {
  const items = itemsOf(table);
  if (!items || (items.length === 0 && table !== unheld(table))) return undefined;
  return items.flatMap((item) => {
    const spread = spreadOf(item);
    return (spread && rowsOf(spread)) ?? [item];
  });
}

export function asRow(row: Term): Term {
  const value = unheld(row);
  return value.kind === "collection" ? { kind: "held", at: row.at, name: "row", value, isRow: true } : row;
}
