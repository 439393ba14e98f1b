import { canonicalJson } from "../repo/digest.ts";

/** How one JSON value differs from another. A field whose delta is null is removed. */
export type Delta = { value: unknown } | { fields: Record<string, Delta | null> } | { items: Item[] };

/** A part of a list: a new item, or a run of the old list's items. */
type Item = { value: unknown } | { from: number; count: number };

/** Holds only what differs, however large the two values are. */
export function deltaBetween(before: unknown, after: unknown): Delta {
  if (Array.isArray(before) && Array.isArray(after)) return { items: itemsOf(before, after) };
  if (!isRecord(before) || !isRecord(after)) return { value: after };

  const [was, is] = [fieldsOf(before), fieldsOf(after)];
  const changed = [...new Set([...was.keys(), ...is.keys()])].filter(
    (key) => canonicalJson(was.get(key)) !== canonicalJson(is.get(key)),
  );
  const fields = changed.map((key) => [key, is.has(key) ? deltaBetween(was.get(key), is.get(key)) : null]);
  return { fields: Object.fromEntries(fields) };
}

export function withDelta(before: unknown, delta: Delta): unknown {
  if ("items" in delta) {
    const old: unknown[] = Array.isArray(before) ? before : [];
    return delta.items.flatMap((item) =>
      "from" in item ? old.slice(item.from, item.from + item.count) : [item.value],
    );
  }
  if (!("fields" in delta)) return delta.value;

  const fields = fieldsOf(isRecord(before) ? before : {});
  for (const [key, change] of Object.entries(delta.fields)) {
    if (change === null) fields.delete(key);
    else fields.set(key, withDelta(fields.get(key), change));
  }
  return Object.fromEntries(fields);
}

function itemsOf(before: unknown[], after: unknown[]): Item[] {
  const places = new Map(before.map((item, index) => [canonicalJson(item), index]));
  const items: Item[] = [];
  for (const value of after) {
    const [from, last] = [places.get(canonicalJson(value)), items.at(-1)];
    if (from === undefined) items.push({ value });
    else if (last && "from" in last && last.from + last.count === from) last.count++;
    else items.push({ from, count: 1 });
  }
  return items;
}

function fieldsOf(record: object): Map<string, unknown> {
  return new Map(Object.entries(record).filter(([, value]) => value !== undefined));
}

function isRecord(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
