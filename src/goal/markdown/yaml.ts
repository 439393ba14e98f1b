import { parseDocument } from "yaml";
import { UserError } from "../../errors.ts";

export type Fields = Record<string, unknown>;

/** The YAML parser recurses, and is slow on a long file; real settings are far below both limits. */
const LARGEST_YAML = 2 ** 17;
const DEEP_NESTING = /[[{]{50}|(?:- ){50}| {400}/;

/** `firstLine` is the line of the file on which the YAML starts. */
export function parseYaml(text: string, path: string, firstLine = 1): Fields {
  function refuse(cause: string, line = 1): never {
    const remedy = "Correct it; a value that holds a colon or starts with a symbol needs quotes.";
    throw new UserError(`The YAML cannot be read: ${cause}.`, remedy, { path, line: firstLine + line - 1 });
  }

  if (text.length > LARGEST_YAML || DEEP_NESTING.test(text)) refuse("it is too long or too deeply nested");
  const document = parseDocument(text, { logLevel: "silent", uniqueKeys: false, prettyErrors: false });
  const [error] = document.errors;
  if (error) refuse(error.message, text.slice(0, error.pos[0]).split("\n").length);
  try {
    return asFields(document.toJS({ maxAliasCount: 100 }));
  } catch (cause) {
    return refuse(cause instanceof Error ? cause.message : String(cause));
  }
}

export function asFields(value: unknown): Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? { ...value } : {};
}

export function asList(value: unknown): unknown[] {
  if (value === null || value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

export function asText(value: unknown): string | null {
  return ["string", "number", "boolean"].includes(typeof value) ? String(value).trim() || null : null;
}

export function asTexts(value: unknown): string[] {
  return asList(value).flatMap((entry) => asText(entry) ?? []);
}

/** A positive number, times its unit. Anything else, zero included, sets no cap. */
export function asAmount(value: unknown, unit = 1): number | null {
  const amount = Number(asText(value)?.replace(",", "."));
  return amount > 0 && Number.isFinite(amount) ? Math.ceil(amount * unit) : null;
}
