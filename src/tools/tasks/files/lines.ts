/** Task files that are code. Following a command loads no parser, so they are cut by quotes, brackets and indentation. */

const TOKEN = /("""|'''|```)[\s\S]*?\1|"(?:\\[\s\S]|[^"\\])*"|'[^']*'|`[^`]*`|#.*|\\\r?\n|\n|[^"'`#\\\n]+|[\s\S]/y;
const STRING = /"((?:\\.|[^"\\])*)"|'([^']*)'/g;

export interface Line {
  /** As written, with its line end. */
  text: string;
  /** Without comments, and without space at its end. */
  code: string;
}

/** The line that starts at an offset. It goes on while a string or a bracket is open. */
export function logicalLineAt(source: string, start: number): Line {
  let [code, depth, end] = ["", 0, start];
  while (end < source.length) {
    TOKEN.lastIndex = end;
    const token = TOKEN.exec(source)?.[0] ?? source.slice(end);
    end += token.length;
    if (token === "\n" && depth <= 0) break;
    if (!/^["'`#]/.test(token)) depth += token.split(/[([{]/).length - token.split(/[)\]}]/).length;
    if (!token.startsWith("#")) code += token;
  }
  return { text: source.slice(start, end), code: code.trimEnd().replaceAll("\r", "") };
}

export function logicalLines(source: string): Line[] {
  const lines: Line[] = [];
  for (let at = 0; at < source.length; at += lines.at(-1)?.text.length ?? 1) lines.push(logicalLineAt(source, at));
  return lines;
}

/** Groups lines into top-level statements. What `leads` belongs to the next one, and what `continues` to the last. */
export function statementsOf(lines: Line[], { leads, continues }: { leads: RegExp; continues: RegExp }): Line[][] {
  const statements: Line[][] = [];
  let isLed = false;
  for (const line of lines) {
    const isNew = /^\S/.test(line.code) && !isLed && !continues.test(line.code);
    if (isNew || statements.length === 0) statements.push([]);
    statements.at(-1)?.push(line);
    if (line.code !== "") isLed = leads.test(line.code);
  }
  return statements;
}

export function textOf(lines: Line[]): string {
  return lines.map(({ text }) => text).join("");
}

export function codeOf(lines: Line[]): string[] {
  return lines.map(({ code }) => code).filter(Boolean);
}

/** What stands between the quotes of each string. */
export function stringsIn(code: string): string[] {
  return [...code.matchAll(STRING)].map(([, double, single = ""]) => double?.replace(/\\(["\\])/g, "$1") ?? single);
}
