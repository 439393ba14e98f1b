const CODE_SPAN = /(?<!`)(`{1,3})(?!`)(.+?)(?<!`)\1(?!`)/g;
const BACKTICKS = /`+/g;

export interface Piece {
  text: string;
  isCode: boolean;
}

/** A sentence as its prose and its `code`, in order. */
export function splitCodeSpans(sentence: string): Piece[] {
  // Each span adds two captures to the split: its backticks and its content.
  return sentence
    .split(CODE_SPAN)
    .flatMap((text, index) => (index % 3 === 1 || text === "" ? [] : [{ text, isCode: index % 3 === 2 }]));
}

export function replaceCodeSpans(sentence: string, replace: (code: string, span: string) => string): string {
  return sentence.replace(CODE_SPAN, (span, _backticks, code: string) => replace(code, span));
}

/** One line as a code span that nothing in it can close. */
export function codeSpan(line: string): string {
  const backticks = backticksAround(line, 1);
  const space = line.includes("`") || line.trim() !== line || line === "" ? " " : "";
  return `${backticks}${space}${line}${space}${backticks}`;
}

/** Lines as a fenced block that nothing in them can close. */
export function codeBlock(lines: readonly string[]): string {
  const body = lines.join("\n");
  const fence = backticksAround(body, 3);
  return `${fence}text\n${body}\n${fence}`;
}

function backticksAround(text: string, least: number): string {
  const runs: string[] = text.match(BACKTICKS) ?? [];
  return "`".repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), least));
}
