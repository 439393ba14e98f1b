import { type ParseError, parse } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { parseJson } from "./text.ts";

export type Table = Record<string, unknown>;

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

/** Reads a JSON object that may have comments and trailing commas; null when the text is none. */
export function parseJsonTable(text: string): Table | null {
  const value = parseJson(text) ?? parseJsonc(text.trim());
  return isTable(value) ? value : null;
}

/** Integers are read as BigInt, so that 1 and 1.0 can be written back as they were. */
export function parseTomlTable(text: string): Table | null {
  try {
    return parseToml(text.trimStart(), { integersAsBigInt: true });
  } catch {
    return null;
  }
}

function parseJsonc(text: string): unknown {
  const errors: ParseError[] = [];
  try {
    const value: unknown = parse(text, errors, { allowTrailingComma: true });
    return errors.length === 0 ? value : undefined;
  } catch {
    // It is nested too deeply.
    return undefined;
  }
}

export function valueAt(value: unknown, keys: string[]): unknown {
  return keys.reduce((parent, key) => (isTable(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined), value);
}
