const STRING_OR_COMMENT = /("[^"\\]*(?:\\.[^"\\]*)*"?)|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const STRING_OR_LAST_COMMA = /("[^"\\]*(?:\\.[^"\\]*)*"?)|,(?=\s*[}\]])/g;

export type Table = Record<string, unknown>;

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

/** Reads a JSON object that may have comments and trailing commas; null when the text is none. */
export function parseJsonTable(text: string): Table | null {
  try {
    const plain = text.trim().replace(STRING_OR_COMMENT, "$1").replace(STRING_OR_LAST_COMMA, "$1");
    const value: unknown = JSON.parse(plain);
    return isTable(value) ? value : null;
  } catch {
    return null;
  }
}

export function valueAt(value: unknown, keys: string[]): unknown {
  return keys.reduce((parent, key) => (isTable(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined), value);
}
