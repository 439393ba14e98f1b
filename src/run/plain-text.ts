const ESC = "\x1b";
const BELL = "\x07";
const LONGEST_ESCAPE = 4096;

const CONTROL_SEQUENCE = String.raw`\[[0-?]{0,256}[ -/]{0,8}[@-~]`;
const SYSTEM_COMMAND = String.raw`\][^${BELL}${ESC}\n]{0,${LONGEST_ESCAPE - 4}}(?:${BELL}|${ESC}\\)`;
const SHORT_ESCAPE = "[ -/]{1,2}[0-~]|[78=>DEMc]";
const ESCAPE = new RegExp(`${ESC}(?:${CONTROL_SEQUENCE}|${SYSTEM_COMMAND}|${SHORT_ESCAPE})`, "g");

export function toPlainText(text: string): string {
  const stripped = text.includes(ESC) ? text.replace(ESCAPE, "") : text;
  return stripped.replaceAll("\r\n", "\n");
}

/** Where to cut an overlong line so as to split no colour code, no CRLF and, if it has spaces, no word. */
export function safeCut(line: string): number {
  const earliest = Math.max(line.length - LONGEST_ESCAPE, 1);
  const firstEscape = line.indexOf(ESC, earliest);
  if (firstEscape !== -1) return line[firstEscape + 1] === "\\" ? firstEscape + 2 : firstEscape;
  const space = line.indexOf(" ", earliest);
  if (space !== -1) return space + 1;
  return line.endsWith("\r") ? line.length - 1 : line.length;
}
