const SPECIAL_IN_PATTERN = /[\\^$.*+?()[\]{}|]/g;

/** The source of a regular expression that matches any of the texts, and the longest where several would. */
export function anyOf(texts: string[]): string {
  const longestFirst = texts.toSorted((a, b) => b.length - a.length);
  return `(?:${longestFirst.map((text) => text.replace(SPECIAL_IN_PATTERN, "\\$&")).join("|")})`;
}
