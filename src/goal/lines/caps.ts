import { anyOf, pattern } from "../languages/index.ts";
import type { Caps } from "../types.ts";

export const SECOND = 1000;
const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;

const NUMBER = "(?<![\\d.,])\\d{1,12}(?:[.,]\\d{1,6})?";
const TIME_UNITS: [string, number][] = [
  ["ms", 1],
  ["s|secs?|seconds?|segundos?|秒", SECOND],
  ["m|mins?|minutes?|minutos?|分钟", MINUTE],
  ["h|hrs?|hours?|horas?|小时", HOUR],
  ["d|days?|dias?|天", 24 * HOUR],
];
const DURATION = pattern(`(${NUMBER}) ?(?:${TIME_UNITS.map(([unit]) => `(${unit})`).join("|")})(?![a-zà-ÿ])`, "g");
const SIZE = pattern(`(${NUMBER}) ?([kmgt])(?:i?b)?(?![a-z])`);
const SURE_SIZE = /\d ?(?:[kmgt]i?b|g)(?![a-z])/i;
const SEPARATOR = pattern(`[·;|×()]|,(?!\\d)|(?<!\\d),|${anyOf("and")}`);
const [TIME, ITERATIONS, STALL, MEMORY, TIMEOUT, PER_CYCLE] = (
  ["time", "iterations", "stall", "memory", "timeout", "perCycle"] as const
).map((entry) => pattern(anyOf(entry))) as [RegExp, RegExp, RegExp, RegExp, RegExp, RegExp];
const TIMES_DURATION = /×[^·;,(]{0,20}/g;

/** The caps in a tidy list of them, and the entries that could not be read. */
export function readCaps(text: string): { caps: Partial<Caps>; unread: string[] } {
  const caps: Partial<Caps> = {};
  const unread: string[] = [];
  const asides = new Set(text.match(/\([^()]{0,200}\)/g));
  // In "20 cycles × 30 min" and "45 min and 8 GB per round", the minutes are a cycle's.
  for (const group of text
    .replaceAll("`", "")
    .replace(TIMES_DURATION, "")
    .split(/[·;]|, /)) {
    const isPerCycle = PER_CYCLE.test(group);
    for (const entry of group.split(SEPARATOR).map((part) => part.trim())) {
      const cap = readCap(entry, isPerCycle);
      if (cap) Object.assign(caps, cap);
      else if (entry !== "" && (/\d/.test(entry) || !asides.has(`(${entry})`))) unread.push(entry);
    }
  }
  return { caps, unread };
}

function readCap(entry: string, isPerCycle: boolean): Partial<Caps> | null {
  if (/-\d|token/i.test(entry)) return null;
  const duration = toMilliseconds(entry);
  if (TIMEOUT.test(entry)) return duration ? { timeoutMs: duration } : null;
  if (MEMORY.test(entry) || SURE_SIZE.test(entry)) {
    const memoryBytes = toBytes(entry);
    return memoryBytes ? { memoryBytes } : null;
  }
  const count = duration ? 0 : toNumber(new RegExp(NUMBER).exec(entry)?.[0]);
  const isCount = Number.isInteger(count) && count > 0;
  if (STALL.test(entry)) return isCount ? { stall: count } : null;
  if (duration) return isPerCycle ? null : { timeMs: duration };
  if (ITERATIONS.test(entry)) return isCount ? { iterations: count } : null;
  return TIME.test(entry) && /hours|horas/i.test(entry) && count > 0 ? { timeMs: count * HOUR } : null;
}

function toMilliseconds(text: string): number {
  let total = 0;
  for (const [, amount, ...units] of text.replace(/(\dh)(\d\d)$/, "$1$2m").matchAll(DURATION)) {
    total += toNumber(amount) * (TIME_UNITS[units.findIndex(Boolean)]?.[1] ?? 0);
  }
  return Math.round(total);
}

export function toBytes(text: string): number | null {
  const [, amount, unit = ""] = SIZE.exec(text) ?? [];
  return Math.round(toNumber(amount) * 1024 ** ("kmgt".indexOf(unit.toLowerCase()) + 1)) || null;
}

/** A comma before three digits groups thousands; any other is a decimal comma. */
function toNumber(text = "0"): number {
  return Number(text.replace(/,(?=\d{3}$)/, "").replace(",", "."));
}
