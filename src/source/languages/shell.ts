import { forEachChild, parse, type SyntaxNode } from "unbash";

const SHEBANG = /^#!.*\b(?:ba|da|k)?sh\b/;
const PLACE = /^(?:pos|end|\w+(?:Pos|End)|source|shebang)$/;
/** These are their text. Any other node is its parts. */
const VERBATIM =
  /^(?:Literal|Glob|SingleQuoted|AnsiCQuoted|SimpleExpansion|ExtendedGlob|BraceExpansion|HereDocDelimiter)$/;

export function isShellScript(path: string, text: string): boolean {
  return /\.(?:ba)?sh$/.test(path) || SHEBANG.test(text);
}

/** A script without layout or comments, or null if it has a fault. It has no tests to read, so it is no `Language`. */
export function shellCode(text: string): string | null {
  try {
    const script = parse(text);
    return hasFault(script) ? null : JSON.stringify(script, withoutLayout);
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

function hasFault(node: SyntaxNode): boolean {
  let found = node.type === "Script" && Boolean(node.errors?.length);
  if (node.type === "CommandExpansion" || node.type === "ProcessSubstitution") found ||= !node.script;
  forEachChild(node, (child) => {
    found ||= hasFault(child);
  });
  return found;
}

function withoutLayout(
  this: { type?: string; parts?: unknown; operator?: string },
  key: string,
  value: unknown,
): unknown {
  const { type = "" } = this;
  if (PLACE.test(key) || (type === "ArithmeticCommand" && key === "body")) return undefined;
  // The last branch of a `case` may leave it out.
  if (key === "terminator") return value === ";;" ? undefined : value;
  // `<<-` drops the tabs that lines start with.
  if (key === "body" && this.operator === "<<-") return (value as { text: string }).text.replace(/^\t+/gm, "");
  if (key !== "text" && key !== "value") return value;
  const isPlain = VERBATIM.test(type) || (/^(?:Word|ArithmeticWord|HereDocBody)$/.test(type) && !this.parts);
  return isPlain || typeof value !== "string" ? value : undefined;
}
