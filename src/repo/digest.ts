import { createHash } from "node:crypto";

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** JSON with sorted keys, so that equal values have equal text. */
export function canonicalJson(value: unknown, indent: string | number = 2): string {
  return `${JSON.stringify(value, sortKeys, indent)}\n`;
}

const texts = new WeakMap<object, string>();

/** The same, made once for a value that no longer changes. A freeze needs that of its lock three times. */
export function canonicalText(value: object): string {
  const text = texts.get(value) ?? canonicalJson(value);
  texts.set(value, text);
  return text;
}

function sortKeys(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
  if (Object.keys(value).every((key, index, keys) => (keys[index - 1] ?? "") <= key)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
