import { languageOf } from "./languages/index.ts";
import { isShellScript, shellCode } from "./languages/shell.ts";
import { readOutline } from "./outline.ts";

/**
 * Whether two versions of a file differ only in layout and comments, once `loadParsers` has been given its path.
 * The `#!` line counts as code. A file that cannot be parsed whole has to be the very same text.
 */
export function isSameCode(path: string, one: string, other: string): boolean {
  if (one === other) return true;
  const code = shebangOf(one) === shebangOf(other) ? codeOf(path, one) : null;
  return code !== null && code === codeOf(path, other);
}

function shebangOf(text: string): string | undefined {
  return /^#!(?!\[)[ \t]*([^\n]*)/.exec(text)?.[1];
}

function codeOf(path: string, text: string): string | null {
  if (!languageOf(path)) return isShellScript(path, text) ? shellCode(text) : null;
  const outline = readOutline(path, text);
  return outline.hasErrors ? null : outline.codeOf(outline.root);
}
