import { canonicalJson, canonicalText } from "../repo/digest.ts";
import type { Lock } from "./schema.ts";

/** The text of a lock under these `.editorconfig` properties. */
export function layOut(lock: Lock, settings: Record<string, string>): string {
  const width = Number(settings.indent_size === "tab" ? settings.tab_width : settings.indent_size) || 2;
  const indent = settings.indent_style === "tab" ? "\t" : width;
  const text = indent === 2 ? canonicalText(lock) : canonicalJson(lock, indent);
  const ended = settings.insert_final_newline === "false" ? text.trimEnd() : text;
  return settings.end_of_line === "crlf" ? ended.replaceAll("\n", "\r\n") : ended;
}
