import { groupBy } from "../../text.ts";
import { lastName, type Term } from "../core/terms.ts";
import { selectorOf } from "./branches.ts";
import { dotted, nameGivenBy, type Outline, placeOf, type Spot, termsIn } from "./spots.ts";
import type { Choice, Sequence } from "./types.ts";
import { valuesOf } from "./values.ts";

type Entry = [key: Term[], value: Term];

const LOOKS_UP = /^(?:get|fetch|dig|getOrDefault|TryGetValue|GetValueOrDefault|indexOf|index)$/;
const STORES = /^(?:set|put|insert|Add|TryAdd|store)$/;
const TAKES_NEXT = /^(?:shift|pop|popleft|pop_front|poll|remove|removeFirst|next|iter|cycle|Dequeue|fetch_add)$/;

/** The entries of the file's tables: maps, lists of rows, two lists side by side, and maps that are filled by hand. */
export function entriesIn(outline: Outline): Choice[] {
  const selectors = new Map(outline.spots.flatMap(({ term }) => lookUpOf(term) ?? []));
  return outline.spots.flatMap((spot, index) => {
    const { term } = spot;
    const stored = storedBy(term);
    const entries = stored ? [stored.entry] : [...entriesOf(term), ...zipped(spot, outline, index)];
    const name = stored?.table ?? nameOf(spot);
    const selector = selectors.get(term) ?? selectors.get(name ?? "") ?? null;
    return entries.flatMap(([key, value]): Choice[] => {
      const keys = key.map((part) =>
        part.kind === "name" && !stored ? nameAsKey(part, outline) : valuesOf(part, outline),
      );
      if (keys.includes(null)) return [];
      const group = `table ${stored?.table ?? term.at.start}`;
      const answer = valuesOf(value, outline);
      return [
        { ...placeOf(spot, value.at), form: "entry", keys: keys.flatMap((one) => one ?? []), answer, selector, group },
      ];
    });
  });
}

function nameAsKey(key: Term, outline: Outline): string[] | null {
  const isKey = key.at.field === "key" || key.at.parent?.field === "key";
  return isKey ? [lastName(key)] : valuesOf(key, outline);
}

/** Through a wrapper too, as in `x = new Map([…])`. */
function nameOf({ parent }: Spot): string | null {
  return nameGivenBy(parent?.term.kind === "call" ? parent.parent : parent);
}

/** The table that a term looks into, by its name or else as itself, and what it looks for. */
function lookUpOf(term: Term): [[table: Term | string, selector: string]] | undefined {
  const [table, key] = accessOf(term);
  return table && key && key.kind !== "literal" ? [[lastName(table) || table, selectorOf(key)]] : undefined;
}

function accessOf(term: Term): Term[] {
  if (term.kind === "operation") return term.operator === "[]" ? term.operands : [];
  const isLookUp = term.kind === "call" && term.callee.kind === "member" && LOOKS_UP.test(term.callee.name);
  return isLookUp && term.callee.kind === "member" ? [term.callee.object, ...term.args] : [];
}

function storedBy(term: Term): { table: string; entry: Entry } | undefined {
  const isStore = term.kind === "call" && term.args.length === 2 && STORES.test(lastName(term));
  const [table, key, value] =
    term.kind === "bind" && term.value
      ? [...accessOf(term.target), term.value]
      : isStore && term.callee.kind === "member"
        ? [term.callee.object, ...term.args]
        : [];
  return table && key && value ? { table: lastName(table), entry: [[key], value] } : undefined;
}

function entriesOf(term: Term): Entry[] {
  if (term.kind === "call" && /Map\.of$/.test(dotted(term))) {
    return term.args.flatMap((value, index): Entry[] =>
      index % 2 ? [[term.args.slice(index - 1, index), value]] : [],
    );
  }
  const items = term.kind === "collection" ? term.items : term.kind === "call" ? term.args : [];
  return items.flatMap((item): Entry[] => {
    if (item.kind === "pair") return term.kind === "collection" ? [[[item.key], item.value]] : [];
    const cells = (item.kind === "collection" ? item.items : item.kind === "call" ? item.args : []).map((cell) =>
      cell.kind === "pair" ? cell.value : cell,
    );
    const last = cells.at(-1);
    const isRow = term.kind === "collection" || /entry/i.test(lastName(item));
    return last && isRow && cells.length > 1 && cells.length < 8 ? [[cells.slice(0, -1), last]] : [];
  });
}

/** A list of keys that is followed at once by a list of as many values. */
function zipped({ term, parent }: Spot, { spots }: Outline, index: number): Entry[] {
  if (term.kind !== "collection" || parent?.term.kind !== "bind" || term.items.length < 2) return [];
  const from = index + termsIn(term).length;
  const next = spots.slice(from, from + 4).find((spot) => spot.term.kind === "collection")?.term;
  if (next?.kind !== "collection" || next.items.length !== term.items.length) return [];
  return next.items.map((value, nth) => [term.items.slice(nth, nth + 1), value]);
}

/** Lists that are used up item by item, branches on a count of the calls, and generators of fixed values. */
export function sequencesIn(outline: Outline, branches: Choice[]): Sequence[] {
  const { spots, counters } = outline;
  const isCount = (term: Term): boolean =>
    termsIn(term).some(
      (part) => counters.has(lastName(part)) || /^(?:fetch_add|\w*[iI]ncrement\w*)$/.test(lastName(part)),
    );
  const consumed = new Set(
    spots.flatMap(({ term }) => {
      const [table, key] = accessOf(term);
      if (table && key) return isCount(key) || counters.has(lastName(table)) ? [lastName(table) || table] : [];
      const isTaken = term.kind === "call" && TAKES_NEXT.test(lastName(term));
      return isTaken ? termsIn(term).map((part) => lastName(part) || part) : [];
    }),
  );
  const lists = spots.flatMap((spot): Sequence[] => {
    const { term } = spot;
    const isList = term.kind === "call" && /^(?:of|asList)$/.test(lastName(term));
    const items = term.kind === "collection" ? term.items : isList ? term.args : [];
    if (items.length < 2 || !(consumed.has(term) || consumed.has(nameOf(spot) ?? term))) return [];
    const answers = items.flatMap((item) => [valuesOf(item, outline) ?? []]);
    return [{ ...placeOf(spot), answers }];
  });
  const counted = branches.filter(({ selector, answer }) => answer && counters.has(selector ?? ""));
  const yields = spots
    .filter(({ term }) => term.kind === "operation" && term.operator.startsWith("yield"))
    .map((spot) => ({ ...placeOf(spot), answer: valuesOf(spot.term, outline), group: `yield ${spot.within?.name}` }));
  const chains = [...groupBy([...counted, ...yields], ({ group }) => group).values()].map((chain) => ({
    line: chain[0].line,
    owner: chain[0].owner,
    answers: chain.map(({ answer }) => answer ?? []),
  }));
  return [...lists, ...chains];
}
