import * as z from "zod/mini";
import { formatBytes, formatDuration, joinList, plural } from "../../text.ts";
import type { Language } from "../languages/language.ts";
import { toSpan } from "../markdown/spans.ts";
import type { Caps, Server } from "../types.ts";

/** The ways to read the words after a label. Each gives null when they are prose, and throws when they are wrong. */
export interface LineText {
  /** With `isWhole`, a list that is partly prose is not read at all. */
  paths(options?: { isWhole: boolean }): string[] | null;
  /** A list of words without blanks, each as it is written. */
  names(): string[] | null;
  commands(): string[] | null;
  choices<Choice extends string>(known: readonly Choice[]): Choice[];
  servers(): Server[] | null;
  caps(): Partial<Caps> | null;
}

/** Terms with the same key are equal. Those with the same topic are versions of each other. */
export interface Term {
  key: string;
  topic: string;
  wording: string;
}

/** All that is known of one goal line. A `Piece` is what it says once, and the `Value` what the whole goal says. */
export interface GoalLine<Value, Piece = Value> {
  label: string;
  /** The entry of the word lists that holds its other labels. */
  alias?: keyof Language;
  /** Its form in the lock. A line that older locks lack is optional, and left out when a goal has none. */
  schema: z.ZodMiniType<Value>;
  read(text: LineText): Piece | null;
  /** Of no pieces, this gives the default. */
  merge(pieces: Piece[]): Value;
  /** What is compared between the lock and the goal. */
  terms(value: Value): Term[];
  /** How `freeze` and `lint` print it. */
  show(value: Value): [heading: string, lines: string[]];
}

const SHOWN_ITEMS = 6;
const texts = z.array(z.string());
const maybeNumber = z.nullable(z.number());
const ALLOWANCES = ["suppressions", "snapshots", "revised tests"] as const;

/** Each cap as a goal writes it, and as a report says it. */
const CAPS: Record<keyof Caps, (value: number) => { written: string; said: string }> = {
  timeMs: (ms) => ({ written: `time ${toDuration(ms)}`, said: `${formatDuration(ms)} in all` }),
  iterations: (count) => ({ written: `${count} iterations`, said: plural(count, "iteration") }),
  stall: (count) => ({ written: `stall ${count}`, said: `${plural(count, "cycle")} without progress` }),
  memoryBytes: (bytes) => ({ written: `memory ${toSize(bytes)}`, said: `${formatBytes(bytes)} of memory` }),
  timeoutMs: (ms) => ({ written: `timeout ${toDuration(ms)}`, said: `${formatDuration(ms)} per command` }),
};

/** The goal lines, by their field in the terms, in the order in which they are printed. */
export const GOAL_LINES = {
  frozen: setLine("Frozen", "Frozen", texts, (text) => text.paths()),
  only: line({
    // A scope that was read in part would refuse honest work.
    ...setLine("Only", "Scope", texts, (text) => text.paths({ isWhole: true })),
    show: (paths) => ["Scope", [paths.length > 0 ? `only ${joinList(paths, SHOWN_ITEMS)}` : "the whole repository"]],
  }),
  editable: setLine("Editable", "Editable", texts, (text) => text.paths()),
  allow: setLine("Allow", "Allowed", z.array(z.enum(ALLOWANCES)), (text) => text.choices(ALLOWANCES)),
  branch: optional(setLine("Branch", "Branch", texts, (text) => text.names())),
  setup: commandsLine("Setup"),
  serve: line<Server[] | undefined>({
    label: "Serve",
    schema: z.optional(z.array(z.object({ command: z.string(), address: z.string() }))),
    read: (text) => text.servers(),
    merge: (pieces) => (pieces.some(Boolean) ? distinct(pieces.flatMap((servers) => servers ?? [])) : undefined),
    terms: (servers = []) =>
      inOrder(
        "Serve",
        servers.map(({ command, address }) => `${toSpan(command)} → ${address}`),
      ),
    show: (servers = []) => ["Serve", servers.map(({ command, address }) => `${command} → ${address}`)],
  }),
  teardown: commandsLine("Teardown"),
  quick: line<string | null>({
    label: "Quick",
    alias: "quick",
    schema: z.nullable(z.string()),
    read: (text) => text.commands()?.join(" && ") ?? null,
    merge: first,
    terms: (command) => inOrder("Quick", command === null ? [] : [toSpan(command)]),
    show: (command) => ["Quick", command === null ? [] : [command]],
  }),
  caps: line<Caps, Partial<Caps>>({
    label: "Caps",
    alias: "caps",
    schema: z.object(eachCap(() => maybeNumber)),
    read: (text) => text.caps(),
    merge: (pieces) => eachCap((name) => first(pieces.map((caps) => caps[name]))),
    terms: (caps) =>
      capsSet(caps).map(({ name, written }) => ({ key: written, topic: name, wording: `Caps: ${written}` })),
    show(caps) {
      const said = capsSet(caps).map((cap) => cap.said);
      return ["Caps", [said.join(", ") || "the defaults"]];
    },
  }),
};

function line<Value, Piece = Value>(entry: GoalLine<Value, Piece>): GoalLine<Value, Piece> {
  return entry;
}

/** A line whose entries count one by one, in any order. */
function setLine<Entry extends string>(
  label: string,
  heading: string,
  schema: z.ZodMiniType<Entry[]>,
  read: (text: LineText) => Entry[] | null,
): GoalLine<Entry[]> {
  return {
    label,
    schema,
    read,
    merge: (pieces) => [...new Set(pieces.flat())],
    terms: (entries) =>
      entries.map((entry) => ({
        key: `${label} ${entry.replace(/\/$/, "")}`,
        topic: label,
        wording: `${label}: ${toSpan(entry)}`,
      })),
    show: (entries) => [heading, entries.length > 0 ? [joinList(entries, SHOWN_ITEMS)] : []],
  };
}

/** A list that older locks lack. */
function optional(list: GoalLine<string[]>): GoalLine<string[] | undefined, string[]> {
  return {
    ...list,
    schema: z.optional(list.schema),
    merge: (pieces) => (pieces.length > 0 ? list.merge(pieces) : undefined),
    terms: (entries = []) => list.terms(entries),
    show: (entries = []) => list.show(entries),
  };
}

function commandsLine(label: string): GoalLine<string[]> {
  return {
    ...setLine(label, label, texts, (text) => text.commands()),
    terms: (commands) => inOrder(label, commands.map(toSpan)),
    show: (commands) => [label, commands],
  };
}

/** One term for a whole list, whose order is part of what it does. */
export function inOrder(label: string, entries: string[]): Term[] {
  const wording = `${label}: ${entries.join(", ")}`;
  return entries.length > 0 ? [{ key: wording, topic: label, wording }] : [];
}

export function first<Value>(values: (Value | null | undefined)[]): Value | null {
  return values.find((value) => value !== null && value !== undefined) ?? null;
}

function distinct<Value>(values: Value[]): Value[] {
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}

function eachCap<Value>(pick: (name: keyof Caps) => Value): Record<keyof Caps, Value> {
  const names = Object.keys(CAPS) as (keyof Caps)[];
  return Object.fromEntries(names.map((name) => [name, pick(name)])) as Record<keyof Caps, Value>;
}

function capsSet(caps: Caps): { name: string; written: string; said: string }[] {
  const worded = eachCap((name) => (caps[name] === null ? [] : { name, ...CAPS[name](caps[name]) }));
  return Object.values(worded).flat();
}

export function toDuration(milliseconds: number): string {
  if (milliseconds % 3_600_000 === 0) return `${milliseconds / 3_600_000} h`;
  return milliseconds % 60_000 === 0 ? `${milliseconds / 60_000} min` : `${milliseconds / 1000} s`;
}

function toSize(bytes: number): string {
  return bytes % 2 ** 30 === 0 ? `${bytes / 2 ** 30} GB` : `${bytes / 2 ** 20} MB`;
}
