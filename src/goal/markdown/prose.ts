import { maskCode, rewriteProse } from "./spans.ts";

const FULL_WIDTH: Record<string, string> = {
  "：": ": ",
  "，": ", ",
  "、": ", ",
  "；": "; ",
  "。": ". ",
  "（": " (",
  "）": ") ",
};
const QUOTED = /"[^"]{0,200}"/g;
/** Stands for a quotation while the words around it are tidied. */
const QUOTATION = "\uE001";
const EMPHASIS = /(?<![\w/*\\])(\*{1,3}|_{1,2}|~~)(?![\s/*_.])(.{1,400}?)(?<![\s/*\\])\1(?![\w*])/g;
const LOOSE_PUNCTUATION = / (?=[,;:.)](?: |$))/g;
const BOLD_LABEL = /^(\*\*|__)([^*`]{1,80}?)\s?([:：]?)\1\s?(?:[(（][^()`]{0,80}[)）])?\s?([:：]?)/;
const PLAIN_LABEL = /^([^:：`*(（]{1,60}?)\s?(?:[(（][^()`]{0,80}[)）])?\s?(?::(?![^\s`])|：)/;

/** Prose as it reads, whatever the editor and the emphasis. Code spans and quotations stay as they are. */
export function tidy(text: string): string {
  return rewriteProse(text, (prose) => {
    const straight = prose.replace(/[“”„]/g, '"').replace(/[‘’]/g, "'").replaceAll(QUOTATION, "");
    const quotations = (straight.match(QUOTED) ?? []).values();
    return straight
      .replace(QUOTED, QUOTATION)
      .replace(EMPHASIS, "$2")
      .replace(/[：，、；。（）]/g, (mark) => FULL_WIDTH[mark] ?? mark)
      .replace(/\s+/g, " ")
      .replace(LOOSE_PUNCTUATION, "")
      .trim()
      .replaceAll(QUOTATION, () => quotations.next().value ?? "");
  });
}

interface Labelled {
  /** Without emphasis, colon or a bracketed aside. */
  label: string;
  value: string;
  isBold: boolean;
  hasColon: boolean;
}

/** Reads `Label: value`, `**Label:** value` and `**Label** (aside): value`. */
export function splitLabel(text: string): Labelled | null {
  const bold = BOLD_LABEL.exec(text);
  const match = bold ?? PLAIN_LABEL.exec(text);
  if (!match) return null;
  const label = toName((bold ? match[2] : match[1]) ?? "");
  const hasColon = !bold || Boolean(match[3] || match[4]);
  return { label, value: text.slice(match[0].length).trim(), isBold: bold !== null, hasColon };
}

const ASIDE = /\([^()]{0,200}\)/g;
const DECORATION = /[\u2190-\u2BFF\uD800-\uDFFF"`]|\uFE0F/g;
const NUMBERING = /^(?:\d+(?:\.\d+){0,4}[.),]? |[一二三四五六七八九十]{1,2}[,.] ?|[A-Z][.)] )/;

/** A heading or label, less its numbering, emoji and asides. */
export function toName(heading: string): string {
  const words = tidy(heading.slice(0, 200))
    .replace(ASIDE, "")
    .replace(DECORATION, "")
    .replace(/[\s_]+/g, " ");
  return words
    .trim()
    .replace(NUMBERING, "")
    .replace(/ ?[:?]$/, "");
}

export function isInCapitals(label: string): boolean {
  return /^[A-ZÀ-Ý]{4}[A-ZÀ-Ý ]*$/.test(label);
}

export function endsWithColon(text: string): boolean {
  return /[:：](?:\*\*)?$/.test(text.slice(-3));
}

/** The text before the first match in its prose, or all of it. */
export function cutAt(text: string, pattern: RegExp): string {
  const index = maskCode(text).search(pattern);
  return index < 0 ? text : text.slice(0, index).trimEnd();
}
