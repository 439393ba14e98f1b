export type Part =
  | { kind: "text"; text: string }
  | { kind: "variable"; name: string; fallback: Word | null; isQuoted: boolean }
  | { kind: "substitution"; body: Statement[] };

export type Word = Part[];

/** Conditions, pipes and lists are flattened: the route holds whatever may run, in the order it is written. */
export type Statement =
  | { kind: "command"; words: Word[]; redirections: Word[]; hereDocument: HereDocument | null }
  | { kind: "subshell"; body: Statement[] }
  | { kind: "function"; name: string; body: Statement[] }
  | { kind: "loop"; name: string; values: Word[]; body: Statement[] };

export interface HereDocument {
  delimiter: string;
  text: string;
}

export function literalOf(word: Word): string {
  return word.map((part) => (part.kind === "text" ? part.text : "")).join("");
}

export function quote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
