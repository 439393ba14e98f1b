const WORD = /(?:"[^"]*"|\S)+/g;

/** The words of an option-carrying variable that are known not to change which tests run or how they end. */
export function harmlessOptions(value: string | undefined, harmless: RegExp): string[] {
  return value?.match(WORD)?.filter((word) => harmless.test(word)) ?? [];
}

/** The words of an option-carrying variable, but for those that change which tests run or how they end. */
export function optionsWithout(value: string | undefined, harmful: RegExp): string[] {
  return value?.match(WORD)?.filter((word) => !harmful.test(word)) ?? [];
}
