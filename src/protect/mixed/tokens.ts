import type { Span } from "./format.ts";

export interface Token extends Span {
  text: string;
}

export function depthChange(token: string): number {
  if (token.length !== 1) return 0;
  return Number("([{".includes(token)) - Number(")]}".includes(token));
}

/** The index of the token that closes the bracket at `open`, or the last one if none does. */
export function closerOf(tokens: Token[], open: number): number {
  let depth = 0;
  for (let index = open; index < tokens.length; index++) {
    depth += depthChange(tokens[index]?.text ?? "");
    if (depth <= 0) return index;
  }
  return tokens.length - 1;
}

/** The code without its layout. Formatters add and drop the comma before a closing bracket, so that goes too. */
export function meaningOf(tokens: Token[]): string {
  const texts = tokens.map(({ text }) => text.replaceAll("\r\n", "\n"));
  return texts.filter((text, index) => text !== "," || depthChange(texts[index + 1] ?? "") >= 0).join(" ");
}

export function spanOf(tokens: Token[]): Span {
  return { start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 };
}
