// A string until it is needed: compiling Unicode properties costs start-up time. U+FE0F only styles an emoji.
const HIDDEN = String.raw`(?!\ufe0f)[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{DI}\p{NChar}]`;
const UNUSUAL = /[^ -~→≥≤…]/;
const SHELL_SAFE = /^[\w@%+:,./-]+$/;
const NAMED_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
const BYTE_UNITS = ["KiB", "MiB", "GiB", "TiB"];

let hidden: RegExp | undefined;

/** One harmless line: control characters, escape sequences and bidi overrides are spelled out. */
export function plain(text: string): string {
  if (!UNUSUAL.test(text)) return text;
  hidden ??= new RegExp(HIDDEN, "gu");
  return text.replace(hidden, spellOut);
}

function spellOut(character: string): string {
  const code = (character.codePointAt(0) ?? 0).toString(16);
  return NAMED_ESCAPES[character] ?? (code.length <= 2 ? `\\x${code.padStart(2, "0")}` : `\\u{${code}}`);
}

/** `plural(2, "file")` is "2 files"; `plural(2, "criterion", "criteria")` is "2 criteria". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Thousands are separated by hand: loading Intl takes longer than a whole report. */
export function formatCount(count: number): string {
  if (!Number.isSafeInteger(count) || count < 1000) return String(count);
  return `${formatCount(Math.floor(count / 1000))},${String(count % 1000).padStart(3, "0")}`;
}

export function formatDuration(ms: number): string {
  if (Math.round(ms) < 1000) return `${Math.round(ms)}ms`;
  if (ms < 9950) return `${Math.round(ms / 100) / 10}s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${seconds}s`;
  if (seconds < 3600) return twoUnits(seconds, "m", "s");
  return twoUnits(Math.round(seconds / 60), "h", "m");
}

function twoUnits(amount: number, large: string, small: string): string {
  const whole = `${Math.floor(amount / 60)}${large}`;
  return amount % 60 === 0 ? whole : `${whole} ${amount % 60}${small}`;
}

export function formatBytes(bytes: number): string {
  let amount = bytes;
  let unit = "B";
  for (const larger of BYTE_UNITS) {
    if (amount < 1024) break;
    amount /= 1024;
    unit = larger;
  }
  return `${Math.round(amount * 10) / 10} ${unit}`;
}

/** One word of a POSIX shell command, quoted only when it must be. */
export function shellQuote(word: string): string {
  return SHELL_SAFE.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Words as a person would type them. Unlike a lone word, they keep a bare `=`, as in `CI=1 make --jobs=2`. */
export function shellCommand(words: string[]): string {
  return words.map((word) => (SHELL_SAFE.test(word.replaceAll("=", "-")) ? word : shellQuote(word))).join(" ");
}

/** At most `limit` items and the line "and N more". That line never stands in for a single item. */
export function cutList(items: readonly string[], limit: number): string[] {
  if (items.length <= limit + 1) return [...items];
  return [...items.slice(0, limit), `and ${formatCount(items.length - limit)} more`];
}

/** "a, b, c and 12 more" */
export function joinList(items: readonly string[], limit: number): string {
  if (items.length <= limit + 1) return items.join(", ");
  return `${items.slice(0, limit).join(", ")} and ${formatCount(items.length - limit)} more`;
}

/** At most `length` UTF-16 units, ending in "…" when cut, and never in half a character. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const end = Math.max(0, length - 1);
  const splitsPair = (text.codePointAt(end - 1) ?? 0) > 0xffff;
  return `${text.slice(0, splitsPair ? end - 1 : end)}…`;
}

/** `plain`, cut to `length`. Huge text is cut first, so that it is never read whole. */
export function excerpt(text: string, length = 300): string {
  return shorten(plain(shorten(text, length)), length);
}

/** An ISO time as "2026-03-01 22:15 UTC", which reads the same wherever a report is pasted. */
export function formatTime(iso: string): string {
  const time = new Date(iso);
  return Number.isNaN(time.getTime()) ? "an unknown time" : `${time.toISOString().slice(0, 16).replace("T", " ")} UTC`;
}

/** The longest run of items from the start that fits in `bytes` of UTF-8, with a line break after each. */
export function fitBytes(items: readonly string[], bytes: number): string[] {
  let used = 0;
  const overflow = items.findIndex((item) => {
    used += Buffer.byteLength(item) + 1;
    return used > bytes;
  });
  return items.slice(0, overflow === -1 ? undefined : overflow);
}

export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, [Item, ...Item[]]> {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** Edits at one place apply in the order given; one that starts inside another is dropped. */
export function applyEdits(text: string, edits: Edit[]): string {
  let result = "";
  let position = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < position) continue;
    result += text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return result + text.slice(position);
}

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
