const QUOTED = /'[^']*'|"(?:\\.|[^"\\])*"|\\./gs;

/**
 * Text with what is quoted or escaped blanked out; every offset stays. It is for text in which a command may run on
 * into prose, which no parser would read.
 */
export function withoutQuoted(text: string): string {
  return text.replace(QUOTED, (quoted) => "_".repeat(quoted.length));
}
